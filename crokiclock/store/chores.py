"""Long reads of the data folder, which the disk's thread does a step at a time between its writes."""

import logging
from collections import deque
from collections.abc import Callable, Iterator

log = logging.getLogger(__name__)
REST_S = 0.001  # after each step, since Python runs one thread at a time and the loop comes first

Chore = Iterator[None]  # a generator that yields after each short step, such as reading one file
RestingChore = Iterator[float | None]  # one that may also yield how many seconds to rest


class Chores:
    """A chore's last step hands over its result in one assignment. `on_done` then has the loop show it."""

    def __init__(self, on_added: Callable[[], None], on_done: Callable[[], None]) -> None:
        self._on_added, self._on_done = on_added, on_done
        self._waiting: deque[RestingChore] = deque()

    def add(self, chore: RestingChore) -> None:
        """Called on the loop. The chores that are waiting take turns."""
        self._waiting.append(chore)
        self._on_added()

    def step(self, now_s: float) -> float | None:
        """Called on the disk's thread. Returns when to call again, or None if there was nothing to do."""
        if not self._waiting:
            return None
        chore = self._waiting.popleft()
        try:
            rest_s = next(chore) or REST_S
        except StopIteration:
            self._on_done()
            return now_s + REST_S
        except Exception:
            log.exception("a count in the background failed; play goes on")
            return now_s + REST_S
        self._waiting.append(chore)
        return now_s + rest_s
