"""Events to records and back. A record holds its event's name, and a key for each of its fields.

A new kind of event needs a line in `EVENTS`. A new field needs only a default, which older records get.
"""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from crokiclock.engine import events
from crokiclock.engine.sides import Side
from crokiclock.store.records import Record
from crokiclock.store.upgrades import upgrade

T = TypeVar("T")

# The names are what is stored. A class may be renamed, but its name here may not.
EVENTS: dict[str, type[events.Event]] = {
    "MatchStarted": events.MatchStarted,
    "RoundBegun": events.RoundBegun,
    "ShotTaken": events.ShotTaken,
    "ShotLost": events.ShotLost,
    "SlapForgotten": events.SlapForgotten,
    "RoundScored": events.RoundScored,
    "RoundCorrected": events.RoundCorrected,
    "TimeCorrected": events.TimeCorrected,
    "GameClockCorrected": events.GameClockCorrected,
    "StarterCorrected": events.StarterCorrected,
    "PlayersCorrected": events.PlayersCorrected,
    "SidesSwapped": events.SidesSwapped,
    "TimeCalled": events.TimeCalled,
    "GameCalled": events.GameCalled,
    "MatchAbandoned": events.MatchAbandoned,
    "Undone": events.Undone,
    "Paused": events.Paused,
    "Halted": events.Halted,
    "Resumed": events.Resumed,
    "GameClockStarted": events.GameClockStarted,
    "EntryOpened": events.EntryOpened,
    "EntryLeft": events.EntryLeft,
    "Dismissed": events.Dismissed,
    "Reopened": events.Reopened,
    "Checkpoint": events.Checkpoint,
    "ClockChanged": events.ClockChanged,
    "LeftOut": events.LeftOut,
    "PutBack": events.PutBack,
    "Redone": events.Redone,
    "RoundAdded": events.RoundAdded,
    "RoomClockRead": events.RoomClockRead,
    "HandicapsCorrected": events.HandicapsCorrected,
}
_NAMES = {kind: name for name, kind in EVENTS.items()}


def from_event(event: events.Event) -> Record:
    return {"event": _NAMES[type(event)], **to_plain(event)}


def to_event(record: Record, written_in: int) -> events.Event:
    """`written_in` is the record's format. Raises ValueError, TypeError or LookupError if it is no event."""
    record = upgrade(record, written_in)
    return from_plain(EVENTS[record["event"]], record)


def to_plain(value: Any) -> Any:
    """What JSON can hold: a dataclass becomes an object, any tuple a list, and a side its letter.

    cattrs could do this too, but a match's first slap would then wait for it to be imported.
    """
    if isinstance(value, Side):
        return value.letter
    if isinstance(value, tuple):
        return [to_plain(each) for each in value]
    if dataclasses.is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return value


def from_plain(kind: type[T], plain: Any) -> T:
    """The reverse of `to_plain`. Raises ValueError unless every part has its proper type."""
    read = _reader_of(cast(type, kind))
    try:
        value: T = read(plain, kind)
    except Exception as error:  # for a word that is not among a Literal's, cattrs raises a bare Exception
        raise ValueError(f"this is no {kind.__name__}: {error}") from error
    return value


@cache
def _reader_of(kind: type) -> Callable[[Any, Any], Any]:
    from crokiclock.store.converter import converter  # slow to import, and most start-ups read no record

    return converter.get_structure_hook(kind)
