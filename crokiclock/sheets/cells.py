"""A file as numbered rows of cells, and the mistakes found in them."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.results.cell_text import as_text
from crokiclock.sheets import workbook
from crokiclock.text import decode, tidy

MAX_BYTES = 8_000_000  # the largest sheet that the limits allow, with full names
MAX_LINES = 200_000
MAX_LINE_BYTES = 64_000
MAX_CELLS = 2_000_000
DELIMITERS = ",;\t|"
HEADER_WITHIN_ROWS = 30
_MISTAKES_LISTED = 20
_LINES_SAMPLED = 500
_LINE = re.compile(r".*\n|.+")


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Mistakes:
    """Collects what is wrong, so that one reading names every line."""

    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, line: Line, problem: object) -> None:
        self._found.append(f"line {line.number}: {problem}")
        if len(self._found) == _MISTAKES_LISTED:
            self._found.append(f"the lines after line {line.number} were not read")
            self.refuse_any()

    def refuse_any(self) -> None:
        if self._found:
            raise Refusal("\n".join(self._found))


def plain_text(source: bytes | str) -> tuple[str, list[str]]:
    """A file or what was typed as tidy text, and notes on whatever of it was passed over."""
    if len(source) > MAX_BYTES:
        raise Refusal(f"that is more than {MAX_BYTES // 1_000_000} MB; check that it is the right file")
    notes: list[str] = []
    if isinstance(source, bytes) and workbook.is_workbook(source):
        source, notes = workbook.as_text(source, MAX_BYTES)
    _check_shape(source if isinstance(source, bytes) else source.encode(errors="replace"))
    text = decode(source) if isinstance(source, bytes) else source
    if text.startswith(("PK\x03\x04", "%PDF", "ÐÏ\x11", "{\\rtf")) or "\x00" in text:
        raise Refusal("that is not plain text; save it as CSV or .xlsx, or as a text file")
    return tidy(text), notes


def _check_shape(data: bytes) -> None:
    """Before any work is done on it. It need not be exact, so it does not wait for the encoding."""
    if max(data.count(b"\n"), data.count(b"\r") // 2) > MAX_LINES:
        raise Refusal(f"that has more than {MAX_LINES:,} lines; check that it is the right file")
    for start in range(0, len(data) - MAX_LINE_BYTES, MAX_LINE_BYTES):
        piece = data[start : start + MAX_LINE_BYTES]
        if b"\n" not in piece and b"\r" not in piece:
            raise Refusal(
                f"that has a line of more than {MAX_LINE_BYTES // 1000} kB; check that it is the right file"
            )
    if sum(data.count(each.encode()) for each in DELIMITERS) > MAX_CELLS:
        raise Refusal(f"that has more than {MAX_CELLS:,} cells; remove the columns that are not needed")


def likeliest_delimiter(text: str) -> str:
    """The one on most of the first lines. A comma comes last, since names and titles may hold one."""
    top = text.split("\n", _LINES_SAMPLED)[:-1] or [text]
    return max(reversed(DELIMITERS), key=lambda delimiter: sum(delimiter in line for line in top))


def lines(text: str, delimiter: str, strict: bool = True) -> Iterator[Line]:
    """The rows that hold anything. An unclosed quote would swallow rows, so `strict` refuses it."""
    each_line = (found[0] for found in _LINE.finditer(text))  # a StringIO would take four bytes a letter
    reader = csv.reader(each_line, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield Line(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f'line {number}: a quotation mark (") is out of place; remove it, or add its pair'
        ) from None


def is_remark(line: Line) -> bool:
    """A comment, a ruled line, a row of totals, or the `sep=;` that tells a spreadsheet the delimiter."""
    first = filled(line.cells)[0]
    is_ruled = not "".join(line.cells).strip("-=_:*# ")
    return is_ruled or first.startswith(("# ", "sep=")) or heading(first) in ("total", "totals")


def heading(cell: str) -> str:
    """The same for `a_points`, `A Points` and `a-points:`."""
    return "".join(filter(str.isalnum, cell.casefold()))


def unguarded(cell: str) -> str:
    """Without the apostrophes that `as_text` adds to keep a spreadsheet from working a name out."""
    bare = cell.removeprefix("'").replace(";'", ";")
    return bare if as_text(bare) == cell else cell


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]
