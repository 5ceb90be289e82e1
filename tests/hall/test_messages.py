"""The checks on what arrives, and what a box makes of it. None of this needs a broker."""

import json
import random
from dataclasses import replace

import pytest

from crokiclock.desk.boards import state_for
from crokiclock.hall import messages
from crokiclock.hall.desk_clock import DeskClock
from crokiclock.hall.followed_desk import FollowedDesk
from crokiclock.hall.messages import FROM_BOX, TO_BOX, BadMessage, Gone, Lists, Ping, Pong, Report
from crokiclock.protocol.board_state import BoardState, Receipt
from crokiclock.protocol.box_report import BoxReport
from crokiclock.tournament.room_clock import RoomClock
from tests.desk.desks import Desks

BOX = "0123456789ab"
REPORT = Report("run", 1, "1.0.0", 0, BoxReport(board=3))
AHEAD_MS = 86_400_000


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    desks = Desks(tmp_path_factory.mktemp("desk"))
    yield state_for(desks.begin().snapshot, 1)
    desks.close()


def carried(direction, message, change=lambda plain: None):
    plain = json.loads(messages.encode(message))
    change(plain)
    return messages.decode(direction, direction.topic(BOX, message), json.dumps(plain).encode())


def test_every_message_arrives_as_it_was_sent_whatever_keys_are_added(state):
    lists = Lists("run", 1, "night", state.room.games, state.room.tables)
    for direction, sent in [
        (FROM_BOX, [Ping(5), REPORT, Gone()]),
        (TO_BOX, [Pong("run", 5, 6, 7, 1), state, lists, Receipt("match", 2)]),
    ]:
        assert [carried(direction, each, lambda plain: plain.update(new_key=1)) for each in sent] == sent


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xff",
        b"[]",
        b"7",
        b"{}",
        b'{"format":"1"}',
        b'{"format":0,"sent_ms":1}',
        b'{"format":1}',
        b"[" * 60_000,
    ],
    ids=lambda payload: repr(payload[:24]),
)
def test_a_malformed_message_is_refused(payload):
    with pytest.raises(BadMessage, match="can't be read"):
        messages.decode(FROM_BOX, FROM_BOX.topic(BOX, Ping(0)), payload)


def test_a_message_whose_values_make_no_sense_is_refused(state):
    for direction, message, change in [
        (FROM_BOX, Ping(5), lambda plain: plain.update(sent_ms=1.5)),
        (FROM_BOX, REPORT, lambda plain: plain["box"].update(board=129)),
        (FROM_BOX, REPORT, lambda plain: plain.update(version="x" * 1000)),
        (TO_BOX, state, lambda plain: plain["clock"].update(length_ms=-1)),
        (TO_BOX, state, lambda plain: plain["clock"].update(status="paused")),
        (TO_BOX, state, lambda plain: plain["offers"][0]["setup"]["rules"].update(discs=0)),
    ]:
        with pytest.raises(BadMessage):
            carried(direction, message, change)


def trip(sent_ms, there_ms, back_ms, run_id="run", ahead_ms=AHEAD_MS):
    """A pong, and when it arrived."""
    at_desk_ms = sent_ms + there_ms - ahead_ms
    return Pong(run_id, sent_ms, at_desk_ms, at_desk_ms, 0), sent_ms + there_ms + back_ms


def test_a_burst_of_jittery_trips_finds_the_offset_and_never_understates_its_error():
    dice = random.Random(1)
    for _ in range(300):
        clock = DeskClock()
        for number in range(12):
            clock.add(*trip(number * 80, dice.randint(10, 90), dice.randint(10, 90)))
        assert abs(clock.offset_ms - AHEAD_MS) <= min(clock.error_ms, 25)


def test_late_pongs_neither_give_an_offset_nor_spoil_one():
    clock = DeskClock()
    for number in range(5):
        clock.add(*trip(number * 2000, 5, 4000))
    assert clock.offset_ms is None
    clock.add(*trip(20_000, 5, 5))
    for number in range(11, 40):
        clock.add(*trip(number * 2000, 5, 4000))
    assert clock.offset_ms == pytest.approx(AHEAD_MS, abs=5)


def test_the_offset_follows_a_drifting_clock_and_one_that_has_slept():
    clock = DeskClock()
    for sent_ms in range(0, 3_600_000, 2000):
        clock.add(*trip(sent_ms, 5, 5, ahead_ms=sent_ms // 20_000))
    assert clock.offset_ms == pytest.approx(180, abs=6)
    for number in range(4):
        clock.add(*trip(4_000_000 + number * 2000, 5, 5, ahead_ms=300_000))
    assert clock.offset_ms == 300_000


def test_a_state_has_no_clock_until_the_offset_is_known_and_an_overtaken_one_is_dropped():
    desk = FollowedDesk("run")
    running = BoardState("run", 7, 1, clock=RoomClock(1, 60_000, "running", "start", since_ms=500))
    for each in (running, replace(running, serial=6, clock=None), replace(running, run_id="old", serial=9)):
        desk.take(each)
    assert desk.state() == replace(running, clock=None)
    for number in range(4):
        desk.take_pong(*trip(number * 80, 5, 5))
    assert desk.state().clock.since_ms == AHEAD_MS + 500


def test_only_a_fresh_pong_from_another_run_replaces_the_desk():
    desk = FollowedDesk("run")
    desk.take_pong(*trip(10_000, 5, 5))
    pongs = [trip(sent_ms, 5, 5, run_id="other")[0] for sent_ms in (2000, 10_000, 12_000, 14_000)]
    assert list(map(desk.is_succeeded_by, pongs)) == [False, False, False, True]
