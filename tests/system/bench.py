"""Hands for the guest's pins, and eyes for its display's bus.

Each gesture goes to the real pins and to a simulated box, the twin. The picture that the service's bytes
make must then be one that the twin draws, so no pixel or menu position is written down here.
"""

import os
import shutil
import threading
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from crokiclock.controls.decoder import RING
from crokiclock.hal import board
from crokiclock.hal.pins import input_pins
from crokiclock.screens.draw import draw
from crokiclock.settings import files
from crokiclock.sim.oled import Oled
from crokiclock.ui import present
from tests.player import Player
from tests.system.shell import DATA, SETTINGS, until

BOUNCES = 3
ADDRESS = Path("/sys/module/display_tap/parameters/address")


class Bench(Player):
    def __init__(self, folder):
        super().__init__(None)
        self.start_again(folder)
        self._tap, self._unread = os.open("/dev/display-tap", os.O_RDONLY), b""
        self._touched_s, self._pictures = time.monotonic(), {}

    def start_again(self, folder):
        """The twin starts from a copy of what the service has stored."""
        settings = files.read(SETTINGS)[0]
        self.pins, self.oled = settings.pins, Oled(settings.display)
        self.data_dir = shutil.copytree(DATA, folder / "data")
        return self.on(SETTINGS.read_text())

    def click(self, times=1):
        if self.phase == "over":
            time.sleep(0.5)  # the final card ignores a click that comes before it can have been read
        return super().click(times)

    def press(self, name, seconds):
        self._touched_s = time.monotonic()
        with _undisturbed():
            for closed in (True, False):
                for level in (closed, not closed) * BOUNCES + (closed,):
                    self._drive(name, level)
                    time.sleep(0.0003)
                time.sleep(max(seconds, 0.08))
        return super().press(name, seconds)

    def turn(self, detents):
        """The contact that changes bounces, as a knob's does."""
        ring = [*RING, RING[0]][:: 1 if detents > 0 else -1]
        for _ in range(abs(detents)):
            with _undisturbed():
                for was, now in pairwise(ring):
                    contact = int(was[0] == now[0])
                    for level in (now[contact], was[contact], now[contact]):
                        self._drive(("knob-a", "knob-b")[contact], level)
                        time.sleep(0.002)
            time.sleep(0.05)
        return super().turn(detents)

    def _drive(self, name, closed):
        (line(input_pins(self.pins)[name]) / "pull").write_text("pull-down" if closed else "pull-up")

    @property
    def panel(self):
        """What a panel would show by now."""
        while more := os.read(self._tap, 1 << 16):
            self._unread += more
        while len(self._unread) >= (end := 2 + int.from_bytes(self._unread[:2], "little")):
            self.oled.write_i2c_block_data(self.oled.address, self._unread[2], self._unread[3:end])
            self._unread = self._unread[end:]
        return self.oled.image()

    def agree(self):
        """Waits until the panel and the lamps are as the twin's, at some time since the last press."""
        try:
            until(self._panel_agrees, f"the panel to show: {self.text}", 40)
        except AssertionError:
            results = Path(os.environ["BOOT_RESULTS"])
            self.panel.save(results / "shown.png")
            draw(self.frame).save(results / "expected.png")
            raise
        lamps = (self.pins.lamp_a, self.pins.lamp_b)
        until(lambda: tuple(map(is_high, lamps)) == self.sim.rig.lamps, "the lamps")
        return self

    def _panel_agrees(self):
        shown, box = self.panel.tobytes(), self.sim.box
        since_s = range(min(int(time.monotonic() - self._touched_s) + 2, 120))  # clocks run, and notices end
        frames = [present.frame(box.controller, box.session.now + 1000 * second) for second in since_s]
        return any(self._picture(frame) == shown for frame in frames)

    def _picture(self, frame):
        if frame not in self._pictures:
            self._pictures[frame] = draw(frame).tobytes()
        return self._pictures[frame]

    @contextmanager
    def listening(self):
        """Gives the set of levels that the buzzer's pin takes meanwhile."""
        heard, done = set(), threading.Event()
        value = os.open(line(self.pins.buzzer) / "value", os.O_RDONLY)

        def listen():
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
            while not done.wait(0.001):
                heard.add(os.pread(value, 1, 0) == b"1")

        threading.Thread(target=listen, daemon=True).start()
        yield heard
        done.set()

    def shot(self):
        """Slaps for whoever is to shoot, and waits to see it."""
        time.sleep(0.5)  # or the box takes it for a second hand on the button
        return self.shots(1, seconds=0.5).agree()


def line(pin):
    """gpio-sim's folder for a pin of the header."""
    bank = Path("/sys/kernel/config/gpio-sim/header/bank0")
    return Path("/sys/bus/gpio/devices", (bank / "chip_name").read_text().strip(), f"sim_gpio{pin}")


def is_high(pin):
    return (line(pin) / "value").read_text().strip() == "1"


@contextmanager
def holding(pin):
    """As another program or a driver might."""
    lgpio = board.import_lgpio()
    chip = lgpio.gpiochip_open(board.header_chip())
    lgpio.gpio_claim_input(chip, pin)
    yield
    lgpio.gpiochip_close(chip)


@contextmanager
def _undisturbed():
    """The guest has one processor, and the service's drawing must not stretch a bounce into a press."""
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    try:
        yield
    finally:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
