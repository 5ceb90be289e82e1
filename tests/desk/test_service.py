import errno
import os

import pytest

from crokiclock import Refusal
from crokiclock.desk.boards import state_for
from crokiclock.players.roster import Player, Roster
from crokiclock.protocol.box_report import BoxStatus, LiveGame
from crokiclock.store import nights
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from crokiclock.worker import TryAgain

MINUTE_MS = 60_000


def offer_at_board_1(desk):
    return state_for(desk.snapshot, 1).offers[0]


def hand_in(desk, offer, revision, card):
    desk.hand_in(offer.booking.night_id, offer.booking.pairing_id, "match-1", revision, card).result()


def first_card(desk):
    return desk.snapshot.night.boards[0].card


def test_a_box_plays_its_offer_and_is_offered_the_next(desks):
    desk = desks.begin()
    seen = []
    desk.watchers.append(seen.append)
    offer = offer_at_board_1(desk)
    pairing = desk.snapshot.night.boards[0].pairing
    assert offer.setup.players[:2] == pairing.a + pairing.b
    desk.begin_pairing(offer.booking.night_id, offer.booking.pairing_id)
    desk.report_rounds(offer.booking.night_id, offer.booking.pairing_id, LiveGame((2, 0), ((2, 0),))).result()
    assert desk.snapshot.live[offer.booking.pairing_id].points == (2, 0)
    hand_in(desk, offer, 0, Card(6, 2))
    assert seen[-1].night.tables[0].standings[0].player == pairing.a[0]
    later = offer_at_board_1(desk)
    assert later.booking.game == 2


def test_a_card_is_revised_withdrawn_and_never_put_back_by_a_late_copy(desks):
    desk = desks.begin()
    offer = offer_at_board_1(desk)
    hand_in(desk, offer, 1, Card(5, 3))
    hand_in(desk, offer, 0, Card(6, 2))
    assert first_card(desk) == Card(5, 3)
    hand_in(desk, offer, 2, None)
    assert first_card(desks.open()) is None


def test_a_late_card_reaches_its_own_night(desks):
    desk = desks.begin()
    offer = offer_at_board_1(desk)
    desk = desks.begin()
    hand_in(desk, offer, 0, Card(6, 2))
    assert first_card(desk) is None
    desk.reopen(offer.booking.night_id).result()
    assert first_card(desk) == Card(6, 2)


def test_a_full_disk_changes_nothing_and_the_next_try_works(desks, monkeypatch):
    desk = desks.begin()
    offer = offer_at_board_1(desk)

    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(TryAgain, match="No space left"):
        patch.setattr(os, "fsync", fail)
        hand_in(desk, offer, 0, Card(8, 0, 10, 10))
    assert first_card(desk) is None
    hand_in(desk, offer, 0, Card(6, 2))
    assert first_card(desks.open()) == Card(6, 2)


def test_a_power_cut_at_any_byte_leaves_a_step_whole_or_not_at_all(desks):
    desk = desks.begin()
    path = nights.path_of(desks.data_dir, desk.snapshot.night.origin.id)
    before, size = desk.snapshot.night.tournament.pairings, path.stat().st_size
    desk.ask(lambda tournament: requests.arrive(tournament, "Flo")).result()
    whole = path.read_bytes()
    after_the_pairings = whole.index(b"\n", size) + 1
    for cut in (size + 1, after_the_pairings, after_the_pairings + 9, len(whole) - 1):
        path.write_bytes(whole[:cut] + bytes(7))
        desk = desks.open()
        assert desk.snapshot.night.tournament.pairings == before
        desk.ask(lambda tournament: requests.arrive(tournament, "Flo")).result()
        assert path.read_bytes() == whole


def test_the_clock_runs_stops_gains_time_and_is_called(desks):
    desk = desks.begin()
    desk.start_clock().result()
    started = desk.snapshot.clock
    assert started.horn_at_ms == desks.now_ms + 3000 + 8 * MINUTE_MS
    desks.now_ms += 3000 + MINUTE_MS
    desk.start_clock().result()
    assert desk.snapshot.clock == started
    desk.stop_clock().result()
    desks.now_ms += 5 * MINUTE_MS
    desk.add_time(MINUTE_MS)
    desk.start_clock().result()
    assert desk.snapshot.clock.left_at(desks.now_ms) == 8 * MINUTE_MS
    assert desk.snapshot.clock.start_id == started.start_id
    desk.call_time().result()
    assert desk.snapshot.clock.horn_at_ms == desks.now_ms + 600
    desks.now_ms += MINUTE_MS
    desk.add_time(MINUTE_MS).result()
    assert desk.snapshot.clock.horn_at_ms == desks.now_ms + MINUTE_MS
    desk.ask(requests.next_game).result()
    assert (desk.snapshot.clock.status, desk.snapshot.clock.length_ms) == ("ready", 8 * MINUTE_MS)


def test_a_deadline_outlives_the_program_but_not_the_machine(desks):
    desk = desks.begin()
    desk.start_clock().result()
    running = desk.snapshot.clock
    desks.now_ms += 3000 + 2 * MINUTE_MS
    desk.work(lambda: None).result()
    assert desks.open().snapshot.clock == running
    desk = desks.open(power_on="second")
    lost = desk.snapshot.clock
    assert (lost.status, lost.horn_at_ms, lost.left_at(desks.now_ms)) == ("lost", None, 6 * MINUTE_MS)
    desk.recover_clock(running.start_id, 3 * MINUTE_MS).result()
    assert desk.snapshot.clock.horn_at_ms == desks.now_ms + 5 * MINUTE_MS


def test_a_clock_that_ran_out_before_a_power_cut_has_no_horn_after_it(desks):
    desk = desks.begin()
    desk.start_clock().result()
    desks.now_ms += 9 * MINUTE_MS
    desk.work(lambda: None).result()
    clock = desks.open(power_on="second").snapshot.clock
    assert (clock.status, clock.horn_at_ms) == ("called", None)


def test_renames_and_merges_follow(desks):
    desk = desks.begin(["Annie & Bo", "Cy/Di"], roster=Roster((Player("Ann", "Annie"),)))
    assert offer_at_board_1(desk).setup.players[0] == "Annie & Bo"
    desk.set_roster(Roster((Player("Ann", "Ann Lee"),))).result()
    assert desk.snapshot.night.tournament.entrants == ("Ann Lee & Bo", "Cy/Di")
    merged = Roster((Player("Ann", "Ann"), Player("Bo", "Bo", merged_into="Ann")))
    desks.begin(["Ann", "Bo"])
    assert desks.open(roster=merged).snapshot.night.tournament.entrants == ("Ann", "Ann (as Bo)")
    with pytest.raises(Refusal, match="one player"):
        desks.begin(["Ann", "Bo"], roster=merged)


def test_boxes_are_listed_by_board(desks):
    desk = desks.begin()
    desk.report_box(BoxStatus("x", 1))
    desk.report_box(BoxStatus("y", 1))
    desk.report_box(BoxStatus("z", 2, online=False)).result()
    assert [desk.snapshot.box_at(board) for board in (1, 2, 3)] == ["online", "offline", "none"]
    assert desk.snapshot.is_contested(1)
    desk.forget_box("y").result()
    assert not desk.snapshot.is_contested(1)
