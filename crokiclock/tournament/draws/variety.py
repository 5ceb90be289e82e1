"""Seats a part of a round robin so that those who have met least are the ones who meet.

The ring decides which seats meet. So only who sits where is chosen, and the night runs as any other does.
This is hill climbing: two players change seats whenever that lowers the count of earlier meetings.
"""

from collections.abc import Callable, Sequence
from itertools import chain, combinations
from random import Random

from crokiclock.tournament.draws.ring import ring

TimesMet = Callable[[str, str], int]
MAX_STARTS = 30
MAX_LOOK_UPS = 1_000_000  # so that a large field takes no longer than a club's


def seated_for_variety(players: Sequence[str], games: int, times_met: TimesMet) -> list[str]:
    """The same players, in the order for `ring`."""
    search = _Search(players, games, times_met)
    seating, random = list(range(len(players))), Random(0)
    best = seating
    for _ in range(MAX_STARTS):
        if not search.cost(best) or search.look_ups > MAX_LOOK_UPS:
            break
        best = min(best, search.climbed(seating), key=search.cost)
        seating = random.sample(seating, len(seating))
    return [players[player] for player in best]


class _Search:
    """A seating holds, for each seat, a player's place in the list."""

    def __init__(self, players: Sequence[str], games: int, times_met: TimesMet) -> None:
        self.look_ups = 0
        self._met = [[times_met(one, other) for other in players] for one in players]
        self._facing: list[list[int]] = [[] for _ in players]  # by seat, the seats that it meets
        seats = {name: seat for seat, name in enumerate(players)}
        for first, second in chain.from_iterable(ring(players, games % (len(players) - 1))):
            self._facing[seats[first]].append(seats[second])
            self._facing[seats[second]].append(seats[first])

    def cost(self, seating: Sequence[int], seats: Sequence[int] | None = None) -> int:
        """The earlier meetings of those in these seats, or in all, with their opponents."""
        total = 0
        for seat in seats or range(len(seating)):
            met = self._met[seating[seat]]
            total += sum([met[seating[other]] for other in self._facing[seat]])
            self.look_ups += 1 + len(self._facing[seat])
        return total

    def climbed(self, start: Sequence[int]) -> list[int]:
        seating, has_improved = list(start), True
        while has_improved:
            has_improved = False
            for seats in combinations(range(len(seating)), 2):
                if self.look_ups > MAX_LOOK_UPS:
                    return seating
                before = self.cost(seating, seats)
                _exchange(seating, *seats)
                if self.cost(seating, seats) < before:
                    has_improved = True
                else:
                    _exchange(seating, *seats)
        return seating


def _exchange(seating: list[int], one: int, other: int) -> None:
    seating[one], seating[other] = seating[other], seating[one]
