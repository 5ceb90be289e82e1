"""Downloading a backup, and uploading one. Either is a nameless file on the card, and never in memory."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import IO

from tornado.web import stream_request_body

from crokiclock.app.commands.backup import CountAddedMatches, TakeInBackup, choices_that_travel
from crokiclock.app.commands.from_phone import LookAtBox, Overview
from crokiclock.app.commands.own_games import KeepOwnGames
from crokiclock.archive.evenings import local_start
from crokiclock.players import changes
from crokiclock.players.roster import Roster
from crokiclock.runtime.port import Port
from crokiclock.settings import own_games
from crokiclock.store.backup import layout
from crokiclock.store.backup.adding import Adding
from crokiclock.store.backup.checking import Backup
from crokiclock.store.backup.making import write_backup
from crokiclock.web.handlers import Refused
from crokiclock.web.phone.box_handler import BoxHandler

PART_BYTES = 65_536
_BUSY = "The box is busy with another backup. Try again in a minute."


class _BackupHandler(BoxHandler):
    """`turn` lets the box work on one backup at a time."""

    def initialize(self, box: Port, turn: asyncio.Lock) -> None:  # type: ignore[override]
        super().initialize(box)
        self.turn = turn

    def scratch_file(self) -> IO[bytes]:
        """A card that is full or read-only is when a backup is most wanted, so then it goes elsewhere."""
        return tempfile.TemporaryFile(dir=None if self.box.snapshot.disk_is_failing else self.box.data_dir)

    def refuse_if_busy(self) -> None:
        if self.turn.locked():
            raise Refused(503, _BUSY)


@contextmanager
def _explaining_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(507, f"The box's card failed: {error.strerror}. Mend that, and try again.") from None


class Download(_BackupHandler):
    async def get(self) -> None:
        box = await self.ask(LookAtBox())
        now = box.dates.dated(box.now)
        name = f"crokiclock-{local_start(now):%Y-%m-%d}.zip" if now.date_synced else "crokiclock.zip"
        self.refuse_if_busy()
        async with self.turn:
            with _explaining_disk_errors():
                file = await self.in_background(lambda: self._written(box))
        with file:
            self.set_header("Content-Length", file.tell())
            file.seek(0)
            await self.send_download(name, "application/zip", self._parts_of(file))

    def _written(self, box: Overview) -> IO[bytes]:
        """Players, games and clocks from the settings file go in too, since a new box has no such file."""
        kept = layout.Kept(
            roster=changes.take_in(Roster(box.roster.stored), Roster(box.roster.everyone)),
            own_games=own_games.with_those_of_the_file(box.own_games.own, box.written_settings),
            choices=choices_that_travel(box.choices),
            dates=box.dates,
        )
        file = self.scratch_file()
        try:
            write_backup(file, self.box.data_dir, kept, box.written_settings, self.give_way)
        except BaseException:
            file.close()
            raise
        return file

    async def _parts_of(self, file: IO[bytes]) -> AsyncIterator[bytes]:
        while part := await self.in_background(lambda: file.read(PART_BYTES)):
            yield part


@stream_request_body
class Upload(_BackupHandler):
    """The body is the zip."""

    takes_a_file = True
    max_body_bytes = layout.MAX_BYTES
    extra_body_time_s = 600.0

    async def prepare(self) -> None:
        self._disk_error: OSError | None = None
        self._has_arrived = False
        with _explaining_disk_errors():
            self._file = self.scratch_file()

    async def data_received(self, chunk: bytes) -> None:
        try:
            await self.in_background(lambda: self._file.write(chunk))
        except OSError as error:
            self._disk_error = error
        except ValueError:  # the phone has left, and the file is closed
            pass

    def on_connection_close(self) -> None:
        """Once the whole file has arrived, a phone that leaves must not cut the writing short."""
        super().on_connection_close()
        if not self._has_arrived:
            self._file.close()

    async def post(self) -> None:
        self._has_arrived = True
        with _explaining_disk_errors(), self._file:
            if self._disk_error:
                raise self._disk_error
            self.refuse_if_busy()
            async with self.turn:
                await self._take_in()

    async def _take_in(self) -> None:
        box = await self.ask(LookAtBox())
        backup = await self.in_background(lambda: Backup(self._file, self.give_way))
        adding = await self.in_background(lambda: Adding(backup, self.box.data_dir, self.give_way))
        joined = own_games.joined(box.own_games.own, backup.kept.own_games, box.written_settings)
        games = await self.in_background(
            lambda: own_games.playable(joined, box.written_settings, self.give_way)
        )

        await self.ask(TakeInBackup(backup.kept, KeepOwnGames(box.own_games.own, games), adding))
        try:
            await asyncio.wrap_future(adding.done)
        finally:
            await self.change(CountAddedMatches(tuple(adding.outcome.own_numbers)))
        roster = (await self.ask(LookAtBox())).roster
        added = {
            **adding.outcome.added,
            "players": len(roster.everyone) - len(box.roster.everyone),
            "games": len(joined.games) - len(box.own_games.own.games),
            "clocks": len(joined.clocks) - len(box.own_games.own.clocks),
        }
        self.write(
            {
                "is_restore": adding.is_restore,
                "added": added,
                "already_here": adding.outcome.already_here,
                "differing": adding.outcome.differing,
                "damaged": backup.damaged_count,
            }
        )
