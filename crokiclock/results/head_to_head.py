"""Who beats whom: the games between each two sides, whatever the way of scoring."""

from collections.abc import Iterable
from typing import NamedTuple

from crokiclock.archive.questions import Archive
from crokiclock.archive.selection import Selection, with_any_of
from crokiclock.engine.result import MatchResult
from crokiclock.engine.sides import A, B, Pair, add, exchanged
from crokiclock.players.roster import Player, Roster, identity
from crokiclock.results.people import Team, is_against_oneself, is_retired, team_of, with_guests_apart


class Rivalry(NamedTuple):
    """The finished games between two sides."""

    names: Pair[str]
    wins: Pair[int] = (0, 0)
    draws: int = 0

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    def turned_round(self) -> "Rivalry":
        return Rivalry(exchanged(self.names), exchanged(self.wins), self.draws)


class HeadToHead:
    """Every rivalry, over the results that have been added. A pair of partners is a side of its own."""

    def __init__(self, results: Iterable[MatchResult] = ()) -> None:
        self._rivalries: dict[Pair[Team], Rivalry] = {}  # each under one order of its teams only
        for result in results:
            self.add(result)

    def add(self, result: MatchResult) -> None:
        setup, winners = with_guests_apart(result), result.counted_winners
        team_a, team_b = team_of(setup, A), team_of(setup, B)
        if not winners or is_against_oneself(setup):
            return
        names = (setup.side_name(A), setup.side_name(B))
        so_far = self.between(team_a, team_b) or Rivalry(names)
        wins = add(so_far.wins, (winners.count(A), winners.count(B)))
        self._rivalries.pop((team_b, team_a), None)
        self._rivalries[team_a, team_b] = Rivalry(names, wins, so_far.draws + winners.count(None))

    def rivalries(self, player: str | None = None, roster: Roster | None = None) -> list[Rivalry]:
        """The most played first. Each has its leader first, or else the side of the one player asked for.

        Unless one player is asked for, those with anyone whom the roster has retired are left out.
        """
        found = []
        for (team_a, team_b), rivalry in self._rivalries.items():
            if player is None:
                if not (roster and any(is_retired(roster, person) for person in team_a + team_b)):
                    found.append(_leader_first(rivalry))
            elif identity(player) in team_a:
                found.append(rivalry)
            elif identity(player) in team_b:
                found.append(rivalry.turned_round())
        return sorted(found, key=lambda rivalry: (-rivalry.games, rivalry.names))

    def between(self, team_a: Team, team_b: Team) -> Rivalry | None:
        if other_way := self._rivalries.get((team_b, team_a)):
            return other_way.turned_round()
        return self._rivalries.get((team_a, team_b))


def games_between(archive: Archive, player: Player, other: Player) -> int:
    """How many counted games they have played on opposite sides, with any partners."""
    both, count = {identity(player.name), identity(other.name)}, 0
    for result in (match.result for match in archive.matches(_with_both(archive, player, other))):
        if all(both.intersection(team_of(result.setup, side)) for side in (A, B)):
            count += len(result.counted_games)
    return count


def nights_together(archive: Archive, player: Player, other: Player) -> int:
    return len(archive.nights(_with_both(archive, player, other)))


def _with_both(archive: Archive, player: Player, other: Player) -> Selection:
    one, two = (with_any_of(archive.roster.identities_of(each.recorded_as)) for each in (player, other))
    return one & two


def _leader_first(rivalry: Rivalry) -> Rivalry:
    return rivalry.turned_round() if rivalry.wins[B] > rivalry.wins[A] else rivalry
