"""The built-in presets and clocks. Old scripts count detents through them, so a new one goes last."""

from dataclasses import replace
from typing import Literal, NamedTuple

from crokiclock.engine.clock import Clock
from crokiclock.engine.rules import Rules
from crokiclock.engine.sides import Pair

Sound = Literal["off", "alerts", "all"]


class Preset(NamedTuple):
    """A game that the start screen offers: its rules, and the name of the clock that goes with them."""

    rules: Rules
    clock: str = "off"
    sound: Sound | None = None  # None follows the box's own setting
    head_start: Pair[int] = (0, 0)  # the points that the left and the right side begin a game with


def _for_both_sides(seconds: int) -> tuple[int, int]:
    return seconds * 1000, seconds * 1000


CLOCKS = {
    "standard": Clock(shot_ms=_for_both_sides(10), bank_ms=_for_both_sides(60)),
    "relaxed": Clock(shot_ms=_for_both_sides(20), bank_ms=_for_both_sides(120)),
    "blitz": Clock(shot_ms=_for_both_sides(8), on_expiry="lose-shot"),
    "bank": Clock(bank_ms=_for_both_sides(90)),
    "fischer": Clock(bank_ms=_for_both_sides(20), increment_ms=_for_both_sides(5)),
    "count-up": Clock(),
    "off": Clock(off=True),
}

_SINGLES = Rules()
_DOUBLES = Rules(format="doubles", discs=6)
_HOME = Rules(discs=12, scoring_mode="differential", round_count=None, points_to_win=100, twenties=False)
_BEST_OF_3 = Rules(round_count=None, points_to_win=5, game_count=3, entry="result")

PRESETS = {
    "singles": Preset(_SINGLES, "standard"),
    "doubles": Preset(_DOUBLES, "standard"),
    "home": Preset(_HOME, "relaxed"),
    "home-doubles": Preset(replace(_HOME, format="doubles", discs=6), "relaxed"),
    "two-v-one": Preset(replace(_HOME, format="two-v-one", discs=6), "relaxed"),
    "nca-singles": Preset(replace(_SINGLES, entry="result", game_time_ms=8 * 60_000), sound="off"),
    "nca-doubles": Preset(replace(_DOUBLES, entry="result", game_time_ms=13 * 60_000), sound="off"),
    "race-to-9": Preset(Rules(round_count=None, points_to_win=9, entry="result")),
    "best-of-3": Preset(_BEST_OF_3),
    "quinte": Preset(replace(_BEST_OF_3, round_count=4, tiebreak="quinte")),
    "shoot-out": Preset(Rules(discs=12, round_count=1, tiebreak="sudden-death", entry="twenties")),
}
FOR_TOURNAMENTS = ("nca-singles", "nca-doubles", "quinte", "shoot-out")  # the dial has these after the rest
