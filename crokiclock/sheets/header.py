"""Finds a sheet's header, and which column is which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from crokiclock import Refusal
from crokiclock.sheets.cells import DELIMITERS, HEADER_WITHIN_ROWS, Line, heading, lines

# Each column, with the other headings that it is known by.
COLUMNS = {
    "game": ("round",),
    "board": ("table",),
    "a": ("player a", "side a"),
    "b": ("player b", "side b"),
    "a_points": ("points a", "a pts", "a score"),
    "b_points": ("points b", "b pts", "b score"),
    "a_twenties": ("twenties a", "a 20s", "20s a"),
    "b_twenties": ("twenties b", "b 20s", "20s b"),
    "stage": (),
    "pool": (),
    "knock_out": (),
    "winner": (),
    "forfeit": (),
    "shoot_out": (),
    "division": (),
    "graded": (),
    "ranking": (),
    "date": (),
    "night": (),
}
_REQUIRED = ("game", "a", "b", "a_points", "b_points")
_MAY_BE_ANYONES = ("ranking", "date", "night")  # people head columns of their own with these


def columns_of(header: Line, known: Mapping[str, Sequence[str]] = COLUMNS) -> dict[str, int]:
    """`known` has each column's other headings, the likeliest first."""
    headings = [heading(cell) for cell in header.cells]
    found: dict[str, int] = {}
    for column, other_headings in known.items():
        for wanted in map(heading, (column, *other_headings)):
            if wanted in headings:
                found.setdefault(column, headings.index(wanted))
    return found


def find_header(text: str) -> tuple[str, Line]:
    """The delimiter and the line that between them give most of the known headings."""
    candidates = [
        (delimiter, line)
        for delimiter in DELIMITERS
        for line in islice(lines(text, delimiter, strict=False), HEADER_WITHIN_ROWS)
    ]
    delimiter, header = max(
        candidates, key=lambda found: len(columns_of(found[1])), default=(",", Line(1, []))
    )
    columns = columns_of(header)
    if len(columns) < 2:
        raise Refusal(
            "there is no header; make the first row game,board,a,b,a_points,b_points,a_twenties,b_twenties"
        )
    if lacking := [column for column in _REQUIRED if column not in columns]:
        raise Refusal(f"line {header.number}: the header lacks {', '.join(lacking)}; add a column for each")
    headings = Counter(heading(cell) for cell in header.cells)
    for column, index in columns.items():
        if headings[heading(header.cells[index])] > 1 and column not in _MAY_BE_ANYONES:
            raise Refusal(f"line {header.number}: two columns are headed {column}; rename one")
    return delimiter, header
