"""Who goes on to a later stage, and whether those who did are the ones that the cards now name."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from crokiclock.tournament import places
from crokiclock.tournament.events import Stage
from crokiclock.tournament.places import Band, Rank
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.standings import Standing, Table

Destinations = Mapping[str, int]  # by entrant who goes on: 0 for the best grade that a cut fills, and so on


@dataclass(frozen=True)
class Cut:
    """What the organiser asks of a next stage, for a division or for one of its grades."""

    plan: Plan
    division: str = ""
    grade: str | None = None  # None takes from everyone in the division's last stage
    graded: bool = True  # or else its pools are level


@dataclass(frozen=True)
class Seeds:
    """Entrants in the order in which they go on, and those between whom only a list's order has chosen."""

    names: list[str]
    ties: list[Rank]

    def ties_at(self, destinations: Destinations) -> list[Rank]:
        return [tied for tied in self.ties if len({destinations.get(name) for name in tied}) > 1]


@dataclass(frozen=True)
class Review:
    """One cut that has been made, held against the cards as they stand."""

    drawn: list[Band]
    due: list[list[str]]  # who should be in each of those, the best first
    ties: list[Rank]  # at the cut, and not yet asked about
    bands: list[Band]  # that it drew on


def seeds(bands: Iterable[Band], passed_over: Collection[str], chosen: Destinations | None = None) -> Seeds:
    """Of those who are tied, any who have been `chosen` already come first."""
    found = Seeds([], [])
    for whole_band in bands:
        band = whole_band.without(passed_over)
        if len(band.tables) > 1:
            ranks = _across_level_pools(band, chosen or {}, found.ties)
        else:
            ranks = list(band.ranks)
        found.names.extend(name for rank in ranks for name in _chosen_first(rank, chosen or {}))
        found.ties.extend(rank for rank in ranks if len(rank) > 1)
    return found


def _chosen_first(names: Iterable[str], chosen: Destinations) -> list[str]:
    return sorted(names, key=lambda name: (name not in chosen, chosen.get(name, 0)))


def _across_level_pools(band: Band, chosen: Destinations, ties: list[Rank]) -> list[Rank]:
    """All the winners, then all the seconds and so on, each lot by points and then 20s a game.

    Ties within a pool are added to `ties`.
    """
    claims: dict[str, tuple[int, Fraction, Fraction]] = {}  # the lower, the better
    for table in band.tables:
        in_order: list[Standing] = []
        for rank in table.ranks():
            lines = {line.player: line for line in rank if line.player in band.entrants}
            in_order += [lines[name] for name in _chosen_first(lines, chosen)]
            if len(lines) > 1:
                ties.append(tuple(lines))
        for place, line in enumerate(in_order):
            games = max(line.games, 1)
            claims[line.player] = place, -Fraction(line.points, games), -Fraction(line.twenties, games)
    ranks: list[Rank] = []
    for _, level in groupby(sorted(claims, key=claims.__getitem__), key=claims.__getitem__):
        names = tuple(level)
        order = band.tables[0].shoot_out_among(names)
        ranks += [(name,) for name in order] if order else [names]
    return ranks


def reviews(stage: Stage, tables: Sequence[Table], absent: Collection[str]) -> list[Review]:
    """The cuts that filled a stage. `tables` are one division's, of every stage up to that one."""
    stack = places.stack_of(table for table in tables if table.stage != stage.name)
    found = []
    for promotion in places.promotions(stack, [table for table in tables if table.stage == stage.name]):
        bands = [stack[index] for index in sorted(promotion.sources)]
        went = {name: grade for grade, band in enumerate(promotion.bands) for name in band.entrants}
        order = seeds(bands, stage.excused, went)
        gone_home = set(absent) - set(went)
        waiting = [name for name in order.names if name not in gone_home]
        due = []
        for band in promotion.bands:
            size = len(band.entrants.intersection(order.names))
            due.append(waiting[:size])
            waiting = waiting[size:]
        still_here = Seeds([], [tuple(name for name in tied if name not in gone_home) for tied in order.ties])
        ties = still_here.ties_at({name: grade for grade, names in enumerate(due) for name in names})
        unasked = [tied for tied in ties if not any(set(tied) <= set(known) for known in stage.known_ties)]
        found.append(Review(promotion.bands, due, unasked, bands))
    return found


def pools_of(bands: Iterable[Band]) -> dict[str, Table]:
    """By entrant, the pool that they come from."""
    return {
        line.player: table
        for band in bands
        for table in band.tables
        for line in table.standings
        if line.player in band.entrants
    }
