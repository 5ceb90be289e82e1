"""Which hall a box is in, and the way from its link to its loop. A box in no hall starts nothing."""

import logging
import threading
from typing import TYPE_CHECKING, NamedTuple

from crokiclock.hall import notes
from crokiclock.runtime.box import Box
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.settings.values import HallAddress

if TYPE_CHECKING:
    from crokiclock.hall.box_link import BoxLink
    from crokiclock.protocol.board_state import BoardState, Receipt
    from crokiclock.protocol.box_report import BoxReport

log = logging.getLogger(__name__)


class LinkStatus(NamedTuple):
    address: HallAddress | None = None
    problem: str = ""
    remark: str = ""  # about a message that was ignored lately
    clock_error_ms: int | None = None  # None until the desk has answered


class Membership:
    """`join` is slow, and safe from any thread but the loop."""

    def __init__(self, box: Box, right_of_way: RightOfWay) -> None:
        self._box, self._right_of_way = box, right_of_way
        self._address: HallAddress | None = None
        self._link: BoxLink | None = None
        self._changing = threading.RLock()
        self._is_closed = False
        box.report_watchers.append(self._pass_on)

    def begin_in(self, address: HallAddress | None) -> None:
        """Only before the box's loop starts. It is not remembered."""
        if address:
            self._address, self._box.own_desk_link.in_use = address, False
            threading.Thread(target=self._link_after_first_frame, name="join the hall", daemon=True).start()

    @property
    def status(self) -> LinkStatus:
        link = self._link
        if link is None:
            return LinkStatus(self._address)
        return LinkStatus(self._address, link.problem, link.remark, link.clock_error_ms)

    def join(self, address: HallAddress | None) -> None:
        """None leaves the hall. Either is remembered."""
        from crokiclock.app.commands.club import ForgetDesk

        box = self._box
        with self._changing:
            notes.keep_joined(box.disk.folder, address, over=box.settings.hall)
            if address == self._address:
                return
            self._unlink()
            self._address = address
            box.ask(ForgetDesk())
            box.own_desk_link.use(address is None)
            self._link_up()

    def close(self) -> None:
        with self._changing:
            self._is_closed = True
            self._unlink()

    def _pass_on(self, report: "BoxReport") -> None:
        if link := self._link:
            link.wake()

    def _link_after_first_frame(self) -> None:
        self._box.painter.tried.wait()
        try:
            self._link_up()
        except Exception:  # the death of a thread would stop the box
            log.exception("the hall can't be joined; play goes on")

    def _link_up(self) -> None:
        with self._changing:
            if self._address and self._link is None and not self._is_closed:
                from crokiclock.hall.box_link import BoxLink  # and with it paho

                self._link = BoxLink(self._address, _Member(self._box), self._right_of_way)
                self._link.wake()  # for a report that came meanwhile

    def _unlink(self) -> None:
        if link := self._link:
            self._link = None
            link.close()


class _Member:
    """A real box, as its link sees it."""

    def __init__(self, box: Box) -> None:
        from crokiclock.app.commands import club

        self._box, self._commands = box, club
        self.hear_problem("")  # so that the box makes its first report

    @property
    def report(self) -> "BoxReport | None":
        return self._box.report

    def hear_state(self, state: "BoardState") -> None:
        self._box.ask(self._commands.HearDesk(state))

    def hear_receipt(self, receipt: "Receipt") -> None:
        self._box.ask(self._commands.TakeReceipt(receipt))

    def hear_problem(self, problem: str) -> None:
        if problem:
            log.warning("hall: %s", problem)
        self._box.ask(self._commands.ReportDeskProblem(problem))
