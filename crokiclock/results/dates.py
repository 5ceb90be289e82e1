"""A range of dates, such as a season."""

import re
from datetime import date
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.archive import selection
from crokiclock.archive.questions import Archive


class DateRange(NamedTuple):
    """From the first evening to the last, both included. Each is like 2026-01-31, or "" for no limit."""

    first: str
    last: str

    @property
    def title(self) -> str:
        if not self.first:
            return f"Up to {self.last}"
        return f"From {self.first} to {self.last}" if self.last else f"From {self.first}"

    @property
    def games(self) -> selection.Selection:
        return selection.between(self.first, self.last)


def undated_note(archive: Archive) -> str:
    """For whoever reads the figures of some dates. Empty if there is nothing to say."""
    count = archive.count(selection.UNDATED)
    if not count:
        return ""
    matches = "1 match is" if count == 1 else f"{count:,} matches are"
    return f"{matches} not counted, because the box didn't know the date"


def parse_dates(first: str | None, last: str | None) -> DateRange | None:
    """From what someone typed. None if they gave neither. Raises Refusal."""
    if not first and not last:
        return None
    dates = DateRange(_checked(first), _checked(last))
    if dates.last and dates.first > dates.last:
        raise Refusal(f"{dates.first} is after {dates.last}; give the earlier date first")
    return dates


def _checked(text: str | None) -> str:
    if not text:
        return ""
    try:
        if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
            return date.fromisoformat(text).isoformat()
    except ValueError:
        pass
    raise Refusal(f"{text[:40]!r} is no date; give the year, the month and the day, like 2026-01-31")
