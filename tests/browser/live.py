"""Boxes that run in real time, for a browser or a socket to talk to."""

import json
import re
import shutil
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import ExitStack, closing, contextmanager

from crokiclock.app.command import Command
from crokiclock.hall.on_a_box import BoxHall
from crokiclock.runtime.assemble import Setup, assemble
from crokiclock.runtime.loop import Loop, now_us
from crokiclock.runtime.service import Supervisor
from crokiclock.settings import schema
from crokiclock.settings.values import Address
from crokiclock.sim.browser import BrowserBox
from crokiclock.sim.hands import Hands
from crokiclock.sim.rig import Rig
from crokiclock.store.disk import Disk
from crokiclock.web.service import Scoreboard

PATIENCE_S = 30
# The headless shell is Chromium less its windows and toolbars, which take most of a short test's time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
NO_TOOLBARS = "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup"
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(look, wanted=None):
    """Waits until `look()` gives what is wanted, or else anything true, and returns that."""
    give_up_s = time.monotonic() + PATIENCE_S
    while True:
        found = look()
        if found if wanted is None else found == wanted:
            return found
        assert time.monotonic() < give_up_s, f"still {found!r}, and not {wanted or 'true'!r}"
        time.sleep(0.02)


def answer_to(url):
    return _direct.open(url, timeout=PATIENCE_S)


def get(url):
    with answer_to(url) as answer:
        return answer.read()


def state_at(url):
    return json.loads(get(url + "api/state"))


@contextmanager
def launch():
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=CHROMIUM, args=[NO_TOOLBARS])) as browser,
    ):
        yield browser


class DoNothing(Command):
    def carry_out(self, session):
        pass


class LiveBox:
    """Put together as `run` or `sim` does it, on the rig's pins, and with the loop on a thread."""

    def __init__(self, data_dir):
        self.data_dir, self.port, self._thread = data_dir, 0, None
        self._running = ExitStack()

    def on(self, settings="", preset=None, clock=None, simulator=False, make_radio=None):
        """Switches on, or off and on again at the same port. `settings` is the text of the file."""
        self.off()
        setup = Setup(schema.load(settings.encode()), self.data_dir, preset, clock, web=True)
        self.rig = Rig(setup.settings, now_us)
        parts = self.rig.parts()
        self.box = assemble(setup, Disk(self.data_dir), parts, now_us())
        self.hall = BoxHall(self.box, parts)
        services = [*self.hall.services]
        self.session, self._hands = self.box.session, Hands(self.rig, setup.settings.debounce_ms)
        if simulator:
            self._running.enter_context(closing(BrowserBox(self.box, self.rig, self.port, self.hall)))
        else:
            radio = make_radio and self._running.enter_context(make_radio(self.box))
            services.append(Scoreboard(self.box, Address("127.0.0.1", self.port), self.hall, radio))
        self._running.enter_context(closing(Supervisor(self.box.painter.first_frame, lambda: services)))
        self._loop = Loop(self.box)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    def _run(self):
        self.status = self._loop.run()

    def off(self):
        if self._thread:
            self._loop.stop()
            self._thread.join()
            self._running.close()
            self._thread = None
            assert self.status == 0

    @property
    def url(self):
        """Ends with a slash."""
        url = until(lambda: self.session.link.url).removesuffix("scoreboard")
        self.port = int(url.rstrip("/").rpartition(":")[2])
        return url

    def _settle(self):
        """Waits for the loop to have taken all the edges so far, and to have told its watchers."""
        for _ in range(2):
            self.box.ask(DoNothing()).result(PATIENCE_S)
            time.sleep(0.002)
        return self

    def slap(self, button):
        """Late enough to count: one that comes just after a clock has started is ignored."""
        if self.box.controller.phase == "running":
            time.sleep(0.35)
        self._hands.press(button)
        self._hands.release(button)
        return self._settle()

    def click(self, times=1):
        for _ in range(times):
            self._hands.press("knob")
            self._hands.release("knob")
        return self._settle()

    def turn(self, detents):
        self._hands.turn(detents)
        return self._settle()

    def score(self, *detents):
        """Opens entry if need be, then turns each field by so many detents and clicks."""
        if self.box.controller.phase != "entry":
            self.turn(-1).turn(self.session.match.rules.entry == "result")
        for each in detents:
            self.turn(each).click()
        return self


@contextmanager
def started(*arguments, program=(sys.executable, "-m", "crokiclock"), **options):
    """Runs a command until it has said an address, which is then its `url`. It must stop cleanly."""
    command = [*program, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    ) as process:
        deadline = threading.Timer(2 * PATIENCE_S, process.kill)
        deadline.start()
        try:
            process.said = ""
            while not (found := re.search(r"http://\S+/", process.said)):
                line = process.stdout.readline()
                assert line, process.said
                process.said += line
            deadline.cancel()
            process.url = found[0]
            yield process
        finally:
            deadline.cancel()
            process.terminate()
        rest = process.communicate(timeout=PATIENCE_S)[0]
        assert process.returncode == 0 and "Traceback" not in rest, rest
