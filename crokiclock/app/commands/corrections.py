"""Commands that put a slip right. One with a `match_number` acts on that match, or else on the box's."""

from dataclasses import dataclass, replace

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.commands.clocks import take_over_the_time
from crokiclock.app.commands.undo import record_correction
from crokiclock.app.seating import seat_in_place_of
from crokiclock.app.session import Session
from crokiclock.engine import events
from crokiclock.engine.match import Match
from crokiclock.engine.scoring import Values
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Players, Side, put, with_player


@dataclass(frozen=True)
class CorrectRound(Command[Match]):
    """Gives the match as it then stands. A past one may no longer be over, and can then be played on."""

    game: int  # from 0
    round: int | None  # from 0, among the rounds that were played; None for the first that was left out
    values: Values
    match_number: int | None = None

    def carry_out(self, session: Session) -> Match:
        journal = session.journal_of(self.match_number)
        if self.round is None:
            record_correction(session, journal, events.RoundAdded(session.now, self.game, self.values))
        else:
            record_correction(
                session, journal, events.RoundCorrected(session.now, self.game, self.round, self.values)
            )
        return session.shown(journal.timeline.match)


@dataclass(frozen=True)
class CorrectPlayer(Command[None]):
    """An empty name empties the seat."""

    seat: int
    name: str
    match_number: int | None = None

    def carry_out(self, session: Session) -> None:
        journal = session.journal_of(self.match_number)
        setup = journal.timeline.match.setup
        if self.seat not in setup.rules.used_seats:
            raise Refusal("This game has no such seat")
        # Someone who is seated already, perhaps under an earlier name, changes places.
        seated_as = (name for name in setup.players if session.roster.is_one_person(name, self.name))
        players = with_player(setup.players, self.seat, next(seated_as, self.name))
        if players == setup.players:
            return
        due = _with_players(session, journal.timeline.match, players)
        if (due.head_start, due.clock) == (setup.head_start, setup.clock):
            session.record(events.PlayersCorrected(session.now, players), journal)
        else:
            session.record(
                events.HandicapsCorrected(session.now, players, due.head_start, due.clock), journal
            )
        was_seated = setup.players[self.seat]
        if session.roster.player(was_seated).guest and was_seated not in players:
            seat_in_place_of(session.preferences, was_seated, self.name)


def _with_players(session: Session, match: Match, players: Players) -> MatchSetup:
    """While a friendly match is being played, handicaps follow their players. A result stays as it is.

    So does a handicap that was set for this match alone, or for someone who only now is given a name.
    """
    setup, preferences = match.setup, session.preferences
    corrected = replace(setup, players=players)
    if match.over or match.booking:
        return corrected
    due_before, due = preferences.with_handicaps(setup), preferences.with_handicaps(corrected)
    head_start, clock = setup.head_start, setup.clock
    for side in Side:
        is_being_named = setup.named_on(side) == [setup.names[side]] and setup.has_handicap(side)
        if head_start[side] == due_before.head_start[side] and not is_being_named:
            head_start = put(head_start, side, due.head_start[side])
        if clock.times(side) == due_before.clock.times(side) and not is_being_named:
            clock = clock.with_times(side, due.clock.times(side))
    followed = replace(corrected, head_start=head_start, clock=clock)
    return corrected if followed.problem() else followed


@dataclass(frozen=True)
class CorrectTime(Command[None]):
    """Sets the side's bank, or else its shot time left, or else its time used."""

    side: Side
    ms: int

    def carry_out(self, session: Session) -> None:
        if self.ms != session.match.play.correctable_ms(self.side, session.now):
            session.record(events.TimeCorrected(session.now, self.side, self.ms))


@dataclass(frozen=True)
class CorrectGameClock(Command[None]):
    left_ms: int

    def carry_out(self, session: Session) -> None:
        if self.left_ms != session.match.game_left_ms(session.now):
            take_over_the_time(session)
            session.record(events.GameClockCorrected(session.now, self.left_ms))


@dataclass(frozen=True)
class CorrectStarter(Command[None]):
    seat: int

    def carry_out(self, session: Session) -> None:
        if self.seat != session.match.play.order[0]:
            session.record(events.StarterCorrected(session.now, self.seat))


class SwapSides(Command[None]):
    """The sides change buttons. Points and clocks stay with the players."""

    def carry_out(self, session: Session) -> None:
        session.record(events.SidesSwapped(session.now))


@dataclass(frozen=True)
class LeaveOut(Command[None]):
    """Leaves a match out of the figures, or puts it back."""

    match_number: int
    left_out: bool = True

    def carry_out(self, session: Session) -> None:
        journal = session.journal_of(self.match_number)
        if journal.timeline.match.left_out != self.left_out:
            event = events.LeftOut(session.now) if self.left_out else events.PutBack(session.now)
            session.record(event, journal)
