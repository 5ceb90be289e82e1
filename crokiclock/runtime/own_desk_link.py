"""Joins a box that hosts a night to its own desk, with the same values that would cross a hall."""

import os
import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crokiclock import __version__
from crokiclock.runtime.hosted_desk import HostedDesk
from crokiclock.runtime.inbox import Inbox
from crokiclock.store.folder import TOURNAMENTS

if TYPE_CHECKING:
    from crokiclock.desk.boards import ReportReader
    from crokiclock.desk.service import Desk
    from crokiclock.desk.snapshot import DeskSnapshot
    from crokiclock.protocol.box_report import BoxReport

BOX_ID = "host"
RESEND_S = 2.0


class OwnDeskLink:
    """It imports nothing of the desk until one is opened. It is not `in_use` in another desk's hall."""

    def __init__(self, hosted_desk: HostedDesk, inbox: Inbox, data_dir: Path) -> None:
        self.in_use = True
        self._hosted_desk, self._inbox, self._data_dir = hosted_desk, inbox, data_dir
        self._first_frame: threading.Event | None = None  # None until it has been started
        self._is_opening = False
        self._report: BoxReport | None = None
        self._board: int | None = None  # that the desk knows of
        self._reader: ReportReader | None = None
        self._resend: threading.Timer | None = None
        hosted_desk.on_open.append(lambda desk: desk.work(partial(self._join, desk)))

    def start(self, first_frame: threading.Event) -> None:
        """Takes up a night that was open when the box stopped."""
        self._first_frame = first_frame
        if self._has_hosted():
            from crokiclock.store import nights  # only a box that has hosted pays for it

            if nights.open_id(self._data_dir):
                self._open_desk()

    def use(self, in_use: bool) -> None:
        """For a box that joins or leaves another desk's hall while it runs. Not on the loop."""
        self.in_use = in_use
        desk = self._hosted_desk.desk
        if desk and in_use:
            desk.work(partial(self._read_report, desk))
            desk.work(lambda: self._tell(desk.snapshot))
        elif desk:
            desk.forget_box(BOX_ID)

    def pass_on(self, report: "BoxReport") -> None:
        """Called on the loop. A result may be for a night that was put away long ago."""
        self._report = report
        if desk := self._hosted_desk.desk:
            desk.work(partial(self._read_report, desk))
        elif report.results and self._has_hosted():
            self._open_desk()

    def _has_hosted(self) -> bool:
        return os.access(self._data_dir / TOURNAMENTS, os.F_OK)

    def _open_desk(self) -> None:
        if self._first_frame is None or self._is_opening or not self.in_use:
            return
        self._is_opening, first_frame = True, self._first_frame

        def open_desk() -> None:
            first_frame.wait()
            self._hosted_desk.open()

        threading.Thread(target=open_desk, name="open the desk", daemon=True).start()

    # All that follows runs on the desk's thread.

    def _join(self, desk: "Desk") -> None:
        from crokiclock.app.commands.club import TakeReceipt
        from crokiclock.desk.boards import ReportReader

        self._reader = ReportReader(desk, lambda receipt: self._inbox.ask(TakeReceipt(receipt)))
        desk.watchers.append(self._tell)
        self._read_report(desk)
        self._tell(desk.snapshot)

    def _tell(self, snapshot: "DeskSnapshot") -> None:
        from crokiclock.app.commands.club import HearDesk
        from crokiclock.desk.boards import state_for

        if self.in_use:
            self._inbox.ask(HearDesk(state_for(snapshot, self._board), is_own_desk=True))

    def _read_report(self, desk: "Desk") -> None:
        from crokiclock.protocol.box_report import BoxStatus

        report = self._report
        if report is None or self._reader is None or not self.in_use:
            return
        self._reader.read(report)
        self._board = report.board
        if report.board is None:
            desk.forget_box(BOX_ID)
        else:
            status = BoxStatus(
                BOX_ID, report.board, version=__version__, clock_error_ms=0, undelivered=len(report.results)
            )
            desk.report_box(status)
        if self._resend:
            self._resend.cancel()
        if report.results:  # in case the desk can't save them
            self._resend = threading.Timer(RESEND_S, desk.work, [partial(self._read_report, desk)])
            self._resend.daemon = True
            self._resend.start()
