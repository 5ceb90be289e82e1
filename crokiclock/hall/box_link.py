"""A box's end of the link. It measures the desk's clock, passes on what the desk says, and sends reports."""

import logging
import os
from collections.abc import Callable
from dataclasses import replace

from crokiclock import __version__
from crokiclock.app.commands.club import HearDesk, ReportDeskProblem, TakeReceipt
from crokiclock.hall import messages
from crokiclock.hall.connection import Arrival, BrokerConnection, Will
from crokiclock.hall.followed_desk import FollowedDesk
from crokiclock.hall.messages import FROM_BOX, PING_EVERY_MS, SILENCE_MS, TO_BOX, Gone, Lists, Pong, Report
from crokiclock.protocol.board_state import BoardState, Receipt
from crokiclock.protocol.box_report import BoxReport
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.runtime.service import Service
from crokiclock.settings.values import HallAddress
from crokiclock.worker import monotonic_ms

log = logging.getLogger(__name__)

# A new connection or a new desk gets a burst of pings, so that its clock is well known within a second.
BURST_PINGS = 12
BURST_PING_EVERY_MS = 80
REMARK_SHOWN_MS = 30_000
NO_DESK = "The desk does not answer. Check that it is running."
NEWER_DESK = "The desk has a newer crokiclock. Update this box."
DeskNews = HearDesk | TakeReceipt | ReportDeskProblem


class BoxLink(Service):
    """Wake it for each new report. Other threads may read `problem`, `remark` and `clock_error_ms`.

    `tell` is given only what is new. While `report` gives None, the desk does not list the box.
    """

    def __init__(
        self,
        address: HallAddress,
        report: Callable[[], BoxReport | None],
        tell: Callable[[DeskNews], None],
        right_of_way: RightOfWay,
    ) -> None:
        super().__init__("link to the desk", right_of_way.give_way)
        self.address = address
        # Made afresh at each start and never stored, so that copies of one card still differ.
        self.box_id = os.urandom(6).hex()
        self.problem = ""
        self.remark = ""  # about a message that was ignored lately
        self._report, self._tell = report, tell
        self._desk: FollowedDesk | None = None
        self._told_state: BoardState | None = None
        self._sent_report: Report | None = None
        self._ping_due_ms = self._remark_until_ms = self._heard_at_ms = monotonic_ms()
        self._is_answered = False  # since the connection was made
        self._burst_left = 0
        self._connection = BrokerConnection(
            address,
            f"croki-box-{self.box_id}",
            [TO_BOX.subscription(self.box_id), TO_BOX.subscription(messages.EVERY_BOX)],
            self._worker,
            self._connected,
            self._receive,
            Will(FROM_BOX.topic(self.box_id, Gone()), messages.encode(Gone())),
        )

    @property
    def clock_error_ms(self) -> int | None:
        desk = self._desk
        return desk.clock.error_ms if desk else None

    def let_go(self) -> None:
        self._connection.close()

    def _connected(self) -> None:
        """The desk may be a moment behind, if the broker has just restarted."""
        self._heard_at_ms, self._is_answered = monotonic_ms(), False
        self._burst_left, self._ping_due_ms = BURST_PINGS, monotonic_ms()

    def _receive(self, arrival: Arrival) -> None:
        try:
            message = messages.decode(TO_BOX, arrival.topic, arrival.payload)
        except messages.BadMessage as why:
            self._remark_on(why, arrival.at_ms)
            return
        if isinstance(message, Pong):
            self._take_pong(message, arrival.at_ms)
        elif isinstance(message, Receipt):
            self._tell(TakeReceipt(message))
        elif isinstance(message, BoardState | Lists) and self._desk:
            self._desk.take(message)

    def _remark_on(self, why: messages.BadMessage, at_ms: int) -> None:
        remark = NEWER_DESK if isinstance(why, messages.NewerMessage) else f"Ignored a message that {why}."
        if remark != self.remark:
            log.warning("hall: %s", remark)
        self.remark, self._remark_until_ms = remark, at_ms + REMARK_SHOWN_MS

    def _take_pong(self, pong: Pong, at_ms: int) -> None:
        if pong.ping_sent_ms > at_ms:
            return  # it answers no ping of ours
        if self._desk is None or self._desk.is_succeeded_by(pong):
            self._desk = FollowedDesk(pong.run_id)
            self._burst_left, self._ping_due_ms = BURST_PINGS, monotonic_ms()
        if pong.run_id != self._desk.run_id:
            return
        self._heard_at_ms, self._is_answered = at_ms, True
        self._desk.take_pong(pong, at_ms)
        report = self._sent_report
        is_unanswered = report and (pong.report_serial != report.serial or report.box.results)
        if report and is_unanswered and not self._burst_left:
            self._send(report)

    def keep_as_wanted(self) -> float:
        self._connection.open()
        self._tell_new_problem()
        if self._desk:
            self._send_new_report(self._desk)
            self._tell_new_state(self._desk)
        if monotonic_ms() >= self._ping_due_ms:
            self._ping()
        return (self._ping_due_ms - monotonic_ms()) / 1000

    def _ping(self) -> None:
        now_ms = monotonic_ms()
        self._send(self._desk.ping(now_ms) if self._desk else messages.Ping(now_ms))
        self._burst_left = max(0, self._burst_left - 1)
        self._ping_due_ms = now_ms + (BURST_PING_EVERY_MS if self._burst_left else PING_EVERY_MS)

    def _send_new_report(self, desk: FollowedDesk) -> None:
        whole, last = self._report(), self._sent_report
        if whole is None:
            return
        part = desk.on_its_clock(replace(whole, results=whole.results[: messages.MAX_RESULTS]))
        report = Report(desk.run_id, last.serial if last else 0, __version__, len(whole.results), part)
        if report != last:
            self._sent_report = replace(report, serial=report.serial + 1)
            self._send(self._sent_report)

    def _tell_new_state(self, desk: FollowedDesk) -> None:
        state = desk.state()
        if state and state != self._told_state:
            self._told_state = state
            self._tell(HearDesk(state))

    def _tell_new_problem(self) -> None:
        now_ms = monotonic_ms()
        if now_ms >= self._remark_until_ms:
            self.remark = ""
        if not self._connection.is_up:
            problem = self._connection.problem
        elif now_ms - self._heard_at_ms > SILENCE_MS:
            problem = self.remark or NO_DESK
        else:
            problem = "" if self._is_answered else self.problem
        if problem != self.problem:
            self.problem = problem
            if not problem:
                self._told_state = None  # a box that has been out of touch is told everything again
            self._tell(ReportDeskProblem(problem))

    def _send(self, message: messages.Message) -> None:
        self._connection.send(FROM_BOX.topic(self.box_id, message), messages.encode(message))
