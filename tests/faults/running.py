"""`crokiclock run` in real time, on gpiozero's own mock pins and a simulated panel.

`Running` runs it on a thread of the test. `Child` runs it as a process, which is this module.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import smbus2
from gpiozero import Device

from crokiclock import cli
from crokiclock.app.command import Command
from crokiclock.controls.decoder import RING
from crokiclock.hal.pins import input_pins
from crokiclock.runtime.loop import Loop, now_us
from crokiclock.settings.values import Display, Pins
from crokiclock.sim.oled import Oled
from crokiclock.ui import signals

PATIENCE_S = 30


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


class Running:
    def __init__(self, data_dir, patches):
        self.data_dir, self.oled = data_dir, Oled(Display())
        self.oled.close = lambda: None
        self.loop = self._thread = None
        self.oled.i2c_rdwr = lambda it: self.oled.write_i2c_block_data(it.addr, bytes(it)[0], bytes(it)[1:])
        build = Loop.__init__

        def note(loop, box):
            build(loop, box)
            self.box, self.loop = box, loop

        for each in (
            patch.dict(os.environ, GPIOZERO_PIN_FACTORY="mock", GPIOZERO_MOCK_PIN_CLASS="mockpwmpin"),
            patch.object(Device, "pin_factory", None),
            patch.object(smbus2, "SMBus", lambda port: self.oled),
            patch.object(Loop, "__init__", note),
        ):
            patches.enter_context(each)

    def main(self, *flags):
        self.status = cli.main(["run", "--data-dir", str(self.data_dir), *map(str, flags)])

    def on(self, *flags):
        self.off()
        self._thread = threading.Thread(target=self.main, args=flags, daemon=True)
        self._thread.start()
        assert until(lambda: self.oled.lit or not self._thread.is_alive()) and self.oled.lit
        return self

    def off(self):
        if self._thread and self.loop:
            self.loop.stop()
            until(lambda: not self._thread.is_alive())
        self.loop = self._thread = None

    def pin(self, name):
        return Device.pin_factory.pin(input_pins(Pins()).get(name) or getattr(Pins(), name))

    def press(self, name):
        """Returns two moments, in ms, between which the contact closed."""
        before = now_us() // 1000
        self.pin(name).drive_low()
        after = now_us() // 1000
        time.sleep(0.003)
        self.pin(name).drive_high()
        time.sleep(0.035)  # past the debounce
        return before, after

    def shoot(self, button):
        time.sleep(0.3)  # a quicker slap would be ignored
        return self.press(button)

    def turn(self, detents):
        for _ in range(abs(detents)):
            for closed in (*RING[1:][:: 1 if detents > 0 else -1], RING[0]):
                for name, low in zip(("knob-a", "knob-b"), closed, strict=True):
                    self.pin(name).drive_low() if low else self.pin(name).drive_high()

    def score(self, *detents):
        if self.state["phase"] != "entry":
            self.turn(1)
        for each in detents:
            self.turn(each)
            self.press("knob")

    @property
    def state(self):
        """At the end of a turn of the loop that began after now, so all that came before has had effect."""
        asked_ms = now_us() // 1000
        while (answered_ms := self.box.ask(_ReadClock()).result(PATIENCE_S)) <= asked_ms:
            pass
        return self.box.snapshot.at(answered_ms).as_json()


class _ReadClock(Command):
    def carry_out(self, session):
        return session.now


class OnTheLoop(Command):
    """Calls a function there, to stall the loop or to break it."""

    def __init__(self, function):
        self._function = function

    def carry_out(self, session):
        return self._function()


class Child:
    """Each order is a line on its standard input, and each answer a line of JSON."""

    def __init__(self, data_dir, *launcher):
        self.process = subprocess.Popen(
            [*launcher, sys.executable, "-m", __name__, data_dir],
            cwd=Path(__file__).parents[2],
            text=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )

    def tell(self, order):
        print(order, file=self.process.stdin, flush=True)

    def ask(self, order):
        self.tell(order)
        return self.hear()

    def hear(self):
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        return json.loads(line)

    def end(self):
        """Waits for it to stop. Returns its status, how it left the parts, and its log."""
        self.process.wait(PATIENCE_S)
        return self.process.returncode, self.hear(), self.process.stderr.read()

    def kill(self):
        self.process.kill()
        return self.process.communicate()[0]


def _say(value):
    os.write(1, json.dumps(value).encode() + b"\n")


def _parts(running):
    outputs = [bool(running.pin(name).state) for name in ("lamp_a", "lamp_b", "buzzer")]
    return {"panel": running.oled.lit, "lamps": outputs[:2], "buzzer": outputs[2]}


def _break(running, what):
    def fail(*_):
        raise RuntimeError(f"a bug in the {what}")

    def fail_once(*_, write=os.pwrite):
        os.pwrite = write
        fail()

    if what == "display":
        running.oled.on_write = fail  # the running clock soon needs a frame
    elif what == "disk":
        os.pwrite = fail_once
        running.press("knob")  # which pauses, and so writes
    elif what == "loop":
        running.box.ask(OnTheLoop(fail))
    else:
        threading.Thread(target=fail).start()


def _fidget(running):
    """Pauses and resumes without end, and says the journal's size at each sync."""

    def sync(file, sync=os.fsync):
        size = os.fstat(file).st_size
        sync(file)
        if os.path.samestat(os.fstat(file), (running.data_dir / "matches/000001.jsonl").stat()):
            _say(size)

    os.fsync = sync
    while True:
        running.press("knob")
        running.press("a")


def _obey(running):
    until(lambda: running.oled.lit)
    while order := sys.stdin.buffer.raw.readline().decode().split():
        match order:
            case ["slap", button]:
                running.shoot(button)
                _say(running.state)
            case ["parts"]:
                _say(_parts(running))
            case ["break", what]:
                _break(running, what)
            case ["signal-this-thread"]:
                signal.pthread_kill(threading.get_ident(), signal.SIGTERM)
            case ["fidget"]:
                _fidget(running)
    os._exit(1)  # the test has gone, and must leave no process behind


if __name__ == "__main__":
    signals.TUNES["slap"] = ((2600, 600_000),)  # so that the buzzer is surely on when the signal comes
    child = Running(Path(sys.argv[1]), ExitStack())
    threading.Thread(target=_obey, args=(child,), daemon=True).start()
    child.main()
    _say(_parts(child))
    sys.exit(child.status)
