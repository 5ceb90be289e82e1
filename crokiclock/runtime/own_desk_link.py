"""Joins a box that hosts a night to its own desk, with the same values that would cross a hall."""

from collections.abc import Callable

from crokiclock import __version__
from crokiclock.app.commands.club import HearDesk, TakeReceipt
from crokiclock.app.commands.players import CountAgain
from crokiclock.app.live import Snapshot
from crokiclock.desk.boards import ReportReader, state_for
from crokiclock.desk.service import Desk, Host
from crokiclock.desk.snapshot import DeskSnapshot
from crokiclock.protocol.box_report import NO_BOARD, BoxReport, BoxStatus
from crokiclock.runtime.assemble import Parts
from crokiclock.runtime.port import Port

BOX_ID = "host"


class OwnDeskLink:
    """Opens the desk. It has the box's players and settings, whether or not the box follows it."""

    def __init__(self, box: Port, parts: Parts, other_hall: Callable[[], str]) -> None:
        self._box, self._other_hall = box, other_hall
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
        if not self._other_hall():
            self._box.ask(HearDesk(state_for(snapshot, self._board), is_own_desk=True))

    def _read_report(self) -> None:
        other_hall = self._other_hall()
        report = (None if other_hall else self._box.snapshot.report) or BoxReport()
        self._reader.read(report)
        self._board = report.board
        status = BoxStatus(
            BOX_ID,
            report.board or NO_BOARD,
            version=__version__,
            clock_error_ms=0,
            undelivered=len(report.results),
            playing=report.playing.booking if report.playing else None,
            is_late=report.is_late,
            other_hall=other_hall,
        )
        if status.board or status.playing or other_hall:
            self.desk.report_box(status)
        else:
            self.desk.forget_box(BOX_ID)
