"""Works out the stages, pools and plans that a sheet's rows follow."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count, groupby

from crokiclock import Refusal
from crokiclock.tournament import cut_checks, tables
from crokiclock.tournament.entrants import check_count, check_people
from crokiclock.tournament.events import Pool, Stage
from crokiclock.tournament.limits import MAX_BOARDS
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.sheet import THIRD_PLACE, PoolKey, Row, Sheet
from crokiclock.tournament.state import Tournament


def laid_out(sheet: Sheet, plan: Plan) -> tuple[tuple[Stage, ...], list[Row]]:
    """The stages, and the games in their order with an id and a board each."""
    plan.check()
    if not sheet.rows:
        raise Refusal("the sheet has no games; add a row for each")
    check_count(len(sheet.entrants))
    check_people(sheet.entrants)
    rows = _renumbered(sheet)
    boards = max([plan.boards or 1, *(row.pairing.board or 1 for row in rows)])
    if boards > MAX_BOARDS:
        raise Refusal(f"the sheet needs more than {MAX_BOARDS} boards; move some rows to another game")
    pools = [_pool(sheet, key, replace(plan, boards=boards)) for key in sheet.pools]
    _check_memberships(pools)
    stages = (Stage(name, tuple(own)) for name, own in groupby(pools, key=lambda pool: pool.stage))
    return tuple(stages), rows


def game_to_take_up(stages: Sequence[Stage], rows: Sequence[Row]) -> int:
    last_stage = [row for row in rows if row.pairing.stage == stages[-1].name]
    open_games = [row.pairing.game for row in last_stage if row.card is None and not row.pairing.is_bye]
    return min(open_games, default=rows[-1].pairing.game if rows else 1)


def with_cuts_as_made(tournament: Tournament, new_stages: Collection[Stage]) -> tuple[Stage, ...]:
    """A sheet doesn't say who had gone home. So a cut in it that our rule can't explain is taken on trust."""
    stages = {stage.name: stage for stage in tournament.stages}
    for cut in cut_checks.wrong_cuts(tournament, tables.of_tournament(tournament)):
        if cut.stage in new_stages:
            stage = stages[cut.stage.name]
            names = sorted(name for band in cut.review.bands for name in band.entrants) if cut.changes else []
            stages[stage.name] = replace(
                stage, excused=(*stage.excused, *names), known_ties=(*stage.known_ties, *cut.review.ties)
            )
    return tuple(stages.values())


def _renumbered(sheet: Sheet) -> list[Row]:
    """Makes a game and a board name one pairing, though each stage or pool of a sheet may count from 1."""
    stages: dict[str, dict[int, list[Row]]] = {key.stage: defaultdict(list) for key in sheet.pools}
    for row in sheet.rows:
        if not row.only_lists:
            stages[row.pairing.stage][row.pairing.game].append(row)
    rows: list[Row] = []
    for games in filter(None, stages.values()):
        last_game = rows[-1].pairing.game if rows else 0
        shift = max(0, last_game + 1 - min(games))
        for game in sorted(games):
            for row, board in zip(games[game], _boards(games[game]), strict=True):
                pairing = replace(row.pairing, id=len(rows) + 1, game=game + shift, board=board)
                rows.append(Row(pairing, row.card))
    return rows


def _boards(rows: list[Row]) -> list[int | None]:
    """One game's boards as written. A row with none, or with one that is taken, gets the lowest free one."""
    written = {row.pairing.board for row in rows}
    free = (board for board in count(1) if board not in written)
    boards: list[int | None] = []
    for row in rows:
        if row.pairing.is_bye:
            boards.append(None)
        elif row.pairing.board is None or row.pairing.board in boards:
            boards.append(next(free))
        else:
            boards.append(row.pairing.board)
    return boards


def _pool(sheet: Sheet, key: PoolKey, plan: Plan) -> Pool:
    """With the plan that its rows follow, which a redraw will need."""
    rows = sheet.pools[key]
    entrants = tuple(dict.fromkeys(name for row in rows for name in row.pairing.entrants))
    pairings = [row.pairing for row in rows if not row.only_lists]
    siblings = sum(other[:2] == key[:2] for other in sheet.pools)
    plan = replace(plan, pools=siblings, top=None, ranking=sheet.rankings.get(key, plan.ranking))
    if any(pairing.round_of for pairing in pairings):
        if not all(pairing.round_of and len(pairing.a) == 1 and len(pairing.b) < 2 for pairing in pairings):
            raise Refusal(f"stage {key.stage} mixes a knock-out with other games; give it a stage of its own")
        has_third = any(pairing.round_of == THIRD_PLACE for pairing in pairings)
        plan = replace(plan, pairing="knock-out", third_place=plan.third_place or has_third)
    elif plan.pairing != "swiss" or any(len(pairing.entrants) > 2 for pairing in pairings):
        changing_partners = any(len(pairing.entrants) > 2 for pairing in pairings)
        games = Counter(name for pairing in pairings for name in pairing.entrants)
        most_games = max(games.values(), default=len(entrants) - 1)
        plan = replace(
            plan,
            pairing="partners" if changing_partners else "round-robin",
            games=None if most_games == len(entrants) - 1 else most_games,
            laps=1,
        )
    return Pool(key.pool, entrants, key.stage, plan, key.division, sheet.is_graded(key))


def _check_memberships(pools: Sequence[Pool]) -> None:
    divisions: dict[str, str] = {}
    seen: set[tuple[str, str]] = set()
    for pool in pools:
        for name in pool.entrants:
            if divisions.setdefault(name, pool.division) != pool.division:
                raise Refusal(f"{name} is in two divisions; correct the division, or add an initial to one")
            if (pool.stage, name) in seen:
                raise Refusal(f"{name} is in two pools of one stage; correct the pool, or add a stage column")
            seen.add((pool.stage, name))
