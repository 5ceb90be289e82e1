"""One tournament's journal. docs/reference/desk.md describes the format.

Each write is synced before it returns, so it belongs on the desk's own thread and never on a box's loop.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from crokiclock import Refusal
from crokiclock.engine.setup import Origin
from crokiclock.store import log_file
from crokiclock.store.codec import from_plain, to_plain
from crokiclock.store.disk import write_at, write_whole
from crokiclock.store.log_file import End
from crokiclock.store.records import Record, Unreadable
from crokiclock.tournament import events
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.tournament.sheet import Pairing

FORMAT = 2
MAX_BYTES = 64 * 1024 * 1024
PAIRINGS_A_LINE = 100  # no other thread runs while a line of JSON is read or made
_NO_TOURNAMENT = "it holds no tournament; restore the file from a copy, or remove it"


@dataclass(frozen=True)
class ClockSeen:
    """The room's clock, with what is needed to tell whether its moments still mean anything."""

    clock: RoomClock
    power_on: str
    at_ms: int


@dataclass(frozen=True)
class CodesShown:
    """Whether the public pages give out the boards' links for cards."""

    shown: bool


@dataclass(frozen=True)
class NightLeftOut:
    """Whether the night's cards stay out of the players' records, as a trial run's should."""

    left_out: bool


@dataclass(frozen=True)
class _Drawn:
    """Some of the next event's new pairings. They count only once that event follows."""

    pairings: tuple[Pairing, ...]


Entry = events.Event | ClockSeen | CodesShown | NightLeftOut

# The names are what is stored. A class may be renamed, but its name here may not.
ENTRIES: dict[str, type[Entry | _Drawn]] = {
    "TournamentBegun": events.TournamentBegun,
    "EntrantArrived": events.EntrantArrived,
    "EntrantLeft": events.EntrantLeft,
    "PairingCalledOff": events.PairingCalledOff,
    "GameCalled": events.RoomMovedOn,
    "StageBegun": events.StageBegun,
    "DrawnAgain": events.DrawnAgain,
    "SheetMended": events.SheetMended,
    "TournamentFinished": events.TournamentFinished,
    "CardEntered": events.CardEntered,
    "CardCleared": events.CardCleared,
    "CardMoved": events.CardMoved,
    "ShootOutEntered": events.ShootOutEntered,
    "RankingChanged": events.RankingChanged,
    "StepUndone": events.StepUndone,
    "GameStarted": events.GameStarted,
    "PairingStarted": events.PairingStarted,
    "PhoneCardReceived": events.PhoneCardReceived,
    "BoxCardReceived": events.BoxCardReceived,
    "ClockSeen": ClockSeen,
    "CodesShown": CodesShown,
    "NightLeftOut": NightLeftOut,
    "Drawn": _Drawn,
}
_NAMES = {kind: name for name, kind in ENTRIES.items()}

# The events that may add pairings, which are stored ahead of them in `_Drawn` lines.
WithDraw = (
    events.TournamentBegun
    | events.EntrantArrived
    | events.EntrantLeft
    | events.RoomMovedOn
    | events.StageBegun
    | events.DrawnAgain
    | events.SheetMended
    | events.TournamentFinished
)


def on_evening(origin: Origin, evening: str) -> Origin:
    """The origin with a date that a sheet gave. Mid-afternoon is that day in nearby time zones too."""
    began = datetime.fromisoformat(f"{evening}T15:00").astimezone(UTC)
    return Origin(origin.id, f"{began:%Y-%m-%dT%H:%M:%SZ}", True, "")


def origin_of(origin: Origin, pairing: Pairing) -> Origin:
    """When one of a night's games was played."""
    return on_evening(origin, pairing.date) if pairing.date else origin


class NightFile:
    """A journal as far as it is whole. Make one with `create` or `read`."""

    def __init__(self, path: Path, origin: Origin) -> None:
        self.path = path
        self.origin = origin
        self.entries: list[Entry] = []
        self._end = End()
        self._format = FORMAT  # of its last lines

    @property
    def tournament_events(self) -> list[events.Event]:
        return [entry for entry in self.entries if isinstance(entry, events.Event)]

    @property
    def left_out(self) -> bool:
        marks = (entry.left_out for entry in reversed(self.entries) if isinstance(entry, NightLeftOut))
        return next(marks, False)

    @classmethod
    def create(cls, path: Path, origin: Origin, entries: Sequence[Entry]) -> "NightFile":
        """A power cut leaves all of it or none. Raises OSError."""
        file = cls(path, origin)
        data = End().lines_for([{"format": FORMAT, "origin": to_plain(origin)}, *_records(entries)])
        write_whole(path, data)
        file._end, file.entries = End().after(data), list(entries)
        return file

    @classmethod
    def read(cls, path: Path) -> "NightFile":
        """Raises Unreadable."""
        return cls.from_bytes(path, log_file.read_bytes(path, MAX_BYTES))

    @classmethod
    def from_bytes(cls, path: Path, data: bytes) -> "NightFile":
        """Passes over a torn end, which the next `append` writes over. Raises Unreadable."""
        if len(data) > MAX_BYTES:
            raise Unreadable(f"it is over {MAX_BYTES // 1024**2} MB; restore it from a copy, or remove it")
        reader = _Reader()
        log_file.replay(data, FORMAT, reader.take)
        if not (reader.origin and reader.entries and isinstance(reader.entries[0], events.TournamentBegun)):
            raise Unreadable(_NO_TOURNAMENT)
        file = cls(path, reader.origin)
        file.entries, (file._end, file._format) = reader.entries, reader.whole_until
        return file

    def append(self, entries: Sequence[Entry]) -> None:
        """Raises OSError, and then a later try begins again from the same place."""
        new_records = list(_records(entries))
        if self._format != FORMAT:
            new_records[0] = {"format": FORMAT} | new_records[0]
        data = self._end.lines_for(new_records)
        if self._end.size_bytes + len(data) > MAX_BYTES:
            raise Refusal(
                "this tournament's journal is full; download its sheet, and begin a new night from that"
            )
        if self.path.stat().st_size < self._end.size_bytes:  # writing on would leave a hole
            raise Refusal(f"something else has cut {self.path} short; put it back, or restart crokiclock")
        write_at(self.path, self._end.size_bytes, data)
        self._end, self._format = self._end.after(data), FORMAT
        self.entries += entries


class _Reader:
    """A line that names a format gives that of all the lines from there on."""

    def __init__(self) -> None:
        self.origin: Origin | None = None
        self.entries: list[Entry] = []
        self.whole_until = End(), FORMAT  # the end of the last entry, and the format there
        self._format = FORMAT
        self._drawn: list[Pairing] = []

    def take(self, record: Record, end: End) -> None:
        self._format = record.get("format", self._format)
        if self.origin is None:
            self.origin = from_plain(Origin, record["origin"])
            return
        if self._format == 1:
            record = _from_format_1(record)
        entry = from_plain(ENTRIES[record["event"]], record)
        if isinstance(entry, _Drawn):
            self._drawn += entry.pairings
            return
        if isinstance(entry, WithDraw):
            entry = replace(entry, draw=replace(entry.draw, added=tuple(self._drawn)))
        self.entries.append(entry)
        self._drawn, self.whole_until = [], (end, self._format)


def _from_format_1(record: Record) -> Record:
    """A stage had one plan for all its pools."""

    def upgraded(stage: Record) -> Record:
        shared = {"stage": stage["name"], "plan": stage["plan"], "graded": stage["graded"]}
        return {"name": stage["name"], "pools": [pool | shared for pool in stage["pools"]]}

    if record["event"] == "TournamentBegun":
        return record | {"stages": [upgraded(stage) for stage in record["stages"]]}
    if record["event"] == "StageBegun":
        return record | {"stage": upgraded(record["stage"])}
    return record


def _records(entries: Sequence[Entry]) -> Iterator[Record]:
    for entry in entries:
        if isinstance(entry, WithDraw):
            added = entry.draw.added
            for start in range(0, len(added), PAIRINGS_A_LINE):
                yield _record(_Drawn(added[start : start + PAIRINGS_A_LINE]))
            yield _record(replace(entry, draw=replace(entry.draw, added=())))
        else:
            yield _record(entry)


def _record(entry: Entry | _Drawn) -> Record:
    return {"event": _NAMES[type(entry)], **to_plain(entry)}
