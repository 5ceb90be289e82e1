"""The one thread that changes the desk, so that nothing needs a lock and nobody who asks has to wait."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from crokiclock import Refusal
from crokiclock.desk.yielding import yielding
from crokiclock.worker import TryAgain

log = logging.getLogger(__name__)
Result = TypeVar("Result")

IDLE_S = 10.0
STOP_S = 5.0


NotSaved = TryAgain


class _Job(NamedTuple):
    work: Callable[[], Any]
    answer: Future[Any]


class Worker:
    """Does the jobs that are waiting, calls `publish` once, and only then answers them.

    So an answer never runs ahead of the snapshot, and a hall's cards that come together are ranked once.
    `publish` is also called after each `IDLE_S` with no job, for as long as it returns true.
    """

    def __init__(self, publish: Callable[[], bool]) -> None:
        self._publish = publish
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()  # None only wakes the thread
        self._closing = False
        self._wants_waking = False
        self._thread = threading.Thread(target=self._run, name="desk", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        answer: Future[Result] = Future()
        answer.set_running_or_notify_cancel()  # a page that hangs up can't take its change back
        if self._closing:
            answer.set_exception(NotSaved("the desk is stopping; try again when it is back"))
        else:
            self._jobs.put(_Job(work, answer))
        return answer

    def close(self) -> None:
        self._closing = True
        self._jobs.put(None)
        self._thread.join(STOP_S)

    def _run(self) -> None:
        while not (self._closing and self._jobs.empty()):
            jobs = self._next_jobs()
            with yielding():
                self._do(jobs)

    def _next_jobs(self) -> list[_Job]:
        jobs = []
        with suppress(Empty):
            jobs.append(self._jobs.get(timeout=IDLE_S if self._wants_waking else None))
        jobs += [self._jobs.get() for _ in range(self._jobs.qsize())]
        return [job for job in jobs if job]

    def _do(self, jobs: list[_Job]) -> None:
        outcomes = [_outcome_of(job.work) for job in jobs]
        self._wants_waking = _outcome_of(self._publish) is True
        for job, outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, Exception):
                job.answer.set_exception(outcome)
            else:
                job.answer.set_result(outcome)


def _outcome_of(work: Callable[[], Any]) -> Any:
    """Its result, or its exception. None may leave the thread, since a box would take that for a crash."""
    try:
        return work()
    except Refusal as refusal:
        return refusal
    except OSError as error:
        return NotSaved(f"that was not saved: {error.strerror}; check the disk and its space, and try again")
    except Exception as error:
        log.exception("the desk failed at a request; play goes on")
        return error
