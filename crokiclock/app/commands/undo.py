"""Undo and redo. One with a `match_number` acts on that match, or else on the box's."""

from dataclasses import dataclass
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.commands.clocks import StartGameClock
from crokiclock.app.session import Session
from crokiclock.engine import events
from crokiclock.engine.match import Match
from crokiclock.store.journal import Journal

_Correction = events.RoundCorrected | events.RoundAdded | events.PlayersCorrected | events.HandicapsCorrected


class Changed(NamedTuple):
    """What an undo took back, or a redo put back."""

    event: events.Undoable
    match: Match  # as it was before that event


@dataclass(frozen=True)
class Undo(Command[Changed]):
    match_number: int | None = None

    def carry_out(self, session: Session) -> Changed:
        journal = session.journal_of(self.match_number)
        event, before_undo = journal.timeline.last_undoable, journal.timeline.match
        if journal is not session.journal and not has_correction_to_undo(journal):
            raise Refusal("No correction to undo")
        if isinstance(event, events.MatchStarted):
            session.recorder.discard(journal.number)
            session.journal = None
            return Changed(event, session.shown(before_undo))
        record_correction(session, journal, events.Undone(session.now))
        _restart_game_clock(session, journal, before_undo)
        return Changed(event, session.shown(journal.timeline.match))


@dataclass(frozen=True)
class Redo(Command[Changed]):
    match_number: int | None = None

    def carry_out(self, session: Session) -> Changed:
        journal = session.journal_of(self.match_number)
        event, before_redo = journal.timeline.redoable, journal.timeline.match
        if event is None:
            raise Refusal("Nothing to redo")
        record_correction(session, journal, events.Redone(session.now))
        _restart_game_clock(session, journal, before_redo)
        return Changed(event, session.shown(before_redo))


def has_correction_to_undo(journal: Journal) -> bool:
    """Only a correction can be undone in a match that is not on the box."""
    return isinstance(journal.timeline.last_undoable, _Correction)


def record_correction(session: Session, journal: Journal, event: events.Event) -> None:
    """A past match that is still over stays put away, or the next start-up would show its card."""
    session.record(event, journal)
    match = journal.timeline.match
    if journal is not session.journal and match.over and not match.dismissed:
        session.record(events.Dismissed(session.now), journal)


def _restart_game_clock(session: Session, journal: Journal, before: Match) -> None:
    """Leaving a game had stopped its clock. After a power cut, though, every clock waits for a slap."""
    if journal is not session.journal:
        return
    back_in_a_game = before.over or before.game_number != session.match.game_number
    if back_in_a_game and session.game_clock_has_run and session.match.game_begun:
        StartGameClock().carry_out(session)
