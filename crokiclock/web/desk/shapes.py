"""The desk's values as JSON."""

from dataclasses import asdict
from typing import Any

from crokiclock.archive.evenings import evening_of
from crokiclock.desk.snapshot import DeskSnapshot, NightView
from crokiclock.store.night_file import origin_of
from crokiclock.tournament import views, words
from crokiclock.tournament.cards import Card
from crokiclock.tournament.claims import Claim
from crokiclock.tournament.entrants import lineup_name
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.tournament.sheet import THIRD_PLACE, Pairing
from crokiclock.tournament.standings import Standing, Table
from crokiclock.tournament.state import Tournament
from crokiclock.web.safe_changes import revision

Json = dict[str, Any]

MAX_LISTED = 60  # of a list that can grow with the whole draw, such as the missing cards
CARD_NUMBERS = ("a_points", "b_points", "a_twenties", "b_twenties")


def pairing(tournament: Tournament, drawn: Pairing) -> Json:
    return {
        "id": drawn.id,
        "game": drawn.game,
        "game_name": words.game_name(tournament, drawn.stage, drawn.game),
        "number": words.game_number(tournament, drawn.stage, drawn.game),
        "stage": drawn.stage,
        "division": drawn.division,
        "pool": drawn.pool,
        "board": drawn.board,
        "a": drawn.a,
        "b": drawn.b,
        "round": words.round_name(drawn.round_of) if drawn.round_of else None,
    }


def card(written: Card | None) -> Json | None:
    return asdict(written) if written else None


def played(tournament: Tournament, found: views.Fixture) -> Json:
    return pairing(tournament, found.pairing) | {"card": card(found.card), "disputed": bool(found.rivals)}


def fixture(tournament: Tournament, found: views.Fixture) -> Json:
    """With all that is needed to enter or check its card."""
    return played(tournament, found) | {
        "revision": card_revision(found),
        "source": found.source,
        "doubt": found.doubt,
        "rivals": [_claim(claim) for claim in found.rivals],
        "overruled": [_claim(claim) for claim in found.overruled],
        "scoring": scoring(tournament.plan_of(found.pairing)),
    }


def card_revision(found: views.Fixture) -> str:
    return revision([found.card, *(claim.card for claim in found.rivals)])


def _claim(claim: Claim) -> Json:
    return {"card": card(claim.card), "source": claim.source}


def scoring(plan: Plan) -> Json:
    """`total` is what the two sides' points add up to, where that is fixed."""
    rules = plan.rules
    one_game = rules.game_count == 1 and not rules.points_to_win
    rounds = rules.round_count if one_game else None
    return {
        "total": 2 * rounds if rounds and rules.scoring_mode == "round-points" else None,
        "rounds": rounds,
        "twenties": rules.counts_twenties,
    }


def clock(room_clock: RoomClock, now_ms: int) -> Json:
    """As spans of time from this moment, since a page has a clock of its own."""
    horn_at_ms, since_ms = room_clock.horn_at_ms, room_clock.since_ms
    is_running = room_clock.status == "running"
    return {
        "status": room_clock.status,
        "length_ms": room_clock.length_ms,
        "added_ms": room_clock.added_ms,
        "used_ms": room_clock.used_at(now_ms),
        "start_id": since_ms if is_running else None,
        "start_in_ms": since_ms - now_ms if is_running and since_ms is not None else None,
        "horn_id": horn_at_ms,
        "horn_in_ms": None if horn_at_ms is None else horn_at_ms - now_ms,
    }


def room(night: NightView) -> Json:
    """What changes only when the draw does, or the room moves on."""
    tournament = night.tournament
    stage = tournament.stage.name
    return {
        "id": night.origin.id,
        "title": title(night),
        "game": tournament.game,
        "number": words.game_number(tournament, stage, tournament.game),
        "last_number": words.game_number(tournament, stage, views.last_game(tournament)),
        "round": _round(night),
        "is_last_game": views.is_last_game(tournament),
        "finished": tournament.finished,
        "stage": words.stage_title(stage) if stage != "1" else None,
        "divisions": {
            name: key.division
            for key, pool in tournament.pools.items()
            if key.division
            for name in pool.entrants
        },
        "entrants": tournament.entrants,
        "absent": sorted(tournament.absent),
        "boards": [found.pairing.board for found in night.boards],
        "sitting_out": night.sitting_out,
        "upcoming": [pairing(tournament, each) for each in night.upcoming],
    }


def title(night: NightView) -> str:
    return night.tournament.title or "Club night"


def date(night: NightView) -> str:
    """The evening of its first game. Empty if the box didn't know it."""
    first_game = night.tournament.schedule.in_order[:1]
    return evening_of(origin_of(night.origin, *first_game) if first_game else night.origin).date


def _round(night: NightView) -> str | None:
    """Where the whole room plays one round of its knock-outs, that round's name."""
    rounds = {found.pairing.round_of for found in night.boards}
    rounds = rounds - {THIRD_PLACE} or rounds
    round_of = rounds.pop() if len(rounds) == 1 else None
    return words.round_name(round_of) if round_of else None


def standing(line: Standing, table: Table) -> Json:
    return {
        "rank": line.rank,
        "player": line.player,
        "games": line.games,
        "points": line.points,
        "twenties": line.twenties,
        "average": round(line.average, 2),
        "remark": words.remark(line, table),
    }


def for_scripts(snapshot: DeskSnapshot) -> Json:
    """`GET /api/tournament`. Scripts rely on these keys."""
    night = snapshot.night
    if night is None:
        return {"game": None, "boards": [], "standings": []}
    boards = [
        {
            "board": found.pairing.board,
            "a": lineup_name(found.pairing.a),
            "b": lineup_name(found.pairing.b),
            "box": snapshot.box_at(found.pairing.board),
            "result": {name: getattr(found.card, name) for name in CARD_NUMBERS} if found.card else None,
        }
        for found in night.boards
    ]
    standings = [
        standing(line, table) | {"stage": table.stage, "pool": table.pool, "division": table.division}
        for table in night.tables
        for line in table.standings
    ]
    return {"game": night.tournament.game, "boards": boards, "standings": standings}
