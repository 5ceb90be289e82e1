"""The one lifecycle of what runs beside the loop, and what start-up does without."""

import ast
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue

import pytest

import crokiclock
from crokiclock.runtime.service import Service, Supervisor

WAIT_S = 10
THREAD_STARTERS = ("Thread", "Timer", "ThreadPoolExecutor", "run_in_executor", "loop_start")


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


@pytest.fixture(scope="module")
def source():
    """Every node of the package's syntax trees, with its file's path."""
    package = Path(crokiclock.__file__).parent
    trees = {str(path.relative_to(package)): ast.parse(path.read_text()) for path in package.rglob("*.py")}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]


def imported_by(node):
    if isinstance(node, ast.ImportFrom):
        return [node.module]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def test_threads_start_in_at_most_six_places(source):
    """One is the web server's pool, which `asyncio.to_thread` uses. Other slow work belongs on a `Worker`."""
    calls = [(path, ast.unparse(node.func)) for path, node in source if isinstance(node, ast.Call)]
    places = [path for path, called in calls if called.rpartition(".")[2] in THREAD_STARTERS]
    assert "worker.py" in places and len(places) + 1 <= 6, places


def test_at_most_15_imports_of_our_own_modules_are_inside_functions(source):
    """What the first frame can do without belongs behind cli/services.py."""
    functions = [
        (path, node) for path, node in source if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    ]
    put_off = {
        (path, node.lineno)
        for path, function in functions
        for node in ast.walk(function)
        if any(name.startswith("crokiclock") for name in imported_by(node))
    }
    assert 0 < len(put_off) <= 15, sorted(put_off)


def test_the_garbage_collector_is_left_alone(source):
    assert not [path for path, node in source if "gc" in imported_by(node)]
