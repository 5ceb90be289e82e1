"""One switch, debounced from its raw edges. Times here are in microseconds.

A press is timed from its first edge, and counts once the contact has been closed for 1 ms in all: a
spike on the lead never gets that far. It is over only when the contact has stayed open, so bounce on
opening is part of the same press.

    open --closes--> touched --1 ms closed--> pressed --0.6 s--> held --5 s--> stuck
      ^-------------------- from any of them, once it has stayed open -----------'

Edges can be late, and a release can be lost. So before silence is taken to mean "still closed", the pin
is read again; if it disagrees, the edge is waited for, and then given up as lost.
"""

from collections.abc import Callable, Iterator
from typing import Literal

PRESS_US = 1_000  # closed for this long in all, it is a press
HOLD_US = 600_000
STUCK_US = 5_000_000
LOST_US = 30_000  # an edge that is this late is taken as lost

Position = Literal["open", "touched", "pressed", "held", "stuck"]
Change = tuple[Literal["pressed", "held", "released"], int]  # "released" only ends a press that was not held


class Contact:
    """`rearm_us` is how long it must stay open before it can be pressed again."""

    def __init__(self, closed: bool, now_us: int, rearm_us: int) -> None:
        self.stage: Position = "stuck" if closed else "open"  # closed at start-up is nobody's press
        self._closed = closed
        self._rearm_us = rearm_us
        self._first_us = self._edge_us = now_us
        self._closed_for_us = 0
        self._doubted_us: int | None = None

    def due_us(self) -> int | None:
        """When the stage will change, if no edge comes before then."""
        if self._doubted_us is not None:
            return self._doubted_us + LOST_US
        if self.stage == "open":
            return None
        if not self._closed:
            return self._edge_us + self._rearm_us
        if self.stage == "touched":
            return self._edge_us + PRESS_US - self._closed_for_us
        if self.stage == "pressed":
            return self._first_us + HOLD_US
        return self._first_us + STUCK_US if self.stage == "held" else None

    def edge(self, closed: bool, at_us: int) -> Iterator[Change]:
        self._doubted_us = None
        if closed and self._closed and at_us - self._edge_us >= self._rearm_us:
            self._closed = False  # pressed twice running: the release between was lost
        yield from self.settle(at_us, lambda: True)
        if closed == self._closed:
            return
        if self.stage == "open":
            self.stage, self._first_us, self._closed_for_us = "touched", at_us, 0
        elif not closed:
            self._closed_for_us += at_us - self._edge_us
        self._closed, self._edge_us = closed, at_us

    def settle(self, now_us: int, is_closed: Callable[[], bool]) -> Iterator[Change]:
        """Moves on through every stage that silence until now has brought."""
        while (due_us := self.due_us()) is not None and due_us <= now_us:
            if not self._closed:
                yield from self._stayed_open()
            elif not is_closed():
                self._doubt(now_us)
            elif self._doubted_us is not None:
                self._doubted_us = None  # it is closed after all
            else:
                yield from self._stayed_closed(due_us)

    def _stayed_open(self) -> Iterator[Change]:
        if self.stage == "pressed":
            yield "released", self._edge_us
        self.stage = "open"

    def _doubt(self, now_us: int) -> None:
        """The pin is open, but no edge has said so. It is waited for once, and then taken as lost."""
        if self._doubted_us is None:
            self._doubted_us = now_us
        else:
            self._closed, self._doubted_us = False, None

    def _stayed_closed(self, due_us: int) -> Iterator[Change]:
        if self.stage == "touched":
            self.stage = "pressed"
            yield "pressed", self._first_us
        elif self.stage == "pressed":
            self.stage = "held"
            yield "held", due_us
        else:
            self.stage = "stuck"
