"""Which of two copies of one file is the newer. Dates can't say, since a box may not know the date."""

from pathlib import Path
from typing import Literal

from crokiclock import Refusal
from crokiclock.store import journal
from crokiclock.store.backup import layout
from crokiclock.store.backup.layout import FileKind
from crokiclock.store.night_file import ClockSeen, CodesShown, Entry, NightFile

Comparison = Literal["newer", "not newer", "differing"]  # differing: each has gone its own way


def compare(kind: FileKind, theirs: bytes, ours: bytes) -> Comparison:
    """How a backup's sound copy stands to ours. A damaged copy of ours counts for nothing."""
    if ours == theirs:
        return "not newer"
    try:
        our_contents = kind.contents_of(ours)
    except Refusal:
        return "newer"
    if our_contents is None:
        return "newer"
    if our_contents.revision is not None and (their_contents := kind.contents_of(theirs)):
        later_by = (their_contents.revision or 0) - our_contents.revision
        return "newer" if later_by > 0 else "not newer" if later_by else "differing"
    if kind is layout.MATCH:
        return _compare_matches(theirs, ours)
    if kind is layout.TOURNAMENT:
        return _compare_lists(_doings(theirs), _doings(ours))
    return _compare_lists(theirs.splitlines(), ours.splitlines())


def _compare_matches(theirs: bytes, ours: bytes) -> Comparison:
    """The one with more play in it counts, as it does wherever copies of a match are read."""
    more_actions = journal.count_actions(theirs) - journal.count_actions(ours)
    if more_actions > 0:
        return "newer"
    return "not newer" if ours.startswith(theirs) or theirs.startswith(ours) else "differing"


def _compare_lists(theirs: list[Entry] | list[bytes], ours: list[Entry] | list[bytes]) -> Comparison:
    shared_count = min(len(theirs), len(ours))
    if theirs[:shared_count] != ours[:shared_count]:
        return "differing"
    return "newer" if len(theirs) > len(ours) else "not newer"


def _doings(night: bytes) -> list[Entry]:
    """A clock that ran on after the backup was made does not make it another night."""
    entries = NightFile.from_bytes(Path(), night).entries
    return [entry for entry in entries if not isinstance(entry, ClockSeen | CodesShown)]
