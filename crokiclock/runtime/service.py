"""The one shape of all that runs beside the loop: the web, the hall, the hotspot and a box's own desk.

A service is never told what to do. Whenever it is woken, it compares what is wanted with what there is, and
puts right what differs. So starting, switching off and recovering from a fault are the same code.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Self

from crokiclock.app.live import Snapshot
from crokiclock.runtime.port import Port
from crokiclock.worker import Worker

STOP_S = 2.0  # a service that hangs, in a name's look-up or another program, is left behind after this


class Service(ABC):
    """Making one is quick and starts nothing. `with` starts it and closes it."""

    def __init__(self, name: str, give_way: Callable[[], None] = lambda: None) -> None:
        self._is_closing = False
        self._worker = Worker(name, self._tend, give_way)

    @abstractmethod
    def keep_as_wanted(self) -> float | None:
        """Runs on the service's own thread. Returns in how many seconds to look again, or None."""

    def let_go(self) -> None:  # noqa: B027
        """Runs last, on the same thread."""

    def wake(self) -> None:
        """The first time, this starts it. It never waits."""
        self._worker.wake()

    def wake_on_change(self, box: Port, part_of: Callable[[Snapshot], object]) -> None:
        last = part_of(box.snapshot)

        def watch(snapshot: Snapshot) -> None:
            nonlocal last
            if (part := part_of(snapshot)) != last:
                last = part
                self.wake()

        box.watch(watch)

    def close(self) -> None:
        self._is_closing = True
        self._worker.submit(self.let_go)
        self._worker.close(STOP_S)

    def __enter__(self) -> Self:
        self.wake()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _tend(self) -> float | None:
        return None if self._is_closing else self.keep_as_wanted()


class Supervisor:
    """Makes and starts a box's services once its first frame is out, and closes them in the opposite order.

    `make` runs on a thread of its own, so it may import and read whatever the first frame can do without.
    """

    def __init__(self, first_frame: Future[None], make: Callable[[], Sequence[Service]]) -> None:
        self._make = make
        self._services: Sequence[Service] = ()
        self._worker = Worker("supervisor")
        first_frame.add_done_callback(lambda _: self._worker.submit(self._start))

    def _start(self) -> None:
        self._services = self._make()
        for service in self._services:
            service.wake()

    def close(self) -> None:
        self._worker.close()
        for service in reversed(self._services):
            service.close()
