"""The stored practices. Each file is named by its practice's id, so two boxes' files never clash."""

import os
import re
from collections.abc import Container, Iterator
from pathlib import Path

from crokiclock.store import log_file, practice_journal
from crokiclock.store.dates_file import read_dates
from crokiclock.store.practice_journal import PastPractice
from crokiclock.store.records import Unreadable

PRACTICE = "practice"
FILE_NAME = re.compile(r"[0-9a-f-]{36}\.jsonl")


def name_of(practice_id: str) -> str:
    return f"{practice_id}.jsonl"


def is_journal_name(name: str) -> bool:
    return FILE_NAME.fullmatch(name) is not None


class PracticeArchive:
    """Any thread may have one of its own. The box may be writing meanwhile."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / PRACTICE
        self._dates = read_dates(data_dir)
        self.skipped: list[str] = []  # what could not be read, and why

    def practices(self, but_for: Container[str] = ()) -> Iterator[PastPractice]:
        """Every one that has a shot, in no order, but for the files of these names."""
        try:
            with os.scandir(self._folder) as entries:
                for entry in entries:
                    is_wanted = is_journal_name(entry.name) and entry.name not in but_for
                    if is_wanted and (found := self._read(entry)):
                        origin = self._dates.dated(found.start.origin)
                        yield found._replace(start=found.start._replace(origin=origin))
        except FileNotFoundError:
            return
        except OSError as error:
            self.skipped.append(f"{PRACTICE} is skipped: {error.strerror}; check it and its permissions")

    def _read(self, entry: os.DirEntry[str]) -> PastPractice | None:
        try:
            return practice_journal.summarise(log_file.read_bytes(entry.path))
        except Unreadable as why:
            if os.path.lexists(entry.path):  # or else it was finished with no shots a moment ago
                self.skipped.append(f"{PRACTICE}/{entry.name} is skipped: {why}")
            return None
