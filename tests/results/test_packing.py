"""What goes into the index comes out as it was."""

from dataclasses import replace

import pytest

from crokiclock.archive import packing
from crokiclock.engine.clock import Clock
from crokiclock.engine.result import GameResult, MatchResult, Sums
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import B, Outcome
from crokiclock.settings.presets import PRESETS

SETUP = MatchSetup(
    preset="own",
    rules=PRESETS["singles"].rules,
    clock_name="kids",
    clock=Clock(shot_ms=(10_000, 0), bank_ms=(1, 2), increment_ms=(3, 4), bank_per="game"),
    names=("Red", "Blue"),
    players=("Ann", "Bo", "", ""),
    starter=B,
    starts_swapped=True,
    head_start=(0, 2),
)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_result_comes_back_whole(preset):
    setup, games = replace(SETUP, rules=PRESETS[preset].rules), (GameResult((3, 5), True, (1, 2)),)
    origin = Origin("id", "2026-01-05T19:00:00Z", True, "power-on")
    sums = Sums((1, 2), (3, 4), (5, 6), (7, 8), ((9, 10, 11), (12, 13, 14), (0, 0, 0), (0, 0, 0)))
    result = MatchResult(origin, setup, "finished", Outcome.B_WON, games, sums)
    unpacked = packing.unpack(packing.pack(result), packing.pack_setup(setup))
    assert unpacked == result and unpacked.setup.starter is B
