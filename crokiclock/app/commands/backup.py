"""Commands that take in a backup. The loop does only the small part; the disk's thread writes the rest."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.commands.own_games import KeepOwnGames
from crokiclock.app.commands.players import TakeInRoster
from crokiclock.app.preferences import goes_in_a_backup
from crokiclock.app.session import Session
from crokiclock.store.backup.adding import Adding
from crokiclock.store.backup.layout import Kept
from crokiclock.store.choices_file import Stored


def choices_that_travel(choices: Stored) -> Stored:
    return {key: choice for key, choice in choices.items() if goes_in_a_backup(key)}


@dataclass(frozen=True)
class TakeInBackup(Command[None]):
    """What this box already says of a player, a game or a date stands. Only a new box takes the choices."""

    kept: Kept
    games: KeepOwnGames
    adding: Adding

    def carry_out(self, session: Session) -> None:
        self.games.check(session)
        TakeInRoster(self.kept.roster).carry_out(session)  # the last step that can refuse
        self.games.carry_out(session)
        session.dates.keep(self.kept.dates.joined_with(session.dates.dates))
        if self.adding.is_restore:
            session.preferences.choices.take_in(choices_that_travel(self.kept.choices))
            session.preferences.update_settings()
        session.disk.chores.add(self.adding.write())


@dataclass(frozen=True)
class CountAddedMatches(Command[None]):
    """Once they are written."""

    own_numbers: tuple[int, ...]

    def carry_out(self, session: Session) -> None:
        session.recorder.add_numbers(self.own_numbers)
        session.scorebook.forget()
