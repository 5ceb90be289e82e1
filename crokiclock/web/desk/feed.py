"""The stream that every page of a desk follows.

The room is cut into parts, such as one for each board, and each is encoded once. A page is first sent them
all, and after that only the clock and the parts that have changed. The standings are too long to send to
a hall of phones after every card, so a page asks for them when it sees a new `version`.
"""

import json
from dataclasses import asdict
from typing import NamedTuple

from crokiclock.desk.service import Desk
from crokiclock.desk.snapshot import DeskSnapshot, NightView
from crokiclock.protocol.box_report import LiveGame
from crokiclock.tournament import views, words
from crokiclock.web.desk import shapes
from crokiclock.web.stream import EventStream

MAX_VIEWERS = 300
GATHER_S = 0.1  # well inside the lead that a horn is given


class _Board(NamedTuple):
    """All that a board's part is made from."""

    fixture: views.Fixture
    game_name: str
    live: LiveGame | None
    box: str


class Feed(EventStream):
    def __init__(self) -> None:
        super().__init__(self._clock, MAX_VIEWERS, GATHER_S)
        self.desk: Desk | None = None
        self._last = DeskSnapshot(run_id="")
        self._version = 0
        self._night_parts = _members({"room": None})
        self._encoded_boards: dict[int | None, tuple[_Board, str]] = {}  # by number
        self._parts: dict[str, str] = {}  # replaced whole, since two threads read it
        self._sent: dict[str, str] = {}

    def follow(self, desk: Desk) -> None:
        """Called on the desk's thread, so that two first requests can't both do it."""
        if self.desk is None:
            desk.watchers.append(self._take)
            self._take(desk.snapshot)
            self.desk = desk

    def encoded(self, is_first: bool) -> str:
        parts = self._parts
        news = [text for name, text in parts.items() if is_first or text is not self._sent.get(name)]
        goes_to_every_viewer = not is_first or len(self._viewers) == 1
        if goes_to_every_viewer:
            self._sent = parts
        return "{" + ",".join([_member("clock", self._clock()), *news]) + "}"

    def _clock(self) -> shapes.Json | None:
        clock = self._last.clock
        return shapes.clock(clock, self.desk.now_ms()) if clock and self.desk else None

    def _take(self, snapshot: DeskSnapshot) -> None:
        night = snapshot.night
        if night is not self._last.night:
            self._version += 1
            self._night_parts = _members(_night_parts(night) if night else {"room": None})
        parts = self._night_parts | _members(
            {
                "version": f"{snapshot.run_id[:8]}-{self._version}",
                "shows_codes": snapshot.shows_codes,
                "boxes_version": hash(snapshot.boxes),
            }
        )
        if night:
            for found in night.boards:
                pairing = found.pairing
                game_name = words.game_name(night.tournament, pairing.stage, pairing.game)
                board = _Board(
                    found, game_name, snapshot.live.get(pairing.id), snapshot.box_at(pairing.board)
                )
                parts[f"board {pairing.board}"] = self._board_part(night, board)
        # A part that has not changed stays the same object, which is how `encoded` knows it.
        self._parts = parts | {name: old for name, old in self._parts.items() if parts.get(name) == old}
        self._last = snapshot
        self.changed()

    def _board_part(self, night: NightView, board: _Board) -> str:
        """Encoded only if it has changed, or each round in a hall would cost as much as all of its boards."""
        number = board.fixture.pairing.board
        last_board, part = self._encoded_boards.get(number, (None, ""))
        if board != last_board:
            live = asdict(board.live) if board.live and not board.fixture.card else None
            part = _member(
                f"board {number}",
                shapes.played(night.tournament, board.fixture) | {"live": live, "box": board.box},
            )
            self._encoded_boards[number] = board, part
        return part


def _night_parts(night: NightView) -> shapes.Json:
    tournament = night.tournament
    late = [pairing for pairing in views.missing(tournament) if pairing.game < tournament.game]
    return {
        "room": shapes.room(night),
        "late": {
            "count": len(late),
            "pairings": [shapes.pairing(tournament, each) for each in late[-shapes.MAX_LISTED :]],
        },
        "winners": night.winners,
    }


def _members(values: shapes.Json) -> dict[str, str]:
    return {name: _member(name, value) for name, value in values.items()}


def _member(name: str, value: object) -> str:
    return f'"{name}":{json.dumps(value, separators=(",", ":"))}'
