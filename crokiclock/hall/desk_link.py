"""The desk's end of the link. It answers pings, reads reports, and tells each box its board's state."""

import logging
import os
from dataclasses import replace
from functools import partial

from crokiclock.desk import boards
from crokiclock.desk.service import Desk
from crokiclock.desk.snapshot import DeskSnapshot
from crokiclock.hall import messages
from crokiclock.hall.connection import WRONG_PASSWORD, Arrival, BrokerConnection
from crokiclock.hall.known_box import KnownBox
from crokiclock.hall.messages import EVERY_BOX, FROM_BOX, TO_BOX, Gone, Lists, Ping, Pong, Report
from crokiclock.protocol.board_state import BoardState, Receipt
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.runtime.service import Service
from crokiclock.settings.values import HallAddress
from crokiclock.tournament.limits import MAX_BOARDS
from crokiclock.worker import monotonic_ms

log = logging.getLogger(__name__)

MAX_BOXES = 4 * MAX_BOARDS  # a box that restarts is a new one
LOOK_EVERY_MS = 1000  # for boxes that have fallen silent
RESEND_EVERY_MS = 1000
TELL_EVERY_MS = 250  # each result has every board's state worked out again. The clock never waits for this
LISTS_EVERY_MS = 2000  # each result changes the standings, and they go to every box
NEWER_BOX = "This box has a newer crokiclock than the desk. Update the desk."


class DeskLink(Service):
    """Other threads may read `is_up` and `problem`."""

    def __init__(self, desk: Desk, address: HallAddress, right_of_way: RightOfWay) -> None:
        super().__init__("link to the boxes", right_of_way.give_way)
        self._desk, self._run_id = desk, desk.snapshot.run_id
        self._boxes: dict[str, KnownBox] = {}
        self._told_from = DeskSnapshot(run_id="")  # what the states that were last sent were made from
        self._lists = self._sent_lists = Lists(self._run_id, next(boards.serials))
        self._lists_due_ms = self._look_due_ms = self._tell_due_ms = 0
        self._complaint = ""
        client_id = f"croki-desk-{os.urandom(6).hex()}"
        self._connection = BrokerConnection(
            address, client_id, [FROM_BOX.subscription()], self._worker, lambda: None, self._receive
        )
        desk.watchers.append(self._watch)

    @property
    def is_up(self) -> bool:
        return self._connection.is_up

    @property
    def problem(self) -> str:
        """In words for whoever gave --broker, since the connection's own are for a box."""
        if self._connection.problem == WRONG_PASSWORD:
            return "The broker refuses the user or the password. Check --broker."
        return self._connection.problem and "The broker can't be reached. Check that it runs, and --broker."

    def let_go(self) -> None:
        self._desk.watchers.remove(self._watch)
        for box_id in self._boxes:
            self._desk.forget_box(box_id)
        self._connection.close()

    def _watch(self, snapshot: DeskSnapshot) -> None:
        self.wake()

    # What boxes say

    def _receive(self, arrival: Arrival) -> None:
        box_id = messages.box_id_in(arrival.topic)
        box = self._known(box_id) if box_id else None
        try:
            message = messages.decode(FROM_BOX, arrival.topic, arrival.payload)
        except messages.BadMessage as why:
            self._complain(box, why, arrival.at_ms)
            return
        if box is None:
            return
        if isinstance(message, Ping) and box.is_new_ping(message.sent_ms):
            self._answer(box, message, arrival.at_ms)
        elif isinstance(message, Report) and message.run_id == self._run_id:
            self._read(box, message, arrival.at_ms)
        elif isinstance(message, Gone):
            box.has_left = True
        self._list(box)

    def _known(self, box_id: str) -> KnownBox | None:
        if box_id not in self._boxes:
            if len(self._boxes) >= MAX_BOXES:
                longest_silent = min(self._boxes.values(), key=lambda box: box.heard_at_ms)
                if longest_silent.is_online(monotonic_ms()):
                    return None
                self._forget(longest_silent)
            reader = boards.ReportReader(self._desk, partial(self._send_receipt, box_id))
            self._boxes[box_id] = KnownBox(box_id, reader)
        return self._boxes[box_id]

    def _complain(self, box: KnownBox | None, why: messages.BadMessage, at_ms: int) -> None:
        complaint = f"Ignored a message that {why}."
        if complaint != self._complaint:
            self._complaint = complaint
            log.warning("hall: %s", complaint)
        if box:
            box.note_heard(at_ms)
            box.note_problem(NEWER_BOX if isinstance(why, messages.NewerMessage) else complaint, at_ms)
            self._list(box)

    def _answer(self, box: KnownBox, ping: Ping, at_ms: int) -> None:
        report_serial = box.report.serial if box.report else 0
        self._send(box.box_id, Pong(self._run_id, ping.sent_ms, at_ms, monotonic_ms(), report_serial))
        if ping.run_id != self._run_id:
            return
        box.note_heard(at_ms)
        box.note_clock_error(ping.clock_error_ms)
        if box.state and at_ms - box.resent_at_ms >= RESEND_EVERY_MS:
            if ping.state_serial != box.state.serial:
                self._send(box.box_id, box.state)
                box.resent_at_ms = at_ms
            if ping.lists_serial != self._sent_lists.serial:
                self._send(box.box_id, self._sent_lists)
                box.resent_at_ms = at_ms

    def _read(self, box: KnownBox, report: Report, at_ms: int) -> None:
        if box.report is None or report.serial > box.report.serial:
            box.note_heard(at_ms)
        elif report.serial < box.report.serial:
            return
        box.report = report
        box.reader.read(report.box)
        if box.state is None or box.state.board != box.board:
            self._tell(box, self._desk.snapshot)
            self._send(box.box_id, self._sent_lists)
            box.resent_at_ms = at_ms

    def _send_receipt(self, box_id: str, receipt: Receipt) -> None:
        """Called on the desk's thread."""
        self._worker.submit(partial(self._send, box_id, receipt))

    # The desk's list of boxes

    def _list(self, box: KnownBox) -> None:
        status = box.status(monotonic_ms())
        if status != box.listed_as:
            box.listed_as = status
            if status:
                self._desk.report_box(status)
            else:
                self._desk.forget_box(box.box_id)

    def _look_over_boxes(self, now_ms: int) -> None:
        """A lost box leaves the list once another is at its board, which is most often itself, restarted."""
        taken_boards = {box.board for box in self._boxes.values() if box.board and box.is_online(now_ms)}
        for box in list(self._boxes.values()):
            if box.board in taken_boards and not box.is_online(now_ms):
                self._forget(box)
            else:
                self._list(box)

    def _forget(self, box: KnownBox) -> None:
        del self._boxes[box.box_id]
        self._desk.forget_box(box.box_id)

    # What boxes are told

    def keep_as_wanted(self) -> float:
        self._connection.open()
        now_ms, snapshot = monotonic_ms(), self._desk.snapshot
        if now_ms >= self._look_due_ms:
            self._look_due_ms = now_ms + LOOK_EVERY_MS
            self._look_over_boxes(now_ms)
        told = self._told_from
        has_news = (snapshot.night, snapshot.boxes) != (told.night, told.boxes)
        if snapshot.clock != told.clock or (has_news and now_ms >= self._tell_due_ms):
            self._told_from, self._tell_due_ms, has_news = snapshot, now_ms + TELL_EVERY_MS, False
            for box in self._boxes.values():
                if box.report:
                    self._tell(box, snapshot)
            self._renew_lists(snapshot)
        if self._lists is not self._sent_lists and now_ms >= self._lists_due_ms:
            self._sent_lists, self._lists_due_ms = self._lists, now_ms + LISTS_EVERY_MS
            self._send(EVERY_BOX, self._lists)
        due_ms = min(self._look_due_ms, self._tell_due_ms) if has_news else self._look_due_ms
        return (due_ms - now_ms) / 1000

    def _tell(self, box: KnownBox, snapshot: DeskSnapshot) -> None:
        state = _without_lists(boards.state_for(snapshot, box.board))
        if box.state is None or replace(state, serial=box.state.serial) != box.state:
            box.state = state
            self._send(box.box_id, state)

    def _renew_lists(self, snapshot: DeskSnapshot) -> None:
        last, room = self._lists, boards.state_for(snapshot, None).room
        if room is None:
            return
        lists = Lists(self._run_id, last.serial, room.night_id, room.games, room.tables)
        if lists != last:
            self._lists = replace(lists, serial=next(boards.serials))
        if _present_game(lists) != _present_game(last):
            self._lists_due_ms = 0  # people are waiting to hear where to go

    def _send(self, box_id: str, message: messages.Message) -> None:
        self._connection.send(TO_BOX.topic(box_id, message), messages.encode(message))


def _without_lists(state: BoardState) -> BoardState:
    return replace(state, room=replace(state.room, games=(), tables=())) if state.room else state


def _present_game(lists: Lists) -> object:
    return lists.night_id, lists.games[:1]
