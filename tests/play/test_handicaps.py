"""A head start and a clock of one's own belong to the player, and every score says who has one."""

import json

import pytest

from crokiclock.app.commands.next_match import SwapNextSides
from crokiclock.archive.questions import Archive
from tests.phone.caller import Caller
from tests.players import home
from tests.results.journals import seat
from tests.screens.fitting import faults

FAMILY = "players: [Ann, Kit, Mum, Dad]"


def kit_has_one(box):
    """Kit, on the right, starts on 30 and has no time limit."""
    seat(box.on(FAMILY, "home"), "Ann", "Kit")
    box.choose("head-start", "side-b").turn(6).click().choose("head-start", "clock-b", "no-limit")
    return box.leave_menus().wait(4)


def handicaps(box):
    """For each side that has one, by name: its points before any round, and whether it is untimed."""
    setup = box.sim.box.session.snapshot(in_menu=False).match.setup
    return {
        setup.side_name(side): (setup.head_start[side], not setup.clock.limits(side))
        for side in setup.left_to_right
        if setup.has_handicap(side)
    }


KITS = {"Kit": (30, True)}


def test_they_follow_their_player_to_any_seat_and_outlast_a_restart(box):
    kit_has_one(box).choose("players", "seat-0", "Kit").leave_menus()
    assert (box.both("name"), handicaps(box)) == (("Kit", "Ann"), KITS)
    box.sim.box.session.do(SwapNextSides())  # as a phone does
    box.wait(1)
    assert (box.on(FAMILY, "home").both("name"), handicaps(box)) == (("Ann", "Kit"), KITS)


def test_they_pass_to_nobody_else_and_come_back_with_their_player(box):
    assert handicaps(kit_has_one(box).choose("players", "seat-1", "Mum").leave_menus()) == {}
    assert handicaps(box.choose("players", "seat-1", "(guest)").leave_menus()) == {}
    box.slap("b").score(20, 0).click()
    assert handicaps(box.choose("players", "seat-0", "Kit").leave_menus()) == KITS


def test_they_are_for_one_game(box):
    assert handicaps(kit_has_one(box).turn(-2)) == {}
    assert handicaps(box.turn(2)) == KITS


def test_a_partner_brings_theirs_and_leaves_none_behind(box):
    seat(box.on(FAMILY, "home-doubles"), "Ann", "Mum", "Dad", "Kit")
    box.choose("head-start", "side-b-2").turn(6).click().leave_menus()
    assert handicaps(box) == {"Dad & Kit": (30, False)}
    box.choose("players", "seat-2", "Kit").leave_menus()
    assert handicaps(box) == {"Ann & Kit": (30, False)}


def test_those_of_a_preset_stay_with_the_side(box):
    seat(box.on(f"{FAMILY}\npresets: {{ours: {{like: home, head_start: [0, 30]}}}}", "ours"), "Ann", "Kit")
    assert handicaps(box.choose("swap")) == {"Ann": (30, False)}


def test_a_match_that_is_swapped_reopened_and_swapped_back_leaves_them_where_they_were(box):
    kit_has_one(box).slap("b").choose("swap").score(20, 0).click()
    assert (box.both("name"), handicaps(box)) == (("Kit", "Ann"), KITS)
    box.hold(2).hold().choose("swap").score(20, 0).click()
    assert (box.both("name"), handicaps(box)) == (("Ann", "Kit"), KITS)


def test_they_follow_a_rename_and_a_merge(box):
    assert handicaps(home.rename(kit_has_one(box), "Kit", "kate")) == {"Kate": (30, True)}
    home.edit(box, "Kate", "merge", "Mum").wait(1).click().choose("yes").leave_menus()
    assert handicaps(box) == {"Mum": (30, True)}


def test_correcting_who_plays_moves_them_in_one_step_that_can_be_undone(box):
    kit_has_one(box).slap("b").score(2, 0).choose("correct", "players", "seat-0", "Kit").leave_menus()
    assert (box.both("name"), box.both("match_points"), handicaps(box)) == (("Kit", "Ann"), (40, 0), KITS)
    assert (box.hold().both("name"), box.both("match_points")) == (("Ann", "Kit"), (10, 30))


def test_a_head_start_is_corrected_in_the_match_and_holds_from_then_on(box):
    kit_has_one(box).slap("b").score(0, 4).choose("correct", "head-start", "side-b").turn(4).click()
    assert box.power_cut().both("match_points") == (0, 70)
    box.score(0, 6).click()
    assert handicaps(box) == {"Kit": (50, True)}
    box.off()
    (stored,) = Archive(box.data_dir).matches()
    assert (stored.result.setup.head_start, stored.result.score) == ((0, 50), (0, 100))


def test_so_is_a_clock_in_the_middle_of_a_round(box):
    kit_has_one(box).slap("b").shots(1).choose("correct", "head-start", "clock-b", "same").leave_menus()
    assert (handicaps(box), box.both("bank_ms")) == ({"Kit": (30, False)}, (120_000, 120_000))


def test_a_past_results_head_start_is_corrected_there(box):
    kit_has_one(box).slap("b").score(0, 20).click()
    box.choose("past-results", "match-1").click().choose("players", "head-start", "side-b").turn(-6).click()
    assert "0-100" in box.wait(4).text and "+30" not in box.text


def test_every_screen_with_the_score_says_who_has_one(box):
    assert "Kit starts on 30" in kit_has_one(box).text and "Kit has no time limit" in box.text
    marked = "Kit (+30◷)"
    assert marked in box.slap("b").wait(4).text
    assert marked in box.score(0, 4).wait(4).text
    assert marked in box.score(0, 10).wait(4).text
    assert marked in box.turn(1).text
    assert marked in box.click().choose("past-results").text


def test_a_side_with_no_limit_says_so_while_it_waits(box):
    assert kit_has_one(box).slap("b").frame.view.halves[1][:2] == ("no limit", "")
    assert box.shots(1).wait(3).frame.view.halves[1][:2] == ("3", "")


@pytest.mark.parametrize("kept", ["head start", "own clock"])
def test_what_an_earlier_version_kept_for_a_side_goes_to_whoever_sits_there(box, kept):
    old = {"player.0": ("Ann", ""), "player.1": ("Kit", "")}
    if kept == "head start":
        old["home/head_start.b"] = (30, 0)
    else:
        old["home/clock"] = ("own clock", "relaxed")
        old |= {"own_clock.shot_ms.b": (0, 10_000), "own_clock.bank_ms.b": (0, 60_000)}
    choices = {key: {"value": value, "over": over} for key, (value, over) in old.items()}
    box.data_dir.mkdir()
    (box.data_dir / "choices.json").write_text(json.dumps({"format": 1, "choices": choices}))
    box.on(FAMILY, "home").choose("swap").on(FAMILY, "home")
    assert handicaps(box) == {"Kit": (30, False) if kept == "head start" else (0, True)}


def test_a_phone_changes_the_head_start_of_the_partner_who_has_one(box):
    seat(box.on(FAMILY, "home-doubles"), "Ann", "Mum", "Dad", "Kit")
    box.choose("head-start", "side-b-2").turn(6).click().leave_menus()
    Caller(box).pair().post("/api/phone/next/head-start", side="b", points=10)
    box.choose("players", "seat-2", "Kit").leave_menus()
    assert handicaps(box) == {"Ann & Kit": (10, False)}


def test_a_player_with_no_limit_never_loses_a_shot(box):
    kit_has_one(box).choose("clock", "blitz").leave_menus().slap("b").wait(9)
    assert (box.wait(60).both("shots"), box.both("expired")) == ((1, 0), (True, False))


def test_they_hold_when_the_clock_is_changed_between_rounds(box):
    kit_has_one(box).slap("b").score(1, 0).choose("clock", "standard")
    assert (handicaps(box), box.both("shot_ms")) == (KITS, (10_000, 0))


@pytest.mark.parametrize("preset", ["home", "home-doubles", "best-of-3", "nca-singles"])
def test_the_marks_fit_beside_long_names(box, preset):
    names = ["Margaret", "Christopher", "Jennifer", "Michael"]
    seat(box.on(f"players: {names}", preset, "standard"), *names[: 4 if "doubles" in preset else 2])
    box.choose("head-start", "side-b").turn(3).click().choose("head-start", "clock-b", "no-limit")
    frames = [box.frame, box.hold().frame, box.hold().frame, box.leave_menus().wait(4).frame]
    frames.append(box.slap("b").wait(4).frame)
    while box.phase != "over":
        box.score(0, 20) if "home" in preset else box.rounds("b")
        frames.append(box.wait(4).frame)
        if box.phase == "ready":
            frames.append(box.slap("a").wait(4).frame)
    frames += [box.turn(1).frame, box.click().choose("past-results").frame]
    assert [fault for frame in frames for fault in faults(frame)] == []
    assert ("handicap" if "doubles" in preset else "(+") in box.text


def test_more_time_can_be_given_straight_after_a_head_start(box):
    seat(box.on(FAMILY, "home"), "Ann", "Kit")
    assert box.choose("head-start", "side-b").turn(6).click().item == "side-b"
    assert box.turn(2).item == "clock-b"


@pytest.mark.parametrize("power_cut", [False, True])
def test_undoing_the_last_match_leaves_the_next_ones_players_seated(box, power_cut):
    seat(box.on(FAMILY, "home"), "Mum", "Dad").slap("b").score(20, 0).wait(1).click()
    seat(box, "Ann", "Kit").wait(1).hold().wait(1).hold()
    if power_cut:
        box.power_cut()
    assert (box.phase, box.both("name")) == ("entry", ("Mum", "Dad"))
    assert box.score(0, 0).wait(1).click().phase == "start"
    assert box.both("name") == ("Ann", "Kit")
