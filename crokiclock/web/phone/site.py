"""A box's pages for a paired phone, in the order of their tabs, and the routes that they use."""

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.runtime.port import Port
from crokiclock.web.desk.site import TAB as DESK_TAB
from crokiclock.web.phone import club_pages, frame, next_match, own_games, preferences, results
from crokiclock.web.phone.frame import Tab

TABS = [
    Tab("Match", "/phone", "phone/match.js"),
    club_pages.PLAYERS,
    club_pages.RESULTS,
    DESK_TAB,
    club_pages.SEASON,
    Tab("Games", "/phone/games", "phone/games.js"),
    Tab("Box", "/phone/box", "phone/box.js"),
]
_MATCH = club_pages.MATCH_ROUTE


def routes(box: Port) -> list[URLSpec]:
    given = {"box": box}
    return [
        *frame.routes(TABS, date_route="/api/phone/date"),
        url("/api/phone/next", next_match.NextMatch, given),
        url("/api/phone/next/game", next_match.NextGame, given),
        url("/api/phone/next/clock", next_match.NextClock, given),
        url("/api/phone/next/seat", next_match.NextSeat, given),
        url("/api/phone/next/swap", next_match.Swap, given),
        url("/api/phone/next/number", next_match.RuleNumber, given),
        url("/api/phone/next/head-start", next_match.HeadStart, given),
        url(f"{_MATCH}/round", results.RoundCorrection, given),
        url(f"{_MATCH}/seat", results.SeatCorrection, given),
        url(f"{_MATCH}/left-out", results.LeftOutCorrection, given),
        url(f"{_MATCH}/date", preferences.EveningDate, given),
        url("/api/phone/games", own_games.GameList, given),
        url("/api/phone/game/save", own_games.Save, {"box": box, "kind": "game"}),
        url("/api/phone/game/delete", own_games.Delete, {"box": box, "kind": "game"}),
        url("/api/phone/clock/save", own_games.Save, {"box": box, "kind": "clock"}),
        url("/api/phone/clock/delete", own_games.Delete, {"box": box, "kind": "clock"}),
        url("/api/phone/preferences", preferences.BoxPreferences, given),
        url("/api/phone/date", preferences.Date, given),
    ]
