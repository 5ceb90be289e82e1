"""dates.json: what phones have said about the date, for power-ons in which the box didn't know it.

A Pi with no network counts on from a wrong date, so one difference puts a whole power-on right. It is added
as matches are read. No journal is rewritten, and the system's clock is left alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from crokiclock.engine.result import MatchResult
from crokiclock.engine.setup import Origin
from crokiclock.store.small_files import SmallFile

MAX_UTC_OFFSET_S = 18 * 3600
MAX_POWER_ONS = 15_000  # one more takes the place of the oldest, which keeps the file under its limit
YEARS = range(2000, 2200)


class TrueDate(NamedTuple):
    add_s: int  # to the box's own clock
    utc_offset_s: int  # of the phone's time zone, that evening


@dataclass(frozen=True)
class ZonedOrigin(Origin):
    """An origin whose evening is reckoned in a phone's time zone. It is never stored."""

    utc_offset_s: int


@dataclass(frozen=True)
class Dates:
    by_power_on: Mapping[str, TrueDate] = field(default_factory=dict)

    def dated(self, origin: Origin) -> Origin:
        """`origin` is as it was recorded. Once the network has set the clock, only the zone is needed."""
        true_date = self.by_power_on.get(origin.power_on)
        if true_date is None:
            return origin
        date = origin.date
        if not origin.date_synced:
            try:
                began = datetime.fromisoformat(date).astimezone(UTC) + timedelta(seconds=true_date.add_s)
            except (ValueError, OverflowError):
                return origin
            if began.year not in YEARS:
                return origin
            date = f"{began:%Y-%m-%dT%H:%M:%SZ}"
        return ZonedOrigin(origin.id, date, True, origin.power_on, true_date.utc_offset_s)

    def dated_result(self, result: MatchResult) -> MatchResult:
        origin = self.dated(result.origin)
        return result if origin is result.origin else result._replace(origin=origin)

    def joined_with(self, other: "Dates") -> "Dates":
        """Where both speak of one power-on, the other stands."""
        entries = list({**self.by_power_on, **other.by_power_on}.items())
        return Dates(dict(entries[-MAX_POWER_ONS:]))


def _dates_in(document: Any) -> Dates:
    by_power_on = {power_on: TrueDate(**fields) for power_on, fields in document["power_ons"].items()}
    for add_s, utc_offset_s in by_power_on.values():
        if type(add_s) is not int or type(utc_offset_s) is not int or abs(utc_offset_s) > MAX_UTC_OFFSET_S:
            raise ValueError("that is no date and time zone")
    return Dates(by_power_on)


FILE = SmallFile("dates.json", format=1, parse=_dates_in, empty=Dates())


def read_dates(folder: Path) -> Dates:
    return FILE.read(folder) or Dates()


def to_bytes(dates: Dates) -> bytes:
    return FILE.to_bytes(power_ons={power_on: date._asdict() for power_on, date in dates.by_power_on.items()})
