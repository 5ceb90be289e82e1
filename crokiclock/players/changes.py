"""Changes to one player. Each gives a new roster, or raises Refusal. No two people are ever shown alike.

`recorded_names` are all that are in stored results. Without them, a name that is on no list would seem free.
"""

import itertools
import re
import uuid
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from crokiclock import Refusal
from crokiclock.players.roster import NOT_PEOPLE, Player, PlayerId, Roster, identity
from crokiclock.questions import Answers, Question, require_answers
from crokiclock.settings import spelling

_GUEST_RECORD = re.compile(r"Guest ([0-9]{1,6}) #")


def add_guest(roster: Roster) -> tuple[Roster, Player]:
    name = _next_guest_name(roster)
    guest = Player(unique_record(name), name, guest=True)
    return roster.with_entries(guest), guest


def find(roster: Roster, player_id: PlayerId, recorded_names: Sequence[str]) -> Player:
    player = holder_of(roster, roster.with_id(player_id).name, recorded_names)
    if player is None:
        raise Refusal("There is no such player. Choose one from the list.")
    return player


def holder_of(roster: Roster, shown_name: str, recorded_names: Sequence[str]) -> Player | None:
    """Whoever is shown under this name, on the list or only in results."""
    unlisted = (
        each for each in roster.only_in_results(recorded_names) if identity(each.name) == identity(shown_name)
    )
    return roster.named(shown_name) or next(unlisted, None)


def rename(roster: Roster, player: Player, typed: str, recorded_names: Sequence[str]) -> Roster:
    """Raises NameTaken if it is someone else's. If they are one person, that calls for a merge."""
    name, holder = checked_name(typed), holder_of(roster, typed, recorded_names)
    if holder and holder.id != player.id:
        raise NameTaken(holder)
    still_a_guest = player.guest and name == player.name
    return with_names_pinned(roster, recorded_names).with_entries(
        replace(player, name=name, guest=still_a_guest)
    )


class NameTaken(Refusal):
    def __init__(self, holder: Player) -> None:
        super().__init__(f"{holder.name} is taken. Add an initial, or merge the two if they are one.")
        self.holder = holder


def merge(
    roster: Roster,
    player: Player,
    into: Player,
    recorded_names: Sequence[str],
    games_between: int,
    answers: Answers,
    nights_together: int = 0,
) -> Roster:
    """The first player's results become the second's. `games_between` is how often the two have met."""
    if player.id == into.id:
        raise Refusal("That is the same player. Choose another.")
    require_answers([merge_question(player, into, games_between, nights_together)], answers)
    return with_names_pinned(roster, recorded_names).with_entries(
        into, replace(player, merged_into=into.recorded_as)
    )


def merge_question(player: Player, into: Player, games_between: int, nights_together: int = 0) -> Question:
    said = [
        f"Are {player.name} and {into.name} one person? {player.name}'s results will become {into.name}'s."
    ]
    if games_between:
        games = "1 game" if games_between == 1 else f"{games_between} games"
        said.append(f"They have played {games} against each other, which will no longer count.")
    elif nights_together:
        nights = "1 night" if nights_together == 1 else f"{nights_together} nights"
        said.append(f"Both came to the same {nights}, where a season will count only the better result.")
    if into.retired:
        said.append(f"{into.name} has retired, so these results will leave the standings.")
    said.append("A merge can be taken back.")
    key = f"merge {player.id.key} into {into.id.key}, {games_between} games, retired: {into.retired}"
    return Question(key, " ".join(said), yes="Yes, they are one person")


def take_merge_back(roster: Roster, player_id: PlayerId) -> Roster:
    """If someone else has taken the name meanwhile, Ann comes back as Ann 2."""
    player = roster.entry(player_id.recorded_as)
    if not player.merged_into:
        raise Refusal(f"{player.name} is not merged, so there is nothing to take back.")
    name = numbered_if_taken(player.name, taken={identity(each) for each in roster.names})
    return roster.with_entries(replace(player, name=name, merged_into=""))


def set_retired(roster: Roster, player: Player, retired: bool) -> Roster:
    return roster.with_entries(replace(player, retired=retired))


def with_names_pinned(roster: Roster, recorded_names: Iterable[str]) -> Roster:
    """Results under a name with no entry go to whoever is shown so. They must stay theirs if that changes."""
    pins = []
    for name in recorded_names:
        player = roster.player(name)
        if player.id != PlayerId.of(name) and not roster.entry(name).merged_into:
            pins.append(Player(name, name, merged_into=player.recorded_as))
    return roster.with_entries(*pins)


def checked_name(typed: str) -> str:
    if not identity(typed):
        raise Refusal("The name is empty. Give it at least one letter.")
    if len(" ".join(typed.split())) > spelling.LONGEST_NAME:
        raise Refusal(f"{typed[:12]}… is too long. A name has at most {spelling.LONGEST_NAME} letters.")
    name = spelling.name(typed)
    if identity(name) in NOT_PEOPLE:
        raise Refusal(f"{name} is what the box calls someone with no name. Choose another.")
    return name


def unique_record(name: str) -> str:
    """A text that no box has ever recorded."""
    return f"{name} #{uuid.uuid4().hex[:8]}"


def _next_guest_name(roster: Roster) -> str:
    """A number is not used again, even when its guest has been named."""
    records = (_GUEST_RECORD.match(player.recorded_as) for player in roster.stored)
    last_number = max((int(record[1]) for record in records if record), default=0)
    return free_guest_name({identity(name) for name in roster.names}, last_number + 1)


def free_guest_name(taken: Container[str], first_number: int) -> str:
    names = (f"Guest {number}" for number in itertools.count(first_number))
    return next(name for name in names if identity(name) not in taken)


def numbered_if_taken(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if identity(each) not in taken)
