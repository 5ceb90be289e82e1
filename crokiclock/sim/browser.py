"""The box as a web page. The page knows no rule: it is sent pixels, lamps and tones, and sends edges.

Its input route presses the buttons. So it listens on loopback alone, and answers only its own pages: any
site that the user has open could otherwise play.
"""

import asyncio
import base64
import json
import re
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tornado.httputil import HTTPServerRequest
from tornado.web import url

from crokiclock import Refusal
from crokiclock.app.commands.box import ReportLink
from crokiclock.app.live import Snapshot
from crokiclock.app.session import Link
from crokiclock.controls.gestures import SWITCHES
from crokiclock.hall.on_a_box import BoxHall
from crokiclock.runtime.box import Box
from crokiclock.runtime.loop import now_us
from crokiclock.settings.values import LOOPBACK, Address
from crokiclock.sim.hands import Hands
from crokiclock.sim.rig import Rig
from crokiclock.web.guarded import OwnSiteOnly
from crokiclock.web.handlers import PAGES, File, Handler, Refused
from crokiclock.web.keys import GivenKey
from crokiclock.web.server import Server
from crokiclock.web.site import Site
from crokiclock.web.stream import EventStream

FRAME_S = 0.008  # a frame is many writes; this lets most of them land before the page is told
TONES_KEPT = 16  # more than one, since a whole cue can begin and end between two messages
LONGEST_PRESS_MS = 1000
MAX_DETENTS = 100


class ToneChange(NamedTuple):
    at_us: int
    hertz: int  # 0 is silence


class BrowserBox:
    """Serves the simulator's page at `url`, and a box's own pages beside it. Made before the loop starts."""

    def __init__(self, box: Box, rig: Rig, port: int, hall: BoxHall) -> None:
        self._rig = rig
        self._lamps = rig.lamps
        self._tones = deque([ToneChange(at_us=0, hertz=0)], maxlen=TONES_KEPT)
        self._events = EventStream(self._outputs, gather_s=FRAME_S)
        key = GivenKey("simulator")  # no secret, as `PhoneLink` gives it out; so a restart keeps pages paired
        site = Site(box, hall, [key])
        self._hands = Hands(rig, box.snapshot.settings.debounce_ms)
        routes = [
            url("/", BoxPage, {"path": PAGES / "sim/box.html"}),
            url("/sim/input", Input, {"hands": self._hands}),
            url("/sim/phone", PhoneLink, {"key": key}),
            self._events.route("/sim/events"),
            *site.routes,
        ]
        try:
            self._server = Server(Address(LOOPBACK, port), routes, guard=refuse_other_sites, keys=site.keys)
        except OSError:
            self._server = Server(Address(LOOPBACK, 0), routes, guard=refuse_other_sites, keys=site.keys)
        self.url = f"http://{LOOPBACK}:{self._server.address.port}/"
        box.ask(ReportLink(Link(self.url + "scoreboard")))
        box.watch(self._watch_lamps_and_buzzer)
        rig.oled.on_write = lambda count: self._events.changed()

    def close(self) -> None:
        self._server.close()
        self._hands.close()

    def _watch_lamps_and_buzzer(self, snapshot: Snapshot) -> None:
        if self._rig.hertz != self._tones[-1].hertz:
            self._tones.append(ToneChange(now_us(), self._rig.hertz))
            self._events.changed()
        if self._rig.lamps != self._lamps:
            self._lamps = self._rig.lamps
            self._events.changed()

    def _outputs(self) -> dict[str, Any]:
        oled = self._rig.oled
        return {
            "pixels": base64.b64encode(oled.image().tobytes()).decode(),
            "contrast": oled.contrast,
            "lamps": self._lamps,
            "tones": [tone._asdict() for tone in self._tones.copy()],  # the loop may be adding one
        }


class BoxPage(File):
    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("X-Frame-Options", "DENY")  # or another site could trick a click out of the user


class PhoneLink(OwnSiteOnly):
    """Whoever can open the simulator has the box in hand, so its link pairs with no code."""

    key: GivenKey

    def get(self) -> None:
        self.remember_key(self.key.cookie)
        self.redirect("/phone")


class Input(Handler):
    """Takes a list such as [["press", "a"], ["release", "a", 80], ["turn", -2]]: all of it or none."""

    hands: Hands

    async def post(self) -> None:
        try:
            actions = [self._action(words) for words in json.loads(self.request.body)]
        except (ValueError, TypeError, RecursionError):
            raise Refusal("That is not a list of presses, releases and turns; reload the page.") from None
        for action in actions:
            await asyncio.to_thread(action)  # hands take their time

    def _action(self, words: Any) -> Callable[[], None]:
        match words:
            case ["press", name] if name in SWITCHES:
                return partial(self.hands.press, name)
            case ["press", "knob", int(since_ms)] if 0 <= since_ms <= LONGEST_PRESS_MS:
                return partial(self.hands.press, "knob", since_ms / 1000)
            case ["release", name, int(held_ms)] if name in SWITCHES and 0 <= held_ms <= LONGEST_PRESS_MS:
                return partial(self.hands.release, name, held_ms / 1000)
            case ["turn", int(detents)] if abs(detents) <= MAX_DETENTS:
                return partial(self.hands.turn, detents)
        raise ValueError(words)


def refuse_other_sites(request: HTTPServerRequest) -> None:
    """Any port will do, as through an SSH tunnel. Another name is a site that has pointed itself here."""
    host = request.headers.get("Host", "")
    if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:[0-9]+)?", host, re.IGNORECASE):
        raise Refused(403, f"The simulator answers only as {LOOPBACK} or localhost.")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise Refused(403, "The simulator answers only its own pages.")
