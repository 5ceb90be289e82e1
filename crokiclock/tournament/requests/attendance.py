"""Coming late, leaving early and coming back."""

from collections.abc import Sequence
from dataclasses import replace

from crokiclock import Refusal
from crokiclock.tournament import rounds, views
from crokiclock.tournament.cards import Query
from crokiclock.tournament.drawing import check_not_teams, check_size
from crokiclock.tournament.entrants import check_count, check_people, checked_name, entrant_key, find_entrant
from crokiclock.tournament.events import Draw, EntrantArrived, EntrantLeft, Event, Pool
from crokiclock.tournament.redrawing import redraw
from crokiclock.tournament.requests.checks import check_not_finished, known_entrant
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import game_number, listed


def arrive(
    tournament: Tournament,
    name: str,
    pool: str | None = None,
    catches_up: bool = False,
    division: str | None = None,
) -> list[EntrantArrived]:
    """Someone new, or who had left. With `catches_up` they play every game, however long that takes."""
    check_not_finished(tournament)
    name = checked_name(name)
    if entrant := find_entrant(name, tournament.entrants):
        if entrant not in tournament.absent:
            raise Refusal(f"{entrant} is already here; add an initial if this is someone else")
        division = tournament.division_of(entrant)
        joins = tournament.stage.pool_of(entrant) or _pool_to_join(tournament, division, pool)
    else:
        entrant, division = name, _division_to_join(tournament, division)
        joins = _pool_for_newcomer(tournament, name, division, pool)
    arrived = EntrantArrived(entrant, joins.name if joins else None, catches_up, Draw(), division)
    joined = tournament.after([arrived])
    check_size(joined.stage, len(joined.pairings) - len(joined.stage_pairings()))
    return [replace(arrived, draw=redraw(joined, entrant))]


def query_arrival(tournament: Tournament, arrival: Sequence[EntrantArrived]) -> None:
    """Asks first if what `arrive` gave leaves the entrant with no game, or makes the room play on longer."""
    [arrived] = arrival
    later = tournament.after(arrival)
    if not _has_a_game_to_come(later, arrived.name):
        problem = f"{arrived.name} can have no game in what is left of this stage"
        if _has_forfeited_a_knock_out(later, arrived.name):
            problem += ", unless you clear the card of the game that they forfeited"
        raise Query(f"{problem}; cancel, or add them anyway")
    stage = tournament.stage.name
    before, after = (game_number(each, stage, views.last_game(each)) for each in (tournament, later))
    if after > before:
        raise Query(
            f"with {arrived.name}, the room plays {after} games instead of {before};"
            " cancel, or add them anyway"
        )


def _has_forfeited_a_knock_out(tournament: Tournament, name: str) -> bool:
    rows = map(tournament.row, tournament.schedule.by_entrant.get(name, []))
    return any(row.pairing.round_of and row.card and row.card.forfeit and name in row.losers for row in rows)


def _has_a_game_to_come(tournament: Tournament, name: str) -> bool:
    pool = tournament.stage.pool_of(name)
    if pool is None:
        return False
    own = [pairing for pairing in tournament.pairings_in(pool) if name in pairing.entrants]
    if any(pairing.game >= tournament.game and tournament.is_open(pairing) for pairing in own):
        return True
    is_out = any(pairing.round_of and name in tournament.row(pairing).losers for pairing in own)
    return rounds.rounds_left(tournament, pool) > 0 and not is_out


def _division_to_join(tournament: Tournament, asked_for: str | None) -> str:
    divisions = tournament.divisions
    if asked_for in divisions:
        return asked_for
    if len(divisions) > 1:
        raise Refusal(f"the divisions are {listed(divisions)}; say which one a newcomer is in")
    return divisions[0]


def _pool_for_newcomer(tournament: Tournament, name: str, division: str, asked_for: str | None) -> Pool:
    check_count(len(tournament.entrants) + 1)
    pool = _pool_to_join(tournament, division, asked_for)
    if pool is None:
        own = [each for each in tournament.stage.pools if each.division == division]
        if not own:
            raise Refusal(f"{division} sits this stage out, so {name} can have no game; add them in the next")
        if all(each.plan.pairing == "knock-out" for each in own):
            raise Refusal(f"the knock-out is drawn, so {name} can't join it; undo it to draw it again")
        raise Refusal(f"this stage is for those who went through, so {name} can have no game in it")
    check_not_teams([name], pool.plan)
    newcomers = set(entrant_key(name))
    check_people([*(each for each in tournament.entrants if newcomers & set(entrant_key(each))), name])
    return pool


def _pool_to_join(tournament: Tournament, division: str, asked_for: str | None) -> Pool | None:
    """The lowest of graded pools, or else the smallest. Nobody joins those who qualified, unless asked to."""
    own = (pool for pool in tournament.stage.pools if pool.division == division)
    pools = {pool.name: pool for pool in own if pool.plan.pairing != "knock-out"}
    if pools and asked_for is not None:
        if asked_for not in pools:
            raise Refusal(f"there is no pool {asked_for[:40]!r}; pick one of this stage's pools")
        return pools[asked_for]
    open_to_all = [pool for pool in pools.values() if pool.plan.top is None]
    if open_to_all and open_to_all[-1].graded:
        return open_to_all[-1]
    return min(open_to_all, key=lambda pool: len(set(pool.entrants) - tournament.absent), default=None)


def leave(tournament: Tournament, name: str, plays_this_game: bool | None = None) -> list[Event]:
    """Their cards stand. Unless told, they are taken to play the present game only if it is under way."""
    check_not_finished(tournament)
    entrant = known_entrant(tournament, name)
    if entrant in tournament.absent:
        return []
    if plays_this_game is None:
        plays_this_game = tournament.game_is_under_way()
    left = EntrantLeft(entrant, Draw())
    return [replace(left, draw=redraw(tournament.after([left]), entrant, plays_this_game))]
