"""Commands from another thread: the same as the knob's, with a result or a refusal."""

import pytest

from crokiclock import Refusal
from crokiclock.app.commands import clocks, corrections, dial, handicaps, lifecycle, next_match, scoring, undo
from crokiclock.app.commands.box import PowerOff
from crokiclock.app.commands.preferences import SetPreference
from crokiclock.app.commands.slap import Slap, SlapResult
from crokiclock.engine.sides import A


def ask(box, command):
    answer = box.sim.box.ask(command)
    box.wait(0)
    return answer.result(timeout=0)


def stored(box):
    return {path: path.read_bytes() for path in box.data_dir.rglob("*") if path.is_file()}


def test_a_whole_match_is_played_with_no_hand_on_the_box(box):
    box.on()
    for command in (dial.ChoosePreset("home"), next_match.SetNumber("points_to_win", 50)):
        assert ask(box, command) is None
    assert ask(box, Slap(button=1)) is SlapResult.MATCH_STARTED
    for command in (scoring.OpenEntry(), scoring.ScoreRound((60, 5))):
        assert ask(box, command) is None
    assert "Left won" in box.text
    assert ask(box, corrections.CorrectRound(game=0, round=0, values=(5, 60))).card.outcome == "b"
    assert box.power_cut().state["games"] == [{"a": 0, "b": 55}]


@pytest.mark.parametrize(
    "command",
    [
        dial.ChoosePreset("darts"),
        next_match.ChooseClock("sundial"),
        next_match.SetNumber("discs", 0),
        next_match.SetNumber("points_to_win", 9),
        handicaps.SetHeadStart(A, 9),
        next_match.SeatPlayer(0, "Nobody listed"),
        SetPreference("brightness", 9),
        SetPreference("sound", "loud"),
        PowerOff(),
        clocks.ChangeClock("off"),
        scoring.ScoreRound((0, 0, 0, 0)),
        scoring.CallGame(),
        undo.Redo(),
        corrections.CorrectRound(0, 0, (0, 0, 0, 0)),
        corrections.CorrectRound(0, 0, (0, 0, 0, 0), match_number=7),
        corrections.CorrectPlayer(3, "Ann"),
        corrections.CorrectGameClock(1000),
        lifecycle.PutMatchAway(),
        lifecycle.ReopenLastMatch(),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_refusal_says_why_and_changes_nothing(box, command):
    before = box.start().shots(1).state, stored(box)
    with pytest.raises(Refusal, match=r"\w"):
        ask(box, command)
    assert (box.state, stored(box)) == before


def test_a_command_whose_asker_has_given_up_is_not_run(box):
    box.on().sim.box.ask(SetPreference("brightness", 1)).cancel()
    assert box.wait(0).frame.brightness == 3


def test_a_correction_from_elsewhere_leaves_a_half_dialled_round_as_it_is(box):
    box.start(preset="home").score(2, 0).score(9)
    ask(box, corrections.CorrectRound(0, 0, (20, 0)))
    assert box.turn(4).click().both("match_points") == (45, 0)
