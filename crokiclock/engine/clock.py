"""A stopwatch, and the three numbers that make a clock.

Nothing ticks. Time is worked out from stamps when someone asks, so a late reader is still exact.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from crokiclock.engine.rules import LONGEST_MS
from crokiclock.engine.sides import Pair, Side, exchanged, put

BankPer = Literal["round", "game"]
OnExpiry = Literal["warn", "lose-shot"]


@dataclass(frozen=True)
class Stopwatch:
    earlier_ms: int = 0  # before it was last started
    since: int | None = None  # None while it is stopped

    @property
    def running(self) -> bool:
        return self.since is not None

    def read(self, now: int) -> int:
        return self.earlier_ms if self.since is None else self.earlier_ms + max(0, now - self.since)

    def start(self, now: int) -> "Stopwatch":
        return self if self.running else Stopwatch(self.earlier_ms, now)

    def stop(self, now: int) -> "Stopwatch":
        return Stopwatch(self.read(now))

    def reaches(self, reading_ms: int) -> int | None:
        """When it passes this reading; None if it is stopped, or was started past it."""
        if self.since is None or reading_ms <= self.earlier_ms:
            return None
        return self.since + reading_ms - self.earlier_ms


class Times(NamedTuple):
    """One side's three numbers."""

    shot_ms: int
    bank_ms: int
    increment_ms: int

    def kindness(self) -> float:
        """What they allow for a round of eight shots, so that two sides' times can be compared."""
        return math.inf if self == NO_LIMIT else 8 * (self.shot_ms + self.increment_ms) + self.bank_ms


NO_LIMIT = Times(0, 0, 0)


@dataclass(frozen=True)
class Clock:
    """In each turn `shot` runs first, then the bank. A turn that ends in time earns the increment."""

    shot_ms: Pair[int] = (0, 0)
    bank_ms: Pair[int] = (0, 0)
    increment_ms: Pair[int] = (0, 0)
    bank_per: BankPer = "round"
    on_expiry: OnExpiry = "warn"
    off: bool = False  # turns are neither timed nor counted

    @cached_property
    def kinder_to(self) -> Side | None:
        """The side that has more time, if one has."""
        for side in Side:
            if self.times(side).kindness() > self.times(side.other).kindness():
                return side
        return None

    def times(self, side: Side) -> Times:
        return Times(self.shot_ms[side], self.bank_ms[side], self.increment_ms[side])

    def with_times(self, side: Side, times: Times) -> "Clock":
        return replace(
            self,
            shot_ms=put(self.shot_ms, side, times.shot_ms),
            bank_ms=put(self.bank_ms, side, times.bank_ms),
            increment_ms=put(self.increment_ms, side, times.increment_ms),
        )

    def exchanged(self) -> "Clock":
        """With each side given the other's times."""
        return replace(
            self,
            shot_ms=exchanged(self.shot_ms),
            bank_ms=exchanged(self.bank_ms),
            increment_ms=exchanged(self.increment_ms),
        )

    def limits(self, side: Side) -> bool:
        """Whether this side can run out."""
        return bool(self.shot_ms[side] or self.bank_ms[side])

    def has_bank(self, side: Side) -> bool:
        return bool(self.bank_ms[side] or self.increment_ms[side])

    def problem(self) -> str | None:
        """Why no match can be played on this clock, and the cure."""
        if not all(0 <= ms <= LONGEST_MS for ms in (*self.shot_ms, *self.bank_ms, *self.increment_ms)):
            return "a time must be from 0 to 99:59"
        timed_shots_ms = [self.shot_ms[side] for side in Side if self.limits(side)]
        if self.on_expiry == "lose-shot" and not (timed_shots_ms and all(timed_shots_ms)):
            return "on_expiry: lose-shot needs a shot time, such as shot: 10s"
        if any(self.increment_ms[side] and not self.limits(side) for side in Side):
            return "an increment has nothing to add to: give a bank too, such as bank: 20s"
        return None
