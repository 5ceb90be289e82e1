"""What anyone may read. A long answer is made once for each change, however many ask for it."""

import asyncio
import gzip
import json
from collections.abc import Callable

from crokiclock.archive.evenings import evening_of
from crokiclock.desk.snapshot import NightView
from crokiclock.sheets.writing import write_sheet
from crokiclock.tournament import views, words
from crokiclock.web.desk import shapes
from crokiclock.web.desk.base import DeskHandler, Served
from crokiclock.web.desk.results import results
from crokiclock.web.handlers import Refused
from crokiclock.web.stream import Viewer

JSON = "application/json; charset=UTF-8"
MAX_KEPT_ANSWERS = 32


class Events(Viewer):
    served: Served

    async def prepare(self) -> None:
        await self.served.opened()


class NightSummary(DeskHandler):
    def get(self) -> None:
        self.write(shapes.for_scripts(self.desk.snapshot))


class _AboutANight(DeskHandler):
    """About the open night, or with `?night=ID` about an earlier one."""

    async def write_once(self, media_type: str, make: Callable[[NightView], str], detail: str = "") -> None:
        night_id = self.get_query_argument("night", "")
        if not night_id:
            night_id = self.night().origin.id
        answers, key = self.served.answers, f"{self.request.path} {night_id} {detail}"
        source = self.desk.snapshot.night

        def packed() -> bytes:
            return gzip.compress(make(self.desk.view(night_id)).encode(), compresslevel=1)

        if key not in answers or answers[key][0] is not source or source is None:
            if len(answers) >= MAX_KEPT_ANSWERS:
                answers.clear()
            answers[key] = source, self.desk.work(packed)
        _, answer = answers[key]
        data = await asyncio.wrap_future(answer)
        self.set_header("Content-Type", media_type)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(data)
        else:
            self.write(gzip.decompress(data))


class NightSheet(_AboutANight):
    async def get(self) -> None:
        await self.write_once("text/csv; charset=utf-8", _sheet)
        night_id = self.get_query_argument("night", "") or self.night().origin.id
        date = await self.on_desk(lambda: shapes.date(self.desk.view(night_id)))
        name = f"tournament-{date}" if date else "tournament"
        self.set_header("Content-Disposition", f'attachment; filename="{name}.csv"')


def _sheet(night: NightView) -> str:
    return write_sheet(views.sheet(night.tournament), night.origin.id, evening_of(night.origin).date)


class NightStandings(_AboutANight):
    async def get(self) -> None:
        await self.write_once(JSON, lambda night: json.dumps(results(night)))


class EntrantSchedule(_AboutANight):
    """One entrant's games."""

    async def get(self) -> None:
        name = self.get_query_argument("name", "")
        if name not in self.night().tournament.entrants:
            raise Refused(404, "Nobody of that name is in this tournament. Pick a name from the list.")

        def schedule(night: NightView) -> str:
            tournament = night.tournament
            games = [shapes.played(tournament, each) for each in views.schedule(tournament, name)]
            pools = [pool for pool in tournament.pools.values() if name in pool.entrants]
            return json.dumps({"where": words.whereabouts(pools[-1]) if pools else "", "games": games})

        await self.write_once(JSON, schedule, name)
