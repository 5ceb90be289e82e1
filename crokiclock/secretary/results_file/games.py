"""A row for each game. Each night's rows are read as a tournament's sheet, with no need to number them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from crokiclock import Refusal
from crokiclock.secretary.results_file import common
from crokiclock.secretary.results_file.common import PastNight, Rows
from crokiclock.sheets.cells import Line
from crokiclock.sheets.header import COLUMNS, columns_of
from crokiclock.sheets.reading import sheet_in
from crokiclock.tournament.entrants import check_people, people, split_partners
from crokiclock.tournament.sheet import Row, Sheet

IN_WORDS = "a row for each game"
_NUMBERED = {
    "a": ("player 1", "team 1", "team a", "home", "player", "a name"),
    "b": ("player 2", "team 2", "team b", "away", "opponent", "b name"),
    "a_points": ("points 1", "score 1", "score a", "home score", "points for"),
    "b_points": ("points 2", "score 2", "score b", "away score", "points against"),
    "a_twenties": ("20s 1", "twenties 1"),
    "b_twenties": ("20s 2", "twenties 2"),
}
_COLUMNS = {name: (*others, *_NUMBERED.get(name, ())) for name, others in COLUMNS.items() if name != "night"}
_COLUMNS |= common.DATE_AND_EVENT
_NEEDED = ("date", "a", "b", "a_points", "b_points")


def is_header(line: Line) -> bool:
    return {"a", "b"} <= columns_of(line, _COLUMNS).keys()


def read(rows: Rows) -> list[PastNight]:
    columns = columns_of(rows.header, _COLUMNS)
    if lacking := ", ".join(column for column in _NEEDED if column not in columns):
        raise Refusal(f"line {rows.header.number}: the header lacks {lacking}; add a column for each")
    common.check_each_once(rows.header, columns)
    rows.note_other_columns(list(columns.values()))
    others = {name: column for name, column in columns.items() if name != "game"}
    header = Line(rows.header.number, ["game", *others])
    found = []
    for (date, event), lines in _nights(rows, columns):
        rows.give_way()
        numbered = [
            Line(line.number, [line.cell(columns.get("game")) or str(game), *map(line.cell, others.values())])
            for game, line in enumerate(lines, 1)
        ]
        reading = sheet_in(header, numbered)
        sheet = _with_partners_changing(reading.sheet)
        rows.notes += [warning for warning in reading.warnings if warning.startswith("line")]
        played = [row.pairing for row in sheet.rows if row.card and row.pairing.b and not row.card.forfeit]
        is_doubles = 2 * sum(len(people(pairing.a)) > 1 for pairing in played) > len(played)
        if played:
            found.append(PastNight(date, event, is_doubles, sheet=sheet))
    return found


def _nights(rows: Rows, columns: Mapping[str, int]) -> Iterator[tuple[tuple[str, str], list[Line]]]:
    """A plain list may have singles and doubles on one date, and those are two nights."""

    def is_apart(line: Line) -> bool:
        side = tuple(split_partners(line.cell(columns["a"])))
        return "game" not in columns and len(people(side)) > 1

    for key, lines in rows.by_night(columns).items():
        for doubles in (False, True):
            if own := [line for line in lines if is_apart(line) == doubles]:
                yield key, own


def _with_partners_changing(sheet: Sheet) -> Sheet:
    """`Ann & Bo` is a fixed team, unless someone has another partner that night."""
    try:
        check_people(sheet.entrants)
    except Refusal:
        rows = (
            Row(replace(row.pairing, a=people(row.pairing.a), b=people(row.pairing.b)), row.card)
            for row in sheet.rows
        )
        return replace(sheet, rows=tuple(rows))
    return sheet
