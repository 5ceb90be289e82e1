"""Solo practice: open shots at the 20 hole, in sets of ten. A practice is a fold over its events."""

from typing import NamedTuple

SET_SHOTS = 10


class PracticeShot(NamedTuple):
    went_in: bool


class SetDialled(NamedTuple):
    """Finishes a set. The count is for all ten shots, including any that were already slapped."""

    twenties: int


class ShotsUndone(NamedTuple):
    """Takes back the last shot or dialled set that still stands."""


Entry = PracticeShot | SetDialled
Event = Entry | ShotsUndone


class Best(NamedTuple):
    run: int = 0  # the most in a row, which may go on from one set to the next
    set_count: int = 0  # the most in a whole set

    def joined_with(self, other: "Best") -> "Best":
        return Best(max(self.run, other.run), max(self.set_count, other.set_count))


class Totals(NamedTuple):
    shots: int = 0
    twenties: int = 0
    best: Best = Best()

    @property
    def percent(self) -> int:
        """To the nearest whole number, with halves rounded up. 0 before the first shot."""
        return (200 * self.twenties + self.shots) // (2 * self.shots) if self.shots else 0

    def joined_with(self, other: "Totals") -> "Totals":
        best = self.best.joined_with(other.best)
        return Totals(self.shots + other.shots, self.twenties + other.twenties, best)


class PracticeTally(NamedTuple):
    """Where a practice stands."""

    totals: Totals = Totals()
    run: int = 0
    latest_set: tuple[bool, ...] = ()  # which shots went in; a whole set stays here until the next shot

    @property
    def set_is_whole(self) -> bool:
        return len(self.latest_set) == SET_SHOTS

    @property
    def set_in_hand(self) -> tuple[bool, ...]:
        """The shots so far of the set that the next shot belongs to."""
        return () if self.set_is_whole else self.latest_set

    @property
    def whole_sets(self) -> int:
        return self.totals.shots // SET_SHOTS

    @property
    def possible_counts(self) -> range:
        """What the set in hand can still come to: after 3 in and 1 miss, from 3 to 9."""
        return range(self.set_in_hand.count(True), SET_SHOTS - self.set_in_hand.count(False) + 1)


def _after_shot(tally: PracticeTally, went_in: bool) -> PracticeTally:
    return _after_shots(tally, (went_in,), run=tally.run + 1 if went_in else 0)


def _after_dialled_set(tally: PracticeTally, count: int) -> PracticeTally:
    """A count doesn't say where the misses fell. So it adds to the run if there were none, or else ends it.

    On a run of 4, a set dialled as 10 makes it 14, and one dialled as 9 makes it 0.
    """
    if count not in tally.possible_counts:
        raise ValueError(f"this set can't come to {count}")
    shots_left = SET_SHOTS - len(tally.set_in_hand)
    twenties = count - tally.set_in_hand.count(True)
    shots = tuple(shot < twenties for shot in range(shots_left))
    return _after_shots(tally, shots, run=tally.run + twenties if all(shots) else 0)


def _after_shots(tally: PracticeTally, shots: tuple[bool, ...], run: int) -> PracticeTally:
    latest_set = tally.set_in_hand + shots
    set_count = latest_set.count(True) if len(latest_set) == SET_SHOTS else 0
    added = Totals(len(shots), shots.count(True), Best(run, set_count))
    return PracticeTally(tally.totals.joined_with(added), run, latest_set)


class _Step(NamedTuple):
    entry: Entry
    tally: PracticeTally  # after it


class Practice:
    """Keeps the tally after each entry, so that undo replays nothing."""

    def __init__(self) -> None:
        self._steps: list[_Step] = []

    @property
    def tally(self) -> PracticeTally:
        return self._steps[-1].tally if self._steps else PracticeTally()

    @property
    def last_entry(self) -> Entry | None:
        """What undo would take back."""
        return self._steps[-1].entry if self._steps else None

    def push(self, event: Event) -> None:
        """Raises ValueError, and changes nothing, if the event could not happen now."""
        match event:
            case PracticeShot(went_in):
                self._steps.append(_Step(event, _after_shot(self.tally, went_in)))
            case SetDialled(count):
                self._steps.append(_Step(event, _after_dialled_set(self.tally, count)))
            case ShotsUndone():
                if not self._steps:
                    raise ValueError("there is nothing to undo")
                self._steps.pop()
