"""The standings of a tournament that is being run, and those of a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from crokiclock.tournament import standings
from crokiclock.tournament.events import Pool, Stage
from crokiclock.tournament.plan import Ranking
from crokiclock.tournament.sheet import PoolKey, Row, Sheet, ShootOut
from crokiclock.tournament.standings import Table
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.tally import Tally, tally, unearned_byes


def of_tournament(tournament: Tournament) -> list[Table]:
    """Every stage's tables, the first stage first."""
    return [pool_table(tournament, pool) for pool in tournament.pools.values()]


def of_stage(tournament: Tournament, stage: Stage | None = None) -> list[Table]:
    """A table for each pool, of the present stage unless another is given."""
    return [pool_table(tournament, pool) for pool in (stage or tournament.stage).pools]


def pool_table(tournament: Tournament, pool: Pool) -> Table:
    key = pool.key
    needs_rows = pool.plan.pairing == "knock-out" or key in tournament.schedule.pools_with_byes
    rows = [tournament.row(pairing) for pairing in tournament.pairings_in(pool)] if needs_rows else []
    unearned = unearned_byes(rows)

    def tally_of(name: str) -> Tally:
        def add_up() -> Tally:
            pairings = tournament.schedule.by_entrant.get(name, [])
            return tally(
                name, (tournament.row(each) for each in pairings if each.stage == key.stage), unearned
            )

        return tournament.memo.recall(("entrant", name), (key, unearned), add_up)

    blank = _blank(key, pool.plan.ranking, pool.graded, tournament.shoot_outs)
    return standings.ranked(blank, {name: tally_of(name) for name in pool.entrants}, rows)


def of_sheet(sheet: Sheet) -> list[Table]:
    found = []
    for key, rows in sheet.pools.items():
        ranking = sheet.rankings.get(key, Ranking())
        blank = _blank(key, ranking, sheet.is_graded(key), sheet.shoot_outs)
        found.append(standings.ranked(blank, _tallies(rows), rows))
    return found


def _blank(key: PoolKey, ranking: Ranking, graded: bool, shoot_outs: Iterable[ShootOut]) -> Table:
    orders = tuple(shoot_out.order for shoot_out in shoot_outs if shoot_out.stage == key.stage)
    return Table(key.stage, key.pool, ranking, (), division=key.division, graded=graded, shoot_outs=orders)


def _tallies(rows: Sequence[Row]) -> dict[str, Tally]:
    own_rows = defaultdict(list)
    for row in rows:
        for name in row.pairing.entrants:
            own_rows[name].append(row)
    unearned = unearned_byes(rows) if any(row.pairing.is_bye for row in rows) else frozenset()
    return {name: tally(name, own, unearned) for name, own in own_rows.items()}
