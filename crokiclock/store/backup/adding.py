"""Puts a backup's journals into a data folder, each once. No journal of the box's own is ever replaced."""

import hashlib
import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.store import journal, log_file, match_files, nights, summary_reader
from crokiclock.store.backup import layout
from crokiclock.store.backup.checking import Backup, PackedJournal
from crokiclock.store.chores import Chore
from crokiclock.store.disk import make_folder, write_whole
from crokiclock.store.match_files import path_of
from crokiclock.store.records import Unreadable

SPARE_BYTES = 16 * 1024**2  # left free, for play to go on


class Outcome(NamedTuple):
    """The counts go by each kind's folder."""

    added: Counter[str]
    already_here: Counter[str]
    differing: Counter[str]  # each box went on with it, and this one's is kept
    own_numbers: list[int]  # of matches that are this box's own from now on


class Adding:
    """Making one finds out what is new, and writes nothing. `write` does, as a chore of the disk's thread.

    A box with no matches of its own is being restored, and takes the backup's under their old numbers.
    """

    def __init__(self, backup: Backup, data_dir: Path, between_files: Callable[[], None]) -> None:
        self.outcome = Outcome(Counter(), Counter(), Counter(), [])
        self.done: Future[None] = Future()
        self._backup, self._data_dir = backup, data_dir
        listing = match_files.list_folder(data_dir)
        self.is_restore = self._keeps_numbers = not listing.numbers
        self._copies_here = _matches_by_id(listing, between_files)
        self._actions_taken: dict[str, int] = {}  # by id, in the best copy so far that will be written
        self._wanted: list[PackedJournal] = []
        for each in backup.journals:
            between_files()
            if self._is_new_match(each) if each.kind is layout.MATCH else self._is_new(each):
                self._wanted.append(each)
        needed_bytes = SPARE_BYTES + sum(each.entry.file_size for each in self._wanted)
        if shutil.disk_usage(data_dir).free < needed_bytes:
            raise Refusal(f"Nothing was added: the box's card needs {needed_bytes // 1024**2} MB free.")

    def _is_new_match(self, match: PackedJournal) -> bool:
        """A copy with more play in it is wanted too. Readers count only the best copy."""
        actions = journal.count_actions(self._backup.read(match.entry))
        is_in_backup_twice = match.id in self._actions_taken
        here = [journal.count_actions(_readable_match(path)) for path in self._copies_here[match.id]]
        if actions <= max([*here, self._actions_taken.get(match.id, 0)]):
            if not is_in_backup_twice:
                self.outcome.already_here[match.kind.folder] += 1
            return False
        self._actions_taken[match.id] = actions
        if not is_in_backup_twice:
            self.outcome.added[match.kind.folder] += 1
        return True

    def _is_new(self, other: PackedJournal) -> bool:
        """A practice or a tournament has the same name on every box, and its file only grows."""
        theirs, ours = self._backup.read(other.entry), _bytes_at(self._same_path(other))
        is_open_here = other.kind is layout.TOURNAMENT and other.id == nights.open_id(self._data_dir)
        is_new = theirs.startswith(ours) and theirs != ours and not is_open_here
        if is_new:
            self.outcome.added[other.kind.folder] += 1
        elif ours.startswith(theirs):
            self.outcome.already_here[other.kind.folder] += 1
        else:
            self.outcome.differing[other.kind.folder] += 1
        return is_new

    def write(self) -> Chore:
        """One file a step, so that a match in play is saved in between. Sets `done`, whatever happens."""
        try:
            for each in self._wanted:
                self._write_one(each)
                yield
        except Exception as error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)

    def _write_one(self, each: PackedJournal) -> None:
        number = self._own_number_for(each)
        if each.kind is layout.MATCH and number is None:
            name = hashlib.sha256(each.id.encode(errors="replace")).hexdigest()[:32]
            path = self._data_dir / each.kind.folder / f"from-{name}{match_files.SUFFIX}"
        else:
            path = self._same_path(each)
        make_folder(path.parent)
        write_whole(path, self._backup.read(each.entry))
        if number is not None:
            self.outcome.own_numbers.append(number)

    def _own_number_for(self, each: PackedJournal) -> int | None:
        """A match that is begun meanwhile takes the next number. It must stay the newest of the box's own."""
        number = match_files.number_in(each.file_name) if each.kind is layout.MATCH else None
        last_number = self.outcome.own_numbers[-1] if self.outcome.own_numbers else 0
        if os.path.lexists(path_of(self._data_dir, last_number + 1)):
            self._keeps_numbers = False
        return number if self._keeps_numbers and number is not None and number > last_number else None

    def _same_path(self, each: PackedJournal) -> Path:
        return self._data_dir / each.kind.folder / each.file_name


def _matches_by_id(listing: match_files.Listing, between_files: Callable[[], None]) -> dict[str, list[Path]]:
    paths: dict[str, list[Path]] = defaultdict(list)
    for name in (*map(match_files.name_of, listing.numbers), *listing.other_names):
        between_files()
        path = listing.folder / match_files.MATCHES / name
        opening = match_files.read_opening(str(path), summary_reader.OPENING_BYTES)
        paths[summary_reader.read_id(opening).decode(errors="replace")].append(path)
    return paths


def _bytes_at(path: Path) -> bytes:
    return log_file.read_bytes(str(path)) if os.path.lexists(path) else b""


def _readable_match(path: Path) -> bytes:
    """A damaged copy counts for nothing, so the backup's sound one is taken."""
    try:
        data = _bytes_at(path)
        layout.MATCH.id_in(data)
    except Unreadable:
        return b""
    return data
