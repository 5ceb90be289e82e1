"""Crokinole Match Notation 1.0, a draft by the Crokinole Open Data Alliance.

Its "game" is our round, and it has no level above a run of rounds, so each of our games is one of its
matches. Its `hammer` is the side that shot first, the reverse of the usual meaning, so that field is never
written. The draft lets any object carry more fields; docs/reference/results.md lists ours.
"""

import uuid
from collections.abc import Iterator

from crokiclock import __version__
from crokiclock.engine.card import Round
from crokiclock.engine.result import GameResult, MatchResult
from crokiclock.engine.rules import Rules
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Outcome, Side
from crokiclock.results.report import JsonObject

BATCH = {"cmn": "1.0", "batch": True, "source": {"app": "crokiclock", "version": __version__}}
_WINNING_TEAM = {Outcome.A_WON: 0, Outcome.B_WON: 1, Outcome.DRAW: None, None: None}


def entries(result: MatchResult) -> Iterator[JsonObject]:
    """One for each game. CMN is for results, so a game still being played is left out. So is a card,
    since CMN needs rounds."""
    if result.from_card:
        return
    for number, game in enumerate(result.games, 1):
        if game.finished or result.status == "abandoned":
            yield {"id": _id(result.origin.id, number), "match": _game(result, number, game)}


def _id(match_id: str, game_number: int) -> str:
    """Derived, so that it is the same in every export."""
    return match_id if game_number == 1 else str(uuid.uuid5(uuid.NAMESPACE_OID, f"{match_id}/{game_number}"))


def _game(result: MatchResult, number: int, game: GameResult) -> JsonObject:
    rules = result.setup.rules
    fields = {
        "date": result.origin.date,
        "format": "doubles" if rules.format == "doubles" else "singles",
        "teams": [_team(result.setup, side) for side in Side],
        **_game_format(rules, game),
        "games": [_round(each) for each in game.rounds],
        "winner": _WINNING_TEAM[game.outcome],
        "points": game.points,
        "scoringMode": rules.scoring_mode,
        "dateSynced": result.origin.date_synced,
        "abandoned": not game.finished,
    }
    if rules.format == "two-v-one":
        fields["twoVersusOne"] = True
    if any(result.setup.head_start):
        fields["headStart"] = result.setup.head_start
    if result.left_out or result.overruled:
        fields["leftOut"] = True
    if rules.game_count > 1 or len(result.games) > 1:
        fields["series"] = {
            "id": result.origin.id,
            "number": number,
            "status": result.status,
            "winner": _WINNING_TEAM[result.outcome],
        }
    return fields


def _team(setup: MatchSetup, side: Side) -> JsonObject:
    """Both teams must be of one size, so the pair in two-v-one goes as one player."""
    if setup.rules.format == "doubles":
        return {"players": [{"name": setup.seat_name(seat)} for seat in setup.rules.seats(side)]}
    return {"players": [{"name": setup.side_name(side)}]}


def _game_format(rules: Rules, game: GameResult) -> JsonObject:
    """Only where it is the whole truth. A reader takes a target to be in round points."""
    count, target = rules.round_count, rules.points_to_win
    if count == len(game.rounds) and not target:
        return {"gameFormat": {"type": "fixed", "count": count}}
    if target and not count and rules.scoring_mode == "round-points":
        return {"gameFormat": {"type": "first_to", "target": target}}
    return {}


def _round(scored: Round) -> JsonObject:
    score = scored.score
    fields: JsonObject = {"winner": None if score.winner is None else int(score.winner)}
    if score.totals is not None:
        fields["scores"] = score.totals
    if score.twenties is not None:
        fields["twenties"] = score.twenties
    fields["points"] = score.points
    if scored.starter is None:
        fields["unplayed"] = True
    else:
        fields["shotFirst"] = int(scored.starter)
    return fields
