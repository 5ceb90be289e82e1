"""Everything that can happen in a match. These names and fields are the journal's format.

`at` is in milliseconds on a clock that never jumps. It starts again with each power-on, so only
differences mean anything, and only while some clock is running.

An event that has fields of its own must be marked as a frozen dataclass.
"""

from dataclasses import dataclass

from crokiclock.engine.clock import Clock
from crokiclock.engine.scoring import Values
from crokiclock.engine.setup import Booking, MatchSetup, Origin
from crokiclock.engine.sides import Pair, Players, Side


@dataclass(frozen=True)
class Event:
    at: int


class Undoable(Event):
    """An event that one undo takes back. Undo passes over the others."""


@dataclass(frozen=True)
class MatchStarted(Undoable):
    origin: Origin
    setup: MatchSetup
    booking: Booking | None = None


class RoundBegun(Undoable):
    """A slap started the starter's clock, or a new game's clock."""


class ShotTaken(Undoable):
    """The side to shoot slapped. Before the round has begun, the shot is untimed."""


class ShotLost(Undoable):
    """The turn ran out under lose-shot."""


class SlapForgotten(Undoable):
    """The waiting side slapped, so both have shot."""


@dataclass(frozen=True)
class RoundScored(Undoable):
    values: Values


@dataclass(frozen=True)
class RoundCorrected(Undoable):
    game: int  # from 0
    round: int  # from 0, among the rounds that were played
    values: Values
    keeps_clocks: bool = True  # in format 1, a game that this reopened got fresh clocks


@dataclass(frozen=True)
class RoundAdded(Undoable):
    """The first round that "No more rounds" left out had been played after all."""

    game: int  # from 0
    values: Values


@dataclass(frozen=True)
class TimeCorrected(Undoable):
    side: Side
    ms: int


@dataclass(frozen=True)
class GameClockCorrected(Undoable):
    ms: int


@dataclass(frozen=True)
class StarterCorrected(Undoable):
    seat: int


@dataclass(frozen=True)
class PlayersCorrected(Undoable):
    players: Players


@dataclass(frozen=True)
class HandicapsCorrected(Undoable):
    """For the whole match. The players are here too, since handicaps follow them in the same step."""

    players: Players
    head_start: Pair[int]
    clock: Clock


@dataclass(frozen=True)
class ClockChanged(Undoable):
    """From this round on. The round waits for its first slap again, with full banks."""

    clock_name: str
    clock: Clock


class SidesSwapped(Undoable):
    """The sides changed buttons."""


@dataclass(frozen=True)
class TimeCalled(Undoable):
    """Time's up, whatever the game clock says."""

    pays_unplayed: bool = True  # false ends the game on the score so far, whatever the rules say


class GameCalled(Undoable):
    """No more rounds."""


class MatchAbandoned(Undoable):
    """Ended from the menu, with no winner."""


class Undone(Event):
    """Takes back the last undoable event that still stands."""


class Redone(Event):
    """Puts back what the last undo took, if nothing undoable has happened since."""


class Paused(Event):
    """Stops the players' clocks."""


class Halted(Event):
    """Stops every clock: from the menu, when left alone, and around a restart."""


class Resumed(Event):
    """Starts every clock that was stopped."""


class GameClockStarted(Event):
    """Starts the game clock alone."""


@dataclass(frozen=True)
class RoomClockRead(Event):
    """The game clock was set to the room's."""

    left_ms: int  # means nothing in a game with no time limit
    running: bool
    called: bool  # the organiser has called time


class EntryOpened(Event):
    """Scoring began, which stops the players' clocks."""


class EntryLeft(Event):
    """Scoring was given up."""


class Dismissed(Event):
    """The final card was put away."""


class Reopened(Event):
    """The final card was brought back."""


class LeftOut(Event):
    """The match was only a test, and enters no figure."""


class PutBack(Event):
    """It counts after all."""


class Checkpoint(Event):
    """The clocks were still running at this time."""
