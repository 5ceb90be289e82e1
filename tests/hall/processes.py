"""A desk and its boxes as real processes on loopback, which a test or the benchmark can kill and restart."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

from crokiclock.settings import hall_address
from crokiclock.tournament.room_clock import START_LEAD_MS
from tests.desk.laptop import KEY, Laptop

ROOT = Path(__file__).parents[2]
PATIENCE_S = 20
POLL_S = 0.05
SETTINGS = """
presets:
  untimed: {round_count: 1, entry: result, twenties: false, clock: off}
  short: {like: untimed, game_time: 2s}
  long: {like: untimed, game_time: 10:00}
"""
# The desk as it is, but for the countdown to a start, which is dear in real time.
_DESK = """
import sys
from crokiclock import cli
from crokiclock.tournament import room_clock
room_clock.START_LEAD_MS = int(sys.argv[1])
sys.exit(cli.main(sys.argv[2:]))
"""


def until(condition):
    give_up_at_s = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < give_up_at_s, "it never happened"
        time.sleep(POLL_S)
    return found


def is_alive(pid):
    """An orphan may stay a zombie, where nothing reaps it."""
    try:
        _, _, after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")
    except OSError:
        return False
    return not after_name.startswith("Z")


class DeskProcess(Laptop):
    def __init__(self, folder, lead_ms=500, settings=SETTINGS):
        """A `lead_ms` of None leaves the countdown as it is."""
        super().__init__(folder / "desk")
        self.config, self.log, self._lead_ms = (
            folder / "settings.yaml",
            folder / "desk.log",
            lead_ms or START_LEAD_MS,
        )
        self.config.write_text(settings)

    def start(self, *flags):
        self.kill()
        command = ["desk", f"--web=127.0.0.1:{self.port}", f"--data-dir={self.data_dir}"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-c",
                    _DESK,
                    str(self._lead_ms),
                    *command,
                    f"--config={self.config}",
                    *flags,
                ],
                env=os.environ | {"CROKICLOCK_KEY": KEY},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        found = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])
        return self

    def open_hall(self):
        self.ask("/api/hall", {"open": True})
        until(lambda: self.ask("/api/hall")["up"])
        self.address = hall_address.read(self.ask("/api/hall")["address"])
        return self

    def broker_pid(self):
        """The desk's only child."""
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                name, _, after_name = stat.read_text().rpartition(") ")
            except OSError:
                continue
            state, parent, *_ = after_name.split()
            if name.endswith("(mosquitto") and int(parent) == self.process.pid and state != "Z":
                return int(stat.parent.name)
        return None

    def kill_broker(self):
        os.kill(until(self.broker_pid), signal.SIGKILL)

    def begin(self, pairings, preset):
        """Each pairing is a sheet's row, such as "1,2,Ann,Bo". Returns the night's id."""
        sheet = "game,board,a,b,a_points,b_points\n" + "".join(f"{row},,\n" for row in pairings)
        self.ask(f"/api/desk/begin-from-sheet?fields={quote(json.dumps({'preset': preset}))}", sheet.encode())
        return self.ask("/api/desk")["night"]["id"]

    def do(self, action, **fields):
        self.ask(f"/api/tournament/{action}", fields)

    @property
    def boxes(self):
        return self.ask("/api/desk")["boxes"]

    @property
    def standings(self):
        """Each player's games and points."""
        lines = self.ask("/api/tournament")["standings"]
        return {line["player"]: (line["games"], line["points"]) for line in lines}


class BoxProcess:
    def __init__(self, data_dir, flags, clock_ahead_s, root=ROOT):
        """`root` is the tree whose code it runs."""
        self._root = root
        self.data_dir, self.flags, self._clock_ahead_s = data_dir, flags, clock_ahead_s
        self.log = data_dir.with_suffix(".log")
        self.process = None

    def start(self):
        with self.log.open("a") as log:
            arguments = [str(self._clock_ahead_s), self.data_dir, *self.flags]
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.hall.box_process", *arguments],
                cwd=self._root,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def ask(self, *order):
        """Returns the box's state, with what `box_process` adds to it."""
        print(json.dumps(order), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, self.log.read_text()
        return json.loads(line)

    def __getitem__(self, key):
        return self.ask()[key]

    def until(self, **wanted):
        seen = {}
        try:
            until(lambda: seen.update(self.ask()) or wanted.items() <= seen.items())
        except AssertionError:
            raise AssertionError(f"{wanted} never held of {seen}") from None
        return seen

    def moments_of(self, cue):
        return [each["at_s"] for each in self["cues"] if each["cue"] == cue]

    def begin_by_a_slap(self):
        """A click that comes too soon after the final card is ignored, so each gesture is repeated."""
        until(lambda: self["phase"] != "over" or self.ask("press", "knob")["phase"] != "over")
        until(lambda: self.ask("press", "a")["phase"] != "start")

    def dial(self, winner):
        """The one round, which goes to "a" or "b", or is a tie: "="."""
        until(lambda: self["phase"] == "entry" or self.ask("turn", 1)["phase"] == "entry")
        self.ask("turn", -3)
        self.ask("turn", "a=b".index(winner))

    def score(self, winner):
        self.dial(winner)
        until(lambda: self.ask("press", "knob")["phase"] == "over")
