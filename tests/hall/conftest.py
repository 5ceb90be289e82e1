from contextlib import ExitStack
from dataclasses import replace

import pytest

from crokiclock import Refusal
from crokiclock.hall import broker, notes
from crokiclock.settings.values import HallAddress
from tests.hall.processes import ROOT, BoxProcess, DeskProcess, until
from tests.hall.proxy import Proxy


class Hall:
    """A desk with its own Mosquitto, and boxes at boards 1 and 2. Each box is behind its own proxy."""

    def __init__(self, folder, clean_up):
        self._folder, self._clean_up = folder, clean_up
        self.desk = DeskProcess(folder)
        clean_up.callback(self.desk.kill)
        # As if it had been open before, so that halls that are tested side by side don't race for one port.
        last_time = HallAddress("127.0.0.1", broker.free_port("127.0.0.1", 0), "hall", "pw4the4tests")
        notes.write(self.desk.data_dir, notes.HOSTED, notes.HallNote(last_time))
        self.desk.start().open_hall()
        self.proxies = [Proxy(self.desk.address.port) for _ in range(2)]
        for proxy in self.proxies:
            clean_up.callback(proxy.close)
        self.boxes = [
            self.new_box(f"box-{board}", board, replace(self.desk.address, port=proxy.port))
            for board, proxy in enumerate(self.proxies, 1)
        ]

    def new_box(self, name, board, address, root=ROOT):
        flags = ["--hall", address.with_password(), "--board", str(board), "--config", self.desk.config]
        box = BoxProcess(
            self._folder / name, flags, clock_ahead_s=board * 86_400 + len(name) * 1000.5, root=root
        )
        self._clean_up.callback(box.kill)
        return box.start()

    def begin(self, pairings, preset):
        night_id = self.desk.begin(pairings, preset)
        for box in self.boxes:
            box.until(night=night_id, has_time=True, problem="")

    def settles_at(self, standings):
        """Nothing is left to deliver, so nothing can be counted later, and each result has counted once."""
        until(lambda: self.desk.standings == standings)
        for box in self.boxes:
            box.until(is_saved=True)  # only then is a result offered
            box.until(undelivered=0, problem="")
        assert self.desk.standings == standings
        assert not any(board["rivals"] for board in self.desk.ask("/api/desk")["night"]["boards"])


@pytest.fixture(scope="session")
def mosquitto():
    try:
        broker.find_program("mosquitto")
    except Refusal:
        pytest.skip("Mosquitto is not installed: sudo apt install mosquitto")


@pytest.fixture(scope="session")
def shared_hall(mosquitto, tmp_path_factory):
    with ExitStack() as clean_up:
        yield Hall(tmp_path_factory.mktemp("hall"), clean_up)


@pytest.fixture
def hall(shared_hall):
    """Whatever an earlier test did to it, its processes run and its proxies carry."""
    for process in (shared_hall.desk, *shared_hall.boxes):
        if process.process is None:
            process.start()
    for proxy in shared_hall.proxies:
        proxy.mend()
    return shared_hall
