"""A Swiss and a knock-out are drawn a round at a time, each pool as its last round ends."""

from collections import Counter
from collections.abc import Sequence

from crokiclock import Refusal
from crokiclock.tournament import tables
from crokiclock.tournament.drawing import Draft, all_boards, usable_boards
from crokiclock.tournament.draws import swiss
from crokiclock.tournament.draws.history import History
from crokiclock.tournament.events import Draw, Pool
from crokiclock.tournament.sheet import FINAL, SEMI_FINAL, THIRD_PLACE, Pairing, Row
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import counted


def rounds_left(tournament: Tournament, pool: Pool) -> int:
    """How many of a pool's rounds are yet to be drawn."""
    if pool.plan.pairing == "knock-out":
        latest = _latest_round(tournament, pool)
        is_anyone_in = any(row.winner or not row.is_decided for row in latest)
        return (latest[0].pairing.round_of or FINAL).bit_length() - 2 if is_anyone_in else 0
    if pool.plan.pairing != "swiss" or sum(name not in tournament.absent for name in pool.entrants) < 2:
        return 0
    drawn = Counter(name for pairing in tournament.pairings_in(pool) for name in pairing.entrants)
    return max(0, pool.plan.games_each(len(pool.entrants)) - max(drawn.values(), default=0))


def pools_due(tournament: Tournament) -> list[Pool]:
    """Those whose drawn games end with the present one, though they have more to play."""
    return [
        pool
        for pool in tournament.stage.pools
        if rounds_left(tournament, pool)
        and all(pairing.game <= tournament.game for pairing in tournament.pairings_in(pool))
    ]


def undecided(tournament: Tournament, pool: Pool) -> Pairing | None:
    """A game that a knock-out's next round must wait for."""
    if pool.plan.pairing != "knock-out":
        return None
    return next((row.pairing for row in _latest_round(tournament, pool) if not row.is_decided), None)


def next_rounds(tournament: Tournament, pools: Sequence[Pool]) -> Draw:
    if not pools:
        return Draw()
    draft = Draft(tournament.next_id, tournament.absent, tournament.stage_pairings())
    for pool in pools:
        boards = usable_boards(tournament, pool) or all_boards(pool)
        if pool.plan.pairing == "swiss":
            _add_swiss_round(tournament, draft, pool, boards)
        else:
            _add_knock_out_round(tournament, draft, pool, boards)
    return draft.finished()


def _latest_round(tournament: Tournament, pool: Pool) -> list[Row]:
    pairings = [pairing for pairing in tournament.pairings_in(pool) if pairing.round_of != THIRD_PLACE]
    round_of = min((pairing.round_of or FINAL for pairing in pairings), default=FINAL)
    return [tournament.row(pairing) for pairing in pairings if pairing.round_of == round_of]


def _add_swiss_round(tournament: Tournament, draft: Draft, pool: Pool, boards: Sequence[int]) -> None:
    standings = tables.pool_table(tournament, pool).standings
    ranked = [line.player for line in standings if line.player not in tournament.absent]
    drawn = swiss.draw_round(ranked, History(tournament.pairings_in(pool)), rounds_left(tournament, pool) - 1)
    draft.add_swiss_round(pool, tournament.game + 1, boards, drawn)


def _add_knock_out_round(tournament: Tournament, draft: Draft, pool: Pool, boards: Sequence[int]) -> None:
    rows = _latest_round(tournament, pool)
    round_of = rows[0].pairing.round_of or FINAL
    if len(rows) != round_of // 2:
        found = counted(len(rows), "winner")
        raise Refusal(f"this round has {found}, not {round_of // 2}; give the sheet a row for each bye")
    winners = [row.winner[0] if row.winner else None for row in rows]
    beaten = [name for row in rows if row.winner for name in row.losers]
    is_drawn = any(pairing.round_of == THIRD_PLACE for pairing in tournament.pairings_in(pool))
    plays_for_third = pool.plan.third_place and round_of == SEMI_FINAL and len(beaten) == 2 and not is_drawn
    rounds: list[tuple[Sequence[str | None], int]] = [(winners, round_of // 2)]
    if plays_for_third:
        rounds.insert(1 if len(boards) > 1 else 0, (beaten, THIRD_PLACE))  # on one board, the final is last
    for bracket, next_round_of in rounds:
        draft.add_knock_out_round(pool, tournament.game + 1, boards, bracket, next_round_of)
