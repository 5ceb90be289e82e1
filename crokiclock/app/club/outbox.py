"""Each club-night result, until the desk says that it is on disk.

A match is written into the outbox before its journal changes, and stays for as long as it is on the box.
So after any power cut the outbox names every journal that may hold news, and the journal says what it is.
"""

from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

from crokiclock.app.club.results import result_for
from crokiclock.protocol.board_state import Receipt
from crokiclock.protocol.box_report import BoxResult
from crokiclock.store import codec, folder
from crokiclock.store.disk import Disk
from crokiclock.store.journal import Journal
from crokiclock.store.recorder import Recorder
from crokiclock.store.small_files import SmallFile


@dataclass(frozen=True)
class _Stored:
    """What is stored. The result is needed only if the journal has gone, as when its start was undone."""

    match_number: int
    result: BoxResult


def _parse(document: Any) -> tuple[_Stored, ...]:
    return tuple(codec.from_plain(_Stored, each) for each in document["matches"])


_FILE: SmallFile[tuple[_Stored, ...]] = SmallFile(folder.OUTBOX, format=1, parse=_parse, empty=())


@dataclass
class _Held:
    entry: _Stored
    journal: Journal | None
    delivered_revision: int = 0
    saved_revision: int = 0  # none is sent before it is, or a power cut could give its number to another card

    @property
    def is_news(self) -> bool:
        return self.entry.result.revision > self.delivered_revision


class Outbox:
    def __init__(self, disk: Disk, recorder: Recorder) -> None:
        self._disk = disk
        self._held: dict[str, _Held] = {}  # by match id
        stored = _FILE.read(disk.folder)
        self._may_save = stored is not None
        self._stored = stored or ()
        for entry in self._stored:
            journal = recorder.numbered(entry.match_number)
            if journal and journal.timeline.match.origin.id != entry.result.match_id:
                journal = None
            self._held[entry.result.match_id] = _Held(entry, journal, saved_revision=entry.result.revision)

    @property
    def undelivered(self) -> list[BoxResult]:
        return [held.entry.result for held in self._held.values() if held.is_news]

    @property
    def ready_to_send(self) -> list[BoxResult]:
        return [
            held.entry.result
            for held in self._held.values()
            if held.is_news and held.saved_revision >= held.entry.result.revision
        ]

    def hold(self, journal: Journal) -> None:
        """For a journal that is about to change. If it is not here already, the desk has its last result."""
        match = journal.timeline.match
        if match.origin.id in self._held:
            self._held[match.origin.id].journal = journal
        elif match.booking:
            result = result_for(match.booking, journal.timeline)
            self._held[result.match_id] = _Held(_Stored(journal.number, result), journal, result.revision)
            self._save()

    def take_receipt(self, receipt: Receipt) -> None:
        held = self._held.get(receipt.match_id)
        if held and receipt.revision == held.entry.result.revision:
            held.delivered_revision = receipt.revision

    def catch_up(self, on_the_box: Journal | None) -> None:
        """Reads what is new in the journals, and lets go of those that are done with."""
        for match_id, held in list(self._held.items()):
            journal, result = held.journal, held.entry.result
            if journal and journal.timeline.revision != result.revision:
                held.entry = _Stored(journal.number, result_for(result.booking, journal.timeline))
                self._disk.saved().add_done_callback(
                    partial(self._mark_saved, held, journal.timeline.revision)
                )
            elif journal and journal.number != held.entry.match_number:
                held.entry = _Stored(journal.number, result)
            if not held.is_news and (journal is None or journal is not on_the_box):
                del self._held[match_id]
        self._save()

    def _mark_saved(self, held: _Held, revision: int, _: Future[bool]) -> None:
        """On the disk's thread. A box that can't save has all the more reason to send."""
        held.saved_revision = max(held.saved_revision, revision)
        self._disk.on_change()

    def _save(self) -> None:
        entries = tuple(held.entry for held in self._held.values())
        if entries == self._stored or not self._may_save:
            return
        self._stored, path = entries, self._disk.folder / _FILE.name
        if entries:
            self._disk.replace(path, _FILE.to_bytes(matches=codec.to_plain(entries)))
        else:
            self._disk.remove(path)
