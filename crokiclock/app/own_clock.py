"""The clock that is set up with the knob."""

from crokiclock.app.choices import Choice, Choices
from crokiclock.engine.clock import Clock, Times
from crokiclock.engine.rules import LONGEST_MS
from crokiclock.engine.sides import A, B, Pair, Side

OWN_CLOCK = "own clock"  # with a space, which no clock's name in the settings has
_AT_FIRST = Clock(shot_ms=(10_000, 10_000), bank_ms=(60_000, 60_000))


class OwnClock:
    def __init__(self, choices: Choices) -> None:
        self._shot = _Number(choices, "shot_ms", _AT_FIRST.shot_ms)
        self._bank = _Number(choices, "bank_ms", _AT_FIRST.bank_ms)
        self._increment = _Number(choices, "increment_ms", _AT_FIRST.increment_ms)

    @property
    def clock(self) -> Clock:
        """A power cut between the saving of two times may leave one that can't be played."""
        clock = Clock(self._shot.ms, self._bank.ms, self._increment.ms)
        return _AT_FIRST if clock.problem() else clock

    @property
    def has_been_set(self) -> bool:
        return self.clock != _AT_FIRST

    def keep(self, times: Times) -> None:
        self._shot.keep(times.shot_ms)
        self._bank.keep(times.bank_ms)
        self._increment.keep(times.increment_ms)


class _Number:
    """One of its three numbers. It is stored for each side, since earlier versions let them differ."""

    def __init__(self, choices: Choices, field: str, at_first_ms: Pair[int]) -> None:
        self._by_side: list[Choice[int]] = [
            choices.define(f"own_clock.{field}.{side.letter}", at_first_ms[side], range(LONGEST_MS + 1))
            for side in Side
        ]

    @property
    def ms(self) -> Pair[int]:
        return self._by_side[A].value, self._by_side[B].value

    def keep(self, ms: int) -> None:
        for choice in self._by_side:
            choice.keep(ms)
