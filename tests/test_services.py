"""The one lifecycle of what runs beside the loop, and what start-up does without."""

import subprocess
import sys
from concurrent.futures import Future
from queue import SimpleQueue

import pytest

from crokiclock.runtime.service import Service, Supervisor

WAIT_S = 10


class Noting(Service):
    def __init__(self, name, notes):
        super().__init__(name)
        self._name, self._notes = name, notes

    def keep_as_wanted(self):
        self._notes.put(f"{self._name} is up")

    def let_go(self):
        self._notes.put(f"{self._name} is down")


def test_services_start_after_the_first_frame_and_stop_in_the_opposite_order():
    first_frame, notes = Future(), SimpleQueue()
    supervisor = Supervisor(first_frame, lambda: [Noting("desk", notes), Noting("web", notes)])
    first_frame.set_result(None)
    assert {notes.get(timeout=WAIT_S) for _ in range(2)} == {"desk is up", "web is up"}
    supervisor.close()
    assert [notes.get() for _ in range(notes.qsize())] == ["web is down", "desk is down"]


def test_with_no_first_frame_no_service_is_made():
    made, first_frame = [], Future()
    Supervisor(first_frame, lambda: made.append("web") or []).close()
    first_frame.set_result(None)
    assert not made


@pytest.mark.parametrize(
    ("module", "does_without"),
    [
        ("run", ("crokiclock.web", "crokiclock.hall", "crokiclock.desk", "crokiclock.tournament", "segno")),
        ("services", ("tornado", "_hashlib", "paho", "crokiclock.desk", "crokiclock.tournament.state")),
    ],
)
def test_what_is_large_is_imported_only_when_it_is_wanted(module, does_without):
    program = f"import sys, crokiclock.cli.{module}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert f"crokiclock.cli.{module}" in imported
    assert not [name for name in imported if name.startswith(does_without)]
