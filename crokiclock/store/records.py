"""A journal's lines: one JSON object each, called a record. docs/reference/storage.md describes them.

Each line ends in a checksum of every byte before it in the file. So one check of the last line vouches
for the whole file, and a line that is lost or moved shows up as surely as one that is changed.
"""

import json
import re
import zlib
from collections.abc import Iterator
from datetime import MAXYEAR, MINYEAR, datetime
from typing import Any

from crokiclock import Refusal

Record = dict[str, Any]

FORMAT = 3  # of a match's journal, as it is written today
# What is raised in picking apart JSON that has the wrong shape.
NONSENSE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_ENDING_BYTES = len(b'01234567"}\n')
# These two are for lines that are torn or of an unknown format, and so can't be read as JSON.
_CHECKSUM = re.compile(rb'"crc":"[0-9a-f]{8}"\}')
_FORMAT_MARK = re.compile(rb'\{"format": ?([0-9]{1,9})')


class Unreadable(Refusal):
    """A journal that must be left as it is."""


def line(record: Record, crc: int) -> bytes:
    """The record as a line with its checksum. `crc` is the CRC-32 of the file so far."""
    unclosed = json.dumps(record, separators=(",", ":")).encode().removesuffix(b"}")
    body = unclosed + b',"crc":"'
    return body + _ending(body, crc)


def parse(whole_line: bytes, newest_format: int) -> Record:
    """The reverse of `line`. Raises Unreadable if the record names a newer format."""
    record: Record = json.loads(whole_line)
    if record.get("format", newest_format) > newest_format:
        raise _from_a_newer_version(record["format"])
    return record


def is_a_date(text: str) -> bool:
    """Whether a record's date is one in every time zone, which those of the years 1 and 9999 are not."""
    try:
        return MINYEAR < datetime.fromisoformat(text).year < MAXYEAR
    except ValueError:
        return False


def is_whole(data: bytes, crc: int = 0) -> bool:
    """Whether it ends in the right checksum. `crc` is the CRC-32 of whatever came before it in the file."""
    return data[-_ENDING_BYTES:] == _ending(data[:-_ENDING_BYTES], crc)


def _ending(body: bytes, crc: int) -> bytes:
    return b'%08x"}\n' % zlib.crc32(body, crc)


def whole_lines(data: bytes, newest_format: int = FORMAT) -> Iterator[bytes]:
    """Every line up to a torn end. Raises Unreadable at damage, and at a line of a newer format."""
    start = crc = lines_read = 0
    while start < len(data):
        _refuse_newer_format(data, start, newest_format)
        end = data.find(b"\n", start) + 1
        next_line = data[start:end]  # empty if it has no line end
        if not is_whole(next_line, crc):
            if _is_torn_end(data[start:], is_first_line=lines_read == 0):
                return
            raise Unreadable(f"line {lines_read + 1} is damaged; restore the file from a copy, or remove it")
        yield next_line
        start, crc = end, zlib.crc32(next_line, crc)
        lines_read += 1


def _refuse_newer_format(data: bytes, line_start: int, newest_format: int) -> None:
    mark = _FORMAT_MARK.match(data, line_start)
    if mark and int(mark[1]) > newest_format:
        raise _from_a_newer_version(int(mark[1]))


def _from_a_newer_version(named_format: int) -> Unreadable:
    return Unreadable(f"it is in format {named_format}, from a newer crokiclock; upgrade to open it")


def _is_torn_end(rest: bytes, *, is_first_line: bool) -> bool:
    """Could a power cut have left this? It cuts the last line short, and may pad it with zeros.

    It never leaves a record after a bad line. Nor does it make a journal begin like some other file.
    """
    checksums = list(_CHECKSUM.finditer(rest))
    if len(checksums) > 1:
        return False
    if checksums and b"\n" in rest[: checksums[0].start()]:
        return False
    if is_first_line:
        opening = b'{"format"'
        return opening.startswith(rest.rstrip(b"\0")[: len(opening)]) and b"\n" not in rest
    return True
