"""A laptop's desk as the keeper of its players and results. Each change is a job for its thread."""

import asyncio
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from crokiclock.desk.service import Desk
from crokiclock.players.roster import Roster
from crokiclock.settings import own_games
from crokiclock.settings.own_games import OwnGames
from crokiclock.store import dates_file, games_file, roster_file
from crokiclock.store.backup.adding import Adding
from crokiclock.store.backup.checking import Backup
from crokiclock.store.backup.layout import Kept
from crokiclock.store.disk import write_whole
from crokiclock.web.keeper import Holdings, RosterChange, write_files


class DeskKeeper:
    corrects_matches = False  # only a box can play a match on

    def __init__(self, desk: Desk) -> None:
        self.data_dir = desk.data_dir
        self._desk = desk

    async def roster(self) -> Roster:
        return await asyncio.wrap_future(self._desk.work(lambda: self._desk.roster))

    async def change_roster(self, change: RosterChange) -> Roster:
        return await asyncio.wrap_future(self._desk.work(partial(self._change_roster, change)))

    def _change_roster(self, change: RosterChange) -> Roster:
        stored = roster_file.read_roster(self.data_dir)  # it refuses a file that must not be written over
        roster = change(replace(stored, in_settings=self._desk.roster.in_settings))
        if roster.stored != stored.stored:
            write_whole(self.data_dir / roster_file.NAME, roster_file.to_bytes(roster))
        self._desk.show_names_of(roster)
        return roster

    async def count_again(self) -> None:
        """A desk keeps no count of its own."""

    async def holdings(self) -> Holdings:
        def holdings() -> Holdings:
            settings = self._desk.settings
            games = own_games.with_those_of_the_file(
                games_file.FILE.read(self.data_dir) or OwnGames(), settings
            )
            kept = Kept(self._desk.roster, games, {}, dates_file.read_dates(self.data_dir))
            return Holdings(kept, settings, self._desk.origin())

        return await asyncio.wrap_future(self._desk.work(holdings))

    async def take_in(self, backup: Backup, adding: Adding, change: RosterChange) -> None:
        await asyncio.wrap_future(self._desk.work(partial(self._take_small_files, backup.kept, change)))
        await write_files(adding, nullcontext(), lambda: self._desk)
        for match in adding.own_matches.values():
            await asyncio.to_thread(adding.write_replacement, match)

    def _take_small_files(self, kept: Kept, change: RosterChange) -> None:
        games = games_file.FILE.read_or_refuse(self.data_dir)
        games = own_games.joined(games, kept.own_games, self._desk.settings)
        dates = kept.dates.joined_with(dates_file.FILE.read_or_refuse(self.data_dir))
        self._change_roster(change)
        write_whole(self.data_dir / games_file.FILE.name, games_file.to_bytes(games))
        write_whole(self.data_dir / dates_file.FILE.name, dates_file.to_bytes(dates))
