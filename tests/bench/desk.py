"""A slap on a box whose desk is drawing for 128 players the whole time, against one whose desk is idle."""

import json
import os
import socket
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from tests.bench.measuring import line, measure, product
from tests.bench.slaps import answers, median_of, slowest_hundredth_ms

KEY = "the benchmark's key"
PLAN = {"names": [f"Player {number}" for number in range(127)], "preset": "long"}
DRAWS_A_JOURNAL = 20  # more would reach its limit
KHZ = 400
AS_RELEASED = 1.65  # the ratio that release dc8d60d had: 17.6 ms against 10.7 ms
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Organiser(threading.Thread):
    """Begins a whole round robin. A busy one then adds a 128th player and undoes that, again and again."""

    def __init__(self, port, is_busy):
        super().__init__()
        self.done, self.draws = threading.Event(), 0
        self._port, self._is_busy = port, is_busy

    def ask(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        url = f"http://127.0.0.1:{self._port}/api/{path}"
        with _direct.open(urllib.request.Request(url, data, {"Authorization": f"Bearer {KEY}"})) as answer:
            return json.load(answer)

    def run(self):
        while not self.draws and not self.done.wait(0.1):
            with suppress(OSError):  # the box is still starting
                self.ask("desk/begin", PLAN)
                self.draws = 1
        with suppress(OSError):  # the box has played its slaps, and ended
            while self._is_busy and not self.done.is_set():
                self.ask("desk/arrive", {"name": "Latecomer", "catches_up": True})
                self.ask("room/standings")
                self.ask("desk/undo", {"step": self.ask("desk")["night"]["steps"][0]["step"]})
                self.draws += 1
                if self.draws % DRAWS_A_JOURNAL == 0:
                    self.ask("desk/begin", PLAN)


def measure_with_organiser(scratch, is_busy):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    organiser = Organiser(port, is_busy)
    organiser.start()
    try:
        figures = measure("slaps", product(scratch, "--preset", "long", "--web", f"127.0.0.1:{port}"), KHZ)
    finally:
        organiser.done.set()
        organiser.join()
    assert organiser.draws > 2 if is_busy else organiser.draws == 1
    return figures


def slaps_at_a_desk(scratch):
    os.environ["CROKICLOCK_KEY"] = KEY
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(partial(measure_with_organiser, scratch), (True, False)))
    busy, idle = (answers(figures, "standard") for figures in runs)
    name = f"Slap while drawing for 128, against idle, median of {len(busy)}"
    return [
        line(name, median_of(busy, "frame_ms"), median_of(idle, "frame_ms"), "ms", AS_RELEASED),
        line("  frame, 99th percentile", slowest_hundredth_ms(busy), slowest_hundredth_ms(idle), "ms"),
    ]
