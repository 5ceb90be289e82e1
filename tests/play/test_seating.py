"""Left and right mean where the players sit, and a handicap stays with its player."""

import pytest

from tests.results.journals import seat

HANDICAP = "players: [Dad, Kid, Mum]\nclocks: {fair: {shot: [10s, 60s]}}"


def test_after_a_swap_anticlockwise_is_the_left_and_the_left_is_asked_first(box):
    box.start("names: [Ann, Bo]", "race-to-9").choose("swap").turn(-1)
    assert "Bo +2" in box.text and box.frame.view.lines[0].left == "↶ won"
    assert "Dial Bo's 20s" in box.click().text
    box.turn(3).click().turn(1).click()
    assert (box.both("match_points"), box.both("twenties_sunk")) == ((0, 2), (1, 3))


def test_so_it_is_for_totals_and_in_a_correction(box):
    assert box.start(preset="home").choose("swap").score(9, 4).both("match_points") == (0, 25)
    assert box.choose("correct", "round", "game-1-round-1").score(2, 0).both("match_points") == (0, 35)


def test_with_no_players_the_words_left_and_right_stay_with_the_buttons(box):
    box.start(preset="home").choose("swap").score(1, 0).wait(4)
    assert "Left +5" in box.text and "Left starts. Right: slap" in box.text
    assert box.sim.rig.lamps == (False, True)
    box.score(19, 0)
    assert ("Left won" in box.text, box.frame.view.winner) == (True, 0)
    assert (box.state["winner"], box.both("name")) == ("b", ("Left", "Right"))


def test_the_players_of_a_swapped_match_are_corrected_as_the_card_shows_them(box):
    box.start(HANDICAP, "home").choose("swap").score(20, 0).click()
    box.choose("past-results", "match-1").click().choose("players")
    assert "Left" in box.frame.view.rows[box.frame.view.cursor][0]
    box.click().choose("Mum").hold(2)
    assert ("Mum won" in box.text, box.frame.view.winner) == (True, 0)


@pytest.mark.parametrize("preset", ["singles", "home"])
def test_a_swap_before_the_match_takes_the_handicap_along(box, preset):
    seat(box.on(HANDICAP, "singles", "fair"), "Dad", "Kid").choose("swap").on(HANDICAP, preset, "fair")
    assert (box.both("name"), box.both("shot_ms")) == (("Kid", "Dad"), (60_000, 10_000))
    assert box.both("shot_ms") == (60_000, 10_000)
    assert box.choose("swap").slap("b").both("shot_ms") == (10_000, 60_000)


@pytest.mark.parametrize("players", [(), ("Dad", "Kid")])
def test_so_does_a_swap_in_the_match_before_it_however_often_its_card_is_read(box, players):
    seat(box.on(HANDICAP, "home", "fair"), *players).slap("b").choose("swap").score(20, 0).click()
    assert box.both("shot_ms") == (60_000, 10_000)
    assert box.hold().power_cut().click().both("shot_ms") == (60_000, 10_000)
    assert box.hold(2).click(2).click().both("shot_ms") == (60_000, 10_000)


def test_where_they_sit_is_remembered_after_a_reopened_result_was_undone_away(box):
    seat(box.on(HANDICAP, "home"), "Dad", "Kid").slap("b").score(20, 0).click().hold()
    while box.phase != "start":
        box.hold()
    assert box.slap("b").choose("swap").score(20, 0).click().both("name") == ("Kid", "Dad")


@pytest.mark.parametrize("in_the_match_before", [False, True])
def test_a_swap_in_two_v_one_keeps_the_teams_and_moves_them(box, in_the_match_before):
    seat(box.on(HANDICAP, "two-v-one", "fair"), "Dad", "Kid", "Mum")
    if in_the_match_before:
        box.slap("b").choose("swap").choose("end", "yes").click()
    else:
        box.choose("swap")
    assert "Dad" in box.frame.view.header.right and "Kid & Mum have more time" in box.text
    state = box.slap("a").state  # the pair, who are now on the left
    assert (box.both("name"), state["swapped"], state["starter"]) == (("Dad", "Kid & Mum"), True, "a")
    assert (box.both("shot_ms"), box.sim.rig.lamps) == ((10_000, 60_000), (False, True))


@pytest.mark.parametrize("shots", [0, 3])
def test_after_the_starter_is_corrected_the_other_side_starts_the_next_match(box, shots):
    seat(box.on(HANDICAP, "home"), "Dad", "Kid").slap("b").shots(shots)
    box.choose("correct", "starter", "seat-1").score(20, 0).click()
    assert "Dad starts. Kid: slap" in box.wait(4).text


def test_a_second_slap_on_a_finished_name_starts_no_match(box):
    box.on().choose("players", "seat-0", "(new)").spell("bo").slap("b").wait(0.15).slap("b")
    assert (box.phase, box.both("name")[0]) == ("menu", "Bo")
