"""Practice on the box, from the pins."""

import time

from crokiclock.app.commands.practice import MAX_SETS
from crokiclock.archive.questions import Archive
from crokiclock.store.practice_archive import PracticeArchive
from tests.practice.drills import dial, finish, practise, shoot, shown, store

TWO = "players: [Ann, Bo]"
HOUR_S = 3600


def stored(box):
    """Each practice's player, 20s and shots."""
    practices = PracticeArchive(box.data_dir).practices()
    return sorted((start.player, totals.twenties, totals.shots) for start, totals in practices)


def test_shots_are_counted_with_both_buttons_lit_and_no_match_is_stored(box):
    shoot(practise(box.on(TWO), "Ann"), "oooxo")
    assert shown(box) == ("4/5", "1", "3") and box.frame.view.percent == "80"
    assert box.phase == "menu" and tuple(box.sim.rig.lamps) == (True, True)
    assert "Set 1: 7 of 10" in shoot(box, "xxooo").text
    assert finish(box).phase == "start"
    assert stored(box) == [("Ann", 7, 10)] and Archive(box.data_dir).is_empty
    assert box.power_cut().phase == "start" and box.slap("b").phase == "running"


def test_a_bounce_a_double_slap_and_both_buttons_count_once(box):
    practise(box.on()).wait(1)
    for _ in range(4):
        box.press("a", 0.003).wait(0.002)
    box.wait(1).slap("a").wait(0.35).slap("a")
    box.wait(1).slap("b").wait(0.01).slap("a")
    assert shown(box) == ("2/3", "0", "2")


def test_a_dialled_count_finishes_the_set_and_keeps_to_what_is_possible(box):
    shoot(dial(practise(box.on()), 7), "ooox")
    assert box.turn(-12).frame.view.value == "3" and box.turn(12).frame.view.value == "9"
    assert "Best set yet: 9 of 10" in box.click().text
    assert shown(box) == ("16/20", "6", "6")


def test_a_slap_counts_through_a_brushed_knob_or_the_menu(box):
    shoot(practise(box.on()).turn(1), "o")
    assert shown(shoot(box.click(), "o")) == ("2/2", "2", "2")
    assert shown(box.turn(3).hold()) == ("2/2", "2", "2")


def test_undo_goes_back_across_a_power_cut_and_then_leaves_no_file(box):
    dial(shoot(practise(box.on(TWO), "Bo"), "xoo"), 9)
    assert shown(box.power_cut().wait(1)) == ("9/10", "9", "9") and "Bo" in box.text
    assert "Undone: a set of 9" in box.hold().text and shown(box) == ("2/3", "2", "2")
    assert shown(shoot(box.power_cut(), "o")) == ("3/4", "3", "3")
    assert box.hold(5).phase == "start"
    assert list((box.data_dir / "practice").iterdir()) == []


def test_the_best_to_beat_is_shown_before_the_first_shot(box):
    store(box.data_dir, "Ann", "2026-01-05", [7, 4])
    assert "Best set 7" in practise(box.on(TWO), "Ann").wait(1).text


def test_each_player_has_their_own_best(box):
    store(box.data_dir, "ANN", "2026-01-05", [10, 4])
    assert shown(shoot(practise(box.on(TWO), "Ann"), "o")) == ("1/1", "1", "10")
    assert "Best set 10" in box.text
    assert shown(shoot(box.click().choose("player", "Bo"), "ooo")) == ("3/3", "3", "3")
    assert shown(shoot(practise(finish(box), "Bo"), "x")) == ("0/1", "0", "3")
    assert shown(box.power_cut().wait(1)) == ("0/1", "0", "3")


def test_a_long_break_begins_a_new_practice(box):
    shoot(practise(box.on(TWO), "Ann"), "oo")
    assert shown(shoot(box.doze(HOUR_S), "x")) == ("2/3", "0", "2")
    assert shown(shoot(box.doze(6 * HOUR_S), "o")) == ("1/1", "1", "2")
    assert stored(box) == [("Ann", 1, 1), ("Ann", 2, 3)]


def test_a_box_that_was_unplugged_begins_a_new_practice_on_another_day(box, monkeypatch):
    shoot(practise(box.on()), "oo")
    tomorrow = time.time() + 25 * HOUR_S
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert shown(box.power_cut().wait(1)) == ("2/2", "2", "2")
    assert shown(shoot(box, "x")) == ("0/1", "0", "2")


def test_a_full_practice_goes_on_in_a_new_one(box):
    shoot(dial(practise(box.on()), *[5] * MAX_SETS), "o")
    assert stored(box) == [("", 1, 1), ("", 250, 500)]
