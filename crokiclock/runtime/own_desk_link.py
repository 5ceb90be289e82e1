"""Joins a box that hosts a night to its own desk, with the same values that would cross a hall."""

from collections.abc import Callable

from crokiclock import __version__
from crokiclock.app.commands.club import HearDesk, TakeReceipt
from crokiclock.app.commands.players import CountAgain
from crokiclock.app.live import Snapshot
from crokiclock.desk.boards import ReportReader, state_for
from crokiclock.desk.service import Desk, Host
from crokiclock.desk.snapshot import DeskSnapshot
from crokiclock.protocol.box_report import BoxStatus
from crokiclock.runtime.assemble import Parts
from crokiclock.runtime.port import Port

BOX_ID = "host"


class OwnDeskLink:
    """Opens the desk. It has the box's players and settings, whether or not the box follows it."""

    def __init__(self, box: Port, parts: Parts, is_followed: Callable[[], bool]) -> None:
        self._box, self._is_followed = box, is_followed
        self._seen = box.snapshot
        self._board: int | None = None  # that the desk knows of
        host = Host(parts.power_on, parts.date_is_synced, parts.now_ms)
        self.desk = Desk(box.data_dir, self._seen.settings, self._seen.roster, host)
        self.desk.on_cards_changed = lambda: box.ask(CountAgain())
        self._reader = ReportReader(self.desk, lambda receipt: box.ask(TakeReceipt(receipt)))
        self.desk.watchers.append(self._tell)
        box.watch(self._watch)
        self.begin_again()

    def begin_again(self) -> None:
        self.pass_on_report()
        self.desk.opened.add_done_callback(lambda _: self.desk.work(lambda: self._tell(self.desk.snapshot)))

    def pass_on_report(self) -> None:
        self.desk.work(self._read_report)

    def _watch(self, snapshot: Snapshot) -> None:
        before, self._seen = self._seen, snapshot
        self.desk.settings = snapshot.settings  # a phone may have added a game
        if snapshot.roster is not before.roster:
            self.desk.set_roster(snapshot.roster)
        if snapshot.report != before.report:
            self.pass_on_report()

    # All that follows runs on the desk's thread.

    def _tell(self, snapshot: DeskSnapshot) -> None:
        if self._is_followed():
            self._box.ask(HearDesk(state_for(snapshot, self._board), is_own_desk=True))

    def _read_report(self) -> None:
        report = self._box.snapshot.report if self._is_followed() else None
        if report:
            self._reader.read(report)
        self._board = report.board if report else None
        if report is None or report.board is None:
            self.desk.forget_box(BOX_ID)
        else:
            status = BoxStatus(
                BOX_ID, report.board, version=__version__, clock_error_ms=0, undelivered=len(report.results)
            )
            self.desk.report_box(status)
