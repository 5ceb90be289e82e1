"""The files that hold games. Listing them opens none, and each has a stamp that changes when it does."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from crokiclock import Refusal
from crokiclock.store import match_files, nights, rulings_file
from crokiclock.store.folder import IMPORTED

Kind = Literal["match", "night", "rulings", "imported"]


class Source(NamedTuple):
    """Paths are text, because a Path for each file would double the time of a listing."""

    kind: Kind
    folder: int  # which of the data folders, counted from 0
    path: str
    stamp: bytes
    number: int = 0  # a match's; cards get theirs from the index
    is_own: bool = False  # a match that the first folder's box can play on and correct


def list_sources(folders: Sequence[Path]) -> Iterator[Source]:
    """Raises Refusal if a folder's matches can't be listed."""
    listings = [_list_matches(folder) for folder in folders]
    own_prefix = f"{folders[0] / match_files.MATCHES}/"
    for number in listings[0].numbers:
        path = own_prefix + match_files.name_of(number)
        yield Source("match", 0, path, _stamp(path, number), number, is_own=True)
    for number, other in match_files.number_the_others(listings).items():
        yield Source(
            "match", folders.index(other.data_folder), other.path, _stamp(other.path, number), number
        )
    for index, folder in enumerate(folders):
        for path in _paths_in(folder / nights.FOLDER, ".jsonl"):
            yield Source("night", index, path, _stamp(path, index))
        for path in _paths_in(folder / rulings_file.FOLDER, ".json"):
            yield Source("rulings", index, path, _stamp(path, index))
        for path in _paths_in(folder / IMPORTED, ".json"):
            yield Source("imported", index, path, _stamp(path, index))


def _list_matches(folder: Path) -> match_files.MatchFiles:
    try:
        return match_files.list_folder(folder)
    except OSError as error:
        raise Refusal(f"{folder}: {error.strerror}; check the folder and its permissions") from None


def _paths_in(folder: Path, suffix: str) -> list[str]:
    """Hidden files are passed over, because a Mac leaves one beside each file that it copies."""
    with suppress(OSError), os.scandir(folder) as entries:
        return [entry.path for entry in entries if entry.name.endswith(suffix) and entry.name[0] != "."]
    return []


def _stamp(path: str, number: int) -> bytes:
    """No program can set a file's ctime back, so this notices even a copy that keeps the size and date."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:  # reading it will say why
        return os.fsencode(f"{path} {number}")
    return os.fsencode(f"{path[path.rindex('/') :]} {number} {status.st_size} {status.st_ctime_ns}")
