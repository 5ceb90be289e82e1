"""Moving a tournament on from game to game, and to its end."""

from collections.abc import Sequence

from crokiclock import Refusal
from crokiclock.tournament import events, rounds, ties, views
from crokiclock.tournament.cards import Query
from crokiclock.tournament.events import Draw, Event
from crokiclock.tournament.plan import Ranking
from crokiclock.tournament.requests.checks import check_not_finished, known_entrant
from crokiclock.tournament.sheet import ShootOut
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import counted, game_name, pairing_name


def start_game(tournament: Tournament) -> list[Event]:
    """The room has begun the present game, so no redraw touches it."""
    check_not_finished(tournament)
    return [] if tournament.game_started else [events.GameStarted(tournament.game)]


def start_pairing(tournament: Tournament, pairing_id: int) -> list[Event]:
    """A box has begun this pairing, so no redraw touches it, even in a game that is not yet called."""
    is_news = pairing_id in tournament.pairings and pairing_id not in tournament.started_ids
    return [events.PairingStarted(pairing_id)] if is_news else []


def next_game(tournament: Tournament, anyway: bool = False) -> list[Event]:
    """Missing cards hold nobody up, and can be entered later. Only a knock-out must wait for its winners."""
    check_not_finished(tournament)
    due = rounds.pools_due(tournament)
    ready = [pool for pool in due if rounds.undecided(tournament, pool) is None]
    draw = rounds.next_rounds(tournament, ready)
    games = [pairing.game for pairing in draw.added]
    if upcoming := views.upcoming_game(tournament):
        games.append(upcoming)
    for waiting in filter(None, (rounds.undecided(tournament, pool) for pool in due)):
        problem = f"{pairing_name(tournament, waiting)} has no winner yet; enter its card, or who won the tie"
        if not games:
            raise Refusal(problem)
        if not anyway:
            raise Query(f"{problem}, or go on while its knock-out waits")
    if not games:
        game = game_name(tournament, tournament.stage.name, tournament.game)
        raise Refusal(f"{game} is the last; begin a next stage, or finish")
    return [events.RoomMovedOn(min(games), draw)]


def finish(tournament: Tournament, anyway: bool = False) -> list[Event]:
    """Games that were never called are dropped. Cards can still be entered and corrected afterwards."""
    if tournament.finished:
        return []
    if not anyway:
        query_loose_ends(tournament)
    return [events.TournamentFinished(Draw(dropped=tuple(sorted(never_called(tournament)))))]


def change_ranking(tournament: Tournament, ranking: Ranking) -> list[Event]:
    """For the present stage, as when a latecomer makes points a game the fairer measure."""
    ranking.check()
    unchanged = all(pool.plan.ranking == ranking for pool in tournament.stage.pools)
    return [] if unchanged else [events.RankingChanged(tournament.stage.name, ranking)]


def enter_shoot_out(tournament: Tournament, order: Sequence[str]) -> list[Event]:
    """`order` is all who are tied, the winner first. It settles the latest stage in which they are."""
    names = tuple(known_entrant(tournament, name) for name in order)
    settled = [(earlier.stage, earlier.order) for earlier in reversed(tournament.shoot_outs)]
    for stage, tied in [*ties.unsettled(tournament), *settled]:
        if sorted(tied) == sorted(names):
            return [events.ShootOutEntered(ShootOut(stage, names))]
    raise Refusal("a shoot-out settles one shared rank; name all who share it, once each, the winner first")


def never_called(tournament: Tournament) -> set[int]:
    later = (pairing for pairing in tournament.stage_pairings() if pairing.game > tournament.game)
    return {pairing.id for pairing in later if not tournament.is_touched(pairing)}


def query_loose_ends(tournament: Tournament) -> None:
    pairings = tournament.stage_pairings()
    if lacking := [pairing for pairing in pairings if tournament.is_open(pairing)]:
        cards = counted(len(lacking), "card")
        which = ", for" if len(lacking) == 1 else ", the first for"
        raise Query(
            f"this stage lacks {cards}{which} {pairing_name(tournament, lacking[0])};"
            " enter what was played, or go on anyway"
        )
    for pairing in pairings:
        if tournament.claims_on(pairing.id).rivals:
            raise Query(
                f"{pairing_name(tournament, pairing)} has two different cards; choose one, or go on anyway"
            )
        if pairing.round_of and not tournament.row(pairing).is_decided:
            raise Query(
                f"{pairing_name(tournament, pairing)} has no winner; say who won the tie, or go on anyway"
            )
    if views.upcoming_game(tournament) is None and not views.is_last_game(tournament):
        raise Query("this stage has rounds still to play; call the next game, or go on anyway")
