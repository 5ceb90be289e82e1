"""Dates as people type them, and as spreadsheets write them again."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime

_TIME_OF_DAY = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
_WEEKDAY = re.compile(r"\A(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*", re.IGNORECASE)
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|([a-z]{3})[a-z]*", re.IGNORECASE)
_UNMISTAKABLE = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y")
_DAY_FIRST = (*_UNMISTAKABLE, "%d %m %Y", "%d %m %y")
_MONTH_FIRST = (*_UNMISTAKABLE, "%m %d %Y", "%m %d %y")
_YEARS = range(1970, 2200)
_LONGEST = 60


def readings(text: str) -> list[date]:
    """None if it is no date. Two, the day-first one first, if it could be either, as 3/4/2026 could."""
    return [reading[text] for reading in column_readings([text])]


def column_readings(texts: Collection[str]) -> list[dict[str, date]]:
    """Each way to read all of a column alike. One 13/4/2026 in it shows what its 3/4/2026 means."""
    found: list[dict[str, date]] = []
    for formats in (_DAY_FIRST, _MONTH_FIRST):
        reading = {text: day for text in texts if (day := _read(text, formats))}
        if len(reading) == len(set(texts)) and reading not in found:
            found.append(reading)
    return found


def _read(text: str, formats: tuple[str, ...]) -> date | None:
    bare = _WEEKDAY.sub("", _TIME_OF_DAY.sub("", text[:_LONGEST].strip("' ")))
    parts = " ".join(number or month for number, month in _PART.findall(bare))
    for each in formats:
        with suppress(ValueError):
            day = datetime.strptime(parts, each).date()
            if day.year in _YEARS:
                return day
    return None
