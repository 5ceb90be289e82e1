"""The one kind of thread that runs beside the loop."""

import threading
from contextlib import closing
from queue import SimpleQueue

import pytest

from crokiclock import Refusal, worker
from crokiclock.worker import TryAgain, Worker

WAIT_S = 10


def names_of_threads():
    return [thread.name for thread in threading.enumerate()]


def test_jobs_are_done_in_order_on_a_thread_that_starts_with_the_first():
    done = []
    with closing(Worker("counter")) as counter:
        assert "counter" not in names_of_threads()
        for number in range(50):
            counter.submit(lambda number=number: done.append(number))
        assert counter.submit(lambda: threading.current_thread().name).result(WAIT_S) == "counter"
    assert done == list(range(50))
    assert "counter" not in names_of_threads()


@pytest.mark.parametrize(("error", "is_logged"), [(KeyError("bug"), True), (Refusal("no"), False)])
def test_a_fault_goes_to_its_future_and_the_next_job_is_done(error, is_logged, caplog):
    def fail():
        raise error

    with closing(Worker("counter")) as counter:
        assert counter.submit(fail).exception(WAIT_S) is error
        assert counter.submit(lambda: 2).result(WAIT_S) == 2
    assert ("the counter failed" in caplog.text) == is_logged


def test_jobs_that_come_together_are_tended_once_and_answered_after_that():
    is_held, go, answers, seen = threading.Event(), threading.Event(), [], []
    with closing(Worker("desk", tend=lambda: seen.append([answer.done() for answer in answers]))) as desk:
        desk.submit(lambda: (is_held.set(), go.wait(WAIT_S)))
        assert is_held.wait(WAIT_S)
        answers += [desk.submit(int), desk.submit(int)]
        go.set()
        answers[-1].result(WAIT_S)
        assert seen == [[False, False], [False, False]]


def test_tend_is_called_again_when_it_asks_and_after_its_own_fault(monkeypatch):
    monkeypatch.setattr(worker, "AFTER_A_FAULT_S", 0)
    calls, steps = SimpleQueue(), iter([lambda: 0.001, lambda: 1 / 0, lambda: None])

    def tend():
        calls.put("tended")
        return next(steps, lambda: None)()

    with closing(Worker("hotspot", tend)) as hotspot:
        hotspot.wake()
        assert [calls.get(timeout=WAIT_S) for _ in range(3)] == ["tended"] * 3


def test_closing_finishes_the_jobs_that_it_has_and_refuses_more():
    desk = Worker("desk")
    last = desk.submit(lambda: "saved")
    desk.close()
    assert last.result(0) == "saved"
    with pytest.raises(TryAgain, match="the desk is stopping"):
        desk.submit(int).result(0)
