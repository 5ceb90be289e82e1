"""What the scoreboard's page is sent: the state, and what more it needs to draw and to run the clocks."""

from typing import Any

from crokiclock.app.live import LiveState, PracticeState
from crokiclock.engine.card import Round
from crokiclock.engine.result import GameResult
from crokiclock.engine.sides import Side
from crokiclock.results import handicaps
from crokiclock.results.report import by_side
from crokiclock.ui import words

ROUNDS_SHOWN = 8  # as many as can be read across a room


def board(live: LiveState, practice: PracticeState | None) -> dict[str, Any]:
    setup = live.result.setup
    state = live.as_json()
    for side in Side:
        state[side.letter] |= _more_of_side(live, side)
    rounds = [_round(number, each) for number, each in enumerate(live.result.games[-1].rounds, 1)]
    return {
        **state,
        "stage": live.stage,  # the phase behind any menu, since a menu is the players' own business
        "title": words.title(setup.preset),
        "rules": words.rules(setup.rules),
        "round_count": setup.rules.round_count,
        "game_count": setup.rules.game_count,
        "tiebreak": live.in_tiebreak,
        "counts_twenties": setup.rules.counts_twenties,
        "rounds": rounds[-ROUNDS_SHOWN:],
        "game_cards": [_game(game) for game in live.result.games],
        "practice": _practice(practice) if practice and live.stage == "start" else None,
        "shooter": live.shooter,
        "timed": live.in_play and not setup.clock.off,
        "turn_runs": live.stage == "running",
        "turn_ms": live.turn_ms,
        "turn_allowed_ms": live.turn_allowed_ms,
        "game_clock_runs": live.game_clock_runs,
        "game_clock_stopped": live.in_play and bool(live.game_left_ms) and not live.game_clock_runs,
    }


def _more_of_side(live: LiveState, side: Side) -> dict[str, Any]:
    clock = live.result.setup.clock
    return {
        "seated_name": live.sides[side].seated_name,
        "games_won": live.result.games_won[side],
        "match_twenties": sum(game.twenties[side] for game in live.result.games if game.twenties),
        "discs_left": live.sides[side].discs_left,
        "hammer": live.sides[side].has_hammer,
        "head_start": live.result.setup.head_start[side],
        "handicap": handicaps.of_side(live.result.setup, side),
        "has_bank": clock.has_bank(side),
        "has_limit": clock.limits(side),
    }


def _practice(practice: PracticeState) -> dict[str, Any]:
    tally, totals = practice.tally, practice.tally.totals
    return {
        "player": practice.player,
        "twenties": totals.twenties,
        "shots": totals.shots,
        "percent": totals.percent,
        "run": tally.run,
        "latest_set": tally.latest_set,
    }


def _game(game: GameResult) -> dict[str, Any]:
    return {"points": by_side(game.points), "finished": game.finished, "winner": game.outcome}


def _round(number: int, scored: Round) -> dict[str, Any]:
    score = scored.score
    return {
        "number": number,
        "played": scored.played,
        "points": by_side(score.points),
        "totals": by_side(score.totals),
        "winner": None if score.winner is None else score.winner.letter,
    }
