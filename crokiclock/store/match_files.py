"""The journals as files, and the numbers by which people ask for them.

The box names its own by sequence, since a Pi may not know the date. Any others have been brought from
elsewhere, and get numbers well above those, which stay the same as more matches are played:

    matches/000012.jsonl                        12
    matches/box2-000007.jsonl                   100001, and so on in order of name
    matches/000012.jsonl in a second folder     200012
    matches/old.jsonl in a second folder        300001
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from crokiclock.store.folder import open_without_waiting

MATCHES = "matches"
SUFFIX = ".jsonl"
_OWN_NAME = re.compile(r"(?P<number>[0-9]{6}|[1-9][0-9]{6,})\.jsonl")
_SMALLEST_BLOCK = 100_000  # of numbers


class MatchFiles(NamedTuple):
    """What is in one data folder's `matches`."""

    folder: Path
    numbers: list[int]  # of the files that are named as a box names them, rising
    other_names: list[str]  # sorted


class OtherFile(NamedTuple):
    """A journal that is not one of the box's own."""

    data_folder: Path
    path: str


def name_of(number: int) -> str:
    return f"{number:06}{SUFFIX}"


def path_of(folder: Path, number: int) -> Path:
    """Of one of the box's own journals."""
    return folder / MATCHES / name_of(number)


def number_in(name: str) -> int | None:
    """12 for "000012.jsonl". None for any name that a box would not have given."""
    found = _OWN_NAME.fullmatch(name)
    return int(found["number"]) if found else None


def list_folder(folder: Path) -> MatchFiles:
    """Raises OSError if `matches` is there but can't be listed."""
    numbers, other_names = [], []
    try:
        with os.scandir(folder / MATCHES) as entries:
            for entry in entries:
                if (number := number_in(entry.name)) is not None:
                    numbers.append(number)
                elif _may_hold_matches(entry):
                    other_names.append(entry.name)
    except FileNotFoundError:
        pass
    return MatchFiles(folder, sorted(numbers), sorted(other_names))


def _may_hold_matches(entry: os.DirEntry[str]) -> bool:
    """Hidden files are passed over, because a Mac leaves a "._" file beside each one that it copies."""
    return not entry.name.startswith(".") and (".json" in entry.name.lower() or entry.is_dir())


def number_the_others(listings: Sequence[MatchFiles]) -> dict[int, OtherFile]:
    """Every file but the first folder's own, by its number. The table above has examples."""
    highest = max(max([len(listing.other_names), *listing.numbers[-1:]]) for listing in listings)
    block = _SMALLEST_BLOCK
    while block <= highest:
        block *= 10
    files = {}
    for index, listing in enumerate(listings):
        # Each folder has two blocks: one for the files that a box named, and the next for any others.
        first_block = 2 * index * block
        names = dict(enumerate(listing.other_names, start=first_block + block + 1))
        if index > 0:
            names |= {first_block + number: name_of(number) for number in listing.numbers}
        matches = listing.folder / MATCHES
        for number in sorted(names):
            files[number] = OtherFile(listing.folder, f"{matches}/{names[number]}")
    return files


def read_opening(path: str, size_bytes: int) -> bytes:
    """A file's first bytes. If it can't be read there are none, and `read_bytes` will say why."""
    try:
        file = open_without_waiting(path)
        try:
            return os.pread(file, size_bytes, 0)
        finally:
            os.close(file)
    except OSError:
        return b""
