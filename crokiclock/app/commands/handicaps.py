"""Commands that give a player a handicap for the game on the dial, or correct one in a match."""

from dataclasses import dataclass, replace

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.commands.undo import record_correction
from crokiclock.app.handicaps import HEAD_STARTS
from crokiclock.app.session import Session
from crokiclock.engine import events
from crokiclock.engine.clock import Clock, Times
from crokiclock.engine.match import Match
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Side, put, side_of


def holder_at(setup: MatchSetup, seat: int) -> str:
    """An empty seat stands for its side."""
    return setup.players[seat] or setup.named_on(side_of(seat))[0]


def head_starts_on_offer(setup: MatchSetup, side: Side) -> list[int]:
    rules, present = setup.rules, setup.head_start
    round_numbers = HEAD_STARTS if rules.scoring_mode == "round-points" else HEAD_STARTS[::5]
    candidates = sorted({*round_numbers, present[side]})
    return [points for points in candidates if not rules.head_start_problem(put(present, side, points))]


def refuse_unplayable(clock: Clock) -> None:
    if problem := clock.problem():
        needs_a_bank = any(clock.increment_ms[side] and not clock.limits(side) for side in Side)
        raise Refusal("A bonus needs spare time" if needs_a_bank else problem)


@dataclass(frozen=True)
class SetHeadStart(Command[None]):
    seat: int
    points: int

    def carry_out(self, session: Session) -> None:
        preferences, side = session.preferences, side_of(self.seat)
        setup = preferences.next_setup()
        if problem := setup.rules.head_start_problem(put(setup.head_start, side, self.points)):
            raise Refusal(problem)
        own = None if self.points == preferences.game.head_start[side] else self.points
        preferences.handicaps.give_head_start(setup.preset, holder_at(setup, self.seat), own)


@dataclass(frozen=True)
class SetSidesHeadStart(Command[None]):
    """For whichever partners have one already, or else for the first."""

    side: Side
    points: int

    def carry_out(self, session: Session) -> None:
        setup, handicaps = session.preferences.next_setup(), session.preferences.handicaps
        seats = setup.rules.seats(self.side)
        have_one = [
            seat
            for seat in seats
            if handicaps.of(setup.preset, holder_at(setup, seat)).head_start is not None
        ]
        for seat in have_one or seats[:1]:
            SetHeadStart(seat, self.points).carry_out(session)


@dataclass(frozen=True)
class SetOwnTimes(Command[None]):
    seat: int
    times: Times | None  # None for the game's

    def carry_out(self, session: Session) -> None:
        preferences, side = session.preferences, side_of(self.seat)
        setup = preferences.next_setup()
        if self.times:
            refuse_unplayable(setup.clock.with_times(side, self.times))
        own = None if self.times == preferences.game.clock.times(side) else self.times
        preferences.handicaps.give_times(setup.preset, holder_at(setup, self.seat), own)


@dataclass(frozen=True)
class CorrectHeadStart(Command[Match]):
    """Gives the match as it then stands. It may have been decided by this, or no longer be."""

    side: Side
    points: int
    match_number: int | None = None

    def carry_out(self, session: Session) -> Match:
        setup = session.journal_of(self.match_number).timeline.match.setup
        head_start = put(setup.head_start, self.side, self.points)
        return _correct(session, self.match_number, replace(setup, head_start=head_start))


@dataclass(frozen=True)
class CorrectOwnTimes(Command[Match]):
    """In the match on the box."""

    side: Side
    times: Times | None  # None for the same as the other side's

    def carry_out(self, session: Session) -> Match:
        setup = session.open_journal.timeline.match.setup
        clock = setup.clock.with_times(self.side, self.times or setup.clock.times(self.side.other))
        refuse_unplayable(clock)
        return _correct(session, None, replace(setup, clock=clock))


def _correct(session: Session, match_number: int | None, wanted: MatchSetup) -> Match:
    journal = session.journal_of(match_number)
    if journal.timeline.match.booking:
        raise Refusal("The desk sets the game")
    if wanted != journal.timeline.match.setup:
        event = events.HandicapsCorrected(session.now, wanted.players, wanted.head_start, wanted.clock)
        record_correction(session, journal, event)
    return session.shown(journal.timeline.match)
