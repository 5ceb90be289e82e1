"""The display's worker: draws the newest frame, and keeps the panel alive through loose wires."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from crokiclock.hal.bus import Bus
from crokiclock.hal.panel import Panel
from crokiclock.screens.draw import draw, most_urgent_area
from crokiclock.ui.views import Frame

log = logging.getLogger(__name__)
RETRY_S = 0.5
REFRESH_EVERY_S = 0.85  # so that all 16 slices of the picture are sent again within 15 s


class Painter:
    """The loop calls `show`, and the display's own thread calls `work`."""

    def __init__(self, panel: Panel, connect: Callable[[], Bus]) -> None:
        self.wake: Callable[[], None] = lambda: None  # has `work` called, as there is a new frame
        self.first_frame: Future[None] = Future()  # done once it is on the panel, or can't be
        self.frame: Frame | None = None  # the newest
        self._panel, self._connect = panel, connect
        self._bus: Bus | None = None
        self._shown: Frame | None = None
        self._due_s = 0.0  # of the next refresh or, with no bus, the next try
        self._reported_missing = False

    def show(self, frame: Frame) -> None:
        """Never waits. A frame that is replaced before it is drawn is never drawn."""
        if frame != self.frame:
            self.frame = frame
            self.wake()

    def work(self, now_s: float) -> float | None:
        """Brings the panel up to date. Returns when to call again, or None to wait for a new frame."""
        frame = self.frame
        if frame is None:
            return None
        if self._bus is not None or now_s >= self._due_s:
            try:
                self._paint(frame, now_s)
            except OSError as error:
                self._lose(error)
                self._due_s = now_s + RETRY_S
            if not self.first_frame.done():
                self.first_frame.set_result(None)
        return None if frame.brightness is None else self._due_s

    def _paint(self, frame: Frame, now_s: float) -> None:
        if self._bus is None:
            self._bus = self._connect()
            self._panel.attach(self._bus)
            self._shown, self._due_s = None, now_s + REFRESH_EVERY_S
        if frame != self._shown:
            if frame.brightness is None:
                self._panel.blank()
            else:
                self._panel.show(draw(frame), frame.brightness, first=most_urgent_area(frame))
            self._shown = frame
        if now_s >= self._due_s and frame.brightness is not None:
            self._due_s = max(self._due_s + REFRESH_EVERY_S, now_s)
            self._panel.refresh()
        if self._reported_missing:
            log.warning("the display is back")
            self._reported_missing = False

    def _lose(self, error: Exception) -> None:
        if not self._reported_missing:
            log.warning(
                "no display (%s); the clocks go on. Check its wires, or run: crokiclock doctor", error
            )
            self._reported_missing = True
        self._hang_up()

    def _hang_up(self) -> None:
        if self._bus is not None:
            with suppress(OSError):
                self._bus.close()
            self._bus = None

    def close(self) -> None:
        if self._bus is not None:
            with suppress(OSError):
                self._panel.blank()
        self._hang_up()
