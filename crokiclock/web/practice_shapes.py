"""A player's practice as the history page's JSON."""

from crokiclock.engine.practice import Totals
from crokiclock.results.progress import Progress


def progress(player: Progress) -> dict[str, object]:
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
