"""The append-only log behind every journal: a match's, a practice's and a tournament's.

Each of them is event sourced. `replay` hands a file's records to whatever folds them, and gives the `End`
from which to write on. A torn last line is left outside that end, so the next write goes over it.
"""

import os
import stat
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from crokiclock.store import records
from crokiclock.store.folder import open_without_waiting
from crokiclock.store.records import Record, Unreadable

MAX_BYTES = 16 * 1024**2  # of a match or a practice: about two weeks of checkpoints


class End(NamedTuple):
    """How far a log is whole."""

    size_bytes: int = 0
    crc: int = 0

    def after(self, data: bytes) -> "End":
        return End(self.size_bytes + len(data), zlib.crc32(data, self.crc))

    def lines_for(self, new_records: Iterable[Record]) -> bytes:
        """What to write here, so that these records follow."""
        lines, end = [], self
        for record in new_records:
            lines.append(records.line(record, end.crc))
            end = end.after(lines[-1])
        return b"".join(lines)


def replay(data: bytes, newest_format: int, take: Callable[[Record, End], None]) -> End:
    """`take` is given each record and where it ends. If it raises a usual error, that becomes Unreadable."""
    end = End()
    for line_number, line in enumerate(records.whole_lines(data, newest_format), 1):
        end = end.after(line)
        try:
            take(records.parse(line, newest_format), end)
        except records.NONSENSE:
            cure = "restore the file from a copy, or remove it"
            raise Unreadable(f"line {line_number} makes no sense; {cure}") from None
    return end


def read_bytes(path: str | Path, max_bytes: int = MAX_BYTES) -> bytes:
    """The whole of a log. Raises Unreadable."""
    try:
        file = open_without_waiting(path)
        try:
            status = os.fstat(file)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not an ordinary file; keep only journals in that folder")
            if status.st_size > max_bytes:
                limit_mib = max_bytes // 1024**2
                raise Unreadable(f"it is over the limit of {limit_mib} MiB for a journal; remove it")
            return os.read(file, status.st_size)
        finally:
            os.close(file)
    except OSError as error:
        raise Unreadable(f"{error.strerror}; check the file and its permissions") from None
