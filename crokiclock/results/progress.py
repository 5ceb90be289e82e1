"""Each player's progress in practice, day by day."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import NamedTuple

from crokiclock.archive.evenings import evening_of
from crokiclock.engine.names import identity
from crokiclock.engine.practice import Totals
from crokiclock.store.practice_journal import PastPractice


class Day(NamedTuple):
    date: str  # "" for a practice whose date the box didn't know, which stands alone
    totals: Totals


class Progress(NamedTuple):
    name: str  # "" for nobody
    days: list[Day]  # oldest first

    @property
    def totals(self) -> Totals:
        return reduce(Totals.joined_with, (day.totals for day in self.days))


def progress(practices: Iterable[PastPractice], shown_name: Callable[[str], str]) -> list[Progress]:
    """Whoever practised last comes first. `shown_name` gives today's name for a recorded one."""
    shown_name, identity_of = cache(shown_name), cache(identity)
    names: dict[str, str] = {}  # by identity, in the order of their latest practices
    days: dict[str, dict[str, Day]] = defaultdict(dict)  # by identity, and then by date or practice
    for start, totals in sorted(practices, key=lambda practice: practice.start.origin.date):
        name = shown_name(start.player)
        player, date = identity_of(name), evening_of(start.origin).date
        names.pop(player, None)
        names[player] = name
        day_key = date or start.origin.id
        if earlier := days[player].get(day_key):
            totals = totals.joined_with(earlier.totals)
        days[player][day_key] = Day(date, totals)
    return [Progress(name, list(days[player].values())) for player, name in reversed(names.items())]
