"""One match and its file: an event is folded in, then handed to the disk."""

from collections.abc import Callable
from typing import NamedTuple

from crokiclock.engine.events import Event, MatchStarted
from crokiclock.engine.timeline import Timeline
from crokiclock.store import codec, log_file, summary
from crokiclock.store.log_file import End
from crokiclock.store.records import FORMAT, Record


class Contents(NamedTuple):
    """A journal's match, and what is needed to write on from its last whole record."""

    timeline: Timeline
    end: End = End()
    last_format: int | None = None  # None while nothing is written


def fold(data: bytes) -> Contents | None:
    """Replays a journal. None if the power went before its first record was whole. May raise Unreadable."""
    timeline: Timeline | None = None
    written_in = 0

    def take(record: Record, _: End) -> None:
        nonlocal timeline, written_in
        written_in = _format_of(record, so_far=written_in)
        if timeline is None:
            timeline = _begin(codec.to_event(record, written_in))
        elif not summary.is_closing(record):
            timeline.push(codec.to_event(record, written_in))

    end = log_file.replay(data, FORMAT, take)
    return None if timeline is None else Contents(timeline, end, written_in)


def count_actions(data: bytes) -> int:
    """How many of a journal's events are more than the passing of time."""
    return data.count(b'"event":') - data.count(b'"event":"Checkpoint"')


def _format_of(record: Record, so_far: int) -> int:
    """A record that names a format sets it for itself, and for all that follow."""
    named = record.get("format", so_far)
    if type(named) is not int or not 1 <= named <= FORMAT:
        raise ValueError("there is no such format")
    return named


def _begin(event: Event) -> Timeline:
    if not isinstance(event, MatchStarted):
        raise ValueError("the match never started")
    return Timeline(event)


class Journal:
    """A match that stores its events. `write` is given the journal, an offset in its file, and the bytes."""

    def __init__(
        self, number: int, contents: Contents, write: Callable[["Journal", int, bytes], None]
    ) -> None:
        self.number = number
        self.timeline = contents.timeline
        self._end = contents.end
        self._last_format = contents.last_format
        self._write = write

    @property
    def crc(self) -> int:
        """Of its whole file, once all is written."""
        return self._end.crc

    def become(self, contents: Contents) -> None:
        """For when its file is replaced by a newer copy."""
        self.timeline, self._end, self._last_format = contents

    def write_start(self, start: MatchStarted) -> None:
        """For a new journal, whose timeline begins with this event."""
        self._append(codec.from_event(start))

    def record(self, event: Event) -> None:
        """Raises ValueError, and stores nothing, if the event could not happen now."""
        self.timeline.push(event)
        self._append(codec.from_event(event))
        if self.timeline.match.over:
            for record in summary.closing_records(self.timeline.match):
                self._append(record)

    def _append(self, record: Record) -> None:
        if self._last_format != FORMAT:  # a new file, or one that an older version began
            record = {"format": FORMAT, **record}
            self._last_format = FORMAT
        line = self._end.lines_for([record])
        self._write(self, self._end.size_bytes, line)
        self._end = self._end.after(line)
