"""A thread with a mailbox, on which anything slow is done beside the loop.

    worker = Worker("index")
    answer = worker.submit(lambda: count(folder))  # never waits
    answer.result()

Jobs are done one at a time and in order, so what only they touch needs no lock. A job's exception goes to
its `Future`, and the worker goes on to the next.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from crokiclock import Refusal

log = logging.getLogger(__name__)
Result = TypeVar("Result")

AFTER_A_FAULT_S = 1.0
STOP_S = 5.0


def monotonic_ms() -> int:
    """On the scale of a box's loop and of a desk's room clock."""
    return round(time.monotonic() * 1000)


class TryAgain(Refusal):
    """A job was not done, though nothing is wrong with what it asked."""


class _Errand(NamedTuple):
    work: Callable[[], Any]
    answer: Future[Any]


class Worker:
    """Any thread may use it, the loop included. Its own thread starts with the first job or `wake`.

    `tend` is for what must be kept up to date. It is called after the jobs that were waiting, and before
    they are answered, so that no answer runs ahead of it. It returns in how many seconds to call it again
    if no job comes first, or None. `give_way` is called before each job and each `tend`, and may wait.
    """

    def __init__(
        self,
        name: str,
        tend: Callable[[], float | None] | None = None,
        give_way: Callable[[], None] = lambda: None,
    ) -> None:
        self._name, self._tend, self._give_way = name, tend, give_way
        self._mailbox: SimpleQueue[_Errand | None] = SimpleQueue()  # None only wakes the thread
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._posting = threading.Lock()
        self._is_closed = False

    @property
    def waiting_count(self) -> int:
        return self._mailbox.qsize()

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        """A job can't be cancelled, so a page that hangs up does not take its change back."""
        answer: Future[Result] = Future()
        answer.set_running_or_notify_cancel()
        if not self._post(_Errand(work, answer)):
            answer.set_exception(TryAgain(f"the {self._name} is stopping; try again when it is back"))
        return answer

    def wake(self) -> None:
        """Has `tend` called soon."""
        self._post(None)

    def close(self, wait_s: float | None = STOP_S) -> bool:
        """Takes no more jobs, and waits a while for those that it has. False if one hangs, and is left."""
        with self._posting:
            self._is_closed = True
            self._mailbox.put(None)
        if self._thread.is_alive():
            self._thread.join(wait_s)
        return not self._thread.is_alive()

    def _post(self, job: _Errand | None) -> bool:
        with self._posting:
            if self._is_closed:
                return False
            self._mailbox.put(job)
            if self._thread.ident is None:
                self._thread.start()
            return True

    def _run(self) -> None:
        sleep_s: float | None = None
        while not (self._is_closed and self._mailbox.empty()):
            jobs = self._next_jobs(sleep_s)
            outcomes = [self._outcome_of(job.work) for job in jobs]
            sleep_s = self._tend_once()
            for job, outcome in zip(jobs, outcomes, strict=True):
                if isinstance(outcome, _Fault):
                    job.answer.set_exception(outcome.error)
                else:
                    job.answer.set_result(outcome)

    def _next_jobs(self, timeout_s: float | None) -> list[_Errand]:
        """Jobs that come together share one `tend`. With no `tend`, each is answered once it is done."""
        mail = []
        with suppress(Empty):
            mail.append(self._mailbox.get(timeout=timeout_s))
        if self._tend:
            mail += [self._mailbox.get() for _ in range(self._mailbox.qsize())]
        return [job for job in mail if job]

    def _tend_once(self) -> float | None:
        sleep_s = self._outcome_of(self._tend) if self._tend else None
        if isinstance(sleep_s, _Fault):
            return AFTER_A_FAULT_S
        return None if sleep_s is None else max(0, sleep_s)

    def _outcome_of(self, work: Callable[[], Result]) -> "Result | _Fault":
        """No exception may leave the thread, since a box would take that for a crash."""
        self._give_way()
        try:
            return work()
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("the %s failed at a job; play goes on", self._name)
            return _Fault(error)


class _Fault(NamedTuple):
    error: Exception
