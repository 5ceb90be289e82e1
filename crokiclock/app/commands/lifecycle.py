"""Commands that put a match on the box, or take it off."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from crokiclock import Refusal
from crokiclock.app import seating
from crokiclock.app.command import Command
from crokiclock.app.preferences import NO_OLDER_MATCH
from crokiclock.app.session import ClockStart, Session
from crokiclock.engine import events
from crokiclock.engine.setup import Booking, MatchSetup
from crokiclock.engine.sides import as_players
from crokiclock.store.journal import Journal

if TYPE_CHECKING:
    from crokiclock.protocol.board_state import GameOffer


@dataclass(frozen=True)
class StartMatch(Command[None]):
    setup: MatchSetup
    booking: Booking | None = None

    def carry_out(self, session: Session) -> None:
        _refuse_if_occupied(session)
        if problem := self.setup.problem():
            raise Refusal(problem)
        start = events.MatchStarted(session.now, session.recorder.origin(), self.setup, self.booking)
        session.journal = session.recorder.create(start)
        session.tossed = None
        session.preferences.next_players_chosen.keep(False)
        if session.club:
            session.club.friendly_wanted = False
        session.game_clock_has_run, session.turn_clock_start = True, ClockStart(session.now)
        session.preferences.older_match.keep(NO_OLDER_MATCH)


@dataclass(frozen=True)
class BeginOffer(Command[None]):
    """The desk gives names as they are shown, but a journal holds them as the box's roster records them."""

    offer: "GameOffer"

    def carry_out(self, session: Session) -> None:
        players = as_players(map(session.roster.recorded, self.offer.setup.players))
        StartMatch(replace(self.offer.setup, players=players), self.offer.booking).carry_out(session)


class RestoreLastMatch(Command[None]):
    """At start-up: the box is as it was left, unless the last match had been put away."""

    def carry_out(self, session: Session) -> None:
        older_number = session.preferences.older_match.value
        older = session.recorder.numbered(older_number) if older_number else None
        if older and not older.timeline.match.dismissed:
            _take_up(session, older)
        elif last := session.recorder.left_open():
            _take_up(session, last)


class ReopenLastMatch(Command[None]):
    """Brings back the last result, to be read or undone. Players seated since keep their seats."""

    def carry_out(self, session: Session) -> None:
        _refuse_if_occupied(session)
        last = session.recorder.newest()
        if last is None:
            raise Refusal("No result to show yet")
        preferences = session.preferences
        if preferences.players != seating.players_after(preferences, last.timeline.match):
            preferences.next_players_chosen.keep(True)
        _take_up(session, last)
        if session.match.over:  # or else its journal could not be read at the time, and it was left
            session.record(events.Reopened(session.now))


@dataclass(frozen=True)
class PlayOn(Command[None]):
    """Puts a stored match that is not over back on the box."""

    match_number: int

    def carry_out(self, session: Session) -> None:
        _refuse_if_occupied(session)
        journal = session.journal_of(self.match_number)
        if journal.timeline.match.over:
            raise Refusal("That match is over")
        is_newest = journal is session.recorder.newest()
        session.preferences.older_match.keep(NO_OLDER_MATCH if is_newest else journal.number)
        _take_up(session, journal)


class AbandonMatch(Command[None]):
    """Ends it with no winner."""

    def carry_out(self, session: Session) -> None:
        session.record(events.MatchAbandoned(session.now))


class PutMatchAway(Command[None]):
    """Goes from the final card to the start. After a friendly game, the next is for the same people."""

    def carry_out(self, session: Session) -> None:
        older_match = session.preferences.older_match
        was_just_played = session.open_journal.timeline.played_since_dismissed and not older_match.value
        session.record(events.Dismissed(session.now))
        is_friendly = session.match.booking is None
        if was_just_played and is_friendly:
            seating.remember_handicaps(session.preferences, session.open_journal.timeline)
        if was_just_played and is_friendly and not session.preferences.next_players_chosen.value:
            seating.remember_places(session.preferences, session.open_journal.timeline.match)
        session.preferences.next_players_chosen.keep(False)
        session.journal = None
        older_match.keep(NO_OLDER_MATCH)


def _refuse_if_occupied(session: Session) -> None:
    if session.journal:
        raise Refusal("Finish the match on the box first")


def _take_up(session: Session, journal: Journal) -> None:
    """Puts a stored match on the box. A clock that a power cut left running stops at the last record."""
    session.journal = journal
    match = journal.timeline.match
    if match.play.watch.running or match.game_watch.running:
        session.record(events.Halted(journal.timeline.last_at))
