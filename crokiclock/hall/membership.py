"""Which hall a box is in, and the way from its link to its loop."""

import logging
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from crokiclock.app.commands.club import ForgetDesk, HearDesk, ReportDeskProblem, TakeReceipt
from crokiclock.hall import notes
from crokiclock.hall.last_heard import LastHeard
from crokiclock.protocol.board_state import BoardState, Receipt
from crokiclock.protocol.box_report import BoxReport
from crokiclock.runtime.own_desk import OwnDesk
from crokiclock.runtime.port import Port
from crokiclock.runtime.service import Service
from crokiclock.settings.values import HallAddress

if TYPE_CHECKING:
    from crokiclock.hall.box_link import BoxLink

log = logging.getLogger(__name__)


class LinkStatus(NamedTuple):
    address: HallAddress | None = None
    problem: str = ""
    remark: str = ""  # about a message that was ignored lately
    clock_error_ms: int | None = None  # None until the desk has answered


class Membership(Service):
    """It is also the box as its link sees it. A box in no hall follows its own desk."""

    def __init__(self, box: Port, own_desk: OwnDesk, address: HallAddress | None) -> None:
        super().__init__("membership of a hall")
        self._box, self._own_desk, self._address = box, own_desk, address
        self._link: BoxLink | None = None
        self._last_heard = LastHeard(box.data_dir)
        self._state: BoardState | None = None  # the desk's latest
        own_desk.set_other_hall(address)
        self.wake_on_change(box, lambda snapshot: snapshot.report)

    @property
    def status(self) -> LinkStatus:
        link = self._link
        if link is None:
            return LinkStatus(self._address)
        return LinkStatus(self._address, link.problem, link.remark, link.clock_error_ms)

    def join(self, address: HallAddress | None) -> Future[None]:
        """None leaves the hall. Either is remembered."""
        return self._worker.submit(lambda: self._move_to(address))

    def _move_to(self, address: HallAddress | None) -> None:
        notes.keep_joined(self._box.data_dir, address, over=self._box.snapshot.settings.hall)
        if address != self._address:
            self.let_go()
            self._address, self._state = address, None
            with suppress(OSError):
                self._last_heard.forget()
            self._box.ask(ForgetDesk())
            self._own_desk.set_other_hall(address)
            self._own_desk.wake()  # it may have a night of its own to take up

    def keep_as_wanted(self) -> None:
        if self._address and self._link is None:
            from crokiclock.hall.box_link import BoxLink  # and with it paho

            if recalled := self._last_heard.recall(self._address):
                self._box.ask(HearDesk(recalled))
            self.hear_problem("")  # so that the box makes its first report
            self._link = BoxLink(self._address, self, self._box.right_of_way)
        if self._link:
            self._link.wake()
        if self._address and self._state:
            with suppress(OSError):
                self._last_heard.keep(self._address, self._state)

    def let_go(self) -> None:
        if link := self._link:
            self._link = None
            link.close()

    # For the link, on its thread

    @property
    def report(self) -> BoxReport | None:
        return self._box.snapshot.report

    def hear_state(self, state: BoardState) -> None:
        self._box.ask(HearDesk(state))
        self._state = state
        self.wake()

    def hear_receipt(self, receipt: Receipt) -> None:
        self._box.ask(TakeReceipt(receipt))

    def hear_problem(self, problem: str) -> None:
        if problem:
            log.warning("hall: %s", problem)
        self._box.ask(ReportDeskProblem(problem))
