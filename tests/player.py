"""Plays a simulated box as a person would: in at the pins, on time moved by hand."""

import dataclasses
from fnmatch import fnmatchcase

from crokiclock.hall.on_a_box import BoxHall
from crokiclock.players.spelling import KEYS
from crokiclock.runtime.assemble import Setup
from crokiclock.settings import schema
from crokiclock.sim import script
from crokiclock.sim.simulation import Simulation
from crokiclock.ui import words
from crokiclock.ui.menus.arrangements import GROUPED, Group


class SimulationWithAHall(Simulation):
    """The hall's services run on real threads, so there are none until they are asked for."""

    _hall = None

    @property
    def hall(self):
        self._hall = self._hall or BoxHall(self.box, self.parts)
        return self._hall

    def close(self):
        for service in reversed(self._hall.services if self._hall else []):
            service.close()
        self._hall = None
        super().close()


class Player:
    """Every verb returns the player, so they chain. A slap takes no time; the knob's gestures take theirs."""

    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.sim = None

    def on(self, settings="", preset=None, clock=None, menus="grouped"):
        """Switches on, or off and on again. `settings` is the text of the file."""
        self.off()
        self.sim = SimulationWithAHall(
            Setup(schema.load(settings.encode()), self.data_dir, preset, clock, menus=menus)
        )
        return self

    def off(self):
        if self.sim:
            self.sim.close()
            self.sim = None

    def start(self, settings="", preset=None, clock=None):
        """A match in which a shoots first."""
        return self.on(settings, preset, clock).slap("b")

    def wait(self, seconds):
        self.sim.run_until(self.sim.now_us + round(seconds * 1e6))
        self.sim.settle()
        return self

    def doze(self, seconds):
        """A long wait, made quick: but for its last seconds, the loop turns only once in every ten."""
        until_us = self.sim.now_us + round(seconds * 1e6)
        while until_us - self.sim.now_us > 12_000_000:
            self.sim.now_us += 10_000_000
            self.sim.settle()
        return self.wait((until_us - self.sim.now_us) / 1e6)

    def press(self, name, seconds):
        self.sim.drive(name, True)
        self.wait(seconds)
        self.sim.drive(name, False)
        return self

    def slap(self, button):
        """The clock is wound back to the press, so that sums of waits are exact. 2 ms is enough to count."""
        self.press(button, 0.002)
        self.sim.now_us -= 2000
        self.sim.settle()
        return self

    def shots(self, count, seconds=1):
        """Slaps for whoever is to shoot."""
        for _ in range(count):
            state = self.wait(seconds).state
            self.slap("ab"[(state["turn"] == "b") != state["swapped"]])
        return self

    def click(self, times=1):
        """Quickly, but never at the final card, which is read first."""
        for _ in range(times):
            if self.phase == "over":
                self.wait(0.4)
            self.press("knob", 0.05).wait(0.05)
        return self

    def hold(self, times=1):
        for _ in range(times):
            self.press("knob", 0.65).wait(0.05)
        return self

    def turn(self, detents):
        for _ in range(abs(detents) * self.sim.rig.edges_per_detent):
            self.sim.rig.nudge(1 if detents > 0 else -1)
        self.sim.settle()
        return self

    def score(self, *detents):
        """Opens entry if need be, then turns each field by so many detents and clicks."""
        if self.phase not in ("entry", "menu"):  # in the menus, a correction is open
            self.turn(-1)
            if self.match.rules.entry == "result":
                self.turn(1)
        for each in detents:
            self.turn(each).click()
        return self

    def rounds(self, results):
        """Under `result` entry with 20s: a word such as "aab=" scores four rounds."""
        for result in results.replace(" ", ""):
            left_to_right = "b=a" if self.state["swapped"] else "a=b"
            self.score(left_to_right.index(result) - 1, 0, 0)
        return self

    def choose(self, *ids):
        """Opens the menu if need be, and clicks each item, going in and out of groups to find it."""
        if self.phase != "menu":
            self.click()
        if self.state["menu"] is None and self.frame.warning:
            self.click()  # past its reason
        for wanted in ids:
            for each in (*self._groups_before(wanted), wanted):
                self.turn_to(each).click()
        return self

    def _groups_before(self, wanted):
        """Holds until it is in a menu that leads to the item, and gives the groups on the way."""
        if wanted in self.state["menu"]["items"]:
            return []
        for holds, page in enumerate(reversed(self.sim.box.controller.navigator.menus)):
            if not hasattr(page, "group"):
                break
            if (way := way_to(wanted, page.group)) is not None:
                self.hold(holds)
                return way
        return []

    def turn_to(self, wanted):
        for direction in (1, -1):
            before = None
            while self.item not in (wanted, before):
                before = self.item
                self.turn(direction)
        assert self.item == wanted, f"no {wanted!r} in the menu"
        return self

    def leave_menus(self):
        while self.sim.box.controller.navigator.menus:
            self.hold()
        return self

    def spell(self, text):
        """Dials and clicks each key by the shorter way round. A list may name keys such as "accent"."""
        for key in text:
            wanted = KEYS.index("space" if key == " " else key.lower())
            clockwise = (wanted - self.frame.view.lit_key) % len(KEYS)
            self.turn(min(clockwise, clockwise - len(KEYS), key=abs)).click()
        return self

    def power_cut(self):
        self.sim.power_cut()
        return self

    def play(self, text):
        """Runs script lines, parted by newlines or semicolons. Returns what `state` printed."""
        printed = []
        script.play(script.parse(text.replace(";", "\n").encode()), self.sim, printed.append)
        return printed

    @property
    def state(self):
        return self.sim.state()

    @property
    def phase(self):
        return self.state["phase"]

    def both(self, key):
        state = self.state
        return state["a"][key], state["b"][key]

    @property
    def match(self):
        return self.sim.box.session.match

    @property
    def frame(self):
        return self.sim.box.painter.frame

    @property
    def item(self):
        """The id of the menu item that is lit."""
        return self.state["menu"]["items"][self.state["menu"]["cursor"]]

    @property
    def text(self):
        """All the words on the panel."""
        frame = self.frame
        view = dataclasses.replace(frame.view, header=()) if frame.notice else frame.view
        return " ".join(
            words.plain(it) for it in _strings((frame.notice, frame.warning, *vars(view).values())) if it
        )

    @property
    def image(self):
        return self.sim.rig.oled.image()


def way_to(wanted, group):
    """The ids of the groups that lead from this one to an item, or None if none does."""
    for row in group.rows:
        if row.id == wanted if isinstance(row, Group) else fnmatchcase(wanted, row):
            return []
    for row in group.rows:
        inner = GROUPED.players if row == "players" else row
        if isinstance(inner, Group) and (way := way_to(wanted, inner)) is not None:
            return [inner.id, *way]
    return None


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _strings(each)
