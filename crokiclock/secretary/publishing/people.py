"""What each player is called in the published file, and where their record is in it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from crokiclock.engine.names import is_only_a_suffix
from crokiclock.players.roster import Player, Roster
from crokiclock.results.terminal import printable
from crokiclock.tournament.entrants import Lineup, people


class PersonLink(NamedTuple):
    name: str
    anchor: str  # a number, since a name would give a cut surname away


class People:
    def __init__(self, players: Sequence[Player], roster: Roster, cuts_surnames: bool) -> None:
        self._roster, self._cuts_surnames = roster, cuts_surnames
        names = _told_apart([self._name_of(player) for player in players])
        self._links = {
            player.id: PersonLink(name, f"player-{number}")
            for number, (player, name) in enumerate(zip(players, names, strict=True), 1)
        }

    def link(self, player: Player) -> PersonLink:
        """Someone who was drawn and never came has no record to lead to."""
        return self._links.get(player.id) or PersonLink(self._name_of(player), "")

    def links(self, lineup: Lineup) -> list[PersonLink]:
        return [self.link(self._roster.player(name)) for name in people(lineup)]

    def _name_of(self, player: Player) -> str:
        return printable(with_an_initial(player.name) if self._cuts_surnames else player.name)


def with_an_initial(name: str) -> str:
    """Ann Lee and `Lee, Ann` are both Ann L. Only the first name stays whole."""
    surname, _, given = name.partition(",")
    in_order = name if is_only_a_suffix(given.strip()) else f"{given} {surname}"
    first, *others = in_order.replace(",", " ").split() or [name]
    surnames = [word for word in others if word[0].isalpha() and not is_only_a_suffix(word)]
    numbers = [word for word in others if word.isdigit()]  # as in Guest 2
    return " ".join([first, *(f"{word[0]}." for word in surnames[-1:]), *numbers])


def _told_apart(names: Sequence[str]) -> list[str]:
    alike, seen, found = Counter(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        found.append(f"{name} ({seen[name]})" if alike[name] > 1 else name)
    return found
