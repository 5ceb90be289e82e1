"""Which games a question is about."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from crokiclock.archive.evenings import Evening

_IN_EVENINGS = """(evening_date, evening_power_on) IN (
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?))"""


class Selection(NamedTuple):
    """A condition on the index's table `files`. Make one with the functions below, and join two with `&`."""

    condition: str = "TRUE"
    values: tuple[object, ...] = ()

    def __and__(self, other: "Selection") -> "Selection":
        return Selection(f"({self.condition}) AND ({other.condition})", self.values + other.values)


EVERYTHING = Selection()
UNDATED = Selection("evening_date = ''")
IMPORTED = Selection("kind = 'imported'")  # from a spreadsheet of past nights
WITHOUT_GAMES = Selection("game_count = 0")
RUN_HERE = Selection("kind != 'imported'")


def in_evenings(*evenings: Evening) -> Selection:
    return Selection(_IN_EVENINGS, (json.dumps(evenings),))


def outside_evenings(*evenings: Evening) -> Selection:
    return Selection(f"NOT {_IN_EVENINGS}", (json.dumps(evenings),))


def between(first: str, last: str) -> Selection:
    """Evenings such as 2026-01-31, both included. An empty one is no limit."""
    return Selection("evening_date BETWEEN ? AND ?", (first or "0", last or "9999-12-31"))


def with_any_of(identities: Iterable[str]) -> Selection:
    """The matches of these recorded names, and every card of a night that they came to."""
    condition = "files.id IN (SELECT file FROM players WHERE identity IN (SELECT value FROM json_each(?)))"
    return Selection(condition, (json.dumps(sorted(identities)),))


def about(subject: str) -> Selection:
    """The games of a night or the copies of a match, by its id."""
    return Selection("subject = ?", (subject,))
