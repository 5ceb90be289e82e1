"""Whether anything has changed since the index was last brought up to date."""

import os
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crokiclock.archive.index import Index
from crokiclock.store.dates_file import Dates
from crokiclock.store.folder import IMPORTED, RULINGS, TOURNAMENTS
from crokiclock.store.match_files import MATCHES

FILES_A_STEP = 100


class Glance(NamedTuple):
    files: str  # it changes whenever any file that holds games does
    dating: str  # and this with anything that could move a game to another evening

    def is_known_to(self, index: Index) -> bool:
        with index.opened() as tables:
            return self in tables.execute("SELECT glance, dating FROM state WHERE digest NOT NULL")


def glance_at(folders: Sequence[Path], dates: Sequence[Dates], give_way: Callable[[], None]) -> Glance:
    """A folder's own ctime changes when a file comes or goes."""
    total = 0
    for folder in (each / name for each in folders for name in (MATCHES, TOURNAMENTS, RULINGS, IMPORTED)):
        with suppress(OSError):  # reconciling says why
            total += folder.stat().st_ctime_ns
            prefix, names = f"{folder}/", os.listdir(folder)  # noqa: PTH208
            for start in range(0, len(names), FILES_A_STEP):
                total += sum([_size_and_ctime(prefix + name) for name in names[start : start + FILES_A_STEP]])
                give_way()
    zone = (time.tzname, time.timezone, time.altzone, os.environ.get("TZ"))
    return Glance(str(total), str(zlib.crc32(ascii((zone, dates)).encode())))


def _size_and_ctime(path: str) -> int:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return 1
    return status.st_size + status.st_ctime_ns
