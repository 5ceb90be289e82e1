"""The lines of a tournament's journal.

Each draw is written out in its event, so a later way of drawing can't change a stored night. A request makes
one event at most, so a power cut can't leave half of one.
"""

from dataclasses import dataclass

from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan, Ranking
from crokiclock.tournament.sheet import Pairing, PoolKey, ShootOut


@dataclass(frozen=True)
class Pool:
    name: str
    entrants: tuple[str, ...]
    stage: str
    plan: Plan
    division: str = ""
    graded: bool = False  # whether its division's first pool in this stage is the best, and so on down

    @property
    def key(self) -> PoolKey:
        return PoolKey(self.stage, self.division, self.name)

    @property
    def boards_wanted(self) -> int:
        return max(1, len(self.entrants) // self.plan.board_players)


@dataclass(frozen=True)
class Stage:
    name: str
    pools: tuple[Pool, ...]
    excused: tuple[str, ...] = ()  # those whom the cut passed over or let in, whatever their cards say
    known_ties: tuple[tuple[str, ...], ...] = ()  # at the cut, where the organiser went on anyway

    @property
    def divisions(self) -> list[str]:
        """Those that don't sit it out."""
        return list(dict.fromkeys(pool.division for pool in self.pools))

    def pool_of(self, entrant: str) -> Pool | None:
        return next((pool for pool in self.pools if entrant in pool.entrants), None)


@dataclass(frozen=True)
class CardEntered:
    """The organiser entered or corrected a card, chose between two, or marked a forfeit."""

    pairing_id: int
    card: Card


@dataclass(frozen=True)
class Draw:
    """A change to the pairings."""

    added: tuple[Pairing, ...] = ()
    dropped: tuple[int, ...] = ()
    cards: tuple[CardEntered, ...] = ()  # those that come with it: byes, walkovers, a sheet's results


@dataclass(frozen=True)
class TournamentBegun:
    title: str
    stages: tuple[Stage, ...]  # more than one only from a sheet
    game: int
    draw: Draw
    shoot_outs: tuple[ShootOut, ...] = ()


@dataclass(frozen=True)
class EntrantArrived:
    """Someone came late, or came back."""

    name: str
    pool: str | None  # None if they take no part in this stage
    catches_up: bool
    draw: Draw
    division: str = ""


@dataclass(frozen=True)
class EntrantLeft:
    name: str
    draw: Draw


@dataclass(frozen=True)
class PairingCalledOff:
    pairing_id: int


@dataclass(frozen=True)
class RoomMovedOn:
    """The room moved on to this game."""

    game: int
    draw: Draw


@dataclass(frozen=True)
class StageBegun:
    stage: Stage
    game: int
    draw: Draw


@dataclass(frozen=True)
class DrawnAgain:
    """Those whom a corrected card put through took the places of those whom it put out."""

    stage: Stage
    draw: Draw


@dataclass(frozen=True)
class TournamentFinished:
    draw: Draw


@dataclass(frozen=True)
class CardCleared:
    pairing_id: int


@dataclass(frozen=True)
class CardMoved:
    """Two pairings exchanged whatever cards they had."""

    from_id: int
    to_id: int
    turned: bool


@dataclass(frozen=True)
class SheetMended:
    """The tournament was made to agree with a sheet. A pairing that stays keeps its id, though it changes."""

    digest: str  # of the sheet, so that the same one is known again
    stages: tuple[Stage, ...]
    game: int
    draw: Draw
    moved: tuple[CardMoved, ...]  # to the pairings that have their sides the other way round
    cleared: tuple[CardCleared, ...]
    shoot_outs: tuple[ShootOut, ...]
    absent: tuple[str, ...]


@dataclass(frozen=True)
class ShootOutEntered:
    shoot_out: ShootOut


@dataclass(frozen=True)
class RankingChanged:
    stage: str
    ranking: Ranking


@dataclass(frozen=True)
class StepUndone:
    step: int  # the place in the journal of the event that no longer counts, from 0; an undo's is a redo


@dataclass(frozen=True)
class GameStarted:
    """The room began to play."""

    game: int


@dataclass(frozen=True)
class PairingStarted:
    """A box began to play."""

    pairing_id: int


@dataclass(frozen=True)
class PhoneCardReceived:
    pairing_id: int
    card: Card


@dataclass(frozen=True)
class BoxCardReceived:
    pairing_id: int  # counts for a match's first revision; later ones go wherever its card is by then
    match_id: str
    revision: int
    card: Card | None  # None withdraws it
    turned: bool = False  # whether the box has the sides the other way round from the pairing


# Each of these builds on the one before, so they are undone last first.
DrawStep = (
    EntrantArrived
    | EntrantLeft
    | PairingCalledOff
    | RoomMovedOn
    | StageBegun
    | DrawnAgain
    | SheetMended
    | TournamentFinished
)
# These are undone in any order.
CardStep = CardEntered | CardCleared | CardMoved | ShootOutEntered | RankingChanged
Step = DrawStep | CardStep
Report = GameStarted | PairingStarted | PhoneCardReceived | BoxCardReceived
Event = TournamentBegun | Step | StepUndone | Report
