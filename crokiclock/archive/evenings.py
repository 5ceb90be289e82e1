"""Which evening a match belongs to."""

from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from crokiclock.engine.setup import Origin
from crokiclock.store.dates_file import ZonedOrigin

_DAY_CHANGES_AT = timedelta(hours=5)  # a match before 5 in the morning belongs to the evening before


class Evening(NamedTuple):
    """A local date, or a power-on where the box didn't know the date. The other is ""."""

    date: str
    power_on: str

    @property
    def title(self) -> str:
        return self.date or f"power-on {self.power_on[:8]}"


def local_start(origin: Origin) -> datetime:
    """When the match began, in a phone's time zone or else this computer's. A guess unless `date_synced`."""
    if isinstance(origin, ZonedOrigin):
        zone = timezone(timedelta(seconds=origin.utc_offset_s))
        return datetime.fromisoformat(origin.date).astimezone(zone).replace(tzinfo=None)
    return datetime.fromtimestamp(datetime.fromisoformat(origin.date).timestamp())


def evening_of(origin: Origin) -> Evening:
    if not origin.date_synced:
        return Evening("", origin.power_on)
    return Evening((local_start(origin) - _DAY_CHANGES_AT).date().isoformat(), "")
