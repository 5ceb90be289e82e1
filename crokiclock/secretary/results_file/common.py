"""What the three shapes of file share: their dates, their numbers, and what they are read into."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.season import nights
from crokiclock.sheets.cells import Line, Mistakes, heading, unguarded
from crokiclock.sheets.dates import column_readings, readings
from crokiclock.tournament.entrants import checked_label
from crokiclock.tournament.sheet import Sheet

MAX_NIGHTS = 1000
NOTHING = ("", "-", "--", "–", "—", "x", "na", "n/a", "#n/a", "nan", "null", "none", "dnp", "abs", "absent")
DATE_AND_EVENT = {"date": ("night", "evening", "day", "played"), "event": ("tournament", "title")}
PLAYER = ("name", "players", "member", "player name", "full name", "entrant", "team")
_NUMBER = re.compile(r"'?\+?([0-9]{1,6}(?:[.,][0-9]+)?)")
_MAY_BE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")

DayFirst = Callable[[str, date, date], bool]  # is shown a date as written, then read day first, then not


class PastNight(NamedTuple):
    """It has `lines` or a `sheet`. Names are as the file has them."""

    date: str
    title: str
    is_doubles: bool
    lines: tuple[nights.NightLine, ...] = ()
    sheet: Sheet | None = None

    @property
    def entrants(self) -> list[str]:
        return self.sheet.entrants if self.sheet else [line.entrant for line in self.lines]


@dataclass
class Rows:
    header: Line
    lines: list[Line]
    day_first: DayFirst
    notes: list[str]
    give_way: Callable[[], None]  # called between the short steps of a long file

    def dates(self, written: Mapping[str, Line]) -> dict[str, str]:
        """Each text as 2026-01-31. They are all read the same way round."""
        if len(written) > 10 * MAX_NIGHTS:
            raise Refusal(f"a file holds at most {MAX_NIGHTS} nights; split it in two")
        ways = column_readings(written)
        if not ways:
            _refuse_dates(written)
        if len(ways) == 2:
            text = next(text for text in written if ways[0][text] != ways[1][text])
            ways = [ways[0] if self.day_first(text, ways[0][text], ways[1][text]) else ways[1]]
        return {text: day.isoformat() for text, day in ways[0].items()}

    def by_night(self, columns: Mapping[str, int]) -> dict[tuple[str, str], list[Line]]:
        """By date and event. A row with no date goes with the one above, as under a merged cell."""
        mistakes, dated, day, event = Mistakes(), [], "", ""
        for line in self.lines:
            self.give_way()
            try:
                if any(line.cells[len(self.header.cells) :]):
                    raise Refusal("this row has more cells than the header; put quotes round any comma")
                own_day, own_event = line.cell(columns["date"]), line.cell(columns.get("event"))
                event = checked_label(unguarded(own_event), "title") if own_day or own_event else event
                if not (day := own_day or day):
                    raise Refusal("the date is empty; write it as 2026-01-31")
                dated.append((day, event, line))
            except Refusal as refusal:
                mistakes.add(line, refusal)
        mistakes.refuse_any()
        dates = self.dates({day: line for day, _, line in reversed(dated)})
        spellings: dict[str, str] = {}
        found: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for day, event, line in dated:
            found[dates[day], spellings.setdefault(letters_of(event), event)].append(line)
        return found

    def note_other_columns(self, used: Sequence[int]) -> None:
        others = [cell[:30] for column, cell in enumerate(self.header.cells) if cell and column not in used]
        if others:
            self.notes.append(f"these columns are passed over: {', '.join(others[:20])}")


def letters_of(text: str) -> str:
    """The same with or without accents, capitals, spaces and full stops."""
    return heading(unicodedata.normalize("NFKD", text)) or text


def _refuse_dates(written: Mapping[str, Line]) -> None:
    mistakes = Mistakes()
    by_line: dict[int, list[str]] = defaultdict(list)  # a header may have a whole season of them
    for text, line in written.items():
        if not readings(text):
            by_line[line.number].append(text)
    for _, (first, *others) in sorted(by_line.items()):
        which = f"it and the {len(others)} more on that line, each" if others else "it"
        mistakes.add(written[first], f"{first[:30]!r} is no date; write {which} with its year, as 2026-01-31")
    mistakes.refuse_any()
    raise Refusal("some dates have the day first and some the month; write them all as 2026-01-31")


def check_each_once(header: Line, columns: Mapping[str, int]) -> None:
    headings = [heading(cell) for cell in header.cells]
    for column, index in columns.items():
        if headings.count(headings[index]) > 1:
            raise Refusal(f"line {header.number}: two columns are headed {column}; rename one")


def number_in(cell: str, what: str) -> float | None:
    if cell.casefold() in NOTHING:
        return None
    found = _NUMBER.fullmatch(cell)
    if not found:
        raise Refusal(f"{what} is {cell[:20]!r}; write a number that is 0 or more, or leave it empty")
    if _MAY_BE_THOUSANDS.fullmatch(found[1]):
        raise Refusal(f"{what} is {cell}, which may be thousands; write it with no mark, or to two decimals")
    return float(found[1].replace(",", "."))


def whole_number_in(cell: str, what: str) -> int | None:
    number = number_in(cell, what)
    if number is not None and not number.is_integer():
        raise Refusal(f"{what} is {cell[:20]!r}; write a whole number")
    return None if number is None else int(number)
