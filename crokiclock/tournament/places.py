"""Gives everyone in a division a place, from the tables of all its stages.

1. Those who go on rank above those who don't.
2. Graded pools stack. Level pools merge by points and then 20s, a game where the pools differ in size.
3. A playoff reorders only the top of the grade that it was drawn from.
4. Those who lose in the same round of a knock-out keep their earlier order, unless they play for third.

So a division is a stack of *bands*, and each stage lifts its entrants out of their bands into new ones:

    morning      afternoon     playoffs
    everyone     pool A        A's last four
                               the rest of pool A
                 pool B        B's last four
                               the rest of pool B
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from statistics import mean

from crokiclock.tournament.standings import Standing, Table, levels

Rank = tuple[str, ...]  # those who share one
TWENTIES_LEADERS = 3


@dataclass(frozen=True)
class Place:
    rank: int
    player: str
    games: int  # these three are of the whole event
    points: int
    twenties: int
    grade: str  # the graded pool, or "" for someone who was in none
    rank_in_grade: int
    table: Table  # the one that placed this entrant
    standing: Standing  # in that table


@dataclass(frozen=True)
class Places:
    division: str
    places: tuple[Place, ...]
    is_final: bool
    winner: str | None  # only once the event is finished or its final is won, and never of a shared place

    @property
    def twenties_leaders(self) -> list[Place]:
        """The best few, and anyone who is level with the last of them."""
        counted = sorted((each for each in self.places if each.twenties), key=lambda each: -each.twenties)
        fewest = min((each.twenties for each in counted[:TWENTIES_LEADERS]), default=0)
        return [each for each in counted if each.twenties >= fewest]


@dataclass(frozen=True)
class Band:
    """Entrants whom one pool placed, or several level ones. Who is in it never depends on a card."""

    tables: tuple[Table, ...]
    ranks: tuple[Rank, ...]  # the best first
    grade: str = ""

    @cached_property
    def entrants(self) -> frozenset[str]:
        return frozenset(name for rank in self.ranks for name in rank)

    def without(self, names: Collection[str]) -> "Band":
        ranks = (tuple(name for name in rank if name not in names) for rank in self.ranks)
        return replace(self, ranks=tuple(filter(None, ranks)))


@dataclass(frozen=True)
class Promotion:
    """New bands that one cut filled, the best first, and the earlier bands that it drew on."""

    bands: list[Band]
    sources: set[int]  # by their places in the earlier stack


def overall(tables: Sequence[Table], finished: bool) -> list[Places]:
    """`tables` are every stage's, the first stage first."""
    divisions = dict.fromkeys(table.division for table in tables)
    return [_places([table for table in tables if table.division == each], finished) for each in divisions]


def stack_of(tables: Iterable[Table]) -> list[Band]:
    """One division's bands after these stages, the best first."""
    stack: list[Band] = []
    for _, stage_tables in groupby(tables, key=lambda table: table.stage):
        stack = _restacked(stack, promotions(stack, list(stage_tables)))
    return stack


def promotions(stack: Sequence[Band], tables: Sequence[Table]) -> list[Promotion]:
    """Pools that draw on the same band came from one cut. Any other pool is a playoff of its own grade."""
    found: list[Promotion] = []
    for band in _new_bands(stack, tables):
        sources = {index for index, old in enumerate(stack) if not old.entrants.isdisjoint(band.entrants)}
        if found and min(sources, default=-1) <= max(found[-1].sources, default=-1):
            found[-1].bands.append(band)
            found[-1].sources.update(sources)
        else:
            found.append(Promotion([band], sources))
    return found


def _restacked(stack: Sequence[Band], promoted: Sequence[Promotion]) -> list[Band]:
    """Each promotion goes on top of the best band that it drew on."""
    gone_on = {name for promotion in promoted for band in promotion.bands for name in band.entrants}
    placed = [(index, True, band.without(gone_on)) for index, band in enumerate(stack)]
    highest = 0
    for promotion in promoted:
        highest = max(highest, min(promotion.sources, default=0))
        old_grade = stack[highest].grade if stack else ""
        for band in promotion.bands:
            grade = band.tables[0].pool if len(promotion.bands) > 1 else old_grade
            placed.append((highest, False, replace(band, grade=grade)))
    return [band for _, _, band in sorted(placed, key=lambda entry: entry[:2]) if band.ranks]


def _new_bands(stack: Sequence[Band], tables: Sequence[Table]) -> list[Band]:
    earlier = {name: index for index, rank in enumerate(_ranks_in(stack)) for name in rank}
    if not any(table.graded or table.is_knock_out for table in tables):
        return [_band(tables, earlier)]
    bands = [_band([table], earlier) for table in tables]
    if earlier and any(len(table.pool) > 2 for table in tables):  # Gold and Bronze don't sort as A and B do
        bands.sort(key=lambda band: mean(earlier.get(name, len(earlier)) for name in band.entrants))
    return bands


def _ranks_in(stack: Sequence[Band]) -> list[Rank]:
    return [rank for band in stack for rank in band.ranks]


def _band(tables: Sequence[Table], earlier: Mapping[str, int]) -> Band:
    ranks: list[Rank] = []
    for lines in _merged(tables):
        names = [line.player for line in lines]
        has_played = any(line.games for line in lines)
        if lines[0].out_in_round_of or not (has_played or tables[0].is_knock_out):
            ranks += map(tuple, levels(names, {name: -earlier.get(name, len(earlier)) for name in names}))
        else:
            ranks.append(tuple(names))
    return Band(tuple(tables), tuple(ranks))


def _merged(tables: Sequence[Table]) -> Iterator[list[Standing]]:
    """The lines of each rank. The best at the top of any pool comes next, so each pool keeps its order."""
    sizes_differ = len({len(table.standings) for table in tables}) > 1
    by_game = sizes_differ or any(table.ranking.by == "average" for table in tables)

    def figures(line: Standing) -> tuple[Fraction, Fraction]:
        games = max(line.games, 1) if by_game else 1
        return Fraction(line.points, games), Fraction(line.twenties, games)

    pools = [deque((max(map(figures, lines)), lines) for lines in table.ranks()) for table in tables]
    while pools := [pool for pool in pools if pool]:
        best = max(pool[0][0] for pool in pools)
        level = [pool for pool in pools if pool[0][0] == best]
        names = [line.player for pool in level for line in pool[0][1]]
        if order := tables[0].shoot_out_among(names):
            level = [pool for pool in level if any(line.player == order[0] for line in pool[0][1])]
        yield [line for pool in level for line in pool.popleft()[1]]


def _places(tables: Sequence[Table], finished: bool) -> Places:
    stack = stack_of(tables)
    lines: dict[str, list[tuple[Table, Standing]]] = {}
    for table in tables:
        for line in table.standings:
            lines.setdefault(line.player, []).append((table, line))
    places: list[Place] = []
    for band in stack:
        in_grade = sum(place.grade == band.grade for place in places)
        for names in band.ranks:
            rank = len(places) + 1
            places += [_place(rank, band.grade, in_grade + 1, lines[name]) for name in names]
            in_grade += len(names)
    leaders = stack[0].ranks[0]
    is_settled = finished or stack[0].tables[0].final_is_won
    winner = leaders[0] if is_settled and len(leaders) == 1 else None
    return Places(tables[0].division, tuple(places), finished, winner)


def _place(rank: int, grade: str, rank_in_grade: int, lines: Sequence[tuple[Table, Standing]]) -> Place:
    last_table, last_line = lines[-1]
    return Place(
        rank=rank,
        player=last_line.player,
        games=sum(line.games for _, line in lines),
        points=sum(line.points for _, line in lines),
        twenties=sum(line.twenties for _, line in lines),
        grade=grade,
        rank_in_grade=rank_in_grade,
        table=last_table,
        standing=last_line,
    )
