"""All that a box is told. It is always told the whole state, so a lost or doubled telling does no harm.

Names are those that the desk shows. Moments are on the monotonic clock of whoever holds the value, so
whatever carries it to another machine applies `shifted`.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from crokiclock.engine.setup import Booking, MatchSetup
from crokiclock.tournament.cards import Card
from crokiclock.tournament.entrants import members
from crokiclock.tournament.room_clock import RoomClock


@dataclass(frozen=True)
class PairingLine:
    board: int | None
    a: str
    b: str


@dataclass(frozen=True)
class GameLines:
    """Who is at which board in one game."""

    game: int
    pairings: tuple[PairingLine, ...]
    sitting_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class StandingLine:
    rank: int
    name: str
    score: str  # points, or points a game


@dataclass(frozen=True)
class TableLines:
    title: str
    standings: tuple[StandingLine, ...]


@dataclass(frozen=True)
class Room:
    """The open night. It is the same for every board."""

    night_id: str
    game: int  # the one that has been called
    board_count: int
    games: tuple[GameLines, ...] = ()  # the present one, and the next if it is drawn
    tables: tuple[TableLines, ...] = ()
    champion: str | None = None
    finished: bool = False

    @cached_property
    def people(self) -> frozenset[str]:
        entrants = (line.name for table in self.tables for line in table.standings)
        return frozenset(person for entrant in entrants for person in members(entrant))


@dataclass(frozen=True)
class GameOffer:
    """Side a of the match is side a of the pairing, and starts."""

    booking: Booking
    setup: MatchSetup


@dataclass(frozen=True)
class Overruling:
    """For the players to read: the organiser's card counts in place of their box's."""

    match_id: str
    game: int
    a: str
    b: str
    card: Card | None  # None if the organiser cleared it


@dataclass(frozen=True)
class Ruling:
    """For a box's own results: what counts for a match, where that is not the card that the box sent."""

    match_id: str
    card: Card | None  # with the sides as that box was offered them; None if nothing counts


@dataclass(frozen=True)
class BoardState:
    run_id: str  # new each time that the desk starts
    serial: int  # rises within a run, so that a box can tell a state that was overtaken
    board: int | None  # None for a box that has no board
    room: Room | None = None  # None while no night is open
    clock: RoomClock | None = None  # None too while the desk's moments can't be translated
    offers: tuple[GameOffer, ...] = ()  # the board's next few, so that a box that is cut off can play on
    open_pairing_ids: tuple[int, ...] = ()  # those at this board that have no card, in any game
    overrulings: tuple[Overruling, ...] = ()
    is_contested: bool = False  # two boxes claim the board
    taken_boards: tuple[int, ...] = ()  # those that have a box
    rulings: tuple[Ruling, ...] = ()  # of every board, since a box may have been moved

    def shifted(self, by_ms: int) -> "BoardState":
        """`by_ms` is the box's clock less the desk's."""
        if self.clock is None or self.clock.since_ms is None:
            return self
        return replace(self, clock=replace(self.clock, since_ms=self.clock.since_ms + by_ms))


@dataclass(frozen=True)
class Receipt:
    """A result is on the desk's disk, or else the desk will never take it."""

    match_id: str
    revision: int
    refusal: str = ""
