"""All that a service may use of a running box. Any thread may use it, and nothing in it waits."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Protocol

from crokiclock.app.command import Command, Result
from crokiclock.app.live import Snapshot
from crokiclock.runtime.right_of_way import RightOfWay


class Port(Protocol):
    data_dir: Path
    right_of_way: RightOfWay
    snapshot: Snapshot  # as of the end of the loop's last turn

    def ask(self, command: Command[Result]) -> Future[Result]:
        """Has the loop run a command. By the time of its result or Refusal, `snapshot` shows its effect."""

    def saved(self) -> Future[bool]:
        """True once all that the box has done so far is on its disk, or False if that can't be written."""

    def watch(self, watcher: Callable[[Snapshot], None]) -> None:
        """Has it called on the loop, soon and then after each turn. It must not wait."""
