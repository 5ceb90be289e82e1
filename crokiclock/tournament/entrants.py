"""An entrant is one line of the standings: a player, or a fixed team such as `Cy & Di` or `Cy/Di`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from crokiclock import Refusal
from crokiclock.engine.names import identity
from crokiclock.tournament.limits import MAX_ENTRANTS, MAX_NAME_LENGTH

Lineup = tuple[str, ...]  # one side of a board: an entrant, or two who are partners for that game

BYE = "bye"
_DIRECTION_CONTROL = re.compile(r"[\u202a-\u202e\u2066-\u2069]")  # could reverse the scores beside a name
_TEAM_SIGN = re.compile(r"[&/]")
_PARTNER_SIGN = re.compile(r" \+ ?|\+ |(?<=[^\W\d])\+(?=[^\W\d])")  # beside a space, or between letters


def members(entrant: str) -> tuple[str, ...]:
    """The people in an entrant: `Cy & Di` is Cy and Di, and `Ann` is Ann."""
    names = tuple(name.strip() for name in _TEAM_SIGN.split(entrant))
    return names if len(names) == 2 and all(names) else (entrant,)


def people(lineup: Lineup) -> tuple[str, ...]:
    """The people who sit on one side of a board."""
    return tuple(person for entrant in lineup for person in members(entrant))


def entrant_key(entrant: str) -> tuple[str, ...]:
    """Equal for every way of writing one entrant: `Cy & Di` and `di/cy` are the same team."""
    return tuple(sorted(identity(person) for person in members(entrant)))


def lineup_name(lineup: Lineup) -> str:
    return " + ".join(lineup) or BYE


def split_partners(text: str) -> list[str]:
    return _PARTNER_SIGN.split(" ".join(text.split()))


def checked_name(text: str) -> str:
    """The name with its spacing tidied, or a refusal if no entrant can have it."""
    if len(text.strip()) > MAX_NAME_LENGTH:
        raise Refusal(f"{text[:20]!r}... is longer than {MAX_NAME_LENGTH} characters; shorten the name")
    name = unicodedata.normalize("NFC", " ".join(_DIRECTION_CONTROL.sub("", text).split()))
    if not identity(name):
        raise Refusal("a name is empty; type one")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal(f"{name!r} holds a character that can't be shown; type the name again")
    if name.casefold() == BYE:
        raise Refusal(f"{name!r} means a game with no opponent; leave it out, or add a first name")
    if len(split_partners(name)) > 1:
        raise Refusal(f"{name!r} has a +, which joins partners for one game; write a fixed team with &")
    return name


def check_count(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        raise Refusal(f"a tournament takes at most {MAX_ENTRANTS} entrants; split this one in two")


def checked_names(texts: Sequence[str]) -> list[str]:
    check_count(len(texts))
    names: dict[tuple[str, ...], str] = {}
    for name in map(checked_name, texts):
        key = entrant_key(name)
        if key in names:
            raise Refusal(f"{name} is listed twice; remove one, or add an initial to tell them apart")
        names[key] = name
    check_people(names.values())
    return list(names.values())


def check_people(entrants: Iterable[str]) -> None:
    """Nobody can sit at two boards, or partner themselves."""
    entered_as: dict[str, str] = {}
    for entrant in entrants:
        for person in members(entrant):
            if (earlier := entered_as.get(identity(person))) == entrant:
                raise Refusal(f"{person} is twice in {entrant}; add an initial if they are two people")
            if earlier:
                raise Refusal(
                    f"{person} is in both {earlier} and {entrant}; add an initial if they are two people"
                )
            entered_as[identity(person)] = entrant


def checked_label(text: str, what: str) -> str:
    """The name of a stage, a division or a pool, with its spacing tidied."""
    label = " ".join(_DIRECTION_CONTROL.sub("", text).split())
    if len(label) > MAX_NAME_LENGTH or not label.isprintable():
        raise Refusal(f"{label[:20]!r} won't do as a {what}; give it a short, plain name")
    return label


def label_key(label: str) -> str:
    """The same for `Morning`, `MORNING` and `Morning.`, however their letters are encoded."""
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def find_entrant(name: str, entrants: Iterable[str]) -> str | None:
    """The tournament's own spelling of a name, if it has one."""
    key = entrant_key(name)
    return next((entrant for entrant in entrants if entrant_key(entrant) == key), None)


def fixed_teams(players: Sequence[str]) -> list[str]:
    """Makes entrants of the first and second player, the third and fourth, and so on."""
    if len(players) % 2:
        raise Refusal(f"{players[-1]} has no partner; add a player, or let partners change")
    return [f"{first} & {second}" for first, second in zip(players[::2], players[1::2], strict=True)]
