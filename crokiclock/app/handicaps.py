"""Head starts and clocks of one's own. Each belongs to one person, for one game.

A side with no players goes by its name, such as Left, and that name holds its handicap. What a preset gives
to the left or the right is no part of this: it stays there, unless whoever sits there has their own.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from crokiclock.app.choices import Choices
from crokiclock.engine.clock import Times
from crokiclock.engine.rules import LIMITS
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Side, put
from crokiclock.players.roster import Roster

HEAD_STARTS = range(LIMITS["points_to_win"] + 1)
_KEY_START = "handicap."  # then the game, a slash, and the holder's recorded name


class Handicap(NamedTuple):
    """None stands for whatever the game gives."""

    head_start: int | None = None
    times: Times | None = None


class Handicaps:
    """They are kept among the choices under recorded names, so a rename or a merge loses none."""

    def __init__(self, choices: Choices, roster: Callable[[], Roster]) -> None:
        self._choices, self._roster = choices, roster
        choices.define_family(_KEY_START, _is_a_handicap)

    def of(self, game: str, holder: str) -> Handicap:
        """Of two who have been merged, the one that was set last."""
        keys = list(self._keys_of(game, holder))
        return _from_plain(self._choices.stored[keys[-1]]["value"]) if keys else Handicap()

    def keep(self, game: str, holder: str, handicap: Handicap) -> None:
        for key in list(self._keys_of(game, holder)):
            self._choices.store(key, None, default=None)
        if handicap != Handicap():
            self._choices.store(f"{_KEY_START}{game}/{holder}", _to_plain(handicap), default=None)

    def give_head_start(self, game: str, holder: str, points: int | None) -> None:
        self.keep(game, holder, self.of(game, holder)._replace(head_start=points))

    def give_times(self, game: str, holder: str, times: Times | None) -> None:
        self.keep(game, holder, self.of(game, holder)._replace(times=times))

    def applied_to(self, setup: MatchSetup) -> MatchSetup:
        """The match with its players' handicaps. Partners share a score and a clock, and get the kinder."""
        head_start, clock = setup.head_start, setup.clock
        for side in Side:
            own = [self.of(setup.preset, holder) for holder in setup.named_on(side)]
            if points := [each.head_start for each in own if each.head_start is not None]:
                head_start = put(head_start, side, max(points))
            if not clock.off and (times := [each.times for each in own if each.times]):
                clock = clock.with_times(side, max(times, key=Times.kindness))
        return replace(
            setup,
            # The game may have been changed since, so that they would now make it unplayable.
            head_start=(0, 0) if setup.rules.head_start_problem(head_start) else head_start,
            clock=setup.clock if clock.problem() else clock,
        )

    def _keys_of(self, game: str, holder: str) -> Iterator[str]:
        start, roster = f"{_KEY_START}{game}/", self._roster()
        for key in self._choices.stored:
            if key.startswith(start) and roster.is_one_person(key.removeprefix(start), holder):
                yield key


def _to_plain(handicap: Handicap) -> dict[str, Any]:
    return {"head_start": handicap.head_start, "times_ms": list(handicap.times) if handicap.times else None}


def _from_plain(plain: Any) -> Handicap:
    return Handicap(plain["head_start"], None if plain["times_ms"] is None else Times(*plain["times_ms"]))


def _is_a_handicap(plain: Any) -> bool:
    try:
        head_start, times = _from_plain(plain)
    except (TypeError, LookupError):
        return False
    numbers = [0 if head_start is None else head_start, *(times or ())]
    return all(type(number) is int and number >= 0 for number in numbers)
