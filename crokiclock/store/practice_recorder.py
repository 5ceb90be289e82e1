"""The box's side of the stored practices: the one that is open, and everyone's best."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from crokiclock.engine.practice import Best
from crokiclock.store import log_file
from crokiclock.store.disk import Disk
from crokiclock.store.folder import OPEN_PRACTICE
from crokiclock.store.practice_archive import PRACTICE, PracticeArchive, is_journal_name, name_of
from crokiclock.store.practice_journal import PracticeJournal, Start
from crokiclock.store.records import Unreadable

log = logging.getLogger(__name__)


class PracticeRecorder:
    """Only the loop's thread may use it."""

    def __init__(self, disk: Disk) -> None:
        self.journal: PracticeJournal | None = None  # of the open practice
        self.last_entry_at: int | None = None  # on the box's clock, so None after a power cut
        self._disk = disk
        self._folder = disk.folder / PRACTICE
        self._pointer = disk.folder / OPEN_PRACTICE
        self._opened_files: set[str] = set()  # since start-up; what is on the disk may lag behind
        self._recent_bests: dict[str, Best] = {}  # of those, once they are finished
        self._earlier_bests: Mapping[str, Best] | None = None  # of all the others, once they are read

    def begin(self, start: Start) -> None:
        path = self._folder / name_of(start.origin.id)
        journal = PracticeJournal(start, partial(self._disk.append, path))
        self._open(journal)
        journal.write_start()
        self._disk.replace(self._pointer, path.name.encode())

    def reopen(self) -> None:
        """At start-up: takes up the practice that was open, if any. Raises Unreadable, but only once."""
        path = self._path_left_open()
        if path is None:
            return
        try:
            journal = PracticeJournal.replay(log_file.read_bytes(str(path)), partial(self._disk.append, path))
        except Unreadable as why:
            self._disk.remove(self._pointer)
            raise Unreadable(f"{PRACTICE}/{path.name} is kept, but can't be opened: {why}") from None
        if journal and not journal.is_finished:
            self._open(journal)

    def finish(self) -> None:
        """A practice with no shots is not kept."""
        journal, self.journal = self.journal, None
        if journal is None:
            return
        if journal.totals.shots:
            journal.finish()
            _raise_best(self._recent_bests, journal.start.player, journal.totals.best)
        else:
            self._disk.remove(self._folder / name_of(journal.start.origin.id))
        self._disk.remove(self._pointer)

    @property
    def knows_bests(self) -> bool:
        """The files are read once, in the background, from when the first practice is opened."""
        return self._earlier_bests is not None

    def best_of(self, is_the_player: Callable[[str], bool]) -> Best:
        """Over every practice but the open one, under each recorded name that passes the test."""
        best = Best()
        for bests in (self._earlier_bests or {}, self._recent_bests):
            for name in filter(is_the_player, bests):
                best = best.joined_with(bests[name])
        return best

    def _path_left_open(self) -> Path | None:
        try:
            name = log_file.read_bytes(str(self._pointer)).decode(errors="replace")
        except Unreadable:  # most often because there is no such file
            return None
        return self._folder / name if is_journal_name(name) and (self._folder / name).exists() else None

    def _open(self, journal: PracticeJournal) -> None:
        is_the_first = not self._opened_files
        self._opened_files.add(name_of(journal.start.origin.id))
        self.journal, self.last_entry_at = journal, None
        if is_the_first:
            self._disk.read_later(self._read_earlier_bests)

    def _read_earlier_bests(self, give_way: Callable[[], None]) -> None:
        archive = PracticeArchive(self._disk.folder)
        bests: dict[str, Best] = {}
        for start, totals in archive.practices(but_for=self._opened_files):
            _raise_best(bests, start.player, totals.best)
            give_way()
        for problem in archive.skipped:
            log.warning("%s", problem)
        self._earlier_bests = bests


def _raise_best(bests: dict[str, Best], name: str, best: Best) -> None:
    bests[name] = best.joined_with(bests.get(name, Best()))
