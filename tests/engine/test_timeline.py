"""The phases, the clocks, undo and redo, from events alone."""

import pytest

from crokiclock.engine import events
from crokiclock.engine.clock import Clock
from crokiclock.engine.result import Sums, result_of
from crokiclock.engine.rules import Rules
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import NOBODY, A
from crokiclock.engine.timeline import Timeline

RULES = Rules(discs=1, round_count=1, entry="result", twenties=False)
CLOCK = Clock(shot_ms=(2000, 2000), bank_ms=(5000, 5000), increment_ms=(1000, 1000))
BOTH_SHOOT = [events.ShotTaken(3000), events.ShotTaken(11_000)]


def timeline_after(happenings, rules=RULES):
    setup = MatchSetup("test", rules, "test", CLOCK, ("Left", "Right"), NOBODY, starter=A)
    timeline = Timeline(events.MatchStarted(0, Origin("id", "2026-01-31T19:30:00Z", True, "boot"), setup))
    for event in happenings:
        timeline.push(event)
    return timeline


@pytest.mark.parametrize(
    ("happenings", "phase", "banks_ms"),
    [
        ([], "running", (5000, 5000)),
        ([events.ShotTaken(3000)], "running", (5000, 5000)),  # 1 s from the bank, and 1 s earned
        ([events.ShotTaken(500)], "running", (6000, 5000)),
        ([events.Paused(1000)], "paused", (5000, 5000)),
        ([events.Paused(1000), events.Resumed(60_000), events.ShotTaken(64_000)], "running", (3000, 5000)),
        (BOTH_SHOOT, "entry", (5000, 0)),  # running out earns nothing
        ([*BOTH_SHOOT, events.RoundScored(12_000, (1,))], "over", (5000, 0)),
        ([events.ShotTaken(500), events.Undone(900)], "paused", (5000, 5000)),
        ([events.ShotTaken(500), events.Undone(900), events.Redone(9000)], "paused", (6000, 5000)),
        ([events.MatchAbandoned(1000)], "over", (5000, 5000)),
    ],
)
def test_the_phase_and_the_banks(happenings, phase, banks_ms):
    match = timeline_after(happenings).match
    assert (match.phase, match.play.banks_ms) == (phase, banks_ms)


@pytest.mark.parametrize(
    ("happenings", "impossible"),
    [
        ([], events.Undone(1)),
        ([], events.Redone(1)),
        ([], events.RoundScored(1, (1,))),
        ([], events.GameCalled(1)),
        ([], events.Dismissed(1)),
        ([], events.RoundCorrected(1, 0, 0, (1,))),
        ([], events.RoundAdded(1, 0, (1,))),
        ([], events.StarterCorrected(1, 2)),
        ([events.ShotTaken(500)], events.ClockChanged(900, "off", Clock(off=True))),
        (BOTH_SHOOT, events.EntryLeft(12_000)),
        (BOTH_SHOOT, events.RoundScored(12_000, (2,))),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_could_not_happen_is_refused_and_changes_nothing(happenings, impossible):
    timeline = timeline_after(happenings)
    before = timeline.match
    with pytest.raises(ValueError):
        timeline.push(impossible)
    assert timeline.match is before


def test_the_result_adds_up_starts_and_pace():
    result = result_of(timeline_after([*BOTH_SHOOT, events.RoundScored(12_000, (1,))]).match)
    assert (result.status, result.outcome, result.score) == ("finished", "b", (0, 2))
    pace = ((1, 3000, 0), (1, 8000, 1), (0, 0, 0), (0, 0, 0))
    assert result.sums == Sums(rounds_started=(1, 0), points_with_hammer=(0, 2), pace=pace)


def test_undoing_a_correction_does_not_put_a_match_back_in_the_figures():
    corrected = [*BOTH_SHOOT, events.RoundScored(12_000, (1,)), events.RoundCorrected(13_000, 0, 0, (-1,))]
    assert timeline_after([*corrected, events.LeftOut(14_000), events.Undone(15_000)]).match.left_out


@pytest.mark.parametrize(("keeps_clocks", "left_ms"), [(True, 48_000), (False, 60_000)])
def test_only_format_1_gives_a_reopened_game_a_fresh_clock(keeps_clocks, left_ms):
    rules = Rules(
        discs=1, round_count=None, points_to_win=2, entry="result", twenties=False, game_time_ms=60_000
    )
    drawn = events.RoundCorrected(20_000, 0, 0, (0,), keeps_clocks)
    match = timeline_after([*BOTH_SHOOT, events.RoundScored(12_000, (1,)), drawn], rules).match
    assert match.game_left_ms(30_000) == left_ms
