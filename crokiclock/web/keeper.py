"""Whoever keeps the players and the results: a box's loop, or a laptop's desk. Their pages are the same."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from crokiclock.archive.questions import Archive
from crokiclock.desk.service import Desk
from crokiclock.engine.setup import Origin
from crokiclock.players import changes
from crokiclock.players.roster import Player, Roster
from crokiclock.results.head_to_head import games_between, nights_together
from crokiclock.settings.values import Settings
from crokiclock.store.backup.adding import Adding
from crokiclock.store.backup.checking import Backup
from crokiclock.store.backup.layout import Kept
from crokiclock.web.guarded import Guarded
from crokiclock.web.handlers import Handler

Answer = TypeVar("Answer")
RosterChange = Callable[[Roster], Roster]


class Holdings(NamedTuple):
    kept: Kept
    settings: Settings  # as the file has them
    now: Origin  # with its date put right


class Keeper(Protocol):
    data_dir: Path
    corrects_matches: bool

    async def roster(self) -> Roster:
        """By the time of the answer, the data folder holds every result so far."""

    async def change_roster(self, change: RosterChange) -> Roster:
        """`change` is given the roster as it is by then. It returns once the new one is saved."""

    async def count_again(self) -> None:
        """Results have been put into the data folder, or taken out."""

    async def holdings(self) -> Holdings: ...

    async def take_in(self, backup: Backup, adding: Adding, change: RosterChange) -> None:
        """Nothing is written if `change` refuses."""


async def write_files(
    adding: Adding, lock: AbstractContextManager[object], open_desk: Callable[[], Desk]
) -> None:
    """All of a backup's but the keeper's own matches, which come last: a newer one sends its card."""

    def under_the_lock(write: Callable[[], None]) -> None:
        with lock:
            write()

    for write in adding.writes():
        await asyncio.to_thread(under_the_lock, write)
    for night in adding.nights:
        desk = await asyncio.to_thread(open_desk)
        await asyncio.wrap_future(
            desk.replace_night(night.packed.id, partial(adding.write_replacement, night))
        )


async def ask_archive(
    handler: Handler, data_dir: Path, question: Callable[[Archive], Answer], roster: Roster | None = None
) -> Answer:
    def ask() -> Answer:
        with Archive(data_dir, handler.give_way, roster=roster) as archive:
            return question(archive)

    return await asyncio.to_thread(ask)


class KeeperHandler(Guarded):
    """Its route gives it the keeper: url(path, Handler, {"keeper": keeper})."""

    keeper: Keeper

    async def from_archive(self, question: Callable[[Archive], Answer]) -> Answer:
        return await ask_archive(self, self.keeper.data_dir, question, await self.keeper.roster())

    async def recorded_names(self) -> list[str]:
        return await self.from_archive(Archive.recorded_names)

    async def change_roster(self, change: RosterChange) -> None:
        def checked(roster: Roster) -> Roster:
            self.check_seen(roster)
            return change(roster)

        await self.keeper.change_roster(checked)

    def check_seen(self, roster: Roster) -> None:
        """Asks the sender if the players that their page showed have changed since."""

    async def rename(self, player: Player, name: str) -> None:
        """If the name is someone else's, it asks whether to merge the two."""
        names = await self.recorded_names()
        try:
            await self.change_roster(
                lambda roster: changes.rename(roster, roster.with_id(player.id), name, names)
            )
        except changes.NameTaken as taken:
            await self.merge(player, taken.holder)

    async def merge(self, player: Player, into: Player) -> None:
        names = await self.recorded_names()
        game_count = await self.from_archive(lambda archive: games_between(archive, player, into))
        night_count = await self.from_archive(lambda archive: nights_together(archive, player, into))

        def merge(roster: Roster) -> Roster:
            both = roster.with_id(player.id), roster.with_id(into.id)
            return changes.merge(roster, *both, names, game_count, self.answers, night_count)

        await self.change_roster(merge)
