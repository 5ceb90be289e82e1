"""All that a box has to say. It too is always whole, so it can simply be said again."""

from dataclasses import dataclass, replace

from crokiclock.engine.setup import Booking
from crokiclock.engine.sides import Pair
from crokiclock.tournament.cards import Card

NO_BOARD = 0  # in a `BoxStatus`


@dataclass(frozen=True)
class BoxResult:
    """It stays in the box's report, through restarts, until a `Receipt` comes for this revision."""

    booking: Booking
    match_id: str
    revision: int
    card: Card | None  # None withdraws the earlier revisions


@dataclass(frozen=True)
class LiveGame:
    """A pairing that a box is playing, with its sides as in the pairing."""

    points: Pair[int] = (0, 0)
    rounds: tuple[Pair[int], ...] = ()  # each round's points


@dataclass(frozen=True)
class Playing:
    booking: Booking
    live: LiveGame


@dataclass(frozen=True)
class ClockReading:
    """For a desk that has lost the room's clock in a power cut, from a box that played on."""

    start_id: str
    zero_at_ms: int  # when the game would have started, had its clock never been stopped


@dataclass(frozen=True)
class BoxReport:
    board: int | None = None
    playing: Playing | None = None
    results: tuple[BoxResult, ...] = ()
    clock: ClockReading | None = None
    is_late: bool = False  # the room has started the board's game, and the box has not

    def shifted(self, by_ms: int) -> "BoxReport":
        """`by_ms` is the desk's clock less the box's."""
        if self.clock is None:
            return self
        return replace(self, clock=replace(self.clock, zero_at_ms=self.clock.zero_at_ms + by_ms))


@dataclass(frozen=True)
class BoxStatus:
    """What a link tells the desk of one box. It is not stored."""

    box_id: str  # differs for every box, so that two at one board can be told apart
    board: int
    online: bool = True
    version: str = ""
    clock_error_ms: int | None = None  # how far its idea of the desk's clock may be out; None if not known
    undelivered: int = 0  # results that it has yet to hand in
    problem: str = ""  # anything else that the organiser should know, as a sentence
    playing: Booking | None = None
    is_late: bool = False
    other_hall: str = ""  # the address of one that the desk's own box is in, and follows instead
