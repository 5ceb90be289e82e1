"""Keeps other threads out of a slap's way, since Python runs one thread at a time (the GIL).

Work that comes in small pieces waits for a quiet moment between them, with `RightOfWay`. Work that can't
stop, such as a draw or an import, is made to hand over quickly.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

QUICK_SWITCH_S = 0.0001
QUIET_S = 0.05  # after a turn of the loop: long enough to draw its frame and send it
LONGEST_WAIT_S = 0.25  # a spinning knob must not freeze the pages...
CATCH_UP_S = 0.01  # ...so after the longest wait, they get this long whatever the box is doing


@contextmanager
def quick_hand_over() -> Iterator[None]:
    """A busy thread usually hands over 5 ms after another has asked, and one slap asks many times."""
    usual_s = sys.getswitchinterval()
    sys.setswitchinterval(QUICK_SWITCH_S)
    try:
        yield
    finally:
        sys.setswitchinterval(usual_s)


class RightOfWay:
    """The box's loop claims it, and other threads give way. If nothing claims it, nobody ever waits."""

    def __init__(self) -> None:
        self._quiet_at_s = 0.0
        self._catch_up_until_s = 0.0
        self._no_turn_is_timed = threading.Event()

    def claim(self, a_turn_is_timed: bool) -> None:
        """Called on the loop, after each turn. It never waits."""
        self._quiet_at_s = time.monotonic() + QUIET_S
        if a_turn_is_timed:
            self._no_turn_is_timed.clear()
        else:
            self._no_turn_is_timed.set()

    def wait_for_a_break(self) -> None:
        """For work whose result is never shown while a player's clock runs."""
        self._no_turn_is_timed.wait()
        self.give_way()

    def give_way(self) -> None:
        """Waits until the loop has been quiet for a moment. It costs next to nothing if it has."""
        give_up_at_s = time.monotonic() + LONGEST_WAIT_S
        while True:
            now_s = time.monotonic()
            is_quiet, may_catch_up = now_s >= self._quiet_at_s, now_s < self._catch_up_until_s
            if is_quiet or may_catch_up:
                return
            if now_s >= give_up_at_s:
                self._catch_up_until_s = now_s + CATCH_UP_S
                return
            time.sleep(max(0, min(self._quiet_at_s, give_up_at_s) - now_s))
