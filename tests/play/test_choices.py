"""The menu before a match, and what it keeps."""

import random

import pytest

CLUB = "players: [Ann, Bo, Cy, Di]"


def test_choices_survive_a_restart_so_the_next_game_is_a_click_and_a_slap(box):
    box.on(CLUB).choose("game", "home", "clock", "blitz", "players", "seat-0", "Bo").hold()
    box.choose("discs").turn(-2).click().choose("points_to_win").turn(-10).click()
    box.choose("game_time_ms").turn(20).click().slap("b").score(10, 0).on(CLUB).click().slap("a")
    state, rules = box.state, box.match.rules
    assert (state["preset"], state["clock"], state["a"]["name"]) == ("home", "blitz", "Bo")
    assert (rules.discs, rules.points_to_win, state["game_time_ms"]) == (10, 50, 20 * 60_000)


def test_a_preset_is_kept_only_once_a_match_starts_with_it(box):
    assert box.on().turn(2).power_cut().state["preset"] == "singles"


def test_a_clock_is_chosen_for_one_preset_and_a_flag_for_all(box):
    assert box.on().choose("clock", "blitz").leave_menus().turn(1).state["clock"] == "standard"
    assert box.on(clock="bank").turn(1).state["clock"] == "bank"
    assert box.choose("clock", "fischer").state["clock"] == "fischer"


def test_between_the_file_and_the_box_the_later_change_wins(box):
    box.on("preset: doubles").turn(1).slap("a").hold()
    assert box.on("preset: doubles\nbrightness: 1").state["preset"] == "home"
    assert box.on("preset: quinte").state["preset"] == "quinte"
    assert box.on("preset: doubles").state["preset"] == "doubles"


def test_a_choice_of_something_no_longer_in_the_file_is_dropped(box):
    box.on(CLUB + "\npresets: {t: {}}", "t").choose("players", "seat-0", "Ann").slap("a").hold()
    assert (box.on().state["preset"], box.state["a"]["name"]) == ("singles", "Left")


def test_the_menu_offers_no_rules_that_could_not_be_played(box):
    assert (
        box.on(preset="shoot-out").choose("game_count").turn(1).click().slap("a").match.rules.game_count == 3
    )


def test_only_the_seats_of_the_format_are_filled(box):
    box.on(CLUB, "doubles").choose("players", "seat-0", "Ann", "seat-2", "Cy", "seat-1", "Bo", "seat-3", "Di")
    assert box.hold().choose("swap").both("name") == ("Bo & Di", "Ann & Cy")
    assert box.turn(-1).slap("a").match.setup.players == ("Bo", "Ann", "", "")


def test_the_coin_falls_both_ways_and_lights_the_button_to_slap(box):
    random.seed(1)
    box.on()
    tosses = {(box.choose("toss").frame.view.prompt[1], box.sim.rig.lamps) for _ in range(10)}
    assert tosses == {("L", (False, True)), ("R", (True, False))}


def test_brightness_reaches_the_panel_and_is_kept(box):
    assert box.on().choose("brightness").turn(2).click().power_cut().sim.rig.oled.contrast == 255


def test_past_results_scroll_back_to_the_first_and_their_players_can_be_corrected(box):
    box.on(CLUB, "home")
    for total in range(20, 32):
        box.slap("b").score(total, 0).click()
    box.power_cut().choose("past-results").turn(20)
    assert box.frame.view.rows[-1][1] == "100-0"
    box.click(2).choose("players", "seat-0", "Cy").power_cut()
    assert box.phase == "start"
    assert "Cy won" in box.choose("past-results").turn(20).click().text


def correct_first_round(box, match, detents, clicks):
    return (
        box.choose("past-results")
        .turn(match)
        .click(2)
        .choose("round", "game-1-round-1")
        .turn(detents)
        .click(clicks)
    )


def test_a_round_of_a_finished_match_can_change_its_winner(box):
    box.start(preset="nca-singles").rounds("aab=").click().slap("b").rounds("aaaa").click()
    assert "Right won" in correct_first_round(box, 1, 2, 3).text
    assert box.power_cut().phase == "start"


def test_a_result_whose_correction_is_undone_stays_on_show(box):
    correct_first_round(box.start(preset="nca-singles").rounds("aab=").click(), 0, 2, 3).power_cut()
    assert box.hold().state["winner"] == "b"
    assert box.hold().power_cut().state["winner"] == "a"


def test_the_last_match_is_played_on_if_a_correction_leaves_it_undecided(box):
    correct_first_round(box.start(preset="home").score(20, 0).click(), 0, -1, 2)
    assert (box.power_cut().phase, box.both("match_points")) == ("ready", (95, 0))
    assert box.score(1, 0).power_cut().phase == "over"


def test_a_long_card_pages_and_stays_until_it_is_dismissed(box):
    box.start(preset="race-to-9").rounds("ababababa")
    labels = [row.label for _ in range(3) for row in box.turn(1).frame.view.rows]
    assert labels == [f"R{number}" for number in range(1, 10)]
    assert box.slap("a").doze(4000).slap("b").phase == "over"


def test_power_off_asks_first(box):
    asked = []
    box.on().sim.box.session.power_off = lambda: asked.append(True)
    assert (box.choose("power-off").click().phase, asked) == ("menu", [])
    box.choose("power-off", "yes")
    assert asked == [True]


def test_the_hardware_test_is_offered_until_it_has_been_passed(box):
    assert "New box?" in box.start().hold().text
    assert "1/3" in box.click(2).text
    assert "New box?" in box.power_cut().text
    assert "check CLK and DT" in box.click(5).text
    assert "New box?" not in box.turn(5).click().power_cut().text


@pytest.mark.parametrize("half_step", [False, True])
@pytest.mark.parametrize("backwards", [False, True])
def test_the_hardware_test_learns_any_knob(box, backwards, half_step):
    rig = box.on().sim.rig
    rig.knob = rig.knob._replace(reversed=backwards, half_step=half_step)
    box.click(4)
    for detents in (1, 2, 3, 4, 6):
        assert "try again" in box.turn(detents).click().text
    assert box.turn(5).click().power_cut().turn(3).turn(-1).state["preset"] == "home"


def test_the_hardware_test_shows_bounce_and_works_the_lamps_and_buzzer(box):
    box.on("sound: off").click(3).press("b", 0.002).wait(0.0025).sim.drive("b", True)
    assert "● Right bounce 4.5ms" in box.wait(0.005).text
    assert box.sim.rig.lamps == (False, True)
    assert box.sim.rig.hertz > 0
    assert box.phase == "menu"


def test_picking_a_player_moves_on_to_the_next_seat(box):
    box.on("players: [Ann, Bo, Cy, Di]", "doubles").choose("players")
    for place in (1, 2, 3, 4):
        box.click().turn(place).click()
    assert box.both("name") == ("Ann & Bo", "Cy & Di")


def test_a_box_that_has_stored_a_match_is_not_new(box):
    assert "New box?" not in box.start().choose("end", "yes").click().text
