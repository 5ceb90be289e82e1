"""Time never changes what is under someone's finger, and no slip of the hand costs a score."""

import pytest

TIMED = "presets: {t: {like: nca-singles, clock: count-up, twenties: false, game_time: 30s}}"


def until_second(box, second):
    return box.wait(second - box.sim.now_us / 1e6)


def test_the_horn_leaves_a_correction_open(box):
    box.start(TIMED, "t").score(-1).slap("a").shots(2).choose("correct", "round", "game-1-round-1").turn(2)
    until_second(box, 30.2).click()
    assert (box.both("match_points"), box.state["round"], box.phase) == ((0, 2), 2, "entry")


@pytest.mark.parametrize("item", ["time-up", "stop-game-clock"])
@pytest.mark.parametrize("after_s", [0.2, 5])
def test_a_click_on_an_item_that_the_horn_took_away_chooses_no_other(box, item, after_s):
    box.start(TIMED, "t").choose("this-game").turn_to(item)
    assert until_second(box, 30 + after_s).item == item
    state = box.click().state
    assert (state["swapped"], state["time_up"], state["round"], state["winner"]) == (False, True, 1, None)


def test_an_item_that_has_gone_is_dropped_once_the_cursor_leaves_it(box):
    until_second(box.start(TIMED, "t").choose("this-game").turn_to("time-up"), 31)
    assert [box.turn(1).item, box.turn(-1).item] == ["swap", "swap"]


@pytest.mark.parametrize("click_at_s", [29.98, 30.02, 30.4])
def test_a_click_meant_for_the_pause_menu_does_not_score_a_tie_at_the_horn(box, click_at_s):
    until_second(box.start(TIMED, "t").shots(2), click_at_s).click()
    assert (box.phase, box.state["round"]) == ("entry", 1)
    assert box.wait(0.5).score(1).both("match_points") == (0, 2)


def test_nor_as_the_last_shot_is_lost_on_time(box):
    box.start("presets: {t: {entry: result, twenties: false, discs: 1}}", "t", "blitz").wait(16.2).click()
    assert (box.phase, box.state["round"]) == ("entry", 1)


def test_a_correction_may_shorten_a_card_that_is_open_at_its_last_page(box):
    box.start(preset="home")
    for _ in range(5):
        box.score(4, 0)
    box.click().choose("past-results", "match-1").turn(9).click().choose("round", "game-1-round-4").score(
        4, 0
    )
    assert [row.label for row in box.frame.view.rows] == ["R1", "R2", "R3", "R4"]


@pytest.mark.parametrize(
    "path", [("round", "game-1-round-1"), ("time-a",), ("game-clock",)], ids=lambda path: path[0]
)
def test_a_slap_during_a_correction_is_a_hint_and_loses_nothing(box, path):
    box.start(TIMED, "t", "bank").score(-1).choose("correct", *path).turn(2).slap("a")
    assert (box.phase, "Click the knob" in box.text) == ("menu", True)
    assert box.click().phase == "ready"
    assert "Undid the correction" in box.hold().text


def test_a_slap_does_not_start_a_match_over_a_number_that_is_being_dialled(box):
    assert box.on().choose("discs").turn(2).slap("b").phase == "menu"
    assert box.click().slap("b").match.rules.discs == 10


@pytest.mark.parametrize("preset", ["home", "race-to-9"])
def test_one_detent_between_rounds_does_not_stop_a_slap_from_starting_the_round(box, preset):
    box.start(preset=preset, clock="standard").score(*((4, 0) if preset == "home" else (-1, 0, 0)))
    state = box.turn(1).slap("a").state
    assert (state["phase"], state["round"], state["turn"]) == ("running", 2, "b")


def test_nor_from_resuming(box):
    assert box.start().wait(2).click().hold().turn(1).slap("a").phase == "running"


def test_with_no_clock_one_detent_has_said_who_won_and_a_slap_keeps_it(box):
    assert box.start(preset="race-to-9").turn(1).slap("a").click(3).both("match_points") == (0, 2)


@pytest.mark.parametrize(("gap_s", "phase"), [(0.05, "over"), (0.35, "over"), (0.45, "start")])
def test_a_double_click_on_the_last_number_leaves_the_final_card_on_show(box, gap_s, phase):
    box.start(preset="home").score(20).press("knob", 0.05).wait(gap_s).press("knob", 0.05)
    assert box.wait(0.1).phase == phase


def test_a_correction_undone_by_one_hold_too_many_is_redone(box):
    box.start(preset="home").score(9, 0).choose("correct", "round", "game-1-round-1").score(1, 0)
    assert box.choose("correct").hold(3).both("match_points") == (45, 0)
    assert box.power_cut().choose("correct", "redo").both("match_points") == (50, 0)
    assert box.hold().both("match_points") == (45, 0)


def test_rounds_and_shots_are_redone_in_order_with_their_times(box):
    box.start(preset="home", clock="bank").shots(2, 5).score(9, 0).hold(4)
    assert box.both("shots") == (0, 0)
    assert box.choose("correct", "redo").choose("correct", "redo").both("bank_ms") == (85_000, 85_000)
    assert "Redid round 1 score" in box.choose("correct", "redo").text
    assert (box.both("match_points"), box.choose("correct").turn(9).item) == ((45, 0), "head-start")


def test_new_play_ends_what_could_be_redone(box):
    assert box.start().shots(2).hold().slap("a").shots(1).choose("correct").turn(9).item == "head-start"


def test_redo_gives_the_game_clock_no_time_back(box):
    box.start(preset="nca-singles").choose("swap").hold().wait(60).choose("correct", "redo")
    assert (box.state["swapped"], box.state["game_time_ms"]) == (True, 480_000 - box.sim.now_us // 1000)
