"""A box on simulated time. It jumps from deadline to deadline; the workers take turns with the loop."""

import math
from typing import Any

from crokiclock import Refusal
from crokiclock.app.live import Listing
from crokiclock.controls.gestures import Input
from crokiclock.runtime.assemble import Setup, assemble
from crokiclock.settings.spelling import quote, unknown
from crokiclock.sim.rig import Rig
from crokiclock.store.disk import Disk, LongRead


class Simulation:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.now_us = 0
        self._booted_us = 0
        self.rig = Rig(setup.settings, self._uptime_us)
        self._boot()

    def _uptime_us(self) -> int:
        """What the box's clock reads. Like a Pi's, it starts again at each power-on."""
        return self.now_us - self._booted_us + 10_000_000

    def _boot(self) -> None:
        self._booted_us = self.now_us
        self.parts = self.rig.parts()
        self.box = assemble(self.setup, Disk(self.setup.data_dir), self.parts, self._uptime_us())
        self.long_reads: list[LongRead] = []  # that wait for a break in play
        self.box.disk.begin_read = self.long_reads.append
        self.settle()

    def power_cut(self) -> None:
        self.close()
        self.rig.oled.power_up()
        self._boot()

    def stop_clocks(self) -> None:
        self.box.stop_clocks(self._uptime_us())

    def close(self) -> None:
        self.box.close()

    def step(self) -> None:
        """One turn of the loop alone."""
        self._due_us = self.box.step(self._uptime_us())

    def settle(self) -> None:
        """Lets the loop, the disk and the display finish all that they can do now."""
        self.step()
        self.box.disk.work(self._uptime_us() / 1e6)
        while self.long_reads and not self.box.snapshot.a_turn_is_timed:
            self.long_reads.pop(0)(lambda: None)
            self.step()
            self.box.disk.work(self._uptime_us() / 1e6)
        if not self.box.inbox.empty():
            self.step()
        dues_s = [worker.work(self._uptime_us() / 1e6) for worker in (self.box.disk, self.box.painter)]
        dues_us = [math.ceil(due_s * 1e6) + 1 for due_s in dues_s if due_s is not None]
        self._workers_due_us = min(dues_us, default=None)

    def run_until(self, time_us: int) -> None:
        while dues_us := [due for due in (self._due_us, self._workers_due_us) if due is not None]:
            wait_us = max(0, min(dues_us) - self._uptime_us())
            if self.now_us + wait_us > time_us:
                break
            self.now_us += wait_us
            self.settle()
        self.now_us = max(self.now_us, time_us)

    def drive(self, name: Input, closed: bool) -> None:
        self.rig.drive(name, closed)
        self.step()

    def nudge(self, direction: int) -> None:
        self.rig.nudge(direction)
        self.step()

    def turn_to(self, item_id: str) -> None:
        """Turns the knob, in no time, until that item of the open menu is lit."""
        before = None
        while (menu := self.box.controller.snapshot().menu) and menu.items[menu.cursor] != item_id:
            if menu == before:
                raise _out_of_reach(item_id, menu)
            # One that is not listed may be further down, since the past results are read as they scroll.
            place = menu.items.index(item_id) if item_id in menu.items else len(menu.items) - 1
            for _ in range(abs(place - menu.cursor) * self.rig.edges_per_detent):
                self.rig.nudge(1 if place > menu.cursor else -1)
            self.step()
            before = menu
        if menu is None:
            raise Refusal(f"no menu is open to choose {quote(item_id)} from; click first")

    def state(self) -> dict[str, Any]:
        return self.box.controller.snapshot().at(self._uptime_us() // 1000).as_json()


def _out_of_reach(item_id: str, menu: Listing) -> Refusal:
    if item_id in menu.items:
        return Refusal("the knob did nothing, as when the panel is blank or has just changed; turn it first")
    return Refusal(f"in {quote(menu.title)}: {unknown(item_id, menu.items, 'item')}")
