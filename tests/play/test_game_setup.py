"""Setting a game up with the knob: scoring, a clock of one's own, a head start, and what is on offer."""

import pytest

from crokiclock import cli

FAMILY = "players: [Dad, Kid]"


def test_the_margin_alone_is_one_dial_and_one_click(box):
    box.on(preset="home").choose("scoring", "result").power_cut().on(preset="home").slap("b")
    assert box.turn(-7).click().both("match_points") == (35, 0)


def test_twenties_can_be_left_uncounted_or_counted(box):
    box.on().choose("scoring", "count-twenties").slap("b").score(9, 4)
    assert (box.state["round"], box.both("match_points")) == (2, (2, 0))
    box.choose("end", "yes").click().turn(2).choose("scoring", "count-twenties").slap("b").score(1, 0, 0, 0)
    assert (box.both("match_points"), box.both("twenties_sunk")) == ((20, 0), (1, 0))


def test_counting_each_ring_cannot_do_without_the_twenties(box):
    assert "needs the 20s" in box.on().choose("scoring", "discs", "count-twenties").text


def test_a_game_that_keeps_totals_is_not_offered_the_margin(box):
    box.on("presets: {t: {scoring_mode: total}}", "t").choose("scoring")
    assert "Each ring" in box.text and "margin" not in box.text


def test_a_clock_of_ones_own_is_kept(box):
    box.on().choose("clock", "own clock", "shot").turn(5).click().choose("bank").turn(-2).click()
    box.choose("increment").turn(3).click().choose("done")
    assert box.item == "clock"
    box.power_cut().slap("b").shots(1, 20)
    assert (box.both("shot_ms"), box.both("bank_ms")) == ((15_000, 15_000), (48_000, 50_000))


def test_a_new_clock_of_ones_own_has_the_times_of_the_one_it_replaces(box):
    box.on(preset="home").choose("clock", "own clock", "by-side", "shot-b").turn(5).click()
    assert (box.both("shot_ms"), box.both("bank_ms")) == ((20_000, 25_000), (120_000, 120_000))


def test_a_clock_of_ones_own_that_was_set_or_is_in_use_keeps_its_times(box):
    box.on().choose("clock", "own clock", "done").choose("game", "home").choose("clock", "own clock")
    assert box.both("shot_ms") == (10_000, 10_000)
    box.choose("shot").turn(2).click().choose("done").choose("clock", "blitz").choose("game", "singles")
    assert box.choose("clock", "bank").choose("clock", "own clock").both("shot_ms") == (12_000, 12_000)


def test_a_new_clock_of_ones_own_has_times_even_if_the_clock_was_off(box):
    assert box.on(preset="race-to-9").choose("clock", "own clock").both("shot_ms") == (10_000, 10_000)


def test_a_dial_points_only_where_it_can_go(box):
    box.on().choose("clock", "own clock", "increment")
    lowest, highest = box.frame.view, box.turn(40).frame.view
    assert (lowest.can_go_down, lowest.can_go_up) == (False, True)
    assert (highest.can_go_down, highest.can_go_up) == (True, False)


def test_holding_past_the_menu_warns_before_it_undoes_the_last_match(box):
    box.on(preset="home").slap("b").score(20, 0).wait(1).click()
    assert "Last result. Hold: undo" in box.click().hold().hold().text


def test_a_clock_of_ones_own_can_differ_by_side_and_be_made_the_same_again(box):
    box.on().choose("clock", "own clock", "by-side", "shot-b").turn(10).click()
    assert box.both("shot_ms") == (10_000, 20_000)
    assert box.choose("by-side").both("shot_ms") == (10_000, 10_000)


def test_an_increment_with_nothing_to_add_to_is_refused(box):
    box.on().choose("clock", "own clock", "shot").turn(-20).click().choose("bank").turn(-20).click()
    assert "needs spare time" in box.choose("increment").turn(2).click().text
    assert box.power_cut().slap("b").shots(1).both("bank_ms") == (0, 0)


def test_a_head_start_counts_towards_the_target_and_is_on_the_card(box):
    box.on(preset="home").choose("head-start", "side-b").turn(6).click().leave_menus()
    assert "To 100, Right starts on 30" in box.text
    box.slap("b").score(0, 14)
    assert box.state["games"] == [{"a": 0, "b": 100}]
    assert [(row.label, row.points) for row in box.turn(1).frame.view.rows] == [
        ("Start", ("0", "30")),
        ("R1", ("0", "70")),
    ]


def test_each_game_of_a_match_has_the_presets_head_start(box):
    box.start("presets: {t: {like: best-of-3, head_start: [0, 2]}}", "t").rounds("bb")
    assert (box.state["games"], box.both("match_points")) == ([{"a": 0, "b": 6}], (0, 2))
    assert box.choose("correct", "round", "game-1-round-1").score(-2, 0, 0).both("match_points") == (2, 4)


def test_no_head_start_can_be_dialled_that_wins_by_itself(box):
    box.on(preset="home").choose("head-start", "side-a").turn(99).click()
    assert box.both("match_points") == (95, 0)
    assert box.choose("points_to_win").turn(-99).frame.view.value == "100"


@pytest.mark.parametrize("swap_in_the_match", [False, True])
def test_a_head_start_stays_with_its_player(box, swap_in_the_match):
    box.on(FAMILY, "home").choose("players", "seat-0", "Dad", "seat-1", "Kid").hold()
    box.choose("head-start", "side-b").turn(6).click()
    if swap_in_the_match:
        box.slap("b").choose("swap").choose("end", "yes").click()
    else:
        box.choose("swap")
    assert (box.both("name"), box.both("match_points")) == (("Kid", "Dad"), (30, 0))


def test_the_clock_is_changed_or_switched_off_between_rounds_and_undo_brings_it_back(box):
    box.start().shots(2).score(1, 0, 0, 0).choose("clock", "bank").slap("a").wait(3)
    assert (box.state["clock"], box.both("bank_ms")) == ("bank", (90_000, 87_000))
    box.score(1, 0, 0, 0).choose("clock", "off").power_cut()
    assert (box.slap("b").phase, box.state["clock"]) == ("ready", "off")
    assert box.hold().state["clock"] == "bank"


def test_the_clock_is_not_offered_in_the_middle_of_a_round(box):
    assert "clock" not in box.start().shots(1).choose("this-game").state["menu"]["items"]


@pytest.mark.parametrize("clock", ["standard", "blitz"])
def test_people_who_never_slap_are_out_of_time_in_one_round_only(box, clock):
    assert box.start(clock=clock).doze(130).state["a"]["expired"]
    box.score(1, 0, 0, 0).slap("a")
    for _ in range(75):
        assert box.wait(1).both("expired") == (False, False)
    assert (box.phase, box.state["clock"]) == ("ready", "off")


def test_people_who_learn_to_slap_keep_their_clock(box):
    box.start().wait(80).score(1, 0, 0, 0).slap("a").shots(1, 5).wait(80)
    assert (box.state["clock"], box.both("expired")) == ("standard", (True, False))


def test_only_the_presets_on_offer_can_be_dialled_in_the_order_given(box):
    box.on().turn(9).slap("b").hold()  # a choice from before the setting
    box.on("offer: [home, singles]")
    assert [box.turn(way).state["preset"] for way in (-9, 1, 9)] == ["home", "singles", "singles"]
    assert [label for label, _ in box.choose("game").frame.view.rows] == ["Home", "Singles"]


def test_a_flag_for_a_preset_that_is_not_on_offer_is_refused(tmp_path, capsys):
    (tmp_path / "box.yaml").write_text("offer: [home]")
    assert cli.main(["play", "-", "--config", str(tmp_path / "box.yaml"), "--preset", "quinte"]) == 2
    assert "do not offer quinte" in capsys.readouterr().err


def test_a_test_match_is_left_out_of_the_figures_and_put_back(box, capsys):
    def is_in_the_figures():
        cli.main(["stats", "--data-dir", str(box.data_dir)])
        return "Left" in capsys.readouterr().out

    box.start(preset="home").score(20, 0).click().choose("past-results", "match-1").click().choose(
        "leave-out"
    )
    assert not is_in_the_figures()
    assert "left out" in box.hold(2).text
    box.click(2).choose("leave-out")
    assert is_in_the_figures()
