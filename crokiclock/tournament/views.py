"""What the pages and the panel show, as values."""

from dataclasses import dataclass
from functools import partial

from crokiclock.tournament import rounds
from crokiclock.tournament.cards import Card, doubt_about
from crokiclock.tournament.claims import Claim, Source
from crokiclock.tournament.entrants import find_entrant
from crokiclock.tournament.events import Pool
from crokiclock.tournament.places import Places, overall
from crokiclock.tournament.sheet import Pairing, Row, Sheet
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.tables import of_tournament, pool_table


@dataclass(frozen=True)
class Fixture:
    """A pairing, with all that is known of its result."""

    pairing: Pairing
    card: Card | None  # the one that counts
    source: Source | None
    doubt: str | None  # why that card can't be right
    rivals: tuple[Claim, ...]  # different cards, for the organiser to choose from
    overruled: tuple[Claim, ...]  # what boxes say, where the organiser has said otherwise


def fixture(tournament: Tournament, pairing: Pairing) -> Fixture:
    claims = tournament.claims_on(pairing.id)
    card = claims.card
    return Fixture(
        pairing=pairing,
        card=card,
        source=claims.source,
        doubt=doubt(tournament, pairing, card) if card and not pairing.is_bye else None,
        rivals=tuple(claims.rivals),
        overruled=tuple(claims.overruled),
    )


def doubt(tournament: Tournament, pairing: Pairing, card: Card) -> str | None:
    """Why this card can't be right for this pairing, if it can't."""
    return doubt_about(card, tournament.plan_of(pairing).rules, needs_winner=pairing.round_of is not None)


def games(tournament: Tournament) -> list[int]:
    """The numbers of the games drawn so far, in every stage."""
    return list(tournament.schedule.by_game)


def upcoming_game(tournament: Tournament) -> int | None:
    """The game after the present one, if it is drawn."""
    return next((game for game in tournament.schedule.by_game if game > tournament.game), None)


def stage_of_game(tournament: Tournament, game: int) -> str:
    pairings = tournament.schedule.by_game.get(game)
    return pairings[0].stage if pairings else tournament.stage.name


def game_time_ms(tournament: Tournament) -> int | None:
    """The room has one horn, so it waits for the longest game that any pool of the stage plays now."""
    playing = {pairing.pool_key for pairing in tournament.schedule.by_game.get(tournament.game, [])}
    pools = [pool for pool in tournament.stage.pools if pool.key in playing] or tournament.stage.pools
    return max(pool.plan.rules.game_time_ms or 0 for pool in pools) or None


def boards(tournament: Tournament, game: int | None = None) -> list[Fixture]:
    """Who is at which board, in the present game unless another is named."""
    pairings = tournament.schedule.by_game.get(tournament.game if game is None else game, [])
    fixtures = (fixture(tournament, pairing) for pairing in pairings if not pairing.is_bye)
    return sorted(fixtures, key=lambda found: found.pairing.board or 0)


def open_at(tournament: Tournament, board: int) -> list[Pairing]:
    """A board's pairings that have no card, in order."""
    pairings = tournament.schedule.by_board.get(board, [])
    return tournament.memo.recall(("board", board), open_at, partial(_still_open, tournament, pairings))


def _still_open(tournament: Tournament, pairings: list[Pairing]) -> list[Pairing]:
    return list(filter(tournament.is_open, pairings))


def sitting_out(tournament: Tournament, game: int | None = None) -> list[str]:
    """Those who are here and at no board, though their pool plays on. In a knock-out, only those still in."""
    game = tournament.game if game is None else game
    pairings = tournament.schedule.by_game.get(game, [])
    playing = {name for pairing in pairings if not pairing.is_bye for name in pairing.entrants}
    pools = (pool for pool in tournament.stage.pools if _plays_on(tournament, pool, game))
    entrants = (name for pool in pools for name in _still_in(tournament, pool))
    return [name for name in entrants if name not in playing and name not in tournament.absent]


def _plays_on(tournament: Tournament, pool: Pool, game: int) -> bool:
    pairings = tournament.pairings_in(pool)
    return bool(pairings and pairings[-1].game >= game) or rounds.rounds_left(tournament, pool) > 0


def _still_in(tournament: Tournament, pool: Pool) -> list[str]:
    if pool.plan.pairing != "knock-out":
        return list(pool.entrants)
    return [line.player for line in pool_table(tournament, pool).standings if not line.out_in_round_of]


def schedule(tournament: Tournament, name: str) -> list[Fixture]:
    """All of one entrant's pairings, in order."""
    entrant = find_entrant(name, tournament.entrants) or ""
    return [fixture(tournament, pairing) for pairing in tournament.schedule.by_entrant.get(entrant, [])]


def missing(tournament: Tournament) -> list[Pairing]:
    """The pairings with no card, up to and including the present game."""
    found: list[Pairing] = []
    for game, pairings in tournament.schedule.by_game.items():
        if game > tournament.game:
            break
        found += tournament.memo.recall(("game", game), missing, partial(_still_open, tournament, pairings))
    return found


def to_check(tournament: Tournament) -> list[Fixture]:
    """For the organiser to look at: two different cards, a doubtful one, or a box that was overruled."""

    def among(pairings: list[Pairing]) -> list[Fixture]:
        fixtures = (fixture(tournament, pairing) for pairing in pairings if pairing.id in tournament.claims)
        return [each for each in fixtures if each.rivals or each.doubt or each.overruled]

    found: list[Fixture] = []
    for game, pairings in tournament.schedule.by_game.items():
        found += tournament.memo.recall(("game", game), to_check, partial(among, pairings))
    return found


def strays(tournament: Tournament) -> list[Fixture]:
    """Cards of dropped pairings, as from a box out of reach. They count for nothing until moved."""
    dropped = [tournament.ever_drawn[each] for each in tournament.claims if each not in tournament.pairings]
    return [
        fixture(tournament, pairing) for pairing in dropped if tournament.card(pairing) and not pairing.is_bye
    ]


def sheet(tournament: Tournament) -> Sheet:
    """All that the tables and the places are made from. So an entrant with no game is given an empty bye."""
    rows: list[Row] = []
    for stage in tournament.stages:
        pairings = [pairing for pairing in tournament.schedule.in_order if pairing.stage == stage.name]
        drawn = {name for pairing in pairings for name in pairing.entrants}
        game = pairings[-1].game if pairings else rows[-1].pairing.game + 1 if rows else 1
        pairings += [
            Pairing(0, game, None, (name,), (), stage.name, pool.name, division=pool.division)
            for pool in stage.pools
            for name in pool.entrants
            if name not in drawn
        ]
        rows += map(tournament.row, pairings)
    entrants = set(tournament.entrants)
    return Sheet(
        rows=tuple(rows),
        shoot_outs=tuple(each for each in tournament.shoot_outs if entrants.issuperset(each.order)),
        graded={key: pool.graded for key, pool in tournament.pools.items()},
        rankings={key: pool.plan.ranking for key, pool in tournament.pools.items()},
    )


def is_last_game(tournament: Tournament) -> bool:
    """Whether the stage ends with the present game, so that a next stage or the finish follows."""
    return upcoming_game(tournament) is None and not rounds.pools_due(tournament)


def last_game(tournament: Tournament) -> int:
    """The slot in which the stage should end, if each round that is still to be drawn takes one."""
    ends = [tournament.game]
    for pool in tournament.stage.pools:
        drawn_until = max([tournament.game, *(pairing.game for pairing in tournament.pairings_in(pool)[-1:])])
        ends.append(drawn_until + rounds.rounds_left(tournament, pool))
    return max(ends)


def places(tournament: Tournament) -> list[Places]:
    """Everyone's place in each division, as things stand."""
    return overall(of_tournament(tournament), tournament.finished)


def winners(tournament: Tournament) -> dict[str, str]:
    """By division, for those that have one: the event is finished, or their final is won."""
    has_a_final = any(pool.plan.pairing == "knock-out" for pool in tournament.pools.values())
    if not (tournament.finished or has_a_final):
        return {}
    return {each.division: each.winner for each in places(tournament) if each.winner}
