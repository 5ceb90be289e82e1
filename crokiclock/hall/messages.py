"""The hall's topics and messages. A message is a JSON object: `format`, and a key for each field.

A new field needs only a default, since keys that are not known are passed over. Any other change needs a
new `FORMAT`.
"""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from crokiclock.engine.rules import LONGEST_MS
from crokiclock.protocol.board_state import BoardState, GameLines, Receipt, TableLines
from crokiclock.protocol.box_report import BoxReport
from crokiclock.store import codec, records
from crokiclock.tournament.limits import MAX_BOARDS, MAX_ON_A_CARD
from crokiclock.tournament.room_clock import RoomClock

FORMAT = 1
EVERY_BOX = "all"  # in place of a box's id
PING_EVERY_MS = 2000
SILENCE_MS = 7000  # after which each end takes the other for lost
MAX_RESULTS = 100  # in one report; the rest follow as these get their receipts
MAX_ROUNDS = 2000
LONGEST_TEXT = 200


@dataclass(frozen=True)
class Ping:
    sent_ms: int  # on the box's clock
    run_id: str = ""  # of the desk that the box follows
    state_serial: int = 0  # of the last `BoardState` that it has from that run
    lists_serial: int = 0
    clock_error_ms: int | None = None


@dataclass(frozen=True)
class Report:
    run_id: str  # no other desk takes it
    serial: int
    version: str
    undelivered: int
    box: BoxReport  # its moments are on the desk's clock


@dataclass(frozen=True)
class Gone:
    """A box's goodbye, or the last will that the broker sends for it."""


@dataclass(frozen=True)
class Pong:
    run_id: str
    ping_sent_ms: int  # on the box's clock
    received_ms: int  # this and the next are on the desk's
    sent_ms: int
    report_serial: int  # of the last `Report` that the desk has from this box


@dataclass(frozen=True)
class Lists:
    """The long parts of a `Room`. They are the same for all, so they travel apart from each board's state."""

    run_id: str
    serial: int
    night_id: str = ""
    games: tuple[GameLines, ...] = ()
    tables: tuple[TableLines, ...] = ()


Message = Ping | Report | Gone | Pong | BoardState | Lists | Receipt


class Direction(NamedTuple):
    """Its topics are PREFIX/BOX_ID/KIND."""

    prefix: str
    kinds: dict[str, type[Message]]
    max_bytes: int

    def topic(self, box_id: str, message: Message) -> str:
        name = next(name for name, kind in self.kinds.items() if isinstance(message, kind))
        return f"{self.prefix}/{box_id}/{name}"

    def subscription(self, box_id: str = "+") -> str:
        return f"{self.prefix}/{box_id}/+"


FROM_BOX = Direction("crokiclock/from-box", {"ping": Ping, "report": Report, "gone": Gone}, 64 * 1024)
TO_BOX = Direction(
    "crokiclock/to-box", {"pong": Pong, "state": BoardState, "lists": Lists, "receipt": Receipt}, 512 * 1024
)
_BOX_ID = re.compile("[0-9a-f]{12}")


class BadMessage(Exception):
    """Its text completes "a message that ...", and holds nothing of the message itself."""


class NewerMessage(BadMessage):
    pass


def box_id_in(topic: str) -> str | None:
    _, box_id, _ = topic.rsplit("/", 2)
    return box_id if _BOX_ID.fullmatch(box_id) else None


def encode(message: Message) -> bytes:
    plain = {"format": FORMAT, **codec.to_plain(message)}
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode()


def decode(direction: Direction, topic: str, payload: bytes) -> Message:
    """Raises BadMessage."""
    if len(payload) > direction.max_bytes:
        raise BadMessage(f"is over the limit of {direction.max_bytes // 1024} KB")
    try:
        plain = json.loads(payload)
        if plain["format"] > FORMAT:
            raise NewerMessage("is from a newer crokiclock")
        _, _, kind = topic.rpartition("/")
        message = codec.from_plain(direction.kinds[kind], plain)
        is_sound = plain["format"] == FORMAT and _makes_sense(message)
    except records.NONSENSE:
        is_sound = False
    if not is_sound:
        raise BadMessage("can't be read")
    return message


def _makes_sense(message: Message) -> bool:
    """Its types are right by now. These are the values that the other end would act on or show."""
    match message:
        case BoardState():
            return (
                _is_board(message.board)
                and (message.clock is None or _is_clock(message.clock))
                and (message.room is None or 0 <= message.room.board_count <= MAX_BOARDS)
                and not any(offer.setup.problem() for offer in message.offers)
            )
        case Report():
            return _is_short(message.version) and message.undelivered >= 0 and _is_report(message.box)
        case Receipt():
            return _is_short(message.match_id)
    return True


def _is_board(board: int | None) -> bool:
    return board is None or 1 <= board <= MAX_BOARDS


def _is_clock(clock: RoomClock) -> bool:
    return 0 <= (clock.length_ms or 0) <= LONGEST_MS and clock.used_ms >= 0 and clock.added_ms >= 0


def _is_short(text: str) -> bool:
    return len(text) <= LONGEST_TEXT and text.isprintable()


def _is_report(report: BoxReport) -> bool:
    if report.playing:
        live = report.playing.live
        if len(live.rounds) > MAX_ROUNDS or not all(0 <= points <= MAX_ON_A_CARD for points in live.points):
            return False
    return (
        _is_board(report.board)
        and len(report.results) <= MAX_RESULTS
        and all(_is_short(result.match_id) for result in report.results)
    )
