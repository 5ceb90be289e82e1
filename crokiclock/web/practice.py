"""The route behind the history page's Practice tab."""

import asyncio
from pathlib import Path

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock.archive.questions import Archive
from crokiclock.engine.practice import Totals
from crokiclock.results.progress import Progress, progress
from crokiclock.store.practice_archive import PracticeArchive
from crokiclock.web.history import HistoryRequest


def routes(data_dir: Path) -> list[URLSpec]:
    return [url("/history/practice", Practices, {"data_dir": data_dir, "places": asyncio.Semaphore(1)})]


class Practices(HistoryRequest):
    """Every player's totals, for all time and for each day."""

    def answer(self, archive: Archive) -> dict[str, object]:
        stored, practices = PracticeArchive(self.data_dir), []
        for practice in stored.practices():
            self.give_way()
            practices.append(practice)
        players = []
        for player in progress(practices, archive.roster.shown):
            self.give_way()
            players.append(_player_as_json(player))
        return {"players": players, "skipped": stored.skipped + archive.roster_problems}


def _player_as_json(player: Progress) -> dict[str, object]:
    totals = player.totals
    return {
        "name": player.name,
        **_totals_as_json(totals),
        "best_run": totals.best.run,
        "best_set": totals.best.set_count,
        "days": [{"date": day.date, **_totals_as_json(day.totals)} for day in player.days],
    }


def _totals_as_json(totals: Totals) -> dict[str, int]:
    return {"shots": totals.shots, "twenties": totals.twenties, "percent": totals.percent}
