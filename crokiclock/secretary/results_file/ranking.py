"""Makes one night's lines from its rows, with whatever places the file leaves unsaid."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from crokiclock import Refusal
from crokiclock.engine.names import identity
from crokiclock.season.nights import NightLine
from crokiclock.secretary.results_file.common import PastNight
from crokiclock.sheets import cells
from crokiclock.sheets.cells import Mistakes, heading, unguarded
from crokiclock.tournament.entrants import checked_name, members, split_partners

UNRANKED = 0
Written = tuple[cells.Line, NightLine]  # a row, and what it says


def entrant_in(cell: str) -> str:
    if not cell:
        raise Refusal("the player is empty; write whose result this is")
    return checked_name(" & ".join(split_partners(unguarded(cell))))


def night_of(date: str, title: str, rows: Sequence[Written], mistakes: Mistakes) -> PastNight:
    _check_nobody_twice(date, rows, mistakes)
    divisions: dict[str, list[Written]] = defaultdict(list)
    for row, line in rows:
        divisions[line.division].append((row, line))
    lines = [line for division in divisions.values() for line in _ranked(division, mistakes)]
    team_count = sum(len(members(line.entrant)) > 1 for line in lines)
    return PastNight(date, title, "doubles" in heading(title) or 2 * team_count > len(lines), tuple(lines))


def _check_nobody_twice(date: str, rows: Sequence[Written], mistakes: Mistakes) -> None:
    first_rows: dict[str, int] = {}
    for row, line in rows:
        for name in members(line.entrant):
            if (first := first_rows.setdefault(identity(name), row.number)) != row.number:
                cure = "remove one, tell the players apart, or name two events in a column event"
                mistakes.add(row, f"{name} also has a result for {date} on line {first}; {cure}")


def _ranked(rows: Sequence[Written], mistakes: Mistakes) -> list[NightLine]:
    """Pools stack, A above B, unless the file's own places run on from pool to pool."""
    if any(line.rank for _, line in rows):
        for row, line in rows:
            if not line.rank:
                mistakes.add(row, "the rank is empty, though others of this night have one; fill it in")
    pools: dict[str, list[NightLine]] = defaultdict(list)
    for _, line in rows:
        pools[line.grade].append(line)
    graded = sorted(map(_with_ranks, pools.values()), key=_grade_order)
    if all(pool[0].rank == 1 for pool in graded):
        graded = _stacked(graded)
    lines = list(graded[0])
    for pool in graded[1:]:
        if pool[0].grade in ("", "A"):
            lines += pool
        else:
            lines += [replace(line, rank_in_lower_grade=line.rank - pool[0].rank + 1) for line in pool]
    return sorted(lines, key=lambda line: line.rank)


def _with_ranks(pool: list[NightLine]) -> list[NightLine]:
    """The best first. With no ranks given they go by points and then 20s, as in a pool here."""
    if any(line.rank for line in pool):
        return sorted(pool, key=lambda line: line.rank)

    def figures(line: NightLine) -> tuple[float, int]:
        return line.points or 0, line.twenties or 0

    best_first = sorted(pool, key=figures, reverse=True)
    ranks: dict[tuple[float, int], int] = {}
    return [replace(line, rank=ranks.setdefault(figures(line), at)) for at, line in enumerate(best_first, 1)]


def _grade_order(pool: Sequence[NightLine]) -> tuple[int, str]:
    """Gold and Bronze don't sort as A and B do, so such names keep the file's order."""
    return pool[0].rank, pool[0].grade if len(pool[0].grade) <= 2 else ""


def _stacked(pools: Sequence[list[NightLine]]) -> list[list[NightLine]]:
    stacked, above = [], 0
    for pool in pools:
        stacked.append([replace(line, rank=line.rank + above) for line in pool])
        partners_have_a_row_each = len(pool) == 2 * pool[-1].rank and len(pool) > 2
        above += pool[-1].rank if partners_have_a_row_each else len(pool)
    return stacked
