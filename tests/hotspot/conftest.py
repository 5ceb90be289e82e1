import threading

import pytest

from crokiclock.runtime import hotspot, radio
from tests.faults.running import until
from tests.hotspot.pi import Pi


@pytest.fixture
def pi(tmp_path_factory, monkeypatch):
    pi = Pi(tmp_path_factory.mktemp("pi"))  # a short name, since a socket's path has a limit
    monkeypatch.setenv("PATH", str(pi.root / "bin"))
    monkeypatch.setattr(hotspot, "SYSTEM_START_S", 0)
    monkeypatch.setattr(hotspot, "WHILE_STARTING_S", 0.05)
    monkeypatch.setattr(radio, "BEFORE_LEAVING_S", 0)
    return pi


@pytest.fixture
def power_on(box, pi):
    """Switches the box on, or off and on again, with the radio that `crokiclock run` gives it."""

    def stop():
        if pi.radio:
            pi.radio.close()
        until(lambda: "radio" not in [thread.name for thread in threading.enumerate()])

    def start():
        stop()
        pi.radio = radio.Radio(box.on().sim.box, pi.root)
        pi.radio.wake()
        return box.wait(0)

    yield start
    stop()
