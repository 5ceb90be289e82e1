"""How other threads reach the loop. Putting something in never waits."""

from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, NamedTuple

from crokiclock.app.command import Command, Result
from crokiclock.controls.gestures import Edge


class Request(NamedTuple):
    """A command from another thread, and where its answer goes."""

    command: Command[Any]
    answer: "Future[Any]"


class Inbox(SimpleQueue[Edge | Request | None]):
    """It holds the pins' edges and other threads' requests, in order. None only wakes the loop."""

    def ask(self, command: Command[Result]) -> Future[Result]:
        answer: Future[Result] = Future()
        self.put(Request(command, answer))
        return answer

    def wake(self) -> None:
        """Makes the loop take a turn."""
        self.put(None)
