"""Reads past nights from a spreadsheet. Its header says which of three shapes it has:

games     a row for each game             date, a, b, a_points, b_points
totals    a row for each player's night   date, player, and rank or points
grid      a row for each player           a column for each date
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.engine.names import identity
from crokiclock.secretary.results_file import games, grid, totals
from crokiclock.secretary.results_file.common import MAX_NIGHTS, DayFirst, PastNight, Rows, letters_of
from crokiclock.sheets.cells import DELIMITERS, HEADER_WITHIN_ROWS, Line, is_remark, lines, plain_text
from crokiclock.sheets.header import columns_of
from crokiclock.tournament.entrants import people

_SHAPES = (games, totals, grid)
_NAME_IN_TWO = {"first name": ("forename", "given name", "name"), "surname": ("last name", "family name")}
_NO_HEADER = (
    "there is no header; head the columns date, player, and points or rank,"
    " or put the players down the side and dates such as 2026-01-31 along the top"
)


class ResultsFile(NamedTuple):
    shape: str  # in words
    nights: list[PastNight]  # oldest first
    notes: list[str]  # on what was passed over, or taken as written though it looks wrong


def read_results(
    source: bytes | str, day_first: DayFirst, give_way: Callable[[], None] = lambda: None
) -> ResultsFile:
    """Raises Refusal, with the line of each mistake."""
    text, notes = plain_text(source)
    for written, delimiter in _first_lines(text):
        name_columns = columns_of(written, _NAME_IN_TWO)
        header = _with_one_name(written, name_columns, "player")
        for shape in _SHAPES:
            if shape.is_header(header):
                below = _under(written, list(lines(text, delimiter)))
                joined = [_with_one_name(line, name_columns) for line in below]
                nights = _checked(shape.read(Rows(header, joined, day_first, notes, give_way)))
                return ResultsFile(shape.IN_WORDS, nights, [*notes, *_look_alike_names(nights)])
    raise Refusal("\n".join([_NO_HEADER, *notes]))


def _with_one_name(line: Line, name_columns: Mapping[str, int], name: str = "") -> Line:
    """If there are columns for a first name and a surname, the first gets the whole, or else `name`."""
    if len(name_columns) < 2:
        return line
    first, last = name_columns["first name"], name_columns["surname"]
    whole = {first: name or f"{line.cell(first)} {line.cell(last)}".strip(), last: ""}
    return Line(line.number, [whole.get(column, cell) for column, cell in enumerate(line.cells)])


def _first_lines(text: str) -> list[tuple[Line, str]]:
    """As each delimiter would cut them: in their order, and each with the most cells first."""
    found = [
        (line, delimiter)
        for delimiter in DELIMITERS
        for _, line in zip(range(HEADER_WITHIN_ROWS), lines(text, delimiter, strict=False), strict=False)
    ]
    return sorted(found, key=lambda each: (each[0].number, -len(each[0].cells)))


def _under(header: Line, every_line: Sequence[Line]) -> list[Line]:
    below = (line for line in every_line if line.number > header.number)
    return [line for line in below if line.cells != header.cells and not is_remark(line)]


def _checked(nights: list[PastNight]) -> list[PastNight]:
    if not nights:
        raise Refusal("there are no results under the header; check that it is the right file")
    if len(nights) > MAX_NIGHTS:
        raise Refusal(f"a file holds at most {MAX_NIGHTS} nights; split it in two")
    return sorted(nights, key=lambda night: night.date)


def _look_alike_names(nights: Sequence[PastNight]) -> Iterator[str]:
    """Over a year of typing, one player is easily made into two by an accent or a full stop."""
    entrants = dict.fromkeys(entrant for night in nights for entrant in night.entrants)
    by_letters: dict[str, str] = {}
    for name in {identity(name): name for name in people(tuple(entrants))}.values():
        if (other := by_letters.setdefault(letters_of(name), name)) != name:
            yield f"{name!r} looks like {other!r}; if they are one player, spell them alike"
