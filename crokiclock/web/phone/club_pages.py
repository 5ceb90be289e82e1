"""The pages for players, results, seasons and backups, which a box and a laptop's desk both have."""

import asyncio

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.web.keeper import Keeper
from crokiclock.web.phone import backup, imports, players, results, seasons
from crokiclock.web.phone.frame import Tab

PLAYERS = Tab("Players", "/phone/players", "phone/players.js")
RESULTS = Tab("Results", "/phone/results", "phone/results.js")
SEASON = Tab("Season", "/phone/season", "season/season.js", "season/season.css")
MATCH_ROUTE = "/api/phone/matches/([0-9]{1,18})"


def routes(keeper: Keeper) -> list[URLSpec]:
    given = {"keeper": keeper}
    in_turn = given | {"turn": asyncio.Lock()}
    return [
        url("/api/phone/players", players.Players, given),
        url("/api/phone/players/list", players.PastedPlayers, given),
        *players.PlayerActions.routes("/api/phone/players", given),
        url("/api/phone/evening", results.EveningResults, given),
        url(MATCH_ROUTE, results.OneMatch, given),
        url("/api/phone/season", seasons.SeasonOverview, given),
        *seasons.SeasonActions.routes("/api/phone/season", in_turn),
        url("/api/phone/imports", imports.Imports, given),
        *imports.FileActions.routes("/api/phone/imports", in_turn),
        url("/api/phone/imports/take-out", imports.TakeOut, in_turn),
        url("/api/phone/backup", backup.Download, given),
        url("/api/phone/restore", backup.BackupUpload, given | {"turn": asyncio.Lock()}),
    ]
