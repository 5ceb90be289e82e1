"""A running box as the keeper of its players and results. Each change is a command to its loop."""

import asyncio
from collections.abc import Callable

from crokiclock import Refusal
from crokiclock.app.commands.backup import ReplaceMatch, TakeInBackup, choices_that_travel
from crokiclock.app.commands.from_phone import LookAtBox
from crokiclock.app.commands.own_games import KeepOwnGames
from crokiclock.app.commands.phones import PhoneChange
from crokiclock.app.commands.players import ChangeRoster, CountAgain
from crokiclock.desk.service import Desk
from crokiclock.players.roster import Roster
from crokiclock.runtime.port import Port
from crokiclock.settings import own_games
from crokiclock.store import journal, log_file
from crokiclock.store.backup.adding import Adding, Replacement
from crokiclock.store.backup.checking import Backup
from crokiclock.store.backup.layout import Kept
from crokiclock.web.keeper import Holdings, RosterChange, write_files
from crokiclock.web.phone.box_handler import ask, until_saved


class BoxKeeper:
    corrects_matches = True

    def __init__(self, box: Port, open_desk: Callable[[], Desk]) -> None:
        self.data_dir = box.data_dir
        self._box, self._open_desk = box, open_desk

    async def roster(self) -> Roster:
        roster = (await ask(self._box, LookAtBox())).roster
        await asyncio.wrap_future(self._box.saved())
        return roster

    async def change_roster(self, change: RosterChange) -> Roster:
        roster = await ask(self._box, PhoneChange(ChangeRoster(change)))
        await until_saved(self._box)
        return roster

    async def count_again(self) -> None:
        await ask(self._box, CountAgain())

    async def holdings(self) -> Holdings:
        """Games and clocks from the settings file go in too, since a new box has no such file."""
        box = await ask(self._box, LookAtBox())
        games = own_games.with_those_of_the_file(box.own_games.own, box.written_settings)
        kept = Kept(box.roster, games, choices_that_travel(box.choices), box.dates)
        return Holdings(kept, box.written_settings, box.dates.dated(box.now))

    async def take_in(self, backup: Backup, adding: Adding, change: RosterChange) -> None:
        box = await ask(self._box, LookAtBox())
        joined = own_games.joined(box.own_games.own, backup.kept.own_games, box.written_settings)
        games = await asyncio.to_thread(
            own_games.playable, joined, box.written_settings, self._box.right_of_way.give_way
        )
        keep_games = KeepOwnGames(box.own_games.own, games)
        lock = await ask(
            self._box, TakeInBackup(backup.kept, ChangeRoster(change), keep_games, adding.is_restore)
        )
        try:
            await write_files(adding, lock, self._open_desk)
            for number, replacement in adding.own_matches.items():
                command = await asyncio.to_thread(_replacing, number, replacement, backup)
                if command is None or not await ask(self._box, command):
                    adding.give_up(replacement)
        finally:
            await ask(self._box, PhoneChange(CountAgain(tuple(adding.outcome.own_numbers))))
        await until_saved(self._box)


def _replacing(number: int, replacement: Replacement, backup: Backup) -> ReplaceMatch | None:
    """Both copies are replayed here, so that the loop has only to put one in place."""
    try:
        older = journal.fold(log_file.read_bytes(replacement.path))
    except Refusal:
        older = None
    data = backup.read(replacement.packed)
    contents = journal.fold(data)
    if contents is None or not replacement.is_still_wanted():
        return None
    return ReplaceMatch(number, older.end.crc if older else None, data, contents)
