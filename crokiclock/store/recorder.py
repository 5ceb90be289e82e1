"""The box's own matches: it begins journals, and opens old ones to be played on or corrected.

A journal in memory may be ahead of its file, and two copies of one would spoil the file between them. So
each is kept for as long as anything holds it or it has something to write, and then let go.

A new match takes the next number. That is only a guess if the folder could not be listed, or if matches
were copied in since. So its file is named as it is written, and `_catch_up` then puts the number right.
"""

import os
import sys
import time
import uuid
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from crokiclock.engine.events import MatchStarted
from crokiclock.engine.setup import Origin
from crokiclock.engine.timeline import Timeline
from crokiclock.store import log_file, summary_reader
from crokiclock.store.disk import Disk, NewFile
from crokiclock.store.journal import Contents, Journal, fold
from crokiclock.store.match_files import list_folder, name_of, number_in, path_of
from crokiclock.store.records import Unreadable

_RECENT_JOURNALS = 8  # more than a list on the panel shows, so that drawing it again replays nothing


class Recorder:
    """Only the loop's thread may use it."""

    def __init__(self, disk: Disk, power_on: str, date_synced: Callable[[], bool]) -> None:
        self.problems: list[str] = []  # for the loop to take and show
        self._disk = disk
        self._power_on = power_on
        self._date_synced = date_synced
        self._in_memory: WeakValueDictionary[int, Journal] = WeakValueDictionary()
        self._unsaved: set[Journal] = set()
        self._new_files: dict[Journal, NewFile] = {}  # whose numbers are not yet known to be right
        self._recent: deque[Journal] = deque(maxlen=_RECENT_JOURNALS)
        self._no_match: set[int] = set()  # files that are damaged or empty, whose numbers stay taken
        self._was_listed = False
        self._numbers: list[int] = []  # rising
        self._list_folder()

    def _list_folder(self) -> None:
        try:
            self._numbers = list_folder(self._disk.folder).numbers
        except OSError:  # the first write will fail too, and say why
            return
        self._was_listed = True

    def _catch_up(self) -> None:
        """Once all is written, the folder is the truth, and journals need no longer be held for its sake."""
        if not self._disk.idle:
            return
        guessed_wrong = False
        for journal, file in self._new_files.items():
            number = number_in(file.path.name) if file.path else None
            if number is not None and number != journal.number:
                journal.number, guessed_wrong = number, True
        if guessed_wrong:
            self._in_memory = WeakValueDictionary({each.number: each for each in self._in_memory.values()})
            self._numbers = sorted({*self._numbers, *self._in_memory})
        if guessed_wrong or not self._was_listed:
            self._list_folder()
        self._new_files.clear()
        self._unsaved.clear()

    def origin(self) -> Origin:
        """For a match that begins now."""
        date = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time()))
        return Origin(str(uuid.uuid4()), date, self._date_synced(), self._power_on)

    def create(self, start: MatchStarted) -> Journal:
        self._catch_up()
        number = self._numbers[-1] + 1 if self._numbers else 1
        journal = self._open(number, Contents(Timeline(start)))
        self._numbers.append(number)
        follows_a_listed_match = self._was_listed and number > 1
        likely_number = number if follows_a_listed_match else None
        self._new_files[journal] = NewFile(partial(_free_path, self._disk.folder, likely_number))
        journal.write_start(start)
        return journal

    def add_numbers(self, numbers: Iterable[int]) -> None:
        """Of journals that have been restored while the box runs."""
        self._numbers = sorted({*self._numbers, *numbers})

    def replace(self, number: int, data: bytes, contents: Contents) -> None:
        """Puts a newer copy of a match in its place. `contents` is what `data` folds into."""
        self._no_match.discard(number)
        journal = self._in_memory.get(number) or self._open(number, contents)
        journal.become(contents)
        self._unsaved.add(journal)
        self._disk.replace(path_of(self._disk.folder, number), data)

    def discard(self, number: int) -> None:
        """Removes a match whose first slap was undone."""
        journal = self._in_memory.pop(number)
        self._disk.remove(self._file_of(journal))
        self._new_files.pop(journal, None)
        self._numbers.remove(number)

    @property
    def is_empty(self) -> bool:
        """Whether no match is stored, but for any that were found to be unreadable."""
        return len(self._numbers) == len(self._no_match)

    def left_open(self) -> Journal | None:
        """At start-up: the newest match, unless its final card was put away."""
        if self._numbers and self._says_dismissed(self._numbers[-1]):
            return None
        newest = self.newest()
        return None if newest is None or newest.timeline.match.dismissed else newest

    def numbered(self, number: int) -> Journal | None:
        """None if there is no such match, or it can't be read."""
        self._catch_up()
        return self._journal(number) if number in self._numbers else None

    def newest(self) -> Journal | None:
        """Of the matches that can be read."""
        return self.before(sys.maxsize)

    def before(self, number: int) -> Journal | None:
        """The newest readable match below this number."""
        self._catch_up()
        earlier_count = bisect_left(self._numbers, number)
        for index in reversed(range(earlier_count)):
            if journal := self._journal(self._numbers[index]):
                return journal
        return None

    def _journal(self, number: int) -> Journal | None:
        if journal := self._in_memory.get(number):
            return journal
        if number in self._no_match or not self._was_listed:
            return None
        try:
            if contents := fold(self._bytes_of(number)):
                return self._open(number, contents)
        except Unreadable as why:
            self.problems.append(f"{name_of(number)} is kept, but can't be opened: {why}")
        self._no_match.add(number)
        return None

    def _says_dismissed(self, number: int) -> bool:
        """Whether the match's final card is known, with no replay, to have been put away."""
        try:
            return summary_reader.says_dismissed(self._bytes_of(number))
        except Unreadable:
            return False

    def _bytes_of(self, number: int) -> bytes:
        return log_file.read_bytes(path_of(self._disk.folder, number))

    def _open(self, number: int, contents: Contents) -> Journal:
        journal = Journal(number, contents, self._write)
        self._in_memory[number] = journal
        self._recent.append(journal)
        return journal

    def _file_of(self, journal: Journal) -> Path | NewFile:
        return self._new_files.get(journal) or path_of(self._disk.folder, journal.number)

    def _write(self, journal: Journal, offset: int, data: bytes) -> None:
        self._unsaved.add(journal)
        self._disk.append(self._file_of(journal), offset, data)


def _free_path(folder: Path, likely_number: int | None) -> Path:
    """For a new match, on the disk's thread. The folder is listed only if need be, since it may be large."""
    if likely_number is not None and not os.path.lexists(path_of(folder, likely_number)):
        return path_of(folder, likely_number)
    return path_of(folder, max(list_folder(folder).numbers, default=0) + 1)
