"""Draws a round robin, and draws the rest of it again when someone comes or goes.

A redraw first works out which meetings are still owed, and then when they are played. It keeps the old
timetable where that is as good as any other, so that the ring goes on turning and printed cards stay true.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, combinations_with_replacement

from crokiclock.tournament.draws.history import Encounters, Meeting, Slot, note_encounter
from crokiclock.tournament.draws.ring import ring
from crokiclock.tournament.draws.starts import share_starts
from crokiclock.tournament.draws.timetable import Timetabler, fit_to_boards, in_order, longest_wait

MAX_CATCH_UP_SLOTS = 1  # the most that the room waits for so that a latecomer can meet everyone


def draw(players: Sequence[str], games: int, boards: int) -> list[Slot]:
    width = min(boards, len(players) // 2)
    return share_starts(fit_to_boards(list(chain.from_iterable(ring(players, games))), width), {})


@dataclass(frozen=True)
class Remainder:
    """Where a pool stands. For changing partners, a meeting here is a partnership."""

    present: Sequence[str]
    latecomers: Collection[str]  # who missed games, and need not catch up
    pool_size: int  # counting those who left
    games: int | None  # for each entrant; None is `laps` whole round robins
    laps: int
    boards: int
    per_board: int  # meetings: one, or two partnerships
    played: Counter[str]
    met: Encounters
    waited: dict[str, int]  # slots since each entrant's last game
    planned: Sequence[Slot]  # the old timetable, from here on

    @property
    def width(self) -> int:
        return self.per_board * min(self.boards, len(self.present) // (2 * self.per_board))

    def timetable(self) -> list[Slot]:
        owed = self._owed() if self.width else []
        if not owed:
            return []
        fresh = Timetabler(owed, self.width, self.per_board, self.met, self.waited).attempts()
        best = min(chain(self._patched(owed), fresh), key=self._cost)
        catch_up_slots = self._catch_up_slots(best)
        return best[:-catch_up_slots] if catch_up_slots > MAX_CATCH_UP_SLOTS else best

    def _cost(self, slots: list[Slot]) -> tuple[int, ...]:
        """Of timetables of one length, the best leaves the catching up to the end, where it can be cut."""
        meetings = sum(map(len, slots))
        return -meetings, len(slots), -self._catch_up_slots(slots), longest_wait(slots)

    def _catch_up_slots(self, slots: list[Slot]) -> int:
        """How many slots at the end hold only latecomers' games, with most of the boards idle."""
        if self.games is not None:
            return 0  # latecomers were owed no more games than the others had left
        for count, slot in enumerate(reversed(slots)):
            all_late = all(first in self.latecomers or second in self.latecomers for first, second in slot)
            if not all_late or 2 * len(slot) >= self.width:
                return count
        return len(slots)

    def _patched(self, owed: list[Meeting]) -> list[list[Slot]]:
        """The old timetable with the new meetings in its gaps, unless that leaves a board half full."""
        unplaced = Counter(frozenset(meeting) for meeting in owed)

        def claim(meeting: Meeting) -> bool:
            unplaced[frozenset(meeting)] -= 1
            return unplaced[frozenset(meeting)] >= 0

        slots = [[meeting for meeting in slot if claim(meeting)] for slot in self.planned]
        busy = [set(chain.from_iterable(slot)) for slot in slots]
        with_room = [index for index, slot in enumerate(slots) if len(slot) < self.width]
        overflow = []
        for meeting in filter(claim, owed):
            index = next((index for index in with_room if busy[index].isdisjoint(meeting)), None)
            if index is None:
                overflow.append(meeting)
                continue
            slots[index].append(meeting)
            busy[index].update(meeting)
            if len(slots[index]) == self.width:
                with_room.remove(index)
        slots = [slot for slot in slots if slot] + in_order(overflow, self.width)
        fits = all(len(slot) <= self.width and len(slot) % self.per_board == 0 for slot in slots)
        return [slots] if fits else []

    def _owed(self) -> list[Meeting]:
        if self.games is None:
            pairs = combinations(self.present, 2)
            return [(one, other) for one, other in pairs for _ in range(self.laps - self.met[one][other])]
        wanted = {name: max(0, self.games - self.played[name]) for name in self.present}
        others_have_left = [wanted[name] for name in self.present if name not in self.latecomers]
        for name in self.present:
            if name in self.latecomers and others_have_left:
                # At least two, since fitting someone into full games parts a pair and gives them both.
                wanted[name] = min(wanted[name], max(2, *others_have_left))
        choice = _MeetingChooser(wanted, self.met)
        for times in range(1, math.ceil(self.games / (self.pool_size - 1)) + 1):
            choice.add_meetings(times, list(chain.from_iterable(self.planned)))
        return choice.meetings


class _MeetingChooser:
    """Chooses meetings that give each entrant the number of games wanted, as nearly as it can."""

    def __init__(self, wanted: dict[str, int], met_before: Encounters) -> None:
        self.wanted = Counter(wanted)
        self.met: Encounters = defaultdict(Counter, {name: met_before[name].copy() for name in wanted})
        self.meetings: list[Meeting] = []

    def add_meetings(self, times: int, planned: list[Meeting]) -> None:
        """Adds what it can with no two entrants meeting more than `times` times."""
        for first, second in planned:
            if self.wanted[first] and self.wanted[second] and self._may_meet(first, second, times):
                self._add(first, second)
        for name in self._short_of_games():
            for other in self._short_of_games():
                if self.wanted[name] and self._may_meet(name, other, times):
                    self._add(name, other)
        for first, second in combinations_with_replacement(self._short_of_games(), 2):
            while self._both_want(first, second) and self._split_a_meeting(first, second, times):
                pass

    def _short_of_games(self) -> list[str]:
        return [name for name, games in self.wanted.most_common() if games]

    def _both_want(self, first: str, second: str) -> bool:
        if first == second:
            return self.wanted[first] >= 2
        return self.wanted[first] > 0 and self.wanted[second] > 0

    def _may_meet(self, first: str, second: str, times: int) -> bool:
        return first != second and self.met[first][second] < times

    def _add(self, first: str, second: str) -> None:
        self.meetings.append((first, second))
        self.wanted.subtract((first, second))
        note_encounter(self.met, first, second)

    def _split_a_meeting(self, first: str, second: str, times: int) -> bool:
        """Ann and Bo each want a game but have met: Cy v Di becomes Ann v Cy and Bo v Di."""
        for_first = {name for name in self.wanted if self._may_meet(first, name, times)} - {second}
        for_second = {name for name in self.wanted if self._may_meet(second, name, times)} - {first}
        if not for_first or not for_second:
            return False
        for meeting in self.meetings:
            for one, other in (meeting, meeting[::-1]):
                if one in for_first and other in for_second:
                    self.meetings.remove(meeting)
                    self.wanted.update(meeting)
                    note_encounter(self.met, one, other, times=-1)
                    self._add(first, one)
                    self._add(second, other)
                    return True
        return False
