"""Who a typed or pasted name is: someone we know, or someone new.

The same name, in any capitals, spacing or apostrophes, is the same person. A name that somebody once had, or
that differs from somebody's only in its accents, could be either, and is asked about.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.players import changes
from crokiclock.players.roster import Player, Roster, identity
from crokiclock.players.spelling import without_accents
from crokiclock.questions import Answers, Question, require_answers


class Welcome(NamedTuple):
    roster: Roster  # with whoever had to be listed
    players: dict[str, Player]  # by each name as it was typed
    added: list[Player]


def add(roster: Roster, typed: str, recorded_names: Sequence[str], answers: Answers | None) -> Welcome:
    """One name, which must not be on the list already."""
    holder = roster.named(changes.checked_name(typed))
    if holder and holder.retired:
        raise Refusal(f"{holder.name} is taken, but retired. Bring them back, or add an initial.")
    if holder:
        raise Refusal(f"{holder.name} is taken. Pick them from the list, or add an initial.")
    return _with_everyone_listed(
        _recognise(roster, {typed: changes.checked_name(typed)}, recorded_names, answers)
    )


def add_list(
    roster: Roster, typed_names: Iterable[str], recorded_names: Sequence[str], answers: Answers
) -> Welcome:
    """All of them or none."""
    names = {typed: changes.checked_name(typed) for typed in typed_names}
    merged = merged_away(roster, names.values())
    names |= {typed: merged[name].name for typed, name in names.items() if name in merged}
    return _with_everyone_listed(_recognise(roster, names, recorded_names, answers))


def merged_away(roster: Roster, names: Iterable[str]) -> dict[str, Player]:
    """An old list or file may still hold a misspelling that has since been merged into someone."""
    merged = {identity(player.name): player for player in roster.stored if player.merged_into}
    return {
        name: roster.with_id(merged[identity(name)].id)
        for name in names
        if identity(name) in merged and not roster.named(name)
    }


def admit(
    roster: Roster,
    names: Iterable[str],
    here: Collection[str],
    recorded_names: Sequence[str],
    answers: Answers,
) -> Welcome:
    """To a night, at which those in `here` are already."""
    welcome = _recognise(roster, {name: name for name in names}, recorded_names, answers, here)
    return welcome._replace(roster=with_namesakes(roster, welcome))


def with_namesakes(roster: Roster, welcome: Welcome) -> Roster:
    """Of those who come to a night, only someone who takes over an old name needs an entry."""
    needing_entries = [player for player in welcome.added if player.recorded_as != player.name]
    return roster.with_entries(*needing_entries) if needing_entries else roster


def _with_everyone_listed(welcome: Welcome) -> Welcome:
    unlisted = [
        player for player in dict.fromkeys(welcome.players.values()) if not welcome.roster.named(player.name)
    ]
    return Welcome(welcome.roster.with_entries(*unlisted), welcome.players, unlisted)


def _recognise(
    roster: Roster,
    names: dict[str, str],
    recorded_names: Sequence[str],
    answers: Answers | None,
    here: Collection[str] = (),
) -> Welcome:
    """With no `answers`, nobody can be asked, and any doubtful name is someone new."""
    known = {
        identity(each.name): each for each in (*roster.only_in_results(recorded_names), *roster.everyone)
    }
    known = {identity(name): roster.shown_as(name) for name in here} | known
    by_plain_letters = {without_accents(key): player for key, player in known.items()}
    former = {identity(name): each for each in roster.stored for name in (each.recorded_as, each.name)}
    named_here = {identity(name) for name in (*names.values(), *here)}
    players, added, questions = {}, [], []
    for typed, name in names.items():
        key = identity(name)
        if key not in known:
            candidate = by_plain_letters.get(without_accents(key))
            if key in former and identity(roster.with_id(former[key].id).name) not in named_here:
                candidate = roster.with_id(former[key].id)
            if candidate and answers is not None:
                questions.append(_question(name, candidate, had_the_name=key in former))
            if candidate and answers and answers.get(questions[-1].key):
                known[key] = candidate
            else:
                is_free = identity(roster.shown(name)) == key  # once Ann is Mum, "Ann" in a journal means Mum
                known[key] = Player(name if is_free else changes.unique_record(name), name)
                by_plain_letters.setdefault(without_accents(key), known[key])
                added.append(known[key])
        players[typed] = known[key]
    require_answers(questions, answers or {})
    return Welcome(roster, players, added)


def _question(name: str, candidate: Player, *, had_the_name: bool) -> Question:
    why = (
        f"{candidate.name} was once called {name}."
        if had_the_name
        else f"There is a {candidate.name} already."
    )
    what_follows = f"If so, their results go together. If not, {name} starts with none."
    return Question(
        key=f"{identity(name)} is {candidate.id.key}",
        text=f"{why} Is this the same person? {what_follows}",
        yes=f"Yes, it is {candidate.name}",
        no="No, someone new",
    )
