"""Puts a backup's files into a data folder, each once. A newer copy takes the place of the older."""

import hashlib
import os
import shutil
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.store import log_file, match_files, nights, summary_reader
from crokiclock.store.backup import layout
from crokiclock.store.backup.checking import Backup, PackedFile
from crokiclock.store.backup.newer import compare
from crokiclock.store.disk import write_whole
from crokiclock.store.match_files import path_of

SPARE_BYTES = 16 * 1024**2  # left free, for play to go on
REPLACED = "replaced"  # a folder for older copies that held something which the newer did not


class AddedFiles(NamedTuple):
    """The counts go by each kind's folder."""

    added: Counter[str]
    updated: Counter[str]
    already_here: Counter[str]
    differing: Counter[str]  # each box went on with it, and this one's is kept
    own_numbers: list[int]  # of matches that are this box's own from now on


class Replacement(NamedTuple):
    packed: PackedFile
    path: Path
    older: int  # the CRC-32 of the file that it was found to be newer than

    def is_still_wanted(self) -> bool:
        return zlib.crc32(_bytes_at(self.path, self.packed)) == self.older


class Adding:
    """Making one finds out what is new, and writes nothing.

    A box with no matches of its own is being restored, and takes the backup's under their old numbers.
    The box's own matches and the nights have writers of their own, so replacing those is left to them.
    """

    def __init__(self, backup: Backup, data_dir: Path, give_way: Callable[[], None]) -> None:
        self.outcome = AddedFiles(Counter(), Counter(), Counter(), Counter(), [])
        self.own_matches: dict[int, Replacement] = {}
        self.nights: list[Replacement] = []
        self._backup, self._data_dir = backup, data_dir
        listing = match_files.list_folder(data_dir)
        self.is_restore = self._keeps_numbers = not listing.numbers
        self._matches_here = _matches_by_id(listing, give_way)
        self._new: list[PackedFile] = []
        self._replacements: list[Replacement] = []
        self._others: list[Replacement] = []  # those of them that have no writer of their own
        for each in self._best_copies(give_way):
            give_way()
            self._weigh(each)
        wanted = [*self._new, *(each.packed for each in self._replacements)]
        needed_bytes = SPARE_BYTES + sum(each.entry.file_size for each in wanted)
        if shutil.disk_usage(data_dir).free < needed_bytes:
            raise Refusal(f"Nothing was added: the box's card needs {needed_bytes // 1024**2} MB free.")

    def _best_copies(self, give_way: Callable[[], None]) -> list[PackedFile]:
        """A file is known by the id in it, whatever it is called. A match keeps its first file's name."""
        best: dict[tuple[str, str], PackedFile] = {}
        for each in self._backup.files:
            give_way()
            first = best.setdefault((each.kind.folder, each.id), each)
            if (
                first is not each
                and compare(each.kind, self._backup.read(each), self._backup.read(first)) == "newer"
            ):
                best[each.kind.folder, each.id] = each._replace(file_name=first.file_name)
        return list(best.values())

    def _weigh(self, packed: PackedFile) -> None:
        folder, paths = packed.kind.folder, self._copies_here(packed)
        if not paths:
            self._new.append(packed)
            self.outcome.added[folder] += 1
            return
        theirs, ours = self._backup.read(packed), [_bytes_at(path, packed) for path in paths]
        comparisons = {compare(packed.kind, theirs, each) for each in ours}
        if comparisons == {"newer"}:
            self._replace(Replacement(packed, paths[0], zlib.crc32(ours[0])))
        elif "not newer" in comparisons:
            self.outcome.already_here[folder] += 1
        else:
            self.outcome.differing[folder] += 1

    def _copies_here(self, packed: PackedFile) -> list[Path]:
        """Of a match, the box's own comes first."""
        if packed.kind is layout.MATCH:
            return self._matches_here[packed.id]
        return [path for path in [self._usual_path(packed)] if os.path.lexists(path)]

    def _replace(self, replacement: Replacement) -> None:
        kind, number = replacement.packed.kind, match_files.number_in(replacement.path.name)
        self._replacements.append(replacement)
        self.outcome.updated[kind.folder] += 1
        if kind is layout.TOURNAMENT:
            self.nights.append(replacement)
        elif kind is layout.MATCH and number is not None:
            self.own_matches[number] = replacement
        else:
            self._others.append(replacement)

    def writes(self) -> list[Callable[[], None]]:
        """One for each file, so that a match in play can be saved in between."""
        return [
            *(partial(self._write_new, packed) for packed in self._new),
            *(partial(self._keep_older, each) for each in self._replacements),
            *(partial(self.write_replacement, each) for each in self._others),
        ]

    def write_replacement(self, replacement: Replacement) -> None:
        if replacement.is_still_wanted():
            write_whole(replacement.path, self._backup.read(replacement.packed))
        else:
            self.give_up(replacement)

    def give_up(self, replacement: Replacement) -> None:
        """Ours is in use, or has gone on since it was compared."""
        self.outcome.updated[replacement.packed.kind.folder] -= 1
        self.outcome.differing[replacement.packed.kind.folder] += 1

    def _keep_older(self, replacement: Replacement) -> None:
        older = _bytes_at(replacement.path, replacement.packed)
        if not self._backup.read(replacement.packed).startswith(older):
            write_whole(self._data_dir / REPLACED / f"{zlib.crc32(older):08x}-{replacement.path.name}", older)

    def _write_new(self, packed: PackedFile) -> None:
        number = self._own_number_for(packed)
        path = self._usual_path(packed) if number is None else path_of(self._data_dir, number)
        write_whole(path, self._backup.read(packed))
        if number is not None:
            self.outcome.own_numbers.append(number)

    def _own_number_for(self, packed: PackedFile) -> int | None:
        """A match that is begun meanwhile takes the next number. It must stay the newest of the box's own."""
        number = match_files.number_in(packed.file_name) if packed.kind is layout.MATCH else None
        last_number = self.outcome.own_numbers[-1] if self.outcome.own_numbers else 0
        if os.path.lexists(path_of(self._data_dir, last_number + 1)):
            self._keeps_numbers = False
        return number if self._keeps_numbers and number is not None and number > last_number else None

    def _usual_path(self, packed: PackedFile) -> Path:
        if packed.kind is layout.TOURNAMENT:
            return nights.path_of(self._data_dir, packed.id)
        if packed.kind is layout.MATCH:
            name = hashlib.sha256(packed.id.encode(errors="replace")).hexdigest()[:32]
            return self._data_dir / packed.kind.folder / f"from-{name}{match_files.SUFFIX}"
        return self._data_dir / packed.kind.folder / packed.file_name


def _matches_by_id(listing: match_files.MatchFiles, give_way: Callable[[], None]) -> dict[str, list[Path]]:
    paths: dict[str, list[Path]] = defaultdict(list)
    for name in (*map(match_files.name_of, listing.numbers), *listing.other_names):
        give_way()
        path = listing.folder / match_files.MATCHES / name
        opening = match_files.read_opening(str(path), summary_reader.OPENING_BYTES)
        paths[summary_reader.read_id(opening).decode(errors="replace")].append(path)
    return paths


def _bytes_at(path: Path, like: PackedFile) -> bytes:
    return log_file.read_bytes(path, like.kind.max_bytes) if os.path.lexists(path) else b""
