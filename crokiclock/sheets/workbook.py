"""An .xlsx workbook as the text that a spreadsheet would have saved."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime, time
from typing import IO, Any
from xml.parsers import expat

from crokiclock import Refusal

# A whole round robin of 256 has 32,640 rows and unpacks to about 20 MB.
# A file just under these limits is read in 100 MB of memory.
MAX_WORKSHEET_BYTES = 32_000_000  # all of them together; they are read a row at a time
MAX_OTHER_BYTES = 400_000  # texts, styles and all else outside the rows, which is read whole; never pictures
MAX_ROW_BYTES = 128_000
MAX_ROW_SETTINGS = 13  # all that the format has
MAX_ROWS = 50_000
MAX_CELLS = 1_000_000
_CURE = "copy the rows into a new workbook, or save them as CSV"


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def as_text(data: bytes, max_characters: int) -> tuple[str, list[str]]:
    """The worksheet that is open, with a line for each row, and a note if others were passed over."""
    try:
        _check_sizes(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which don't matter here
            return _read(data, max_characters)
    except Refusal:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise Refusal("that is no .xlsx workbook, or it is damaged; save it again, or as CSV") from None


def _check_sizes(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        worksheets = [part for part in parts if part.filename.startswith("xl/worksheets/sheet")]
        worksheet_bytes = sum(part.file_size for part in worksheets)
        if worksheet_bytes > MAX_WORKSHEET_BYTES:
            raise Refusal(f"its worksheets unpack to more than {MAX_WORKSHEET_BYTES // 10**6} MB; {_CURE}")
        survey = _Survey(other_bytes=sum(part.file_size for part in parts))
        for part in worksheets:
            with archive.open(part) as worksheet:
                survey.add(worksheet)
        if survey.other_bytes > MAX_OTHER_BYTES:
            raise Refusal(f"its texts and styles unpack to more than {MAX_OTHER_BYTES // 1000} kB; {_CURE}")


class _Survey:
    """openpyxl lets go of a row's cells, and keeps all else. So the rows are measured before it sees them."""

    def __init__(self, other_bytes: int) -> None:
        self.other_bytes = other_bytes
        self._rows = 0
        self._row_start = 0

    def add(self, worksheet: IO[bytes]) -> None:
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.ParseFile(worksheet)

    def _start(self, tag: str, settings: dict[str, str]) -> None:
        if tag.rpartition(":")[2] == "row":
            self._rows, self._row_start = self._rows + 1, self._parser.CurrentByteIndex
            if self._rows > MAX_ROWS:
                raise Refusal(f"it has more than {MAX_ROWS:,} rows, counting formatted ones; {_CURE}")
            if len(settings) > MAX_ROW_SETTINGS:
                raise Refusal(f"it has a great deal of formatting; {_CURE}")

    def _end(self, tag: str) -> None:
        if tag.rpartition(":")[2] == "row":
            row_bytes = self._parser.CurrentByteIndex - self._row_start
            if row_bytes > MAX_ROW_BYTES:
                raise Refusal(f"it has a huge row; {_CURE}")
            self.other_bytes -= row_bytes + len(f"</{tag}>")


def _read(data: bytes, max_characters: int) -> tuple[str, list[str]]:
    import openpyxl  # a second on a Pi Zero, and most files are text

    opened = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(opened) as workbook:
        shown: list[Any] = [each for each in workbook.worksheets if each.sheet_state == "visible"]
        for worksheet in sorted(shown, key=lambda each: each is not workbook.active):
            worksheet.reset_dimensions()  # some programs write the wrong ones
            text = _tabbed(_rows(worksheet.iter_rows(values_only=True)), max_characters)
            if text.strip():
                note = f"only the worksheet {worksheet.title!r} was read; for another, save with it open"
                return text, [note] if len(shown) > 1 else []
    return "", []


def _rows(values: Iterable[tuple[object, ...]]) -> Iterator[list[str]]:
    cell_count = 0
    for number, row in enumerate(values, 1):
        cell_count += len(row)
        if number > MAX_ROWS or cell_count > MAX_CELLS:
            raise Refusal(f"it has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells; {_CURE}")
        yield [_cell(value) for value in row]


def _cell(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else " ".join(str(value).split())


def _tabbed(rows: Iterable[list[str]], max_characters: int) -> str:
    """Every line has a tab, so that a comma in a lone column of names is never taken to part two."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        writer.writerow([*row, ""] if row else ["", ""])
        if text.tell() > max_characters:
            raise Refusal(
                f"it holds more than {max_characters // 10**6} MB of text; check that it is the right file"
            )
    return text.getvalue()
