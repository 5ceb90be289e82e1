"""The desk's values as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from crokiclock.archive.evenings import local_start
from crokiclock.desk.snapshot import DeskSnapshot, NightView
from crokiclock.tournament import views, words
from crokiclock.tournament.cards import Card
from crokiclock.tournament.claims import Claim
from crokiclock.tournament.entrants import lineup_name
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.tournament.sheet import Pairing
from crokiclock.tournament.standings import Standing, Table
from crokiclock.tournament.state import Tournament
from crokiclock.web.safe_changes import revision

Json = dict[str, Any]

MAX_LISTED = 60  # of a list that can grow with the whole draw, such as the missing cards
CARD_NUMBERS = ("a_points", "b_points", "a_twenties", "b_twenties")


def pairing(drawn: Pairing) -> Json:
    return {
        "id": drawn.id,
        "game": drawn.game,
        "board": drawn.board,
        "a": drawn.a,
        "b": drawn.b,
        "round": words.round_name(drawn.round_of) if drawn.round_of else None,
    }


def card(written: Card | None) -> Json | None:
    return asdict(written) if written else None


def played(found: views.Fixture) -> Json:
    return pairing(found.pairing) | {"card": card(found.card), "disputed": bool(found.rivals)}


def fixture(tournament: Tournament, found: views.Fixture) -> Json:
    """With all that is needed to enter or check its card."""
    return played(found) | {
        "revision": card_revision(found),
        "source": found.source,
        "doubt": found.doubt,
        "rivals": [_claim(claim) for claim in found.rivals],
        "overruled": [_claim(claim) for claim in found.overruled],
        "scoring": scoring(tournament.stage_named(found.pairing.stage).plan),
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
    return {
        "id": night.origin.id,
        "title": title(night),
        "game": tournament.game,
        "last_game": _last_game(tournament),
        "is_last_game": views.is_last_game(tournament),
        "finished": tournament.finished,
        "stage": tournament.stage.name if len(tournament.stages) > 1 else None,
        "entrants": tournament.entrants,
        "absent": sorted(tournament.absent),
        "boards": [found.pairing.board for found in night.boards],
        "sitting_out": night.sitting_out,
        "upcoming": [pairing(each) for each in night.upcoming],
    }


def title(night: NightView) -> str:
    return night.tournament.title or "Club night"


def date(night: NightView) -> str:
    """Empty if the box didn't know it."""
    return local_start(night.origin).date().isoformat() if night.origin.date_synced else ""


def _last_game(tournament: Tournament) -> int | None:
    """None for a knock-out, whose rounds have names."""
    stage = tournament.stage
    if stage.plan.pairing == "knock-out":
        return None
    last_drawn = max([tournament.game, *views.games(tournament)])
    if stage.plan.pairing == "swiss":
        return last_drawn + max(views.swiss_rounds_left(tournament, pool) for pool in stage.pools)
    return last_drawn


def tables(shown: Sequence[Table], among: Sequence[Table]) -> list[Json]:
    return [
        {
            "title": words.table_title(table, among),
            "stage": table.stage,
            "by": table.ranking.by,
            "is_knock_out": table.is_knock_out,
            "rows": [_standing(line, table) | {"tie": line.tie} for line in table.standings],
        }
        for table in shown
    ]


def _standing(line: Standing, table: Table) -> Json:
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
        _standing(line, table) | {"stage": table.stage, "pool": table.pool}
        for table in night.tables
        for line in table.standings
    ]
    return {"game": night.tournament.game, "boards": boards, "standings": standings}
