"""Works a rig's switches and knob in real time, no faster than a hand could.

A browser can send a press and its release in the same instant. On the pins that would be a spike, and
two taps would be one bounce, so each change waits as long as the debounce needs. Calls return when they
are done, which keeps them in order.
"""

import threading
import time

from crokiclock.controls.gestures import SWITCHES, Input
from crokiclock.sim.rig import Rig
from crokiclock.worker import Worker

SHORTEST_PRESS_S = 0.012
SETTLE_MARGIN_S = 0.005
LET_GO_AFTER_S = 2.0  # a page repeats a press for as long as it lasts, so a page that dies lets go


class Hands:
    """Any thread may call these, and each call waits for the one before."""

    def __init__(self, rig: Rig, debounce_ms: int) -> None:
        self._rig = rig
        self._settle_s = debounce_ms / 1000 + SETTLE_MARGIN_S
        self._lock = threading.RLock()
        self._changed_at_s = dict.fromkeys(SWITCHES, 0.0)
        self._turned_at_s = 0.0
        self._let_go_at_s: dict[Input, float] = {}  # for each switch that is down
        self._worker = Worker("hands", tend=self._let_go_unless_renewed)

    def close(self) -> None:
        self._worker.close()

    def press(self, switch: Input, since_s: float = 0) -> None:
        """Pushes a switch down, or keeps it down for longer.

        A page can't tell a hold from a drag until it has lasted, so it may say that the push began earlier.
        """
        with self._lock:
            if switch not in self._let_go_at_s:
                self._drive(switch, closed=True, since_last_change_s=self._settle_s, since_s=since_s)
            self._let_go_at_s[switch] = time.monotonic() + LET_GO_AFTER_S
            self._worker.wake()

    def release(self, switch: Input, held_s: float = 0) -> None:
        """Not before it has been down this long, so that a hold is still one if its press came late."""
        with self._lock:
            if self._let_go_at_s.pop(switch, None) is None:
                return
            self._drive(switch, closed=False, since_last_change_s=max(SHORTEST_PRESS_S, held_s))
            if switch == "knob":
                time.sleep(self._settle_s)  # only then is it a click, and what follows must follow that

    def turn(self, detents: int) -> None:
        direction = 1 if detents > 0 else -1
        with self._lock:
            for _ in range(abs(detents) * self._rig.edges_per_detent):
                self._rig.nudge(direction)
            self._turned_at_s = time.monotonic()

    def _let_go_unless_renewed(self) -> float | None:
        with self._lock:
            for switch, at_s in list(self._let_go_at_s.items()):
                if at_s <= time.monotonic():
                    self.release(switch)
            return min((at_s - time.monotonic() for at_s in self._let_go_at_s.values()), default=None)

    def _drive(self, switch: Input, closed: bool, since_last_change_s: float, since_s: float = 0) -> None:
        time.sleep(max(0, self._changed_at_s[switch] + since_last_change_s - time.monotonic()))
        last_edge_s = max(self._turned_at_s, *self._changed_at_s.values())  # edges must stay in order
        since_s = max(0, min(since_s, time.monotonic() - last_edge_s - self._settle_s))
        self._rig.drive(switch, closed, round(since_s * 1e6))
        self._changed_at_s[switch] = time.monotonic() - since_s
