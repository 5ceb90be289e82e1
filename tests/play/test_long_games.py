"""Clocks and corrections hold for long games, restarts and old matches."""

import shutil

import pytest

from crokiclock.app import alarms
from crokiclock.engine.sides import A, B
from crokiclock.store.match_files import path_of

BEST_OF_3 = """
presets: {t: {like: best-of-3, twenties: false, points_to_win: 4, game_time: 8:00}}
clocks: {whole: {bank: 9:00, bank_per: game}}
"""


@pytest.fixture
def quick_to_idle(monkeypatch):
    """A minute stands for the half hour, so that a test need not draw thousands of frames."""
    monkeypatch.setattr(alarms, "BLANK_MS", 60_000)
    monkeypatch.setattr(alarms, "DIM_MS", 10_000)


def test_a_running_game_clock_is_not_idleness(box, quick_to_idle):
    box.start("presets: {t: {like: nca-singles, game_time: 90s, sound: all}}", "t").wait(90.1)
    assert (box.state["time_up"], box.sim.rig.hertz > 0, box.sim.rig.oled.lit) == (True, True, True)
    assert not box.wait(11).sim.rig.oled.lit


def test_nor_is_a_long_bank(box, quick_to_idle):
    assert box.start(clock="bank").wait(91).both("expired") == (True, False)


@pytest.mark.parametrize("stopped_cleanly", [False, True])
def test_the_horn_is_not_taken_back_by_a_restart(box, stopped_cleanly):
    box.start("presets: {t: {like: nca-singles, game_time: 30s}}", "t")
    if stopped_cleanly:
        box.wait(30.01).sim.stop_clocks()  # before the loop has come to the horn
        box.sim.box.disk.flush()
    else:
        box.wait(30.1)
    state = box.power_cut().state
    assert (state["time_up"], state["game_time_ms"]) == (True, 0)


def test_nor_is_a_players_running_out(box):
    assert box.start("clocks: {t: {shot: 6s}}", clock="t").wait(6.1).power_cut().both("expired") == (
        True,
        False,
    )


def test_a_game_that_a_correction_reopens_keeps_its_clocks_and_so_does_the_next(box):
    box.start(BEST_OF_3, "t", "whole").wait(40).score(-1).score(-1)
    box.slap("a").wait(20).score(-1).choose("correct", "round", "game-1-round-2").score(2)
    assert (box.state["game"], box.state["game_time_ms"] // 1000, box.both("bank_ms")) == (
        1,
        439,
        (500_000, 540_000),
    )
    box.wait(60).power_cut().score(-1)
    assert (box.state["game"], box.state["game_time_ms"] // 1000, box.both("bank_ms")) == (
        2,
        459,
        (540_000, 520_000),
    )


def test_a_finished_game_that_is_reopened_after_its_horn_is_still_out_of_time(box):
    box.start(BEST_OF_3, "t").score(-1).choose("time-up").score(-1)
    state = box.choose("correct", "round", "game-1-round-2").score(2).state
    assert (state["game"], state["time_up"]) == (1, True)


def test_rounds_left_unplayed_at_the_horn_can_be_given_their_real_scores(box):
    box.start(preset="nca-singles").rounds("ab").choose("time-up").choose("no-more-rounds").click()
    box.choose("past-results", "match-1").click().choose("round", "game-1-round-3").score(1, 0, 2)
    assert "Right won 3-5" in box.text
    box.click().choose("round", "game-1-round-4").score(1, 0, 0).click().choose("round").turn(9)
    assert box.item == "game-1-round-1"
    card = box.power_cut().hold().match.card
    assert (card.game.points, card.game.twenties) == ((2, 6), (0, 2))
    assert [each.starter for each in card.game.rounds] == [A, B, A, B]


def test_so_can_one_that_paid_nothing(box):
    box.start("presets: {t: {like: home, game_time: 5:00}}", "t").score(2, 0).choose("time-up").click(
        2
    ).click()
    assert (
        "Right won 10-25"
        in box.choose("past-results", "match-1").click().choose("round", "game-1-round-2").score(0, 5).text
    )


def two_matches(box):
    """The older is a best of three that the left won in two games."""
    return box.start(preset="best-of-3").rounds("aaa aaa").click().slap("b").rounds("bbb bbb").click()


def edit_older(box, *path):
    return box.choose("past-results", "match-1").click().choose(*path)


def winners(box):
    recorder = box.sim.box.session.recorder
    return [recorder.numbered(number).timeline.match.card.outcome for number in (1, 2)]


def test_an_older_match_that_a_correction_leaves_undecided_is_dialled_to_its_end(box):
    assert "must go on" in edit_older(two_matches(box), "round", "game-2-round-3").score(2, 0, 0).text
    assert (box.power_cut().state["game"], box.both("match_points")) == (2, (4, 2))
    assert box.rounds("bb aaa").state["games"] == [{"a": 6, "b": 0}, {"a": 4, "b": 6}, {"a": 6, "b": 0}]
    assert (box.click().power_cut().phase, winners(box)) == ("start", ["a", "b"])


def test_or_the_correction_is_undone_with_a_hold(box):
    edit_older(two_matches(box), "round", "game-2-round-3").score(2, 0, 0).hold()
    assert (box.phase, box.click().power_cut().phase, winners(box)) == ("over", "start", ["a", "b"])


@pytest.mark.parametrize("number", [1, 2])
def test_a_correction_to_a_past_result_is_undone_and_redone(box, number):
    def open_card():
        return box.power_cut().choose("past-results", f"match-{number}")

    box.start(preset="nca-singles").rounds("aab=").click().slap("b").rounds("aab=").click()
    assert "Right won" in open_card().click().choose("round", "game-1-round-1").score(2, 0, 0).text
    assert "Left won" in open_card().click().choose("undo").text
    assert "Right won" in open_card().click().choose("redo").text
    assert box.power_cut().phase == "start"


@pytest.mark.parametrize(("answer", "score"), [("yes", (5, 3)), ("so-far", (2, 0))])
def test_times_up_with_no_game_clock_offers_both_scores_and_gives_the_one_chosen(box, answer, score):
    box.start(clock="off").score(1, 0, 0, 0).choose("time-up")
    assert [value for _, value in box.frame.view.rows] == ["", "5-3", "2-0"]
    assert box.choose(answer).click().frame.view.rows[0] == ("No more rounds", "{}-{}".format(*score))
    assert (box.click().power_cut().phase, box.both("match_points")) == ("over", score)


def test_the_turn_and_the_shooter_agree_from_the_instant_that_a_shot_is_lost(box):
    snapshot = box.start(clock="blitz").wait(7.99).sim.box.snapshot
    live = snapshot.at(snapshot.match.play.shot_lost_at + 10)
    assert (live.turn, live.shooter) == (B, "Right")


def test_each_detent_of_past_results_reads_one_match_at_most(box, monkeypatch):
    box.on(preset="home", clock="off")
    for _ in range(30):
        box.slap("b").score(20, 0).click()
    recorder, reads = box.power_cut().choose("past-results").sim.box.session.recorder, []
    monkeypatch.setattr(
        recorder, "before", lambda number, real=recorder.before: reads.append(number) or real(number)
    )
    for _ in range(29):
        reads.clear()
        box.turn(1)
        assert len(reads) <= 1
    assert box.item == "match-1"


def test_a_match_that_is_stored_twice_is_listed_once(box):
    box.start(preset="home").score(20, 0).click().off()
    shutil.copy(path_of(box.data_dir, 1), path_of(box.data_dir, 2))
    assert len(box.on().choose("past-results").frame.view.rows) == 1
