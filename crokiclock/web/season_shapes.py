"""A season and a player's record as the pages' JSON. Figures are text already, so every page agrees."""

from collections.abc import Sequence

from crokiclock.players.roster import Player, Roster
from crokiclock.results.people import is_somebody
from crokiclock.season import words
from crokiclock.season.seasons import Season
from crokiclock.season.table import GiveWay, SeasonRow, SeasonTable
from crokiclock.secretary import grids, records
from crokiclock.secretary.gathering import SeasonSoFar
from crokiclock.secretary.records import Outing, Record

Json = dict[str, object]


def season_so_far(so_far: SeasonSoFar, among: Sequence[Season], give_way: GiveWay) -> Json:
    season = so_far.season
    return {
        "id": season.id,
        "title": words.season_title(season),
        "first": season.first,
        "last": season.last,
        "seasons": [[each.id, each.name] for each in among],
        "how_counted": words.how_counted(season.rule),
        "tables": [_table(table, give_way) for table in so_far.tables],
        "chat": words.for_chat(season, so_far.tables),
        "notes": so_far.notes,
    }


def _table(table: SeasonTable, give_way: GiveWay) -> Json:
    return {
        "title": table.title,
        "progress": words.progress(table),
        "has_moves": table.has_moves,
        "nights": [words.short_date(night.date) for night in table.nights],
        "rows": [_row(row, table, give_way) for row in table.rows],
    }


def _row(row: SeasonRow, table: SeasonTable, give_way: GiveWay) -> Json:
    give_way()
    return player(row.player) | {
        "rank": row.rank,
        "points": words.number(row.points),
        "nights": row.night_count,
        "move": words.move(row, table),
        "cells": [words.number(cell.worth) if cell else "" for cell in row.cells],
        "dropped": [column for column, cell in enumerate(row.cells) if cell and cell.is_dropped],
    }


def player(whom: Player) -> Json:
    return {"player": whom.recorded_as, "name": whom.name}


def record(own: Record, roster: Roster) -> Json:
    outings = own.outings
    latest = outings[-records.LATEST_OUTINGS :]
    nights, opponents, form = (
        grids.outings_grid(latest),
        grids.opponents_grid(own, roster),
        records.form_over(latest),
    )
    return player(own.player) | {
        "is_somebody": is_somebody(own.player.name),
        "summary": grids.summary(own) if outings else [],
        "form": form
        and {
            "caption": form.caption,
            "top": form.top,
            "values": form.values,
            "trend": form.trend,
            "dates": [evening.date and words.short_date(evening.date) for evening in form.evenings],
        },
        "has_earlier": len(outings) > len(latest),
        "nights": {"headings": nights.headings, "rows": [_outing(*row) for row in nights.rows]},
        "opponents": {
            "headings": opponents.headings,
            "rows": [player(opponent) | {"cells": cells} for opponent, cells in opponents.rows],
        },
    }


def _outing(outing: Outing, cells: list[str]) -> Json:
    date = outing.evening.date
    return {
        "when": f"{words.short_date(date)} {date[:4]}" if date else "Date unknown",
        "title": outing.night.title if outing.night else "",
        "cells": cells,
    }
