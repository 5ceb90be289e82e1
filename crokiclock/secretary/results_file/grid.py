"""A row for each player and a column for each date, with points in the cells. An empty one is an absence."""

import calendar
import re
from collections import Counter

from crokiclock import Refusal
from crokiclock.season import nights
from crokiclock.secretary.results_file import common, ranking
from crokiclock.secretary.results_file.common import PastNight, Rows
from crokiclock.sheets.cells import Line, Mistakes, filled, heading
from crokiclock.sheets.dates import readings
from crokiclock.sheets.header import columns_of

IN_WORDS = "a row for each player, and a column of points for each date"
_MONTH = f"(?:{'|'.join(calendar.month_abbr[1:])})[a-z]*"
# With no year, or with a slip in it. Passing such a column over would lose a night.
_MEANT_AS_A_DATE = re.compile(rf"\d[-/.]\d|\d[a-z]*[- ]{_MONTH}|\b{_MONTH}[-. ]+\d", re.IGNORECASE)
_SUMS = re.compile(
    "average|avg|mean|sum|count|attendance|maximum|best|(noof|numberof|total)?(players|present)"
)


def is_header(line: Line) -> bool:
    """A title above the table may hold a date or two as well."""
    if len(line.cells) > 2 * common.MAX_NIGHTS:
        return False
    first, *others = line.cells
    dates = [cell for cell in others if _MEANT_AS_A_DATE.search(cell)]
    if _column_of_names(line) is not None:
        return bool(dates)
    return not _MEANT_AS_A_DATE.search(first) and len(dates) >= (3 if first else 1)


def _column_of_names(header: Line) -> int | None:
    return columns_of(header, {"player": common.PLAYER}).get("player")


def read(rows: Rows) -> list[PastNight]:
    header, names_at = rows.header, _column_of_names(rows.header) or 0
    written = {
        column: cell
        for column, cell in enumerate(header.cells)
        if readings(cell) or _MEANT_AS_A_DATE.search(cell)
    }
    dates = rows.dates(dict.fromkeys(written.values(), header))
    rows.note_other_columns([names_at, *written])
    mistakes = Mistakes()
    results: dict[int, list[ranking.Written]] = {column: [] for column in written}
    for line in rows.lines:
        rows.give_way()
        if _SUMS.fullmatch(heading(filled(line.cells)[0])):
            continue
        try:
            for column, result in _results_in(line, header, names_at, written).items():
                results[column].append((line, result))
        except Refusal as refusal:
            mistakes.add(line, refusal)
    found, on_date = [], Counter[str]()
    for column, night in results.items():
        rows.give_way()
        if len(night) > 1 and not any(result.points for _, result in night):
            rows.notes.append(f"{dates[written[column]]} is passed over, since everyone has 0")
        elif night:
            date = dates[written[column]]
            on_date[date] += 1
            title = f"Event {on_date[date]}" if on_date[date] > 1 else ""
            found.append(ranking.night_of(date, title, night, mistakes))
    mistakes.refuse_any()
    return found


def _results_in(
    line: Line, header: Line, names_at: int, dates: dict[int, str]
) -> dict[int, nights.NightLine]:
    if any(line.cells[len(header.cells) :]):
        raise Refusal("this row has more cells than the header; put quotes round any comma")
    points = {column: common.number_in(line.cell(column), date) for column, date in dates.items()}
    attended = {column: each for column, each in points.items() if each is not None}
    entrant = ranking.entrant_in(line.cell(names_at)) if attended else ""
    return {column: nights.NightLine(entrant, ranking.UNRANKED, each) for column, each in attended.items()}
