"""Runs a box in real time: the loop on this thread, the display, the disk and long reads on a `Worker` each.

Any thread's death ends the program, so that systemd starts a whole one again.
"""

import faulthandler
import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty

from crokiclock.hal.host import Systemd
from crokiclock.runtime.box import Box
from crokiclock.runtime.painter import Painter
from crokiclock.runtime.right_of_way import quick_hand_over
from crokiclock.runtime.stop_signals import stop_signals
from crokiclock.store.disk import Disk, LongRead, write_whole
from crokiclock.store.folder import CRASH
from crokiclock.worker import Worker

log = logging.getLogger(__name__)


def now_us() -> int:
    """On the scale of the kernel's edge stamps. Setting the date does not move it."""
    return round(time.monotonic() * 1e6)


class Loop:
    """Turns a box until a signal or a fault stops it, and then saves the match and lets go of the parts."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._running = True
        self._crash: BaseException | None = None
        self._crash_is_kept = False
        self._reader = Worker("reader")
        box.disk.begin_read = self._begin_read

    def stop(self, crash: BaseException | None = None) -> None:
        """Safe from any thread."""
        self._crash, self._running = self._crash or crash, False
        self._box.inbox.wake()

    def run(self, on_start: Callable[[], None] = lambda: None) -> int:
        """Returns the exit status. `on_start` is called once a signal would stop the box cleanly."""
        box = self._box
        with stop_signals(self.stop), self._watching_threads(), quick_hand_over():
            display, disk = self._worker_for(box.painter, "display"), self._worker_for(box.disk, "disk")
            with self._noting_crash():
                on_start()
                self._turn_until_stopped()
                box.step(now_us())  # a slap may have come with the signal
            with self._noting_crash():
                box.stop_clocks(now_us())
            self._reader.close(wait_s=0)
            # The match is saved before the display is waited for, because its bus may have hung.
            disk.close(wait_s=None)
            saved = self._save()
            self._keep_crash()
            display_has_stopped = display.close()
            with self._noting_crash():
                box.close(bus_has_hung=not display_has_stopped)
            self._keep_crash()
        return 0 if saved and not self._crash else 1

    @contextmanager
    def _noting_crash(self) -> Iterator[None]:
        """What broke one step of stopping may break the next, and the rest must still be done."""
        try:
            yield
        except Exception as error:
            self.stop(error)

    def _worker_for(self, part: Painter | Disk, name: str) -> Worker:
        """Unlike a service's, a fault in its work stops the box."""

        def tend() -> float | None:
            with self._noting_crash():
                due_s = part.work(time.monotonic())
                return None if due_s is None else due_s - time.monotonic()
            return None

        worker = Worker(name, tend)
        part.wake = worker.wake
        worker.wake()
        return worker

    def _begin_read(self, read: LongRead) -> None:
        done = self._reader.submit(lambda: read(self._box.right_of_way.wait_for_a_break))
        done.add_done_callback(lambda _: self._box.inbox.wake())

    def _turn_until_stopped(self) -> None:
        systemd = Systemd()
        systemd.notify("READY=1")
        feed_at_us = now_us() if systemd.feed_every_us else None
        while self._running:
            now = now_us()
            if feed_at_us is not None and now >= feed_at_us:
                systemd.notify("WATCHDOG=1")
                feed_at_us = now + (systemd.feed_every_us or 0)
            dues_us = [due_us for due_us in (self._box.step(now), feed_at_us) if due_us is not None]
            if self._running:
                self._sleep_until(min(dues_us, default=None))
        systemd.notify("STOPPING=1")

    def _sleep_until(self, due_us: int | None) -> None:
        """Or until something comes into the inbox."""
        timeout_s = None if due_us is None else max(0, due_us - now_us()) / 1e6
        with suppress(Empty):
            self._box.take(self._box.inbox.get(timeout=timeout_s))

    def _save(self) -> bool:
        with self._noting_crash():
            if self._box.disk.flush():
                return True
        log.error("stopped with play unsaved, because %s can't be written", self._box.disk.folder)
        return False

    def _keep_crash(self) -> None:
        """In a file, because the system's log is lost with the plug. Only the first is the cause."""
        if (crash := self._crash) is None or self._crash_is_kept:
            return
        self._crash_is_kept = True
        path, details = self._box.disk.folder / CRASH, "".join(traceback.format_exception(crash))
        try:
            write_whole(path, (time.strftime("%Y-%m-%d %H:%M:%S\n") + details).encode(errors="replace"))
        except Exception:  # perhaps the very fault that is being reported
            log.error("stopped by a fault, which can't be kept in %s:\n%s", path, details)
        else:
            log.error("stopped by a fault: %r. The details are in %s", crash, path)

    @contextmanager
    def _watching_threads(self) -> Iterator[None]:
        """While it runs, the death of any thread stops the box."""
        previous_hook = threading.excepthook
        threading.excepthook = lambda death: self.stop(death.exc_value)
        with suppress(ValueError, OSError, AttributeError):  # needs a real stderr
            faulthandler.enable()  # so that the watchdog's SIGABRT logs where the loop hung
        try:
            yield
        finally:
            threading.excepthook = previous_hook
