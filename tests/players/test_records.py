"""The record on the start screen, and the standings on the panel."""

import itertools
import shutil
import time

import pytest

from crokiclock.app.commands.corrections import CorrectPlayer, LeaveOut
from crokiclock.app.commands.players import CountAgain
from crokiclock.store import log_file
from tests.players import home
from tests.results.journals import play_again

CLUB = "players: [Mum, Dad, Kit, Zoë]"


@pytest.fixture
def box(box):
    return home.seat(box.on(CLUB, "nca-singles"), "Mum", "Dad")


@pytest.fixture
def reads(monkeypatch):
    """The journals that are read from here on."""
    paths, read_bytes = [], log_file.read_bytes
    monkeypatch.setattr(log_file, "read_bytes", lambda path: paths.append(str(path)) or read_bytes(path))
    return paths


def test_the_record_and_the_next_starter_follow_the_people_to_either_side(box):
    assert "Their first game" in box.text and "Going 2nd?" in box.text
    assert "Mum leads 1-0 Dad starts. Mum: slap" in home.play(box, "aaab").text
    assert "Level at 1-1 Mum starts. Dad: slap" in home.play(box, "abbb", slapped="a").text
    home.play(home.play(box, "bbbb"), "aabb").choose("swap").wait(4)
    assert "Dad leads 2-1, 1 tied Dad starts" in box.text
    assert "Dad leads 2-1, 1 tied Dad starts" in box.power_cut().wait(1).text
    assert "Their first game" in home.seat(box, "Kit").text


def test_partners_have_a_record_of_their_own_in_whichever_seats(box):
    home.play(box, "aaab").on(CLUB, "nca-doubles")
    home.play(home.seat(box, "Mum", "Dad", "Kit", "Zoë"), "bbba")
    assert "Zoë & Dad lead 1-0" in home.seat(box, "Kit", "Zoë").text


def test_with_nobody_chosen_no_journal_is_read(box, reads):
    home.seat(home.play(box, "aaab"), "(nobody)").power_cut()
    reads.clear()
    assert "Going 2nd?" in box.wait(5).text and reads == []


def test_undoing_and_correcting_change_the_record(box):
    home.play(home.play(box, "aaab"), "aaab", slapped="a")
    box.hold().wait(1).hold().hold().wait(1).choose("end", "yes").wait(1).click().wait(4)
    assert "Mum leads 1-0 Dad starts" in box.text
    box.choose("past-results", "match-1").click().choose("players", "seat-0", "Dad").leave_menus().wait(4)
    assert "Dad leads 1-0" in box.text


def test_a_new_result_reads_no_other_journal(box, reads):
    home.play(home.play(box, "aaab"), "aaab", slapped="a").wait(1)
    reads.clear()
    assert "Mum leads 3-0" in home.play(box, "aaab").wait(1).text
    assert {path[-12:] for path in reads} == {"000003.jsonl"}


def test_a_test_match_is_left_out_and_put_back(box):
    home.play(home.play(box, "aaab"), "bbbb", slapped="a")
    for left_out, record in ((True, "Mum leads 1-0 Dad starts"), (False, "Level at 1-1 Mum starts")):
        box.sim.box.ask(LeaveOut(2, left_out))
        assert record in box.wait(1).text
        assert record in box.power_cut().wait(1).text


def count_with(box, interruption, at_step):
    """Does the next count, with something happening at one of the points where it gives way."""
    steps = itertools.count()
    box.sim.box.ask(CountAgain())
    box.sim.step()
    box.sim.box.disk.flush()
    assert "Reading their record" in box.text
    box.sim.long_reads.pop()(lambda: next(steps) == at_step and interruption())
    return next(steps)


@pytest.mark.parametrize("at_step", [0, 2, 100, 400, 700])
def test_a_match_corrected_while_the_count_is_under_way_is_counted_once(box, at_step):
    def correct():
        for number in (1, 150, 300):
            box.sim.box.ask(CorrectPlayer(0, "Dad", number))
        box.sim.step()
        box.sim.box.disk.flush()

    home.play(box, "aaab")
    play_again(box.data_dir, 1, range(2, 301))
    box.sim.box.ask(CountAgain(tuple(range(2, 301))))
    steps_taken = count_with(box, correct, at_step)
    assert at_step < steps_taken <= at_step + 2  # the count that was overtaken stops at once
    assert "Mum leads 297-3" in box.wait(1).text


def test_a_match_played_while_the_count_is_under_way_is_counted_once(box):
    count_with(home.play(box, "aaab"), lambda: home.play(box, "aaab"), at_step=1)
    assert "Mum leads 2-0" in box.wait(1).text


def test_no_journal_is_read_while_a_players_clock_runs(box, reads):
    home.play(box, "aaab").on(CLUB, "singles").slap("b")
    play_again(box.data_dir, 1, [9])
    box.sim.box.session.scorebook.tables(box.sim.box.session.roster)
    reads.clear()
    assert box.shots(4, seconds=3).phase == "running" and reads == []
    box.click().wait(2)
    assert reads


def test_copied_in_matches_count_once_each_and_do_not_say_who_starts(box):
    matches = home.play(box, "aaab").data_dir / "matches"
    play_again(box.data_dir, 1, [9])
    (matches / "000009.jsonl").rename(matches / "another-box.jsonl")
    shutil.copy(matches / "000001.jsonl", matches / "a-copy.jsonl")
    home.play(box, "aaab", slapped="a").sim.box.ask(CountAgain())
    assert "Mum leads 3-0 Mum starts" in box.wait(1).wait(1).text


def test_tonight_is_apart_from_all_time(box, monkeypatch):
    evening = time.mktime((2026, 3, 1, 20, 0, 0, 0, 0, -1))
    monkeypatch.setattr(time, "time", lambda: evening)
    home.play(home.play(box, "aaab"), "aabb")
    monkeypatch.setattr(time, "time", lambda: evening + 24 * 3600)
    assert "No games yet" in home.standings(box)[0][0]
    home.play(box, "bbbb")
    expected = (["W L Pts", "1 Dad 1 0 8", "2 Mum 0 1 0"], ["W D L Pts", "1 Dad 1 1 1 14", "2 Mum 1 1 1 10"])
    assert home.standings(box) == expected
    assert home.standings(box.power_cut()) == expected


def test_sides_with_no_player_and_a_listed_guest_have_no_row_and_no_record(box):
    box.on("players: [Mum, Guest]", "nca-singles")
    home.play(home.seat(box, "Mum", "Guest"), "bbbb")
    assert "Going 2nd?" in box.text
    home.play(home.seat(box, "Mum", "(nobody)"), "bbbb")
    assert home.standings(box)[0] == ["W L Pts", "1 Mum 0 2 0"]
