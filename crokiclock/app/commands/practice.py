"""Commands for solo practice."""

from dataclasses import dataclass

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.commands.box import Tell
from crokiclock.app.session import Session
from crokiclock.archive.evenings import evening_of
from crokiclock.engine.practice import Entry, PracticeShot, SetDialled, ShotsUndone
from crokiclock.store.practice_journal import PracticeJournal, Start
from crokiclock.store.records import Unreadable

DOUBLE_SLAP_MS = 500  # nobody places and shoots a disc this quickly
LONG_BREAK_MS = 6 * 60 * 60_000
MAX_SETS = 50  # in one practice, which keeps its replay at start-up short


@dataclass(frozen=True)
class StartPractice(Command[None]):
    """Finishes any practice that is open."""

    player: str  # the recorded name, or "" for nobody

    def carry_out(self, session: Session) -> None:
        if session.journal:
            raise Refusal("Finish the match on the box first")
        session.practice.finish()
        session.practice.begin(Start(session.recorder.origin(), self.player))
        session.is_practising = True


class RestorePractice(Command[None]):
    """At start-up: a practice that was open is where it was."""

    def carry_out(self, session: Session) -> None:
        try:
            session.practice.reopen()
        except Unreadable as why:
            Tell("Practice can't be read", str(why)).carry_out(session)
        session.is_practising = session.practice.journal is not None


@dataclass(frozen=True)
class CountShot(Command[bool]):
    """Returns whether it counted: a double slap, or a hand on both buttons, counts once."""

    went_in: bool

    def carry_out(self, session: Session) -> bool:
        last_at = session.practice.last_entry_at
        if last_at is not None and session.now - last_at < DOUBLE_SLAP_MS:
            return False
        _enter(session, PracticeShot(self.went_in))
        return True


@dataclass(frozen=True)
class CountSet(Command[None]):
    count: int

    def carry_out(self, session: Session) -> None:
        if self.count not in open_practice(session).practice.tally.possible_counts:
            raise Refusal(f"This set can't come to {self.count}")
        _enter(session, SetDialled(self.count))


class UndoInPractice(Command[Entry]):
    """Returns what it took back."""

    def carry_out(self, session: Session) -> Entry:
        journal = open_practice(session)
        entry = journal.practice.last_entry
        if entry is None:
            raise Refusal("Nothing to undo")
        journal.record(ShotsUndone())
        return entry


class FinishPractice(Command[None]):
    def carry_out(self, session: Session) -> None:
        session.practice.finish()
        session.is_practising = False


def open_practice(session: Session) -> PracticeJournal:
    if session.practice.journal is None:
        raise Refusal("No practice has started")
    return session.practice.journal


def _enter(session: Session, entry: Entry) -> None:
    """People pull the plug rather than choose Finish, so an entry may have to begin the next practice."""
    journal = open_practice(session)
    if journal.practice.tally.whole_sets >= MAX_SETS or _is_from_another_day(journal, session):
        StartPractice(journal.start.player).carry_out(session)
    open_practice(session).record(entry)
    session.practice.last_entry_at = session.now


def _is_from_another_day(journal: PracticeJournal, session: Session) -> bool:
    """The box's own clock tells, unless the power has been off. Then only a date that is known can."""
    if (last_at := session.practice.last_entry_at) is not None:
        return session.now - last_at >= LONG_BREAK_MS
    began, today = journal.start.origin, session.recorder.origin()
    return began.date_synced and today.date_synced and evening_of(began) != evening_of(today)
