"""A whole match as plain data: the JSON export, which the history page reads too."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from crokiclock.archive.evenings import evening_of
from crokiclock.archive.questions import StoredMatch
from crokiclock.engine import scoring
from crokiclock.engine.card import Round
from crokiclock.engine.play import Shot
from crokiclock.engine.result import GameResult, MatchResult
from crokiclock.engine.rules import Rules
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import A, B, Side, side_of

JsonObject = dict[str, Any]


def report(match: StoredMatch) -> JsonObject:
    """The match must have been read with its rounds."""
    result = match.result
    origin, setup = result.origin, result.setup
    return {
        "number": match.number,
        "id": origin.id,
        "date": origin.date,
        "date_synced": origin.date_synced,
        "power_on": origin.power_on,
        "evening": evening_of(origin).title,
        "status": result.status,
        "winner": result.outcome,
        "preset": setup.preset,
        "rules": asdict(setup.rules),
        "clock": _clock(setup),
        "a": _side(result, A),
        "b": _side(result, B),
        "games": [_game(setup, game) for game in result.games],
        "left_out": result.left_out or result.overruled,
        "from_card": result.from_card,
        "head_start": by_side(setup.head_start),
        "overruled": result.overruled,
    }


def whole_if_possible(number: float) -> float:
    """Games won are counted in halves, but two of them are written 2, not 2.0."""
    return int(number) if number == int(number) else number


def _clock(setup: MatchSetup) -> JsonObject:
    clock: JsonObject = {"name": setup.clock_name}
    for key, value in asdict(setup.clock).items():
        clock[key] = by_side(value) if isinstance(value, tuple) else value
    return clock


def _side(result: MatchResult, side: Side) -> JsonObject:
    setup = result.setup
    return {
        "name": setup.side_name(side),
        "players": [setup.seat_name(seat) for seat in setup.rules.seats(side)],
        "games_won": whole_if_possible(result.games_won[side]),
    }


def _game(setup: MatchSetup, game: GameResult) -> JsonObject:
    return {
        "finished": game.finished,
        "winner": game.outcome,
        "points": by_side(game.points),
        "twenties": by_side(game.twenties),
        "rounds": [_round(setup, each) for each in game.rounds],
    }


def _round(setup: MatchSetup, scored: Round) -> JsonObject:
    starter, score = scored.starter, scored.score
    return {
        "played": scored.played,
        "corrected": scored.corrected,
        "starter": None if starter is None else starter.letter,
        "hammer": None if starter is None else starter.other.letter,
        "winner": "draw" if score.winner is None else score.winner.letter,
        "points": by_side(score.points),
        "totals": by_side(score.totals),
        "twenties": by_side(score.twenties),
        "discs": _discs(setup.rules, scored.values),
        "shots": [_shot(setup, shot) for shot in scored.shots],
    }


def _shot(setup: MatchSetup, shot: Shot) -> JsonObject:
    is_seated = shot.seat in setup.rules.used_seats
    return {
        "side": side_of(shot.seat).letter,
        "player": setup.seat_name(shot.seat) if is_seated else "",
        "ms": shot.ms,
        "expired": shot.expired,
    }


def _discs(rules: Rules, values: scoring.Values) -> JsonObject | None:
    """Each side's count in each ring, where that is what was dialled."""
    if rules.entry != "discs" or not values:
        return None
    dialled = dict(zip(scoring.fields(rules), values, strict=True))
    return by_side(
        [{field.kind: count for field, count in dialled.items() if field.side is side} for side in Side]
    )


def by_side(pair: Sequence[Any] | None) -> JsonObject | None:
    return None if pair is None else {"a": pair[A], "b": pair[B]}
