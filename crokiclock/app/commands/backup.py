"""Commands that take in a backup. The loop does only the small part; the web's threads write the rest."""

from dataclasses import dataclass
from threading import Lock

from crokiclock.app.command import Command
from crokiclock.app.commands.own_games import KeepOwnGames
from crokiclock.app.commands.players import ChangeRoster
from crokiclock.app.preferences import goes_in_a_backup
from crokiclock.app.session import Session
from crokiclock.store.backup.layout import Kept
from crokiclock.store.choices_file import Stored
from crokiclock.store.journal import Contents


def choices_that_travel(choices: Stored) -> Stored:
    return {key: choice for key, choice in choices.items() if goes_in_a_backup(key)}


@dataclass(frozen=True)
class TakeInBackup(Command[Lock]):
    """What this box already says of a player, a game or a date stands. Only a new box takes the choices.

    Gives the lock under which each of the other files must be written.
    """

    kept: Kept
    change_roster: ChangeRoster
    games: KeepOwnGames
    is_restore: bool

    def carry_out(self, session: Session) -> Lock:
        self.games.check(session)
        self.change_roster.carry_out(session)  # the last step that can refuse
        self.games.carry_out(session)
        session.dates.keep(self.kept.dates.joined_with(session.dates.contents))
        if self.is_restore:
            session.preferences.take_in(choices_that_travel(self.kept.choices))
        return session.disk.writing


@dataclass(frozen=True)
class ReplaceMatch(Command[bool]):
    """Puts a newer copy in place of one of the box's own. False if it is in play, or has just changed."""

    number: int
    older: int | None  # the CRC-32 of the copy that was compared, or None if it was damaged
    data: bytes
    contents: Contents

    def carry_out(self, session: Session) -> bool:
        journal = None if self.older is None else session.recorder.numbered(self.number)
        if journal:
            is_over_in_both = journal.timeline.match.over and self.contents.timeline.match.over
            if journal.crc != self.older or (journal is session.journal and not is_over_in_both):
                return False
            if journal.timeline.match.booking:
                session.join_club().outbox.hold(journal)
        session.recorder.replace(self.number, self.data, self.contents)
        session.scorebook.forget()
        return True
