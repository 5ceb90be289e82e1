"""A desk's routes. The server must also have the phone pages' frame, with `TAB` among its tabs."""

import re
from collections.abc import Callable

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.desk.service import Desk
from crokiclock.web.desk import actions, board_links, organiser, printing, public
from crokiclock.web.desk.base import Served
from crokiclock.web.handlers import PAGES, File, Handler
from crokiclock.web.keeper import Keeper
from crokiclock.web.phone.frame import Tab

TAB = Tab("Event", "/desk", "desk/desk.js", "desk/desk.css")


def routes(open_desk: Callable[[], Desk], keeper: Keeper) -> list[URLSpec]:
    """`open_desk` may be slow, and must give the same desk each time."""
    handlers: dict[str, type[Handler]] = {
        "/api/tournament": public.NightSummary,
        re.escape("/api/tournament.csv"): public.NightSheet,
        "/api/tournament/results": actions.Results,
        # The rest are the pages' own, and may change.
        "/api/room/standings": public.NightStandings,
        "/api/room/schedule": public.EntrantSchedule,
        "/api/room/code": board_links.RoomCode,
        "/api/room/board-code": board_links.ShownBoardCode,
        "/api/room/card": board_links.BoardCard,
        "/api/desk": organiser.OrganiserOverview,
        "/api/desk/choices": organiser.SetUpChoices,
        "/api/desk/steps": organiser.Steps,
        "/api/desk/nights": organiser.Nights,
        "/api/desk/print": printing.ToPrint,
        "/api/desk/board-code": board_links.OrganisersBoardCode,
        "/api/desk/read-players": actions.ListOfPlayers,
        "/api/desk/begin-from-sheet": actions.BeginFromSheet,
    }
    served = Served(open_desk)
    given = {"served": served, "keeper": keeper}
    return [
        url("/api/room/events", public.Events, {"served": served, "stream": served.feed}),
        *(url(path, handler, given) for path, handler in handlers.items()),
        *actions.DeskActions.routes("/api/desk", given),
        *actions.DeskActions.routes("/api/tournament", given, only=("start", "horn", "next")),
        *(url(f"/{page.stem}", File, {"path": page}) for page in PAGES.glob("room/*.html")),
    ]
