"""The round on the board: whose shot it is, and what each clock reads.

The sides alternate, so the number of shots says whose turn it is. Only the turn under way is on the
stopwatch; it is charged to the bank when it ends.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from crokiclock.engine.clock import Clock, Stopwatch
from crokiclock.engine.sides import Pair, Side, put, side_of


class Shot(NamedTuple):
    seat: int
    ms: int | None  # None if nobody timed it
    expired: bool = False


@dataclass(frozen=True)
class Play:
    """One round, from before its first shot until it is scored."""

    clock: Clock
    order: tuple[int, ...]  # the seats of any four shots running
    banks_ms: Pair[int]  # as they stood when the turn under way began
    charged_ms: Pair[int] = (0, 0)  # for the turns that have ended
    ran_out: Pair[bool] = (False, False)  # in one of those turns
    shots: tuple[Shot, ...] = ()
    watch: Stopwatch = Stopwatch()
    begun: bool = False
    complete: bool = False  # there is no shot left to take

    @property
    def starter(self) -> Side:
        return side_of(self.order[0])

    @property
    def seat(self) -> int:
        """Who is to shoot."""
        return self._seat_of_shot(len(self.shots))

    @cached_property
    def turn(self) -> Side:
        return side_of(self.seat)

    @cached_property
    def allowed_ms(self) -> int | None:
        """How long this turn may last."""
        side = self.turn
        return self.clock.shot_ms[side] + self.banks_ms[side] if self.clock.limits(side) else None

    @property
    def shots_are_even(self) -> bool:
        return len(self.shots) % 2 == 0

    @property
    def shot_lost_at(self) -> int | None:
        """When the turn will pass by itself, if the clock is running and is of that kind."""
        if self.clock.on_expiry != "lose-shot" or self.watch.since is None or self.allowed_ms is None:
            return None
        runs_out_at = self.watch.reaches(self.allowed_ms)
        return self.watch.since if runs_out_at is None else runs_out_at

    def next_seat(self, side: Side) -> int:
        """Who takes this side's next shot."""
        return self.seat if side is self.turn else self._seat_of_shot(len(self.shots) + 1)

    def shots_by(self, side: Side) -> int:
        """Of 5 shots, the starter has had 3 and the other side 2."""
        pairs, odd_one = divmod(len(self.shots), 2)
        return pairs + odd_one if side is self.starter else pairs

    def turn_ms(self, side: Side, now: int) -> int:
        return self.watch.read(now) if side is self.turn else 0

    def shot_left_ms(self, side: Side, now: int) -> int:
        return max(0, self.clock.shot_ms[side] - self.turn_ms(side, now))

    def bank_left_ms(self, side: Side, now: int) -> int:
        return max(0, self.banks_ms[side] - self._past_shot_time_ms(side, now))

    def used_ms(self, side: Side, now: int) -> int:
        return self.charged_ms[side] + self.turn_ms(side, now)

    def has_run_out(self, now: int) -> bool:
        """Whether the turn under way has."""
        if not self.begun or self.complete or self.allowed_ms is None:
            return False
        return self.watch.read(now) >= self.allowed_ms

    def expired(self, side: Side, now: int) -> bool:
        """Whether the side has run out at any time in this round."""
        return self.ran_out[side] or (side is self.turn and self.has_run_out(now))

    def ran_out_unslapped(self, now: int) -> bool:
        """Whether time ran out with nobody having slapped to end a turn."""
        if self.clock.on_expiry == "lose-shot":
            return bool(self.shots) and all(shot.expired for shot in self.shots)
        return not self.shots and self.has_run_out(now)

    def timed_shot(self, now: int) -> "Play":
        """Ends the turn, charges it, and starts the other side's."""
        side, late = self.turn, self.has_run_out(now)
        earned_ms = 0 if late else self.clock.increment_ms[side]
        return replace(
            self,
            banks_ms=put(self.banks_ms, side, self.bank_left_ms(side, now) + earned_ms),
            charged_ms=put(self.charged_ms, side, self.used_ms(side, now)),
            ran_out=put(self.ran_out, side, self.expired(side, now)),
            shots=(*self.shots, Shot(self.seat, self.watch.read(now), late)),
            watch=Stopwatch(since=now),
        )

    def untimed_shot(self, now: int) -> "Play":
        """Ends the turn without charging it, and starts the other side's."""
        shots = (*self.shots, Shot(self.seat, None))
        return replace(self, shots=shots, watch=Stopwatch(since=now), begun=True)

    def stop(self, now: int) -> "Play":
        return replace(self, watch=self.watch.stop(now))

    def correctable_ms(self, side: Side, now: int) -> int:
        """The time that a correction sets: the bank, or else the shot time left, or else the time used."""
        if self.clock.has_bank(side):
            return self.bank_left_ms(side, now)
        return self.shot_left_ms(side, now) if self.clock.limits(side) else self.used_ms(side, now)

    def with_time(self, side: Side, ms: int, now: int) -> "Play":
        """The round in which `correctable_ms` is `ms`. A side that is given time has no longer run out."""
        play = replace(self, ran_out=put(self.ran_out, side, False)) if ms > 0 else self
        if self.clock.has_bank(side):
            bank_ms = ms + self._past_shot_time_ms(side, now)
            return replace(play, banks_ms=put(self.banks_ms, side, bank_ms))
        if self.clock.limits(side):
            return replace(play, watch=Stopwatch(max(0, self.clock.shot_ms[side] - ms)))
        return replace(play, charged_ms=put(self.charged_ms, side, ms - self.turn_ms(side, now)))

    def with_clock(self, clock: Clock) -> "Play":
        """The round goes on under other times. What a side has drawn from its bank stays drawn."""
        banks_ms, ran_out = self.banks_ms, self.ran_out
        for side in Side:
            if clock.times(side) != self.clock.times(side):
                added_ms = clock.bank_ms[side] - self.clock.bank_ms[side]
                banks_ms = put(
                    banks_ms, side, max(0, banks_ms[side] + added_ms) if clock.has_bank(side) else 0
                )
                ran_out = put(ran_out, side, False)
        return replace(self, clock=clock, banks_ms=banks_ms, ran_out=ran_out)

    def _seat_of_shot(self, index: int) -> int:
        return self.order[index % len(self.order)]

    def _past_shot_time_ms(self, side: Side, now: int) -> int:
        """How much of the turn under way the bank is paying for."""
        return max(0, self.turn_ms(side, now) - self.clock.shot_ms[side])
