"""A settled result as a row of the index, and back. A long list unpacks thousands, so it is kept flat."""

import json
import zlib
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from crokiclock.engine.clock import Clock
from crokiclock.engine.result import GameResult, MatchResult, Sums
from crokiclock.engine.rules import Rules
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import NOBODY, Outcome, Players, Side

_as_json = json.JSONEncoder(separators=(",", ":")).encode
_from_json = json.JSONDecoder().raw_decode  # `json.loads` would also look for spaces round each row


def pack_setup(setup: MatchSetup) -> str:
    """Less its players, so that all the games under the same rules share one row."""
    return _pack_rules(replace(setup, players=NOBODY))


@lru_cache(maxsize=64)
def _pack_rules(setup: MatchSetup) -> str:
    return _as_json(asdict(setup))


def pack(result: MatchResult) -> str:
    origin, games = result.origin, [(game.points, game.finished, game.twenties) for game in result.games]
    where = (origin.id, origin.date, origin.date_synced, origin.power_on)
    marks = (result.swapped, result.left_out, result.from_card, result.overruled)
    return _as_json([where, result.setup.players, result.status, result.outcome, games, result.sums, marks])


def checksum(packed: str, packed_setup: str) -> int:
    return zlib.crc32(packed.encode(), _checksum_of_setup(packed_setup))


@lru_cache(maxsize=64)
def _checksum_of_setup(packed_setup: str) -> int:
    return zlib.crc32(packed_setup.encode())


def unpack(packed: str, packed_setup: str) -> MatchResult:
    row, _ = _from_json(packed)
    where, players, status, outcome, games, sums, marks = row
    started, without_hammer, with_hammer, twenties, pace = sums
    return MatchResult(
        Origin(*where),
        _unpack_setup(packed_setup, tuple(players)),
        status,
        outcome and Outcome(outcome),
        tuple(
            [
                GameResult(tuple(points), done, twenties and tuple(twenties))
                for points, done, twenties in games
            ]
        ),
        Sums(
            tuple(started),
            tuple(without_hammer),
            tuple(with_hammer),
            tuple(twenties),
            tuple(map(tuple, pace)),
        ),
        *marks,
    )


@lru_cache(maxsize=4096)
def _unpack_setup(packed_setup: str, players: Players) -> MatchSetup:
    return MatchSetup(**_unpack_rules(packed_setup), players=players)


@lru_cache(maxsize=64)
def _unpack_rules(packed_setup: str) -> dict[str, Any]:
    """The index holds only what `pack_setup` wrote, so this does without cattrs, which is slow to load."""
    plain: dict[str, Any] = json.loads(packed_setup, object_hook=_with_tuples)
    plain["rules"], plain["clock"] = Rules(**plain["rules"]), Clock(**plain["clock"])
    plain["starter"] = Side(plain["starter"])
    del plain["players"]
    return plain


def _with_tuples(plain: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in plain.items()}
