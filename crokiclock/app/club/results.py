"""A match as the desk wants it, with its sides as in the pairing."""

from crokiclock.engine.match import Match
from crokiclock.engine.setup import Booking
from crokiclock.engine.sides import Outcome, Pair, add, exchanged
from crokiclock.engine.timeline import Timeline
from crokiclock.protocol.box_report import BoxResult, LiveGame
from crokiclock.tournament.cards import Card, Letter

_WINNERS: dict[Outcome, Letter] = {Outcome.A_WON: "a", Outcome.B_WON: "b"}


def result_for(booking: Booking, timeline: Timeline) -> BoxResult:
    return BoxResult(booking, timeline.match.origin.id, timeline.revision, _card(timeline))


def has_a_played_round(match: Match) -> bool:
    return any(each.played for game in match.card.games for each in game.rounds)


def _card(timeline: Timeline) -> Card | None:
    """Several games are added up. If the side with fewer points won more games, the card says so."""
    match = timeline.match
    outcome = match.card.outcome
    if outcome is None or match.left_out or not has_a_played_round(match):
        return None
    points = twenties = (0, 0)
    for game in match.card.games:
        points, twenties = add(points, game.points), add(twenties, game.twenties)
    counted: Pair[int | None] = twenties if match.rules.counts_twenties else (None, None)
    winner = None if outcome is Outcome.of(points) else _WINNERS.get(outcome)
    card = Card(*points, *counted, winner=winner)
    return card.turned() if _names_were_exchanged(timeline) else card


def live_game(timeline: Timeline) -> LiveGame:
    game = timeline.match.card.game
    rounds = tuple(each.score.points for each in game.rounds)
    if _names_were_exchanged(timeline):
        return LiveGame(exchanged(game.points), tuple(map(exchanged, rounds)))
    return LiveGame(game.points, rounds)


def _names_were_exchanged(timeline: Timeline) -> bool:
    """Players who sat the other way round may put that right by correcting the names."""
    return timeline.match.setup.has_sides_exchanged_from(timeline.start.setup)
