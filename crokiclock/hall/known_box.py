"""All that the desk's link knows of one box."""

import math
from dataclasses import dataclass

from crokiclock.desk.boards import ReportReader
from crokiclock.hall.messages import SILENCE_MS, Report
from crokiclock.protocol.board_state import BoardState
from crokiclock.protocol.box_report import NO_BOARD, BoxStatus

ERROR_STEP_MS = 10
BAD_MESSAGE_SHOWN_MS = 30_000


@dataclass
class KnownBox:
    box_id: str
    reader: ReportReader
    heard_at_ms: int = 0
    has_left: bool = False
    report: Report | None = None
    state: BoardState | None = None  # the last that was sent
    resent_at_ms: int = 0
    listed_as: BoxStatus | None = None  # what the desk was last told
    _ping_sent_ms: float = -math.inf
    _clock_error_ms: int | None = None
    _problem: str = ""
    _problem_at_ms: int = 0

    @property
    def board(self) -> int | None:
        return self.report.box.board if self.report else None

    def is_online(self, now_ms: int) -> bool:
        return not self.has_left and now_ms - self.heard_at_ms < SILENCE_MS

    def note_heard(self, at_ms: int) -> None:
        self.heard_at_ms, self.has_left = at_ms, False

    def is_new_ping(self, sent_ms: int) -> bool:
        """A doubled or overtaken one is no sign of life."""
        is_new = sent_ms > self._ping_sent_ms
        self._ping_sent_ms = max(self._ping_sent_ms, sent_ms)
        return is_new

    def note_clock_error(self, error_ms: int | None) -> None:
        """Rounded up, and left alone while it is near, or every ping would be news for every page."""
        shown_ms = self._clock_error_ms
        if error_ms is None:
            self._clock_error_ms = None
        elif shown_ms is None or not shown_ms - 2 * ERROR_STEP_MS < error_ms <= shown_ms:
            self._clock_error_ms = max(1, math.ceil(error_ms / ERROR_STEP_MS)) * ERROR_STEP_MS

    def note_problem(self, problem: str, at_ms: int) -> None:
        self._problem, self._problem_at_ms = problem, at_ms

    def status(self, now_ms: int) -> BoxStatus | None:
        """None while there is nothing to show, as for `doctor`, which only pings."""
        problem = self._problem if now_ms - self._problem_at_ms < BAD_MESSAGE_SHOWN_MS else ""
        is_online = self.is_online(now_ms)
        if self.report is None:
            return BoxStatus(self.box_id, NO_BOARD, is_online, problem=problem) if problem else None
        if self.board is None and not is_online and not self.report.undelivered:
            return None
        return BoxStatus(
            self.box_id,
            self.board or NO_BOARD,
            is_online,
            self.report.version,
            self._clock_error_ms,
            self.report.undelivered,
            problem,
            playing.booking if (playing := self.report.box.playing) else None,
            self.report.box.is_late,
        )
