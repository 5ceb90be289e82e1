"""One practice and its file. The lines are checked as a match's are. The last holds the totals."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from crokiclock.engine.practice import Best, Event, Practice, PracticeShot, SetDialled, ShotsUndone, Totals
from crokiclock.engine.setup import Origin
from crokiclock.store import codec, log_file, records
from crokiclock.store.log_file import End
from crokiclock.store.records import Record

T = TypeVar("T", str, int, bool)

FORMAT = 1


class Start(NamedTuple):
    origin: Origin
    player: str  # as recorded, which no renaming changes; "" for nobody


class PastPractice(NamedTuple):
    start: Start
    totals: Totals


class PracticeJournal:
    """`write` takes an offset in the file, and the bytes that go there."""

    def __init__(self, start: Start, write: Callable[[int, bytes], None]) -> None:
        self.start = start
        self.practice = Practice()
        self.is_finished = False
        self._write = write
        self._end = End()

    @classmethod
    def replay(cls, data: bytes, write: Callable[[int, bytes], None]) -> "PracticeJournal | None":
        """None if the power went before the first record was whole. Raises Unreadable."""
        journal: PracticeJournal | None = None

        def take(record: Record, end: End) -> None:
            nonlocal journal
            if journal is None:
                journal = cls(_start_in(record), write)
            elif record["event"] == "PracticeFinished":
                journal.is_finished = True
            else:
                journal.practice.push(_event_in(record))
            journal._end = end

        log_file.replay(data, FORMAT, take)
        return journal

    @property
    def totals(self) -> Totals:
        return self.practice.tally.totals

    def write_start(self) -> None:
        origin, player = codec.to_plain(self.start.origin), self.start.player
        self._append({"format": FORMAT, "event": "PracticeStarted", "origin": origin, "player": player})

    def record(self, event: Event) -> None:
        """Raises ValueError, and stores nothing, if the event could not happen now."""
        self.practice.push(event)
        self._append(_record_of(event))

    def finish(self) -> None:
        """The last line repeats the totals, so that years of practice are read without a replay."""
        shots, twenties, best = self.totals
        totals = {"shots": shots, "twenties": twenties, "best_run": best.run, "best_set": best.set_count}
        self._append({"event": "PracticeFinished", **totals})
        self.is_finished = True

    def _append(self, record: Record) -> None:
        line = self._end.lines_for([record])
        self._write(self._end.size_bytes, line)
        self._end = self._end.after(line)


def summarise(data: bytes) -> PastPractice | None:
    """None if it has no shots. Raises Unreadable."""
    found = _from_first_and_last_lines(data)
    if found is None and (journal := PracticeJournal.replay(data, write=lambda offset, line: None)):
        found = PastPractice(journal.start, journal.totals)
    return found if found and found.totals.shots else None


def _from_first_and_last_lines(data: bytes) -> PastPractice | None:
    """None unless the practice is finished and its file is sound. A replay then finds out what is wrong."""
    if not records.is_whole(data):
        return None
    lines = data.splitlines()
    try:
        last = records.parse(lines[-1], FORMAT)
        best = Best(_field(last, "best_run", int), _field(last, "best_set", int))
        totals = Totals(_field(last, "shots", int), _field(last, "twenties", int), best)
        return PastPractice(_start_in(records.parse(lines[0], FORMAT)), totals)
    except records.NONSENSE:
        return None


def _start_in(record: Record) -> Start:
    stored = record["origin"]
    origin = Origin(
        id=_field(stored, "id", str),
        date=_field(stored, "date", str),
        date_synced=_field(stored, "date_synced", bool),
        power_on=_field(stored, "power_on", str),
    )
    if not records.is_a_date(origin.date):
        raise ValueError("it is not a date in every time zone")
    return Start(origin, _field(record, "player", str))


def _record_of(event: Event) -> Record:
    match event:
        case PracticeShot(went_in):
            return {"event": "ShotTaken", "in": went_in}
        case SetDialled(count):
            return {"event": "SetDialled", "count": count}
        case ShotsUndone():
            return {"event": "Undone"}


def _event_in(record: Record) -> Event:
    match record["event"]:
        case "ShotTaken":
            return PracticeShot(_field(record, "in", bool))
        case "SetDialled":
            return SetDialled(_field(record, "count", int))
        case "Undone":
            return ShotsUndone()
    raise ValueError("there is no such event")


def _field(record: Record, key: str, kind: type[T]) -> T:
    """The codec could check types too, but coming back to a practice would then wait for its library."""
    value = record[key]
    if type(value) is not kind:
        raise TypeError(f"{key} must be a {kind.__name__}")
    return value
