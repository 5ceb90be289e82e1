"""What the desk tells a box, and what it makes of a box's report."""

from crokiclock.desk.boards import ReportReader, state_for
from crokiclock.engine.setup import Booking
from crokiclock.protocol.board_state import BoardState, Receipt
from crokiclock.protocol.box_report import BoxReport, BoxResult, LiveGame, Playing
from crokiclock.store.codec import from_plain, to_plain
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card


def read(desk, *reports):
    receipts = []
    reader = ReportReader(desk, receipts.append)
    for report in reports:
        reader.read(report)
    desk.work(lambda: None).result()
    return receipts


def test_a_board_is_offered_its_next_games_and_the_state_survives_as_plain_values(desks):
    desk = desks.begin()
    desk.start_clock().result()
    state = state_for(desk.snapshot, 2)
    assert [offer.booking.game for offer in state.offers] == [1, 2, 3]
    line = state.room.games[0].pairings[1]
    assert (line.board, line.a, line.b) == (2, *state.offers[0].setup.players[:2])
    assert state.shifted(-500).clock.horn_at_ms == desk.snapshot.clock.horn_at_ms - 500
    assert from_plain(BoardState, to_plain(state)) == state
    assert state_for(desk.snapshot, 2).serial > state.serial


def test_a_result_that_is_reported_twice_counts_once_and_can_be_overruled(desks):
    desk = desks.begin()
    booking = state_for(desk.snapshot, 1).offers[0].booking
    playing = BoxReport(1, Playing(booking, LiveGame((2, 0), ((2, 0),))))
    done = BoxReport(1, results=(BoxResult(booking, "m", 1, Card(6, 2)),))
    assert from_plain(BoxReport, to_plain(done)) == done
    assert read(desk, playing, done, done) == [Receipt("m", 1)] * 2
    state = state_for(desk.snapshot, 1)
    assert [line.score for line in state.room.tables[0].standings] == ["6", "2", "0", "0", "0"]
    assert not desk.snapshot.live and booking.pairing_id not in state.open_pairing_ids

    desk.ask(lambda tournament: requests.enter_card(tournament, booking.pairing_id, Card(5, 3))).result()
    [overruling] = state_for(desk.snapshot, 1).overrulings
    assert (overruling.match_id, overruling.card) == ("m", Card(5, 3))


def test_a_result_for_an_unknown_night_is_refused(desks):
    stray = BoxResult(Booking("0" * 32, 1, 1), "m", 1, Card(6, 2))
    [receipt] = read(desks.begin(), BoxReport(1, results=(stray,)))
    assert receipt.refusal
