"""Downloading a backup, and uploading one. Neither is ever in memory whole."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator

from tornado.web import stream_request_body

from crokiclock.archive.evenings import local_start
from crokiclock.players.roster import Roster
from crokiclock.players.taking_in import take_in
from crokiclock.store.backup import layout
from crokiclock.store.backup.adding import Adding
from crokiclock.store.backup.checking import Backup
from crokiclock.store.backup.making import Packing
from crokiclock.web.handlers import Refused
from crokiclock.web.keeper import KeeperHandler

_BUSY = "Another backup is being taken in. Try again in a minute."


class Download(KeeperHandler):
    async def get(self) -> None:
        """Players from the settings file go in too, since a new box has no such file."""
        roster, (kept, settings, now) = await self.keeper.roster(), await self.keeper.holdings()
        kept = kept._replace(roster=Roster(roster.stored).with_entries(*roster.everyone))
        packing = await asyncio.to_thread(Packing, self.keeper.data_dir, kept, settings)
        day = f"-{local_start(now):%Y-%m-%d}" if now.date_synced else ""
        await self.send_download(
            f"crokiclock-backup{day}.zip", "application/zip", self._in_turn(packing.parts())
        )

    async def _in_turn(self, parts: Iterator[bytes]) -> AsyncIterator[bytes]:
        def next_part() -> bytes:
            self.give_way()
            return next(parts, b"")

        while part := await asyncio.to_thread(next_part):
            yield part


@stream_request_body
class BackupUpload(KeeperHandler):
    """The body is the zip, which waits in a nameless file. `turn` lets one be taken in at a time."""

    turn: asyncio.Lock
    takes_a_file = True
    max_body_bytes = layout.MAX_BYTES
    extra_body_time_s = 600.0

    async def prepare(self) -> None:
        self._disk_error: OSError | None = None
        self._has_arrived = False
        self._file = tempfile.TemporaryFile(dir=self.keeper.data_dir)  # noqa: SIM115

    async def data_received(self, chunk: bytes) -> None:
        try:
            await asyncio.to_thread(self._file.write, chunk)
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
        with self._file:
            if self._disk_error:
                raise self._disk_error
            if self.turn.locked():
                raise Refused(503, _BUSY)
            async with self.turn:
                await self._take_in()

    async def _take_in(self) -> None:
        names, before = await self.recorded_names(), (await self.keeper.holdings()).kept
        backup = await asyncio.to_thread(Backup, self._file, self.give_way)
        adding = await asyncio.to_thread(Adding, backup, self.keeper.data_dir, self.give_way)
        their_names = sorted(backup.recorded_names)
        await self.keeper.take_in(
            backup,
            adding,
            lambda roster: take_in(roster, backup.kept.roster, names, their_names, self.answers),
        )
        after = (await self.keeper.holdings()).kept
        added = {
            **adding.outcome.added,
            "players": max(0, len(after.roster.everyone) - len(before.roster.everyone)),
            "games": len(after.own_games.games) - len(before.own_games.games),
            "clocks": len(after.own_games.clocks) - len(before.own_games.clocks),
        }
        self.write(
            {
                "is_restore": adding.is_restore,
                "added": added,
                "updated": adding.outcome.updated,
                "already_here": adding.outcome.already_here,
                "differing": adding.outcome.differing,
                "damaged": backup.damaged_count,
            }
        )
