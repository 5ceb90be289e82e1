"""A row for each player on each night, with their place or their points."""

import re
from collections.abc import Mapping

from crokiclock import Refusal
from crokiclock.season import nights
from crokiclock.secretary.results_file import common, ranking
from crokiclock.secretary.results_file.common import PastNight, Rows, number_in, whole_number_in
from crokiclock.sheets.cells import Line, Mistakes, unguarded
from crokiclock.sheets.header import columns_of
from crokiclock.tournament.entrants import checked_label

IN_WORDS = "a row for each player on each night"
_COLUMNS = common.DATE_AND_EVENT | {
    "player": common.PLAYER,
    "rank": ("place", "position", "pos", "finish", "placing"),
    "points": ("pts", "score", "total", "total points"),
    "games": ("games played", "gp"),
    "twenties": ("20s", "20"),
    "pool": ("grade",),
    "division": (),
}
_ROUND_A_PLACE = re.compile(r"\A(?:t-?|[=#])(?=\d)|(?<=\d)(?:st|nd|rd|th|\.)?=?\Z", re.IGNORECASE)  # T3, 3rd=
_WORD_FOR_A_POOL = re.compile(r"\A(?:pool|grade|group) ", re.IGNORECASE)


def is_header(line: Line) -> bool:
    return {"date", "player"} <= columns_of(line, _COLUMNS).keys()


def read(rows: Rows) -> list[PastNight]:
    columns = columns_of(rows.header, _COLUMNS)
    if "rank" not in columns and "points" not in columns:
        raise Refusal(f"line {rows.header.number}: the header lacks rank or points; add a column for either")
    common.check_each_once(rows.header, columns)
    rows.note_other_columns(list(columns.values()))
    mistakes, found = Mistakes(), []
    for (date, event), lines in rows.by_night(columns).items():
        rows.give_way()
        written = []
        for line in lines:
            try:
                if result := _result({column: line.cell(columns.get(column)) for column in _COLUMNS}):
                    written.append((line, result))
            except Refusal as refusal:
                mistakes.add(line, refusal)
        if written:
            found.append(ranking.night_of(date, event, written, mistakes))
    mistakes.refuse_any()
    return found


def _result(cells: Mapping[str, str]) -> nights.NightLine | None:
    """None for someone who was away."""
    rank = whole_number_in(_ROUND_A_PLACE.sub("", cells["rank"]), "rank")
    points = number_in(cells["points"], "points")
    if rank is None and points is None:
        return None
    if rank == 0:
        raise Refusal("rank is 0; the winner's is 1")
    pool = _WORD_FOR_A_POOL.sub("", checked_label(unguarded(cells["pool"]), "pool"))
    return nights.NightLine(
        entrant=ranking.entrant_in(cells["player"]),
        rank=rank or ranking.UNRANKED,
        points=points,
        games=whole_number_in(cells["games"], "games"),
        twenties=whole_number_in(cells["twenties"], "twenties"),
        grade="" if pool.casefold() in common.NOTHING else pool.capitalize(),
        division=checked_label(unguarded(cells["division"]), "division").capitalize(),
    )
