"""The routes of a running box. Only those of the phone's pages are given the box, and they need a key."""

from collections.abc import Callable, Sequence

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.app.live import LiveState, Snapshot
from crokiclock.hall.on_a_box import BoxHall
from crokiclock.runtime.loop import now_us
from crokiclock.runtime.port import Port
from crokiclock.runtime.radio import Radio
from crokiclock.settings.values import Address
from crokiclock.web import history
from crokiclock.web.board import board
from crokiclock.web.desk import site as desk
from crokiclock.web.desk.hall import HostedHall
from crokiclock.web.handlers import MEDIA_TYPES, PAGES, Handler
from crokiclock.web.keys import GivenKey
from crokiclock.web.phone import club_pages, frame, next_match, own_games, preferences, results, wifi
from crokiclock.web.phone.box_keeper import BoxKeeper
from crokiclock.web.phone.box_keys import BoxKeys
from crokiclock.web.phone.frame import Tab
from crokiclock.web.phone.hall import JoinedHall
from crokiclock.web.server import Server
from crokiclock.web.stream import EventStream

TABS = [
    Tab("Match", "/phone", "phone/match.js"),
    club_pages.PLAYERS,
    club_pages.RESULTS,
    desk.TAB,
    club_pages.SEASON,
    Tab("Games", "/phone/games", "phone/games.js"),
    Tab("Box", "/phone/box", "phone/box.js"),
]


class Site:
    """A box's `routes` and `keys`, for a `Server` to serve."""

    def __init__(
        self, box: Port, hall: BoxHall, given_keys: Sequence[GivenKey] = (), radio: Radio | None = None
    ) -> None:
        self._box = box
        self._snapshot = box.snapshot
        self.keys = BoxKeys(box, given_keys)
        self._events = EventStream(lambda: board(self._live(), self._snapshot.practice))
        keeper = BoxKeeper(box, hall.desk.open)
        self.routes = [
            url("/", ScoreboardPage),
            url("/scoreboard", ScoreboardPage),
            url("/api/state", State, {"live": self._live}),
            self._events.route("/api/events"),
            *history.routes(box.data_dir),
            *_phone_routes(box),
            url("/api/phone/hall", JoinedHall, {"box": box, "membership": hall.membership}),
            url("/api/phone/wifi", wifi.WifiNetworks, {"radio_if_any": radio}),
            *wifi.WifiActions.routes("/api/phone/wifi", {"radio_if_any": radio}),
            *club_pages.routes(keeper),
            *desk.routes(hall.desk.open, keeper),
            url("/api/hall", HostedHall, {"hosting": hall.hosting}),
        ]
        box.watch(self._watch)

    def serve(self, address: Address) -> Server:
        return Server(address, self.routes, right_of_way=self._box.right_of_way, keys=self.keys)

    def _watch(self, snapshot: Snapshot) -> None:
        """Called on the loop, after each turn."""
        if snapshot != self._snapshot:
            self._snapshot = snapshot
            self._events.changed()

    def _live(self) -> LiveState:
        return self._snapshot.at(now_us() // 1000)


def _phone_routes(box: Port) -> list[URLSpec]:
    given = {"box": box}
    return [
        *frame.routes(TABS, date_route="/api/phone/date"),
        url("/api/phone/next", next_match.NextMatch, given),
        *next_match.NextMatchActions.routes("/api/phone/next", given),
        *results.Corrections.routes(club_pages.MATCH_ROUTE, given),
        url(f"{club_pages.MATCH_ROUTE}/date", preferences.EveningDate, given),
        url("/api/phone/games", own_games.GameList, given),
        *own_games.OwnGameActions.routes("/api/phone/game", given | {"kind": "game"}),
        *own_games.OwnGameActions.routes("/api/phone/clock", given | {"kind": "clock"}),
        url("/api/phone/preferences", preferences.BoxPreferences, given),
        url("/api/phone/date", preferences.Date, given),
    ]


class ScoreboardPage(Handler):
    """An overlay is marked here and not by a script, or a stream would show its first frames opaque."""

    def get(self) -> None:
        page = (PAGES / "scoreboard/scoreboard.html").read_text(encoding="utf-8")
        if "overlay" in self.request.query_arguments:
            page = page.replace("<html ", '<html class="overlay" ', 1)
        self.set_header("Content-Type", MEDIA_TYPES[".html"])
        self.write(page)


class State(Handler):
    """The JSON that a script's `state` prints."""

    live: Callable[[], LiveState]

    def get(self) -> None:
        self.write(self.live().as_json())
