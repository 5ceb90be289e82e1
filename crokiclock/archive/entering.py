"""Turns one subject's files into rows of the index."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from crokiclock.archive import packing, repeats
from crokiclock.archive.reading import Blank, NightCopy, PlacesAlone, Reading
from crokiclock.archive.settling import Settled, newest_night, settle
from crokiclock.archive.sources import Source
from crokiclock.engine.setup import Origin
from crokiclock.players.roster import identity
from crokiclock.store.night_file import on_evening
from crokiclock.tournament.entrants import people


class _GameRow(NamedTuple):
    packed_setup: str
    packed: str
    crc: int
    names_from: int
    pairing_id: int | None


class FileRows(NamedTuple):
    columns: dict[str, object]  # of the table `files`
    games: list[_GameRow]
    names: set[str]


def rows_for(readings: Sequence[Reading], folders: Sequence[Path]) -> Iterator[FileRows]:
    games_by_source: dict[Source, list[Settled]] = defaultdict(list)
    for game in settle(readings):
        games_by_source[game.source].append(game)
    night = newest_night(readings) or next((each for each in readings if isinstance(each, PlacesAlone)), None)
    for each in readings:
        yield _file_rows(each, games_by_source[each.source], night if each is night else None, folders)


def _file_rows(
    reading: Reading, games: list[Settled], night: NightCopy | PlacesAlone | None, folders: Sequence[Path]
) -> FileRows:
    """`night` is given if this file is the copy of it that counts."""
    source, game_rows = reading.source, [_game_row(game) for game in games]
    names = {name for game in games for name in game.result.setup.named}
    origin = games[0].result.origin if games else None
    if isinstance(night, NightCopy):
        origin = _as_now_dated(night)
        names.update(people(night.tournament.entrants))
    elif night:
        origin = night.origin
        names.update(night.names)
    blank = reading if isinstance(reading, Blank) else Blank(source)
    stamp = source.stamp + b" to be tried again" if blank.may_pass else source.stamp
    columns: dict[str, object] = {
        "stamp": stamp,
        "stamp_crc": zlib.crc32(stamp),
        "kind": source.kind,
        "folder": source.folder,
        "name": os.fsencode(source.path.removeprefix(str(folders[source.folder])).removeprefix("/")),
        "is_own": source.is_own,
        "subject": reading.subject,
        "problem": os.fsencode(blank.problem) or None,
        "number": source.number,
        "game_count": len(games),
        "games_crc": sum(row.crc for row in game_rows),
        "is_listed": origin is not None and not any(game.is_spare for game in games),
        "recorded_date": origin and origin.date,
        "date_synced": origin and origin.date_synced,
        "power_on": origin and origin.power_on,
        "sheet_rows": repeats.sheet_rows(night) if isinstance(night, NightCopy) else None,
    }
    return FileRows(columns, game_rows, names)


def _as_now_dated(night: NightCopy) -> Origin:
    """A sheet may have moved every game to another date than the night was begun on."""
    earliest = min((pairing.date for pairing in night.tournament.pairings.values()), default="")
    return on_evening(night.origin, earliest) if earliest else night.origin


def _game_row(game: Settled) -> _GameRow:
    packed_setup, packed = packing.pack_setup(game.result.setup), packing.pack(game.result)
    return _GameRow(
        packed_setup, packed, packing.checksum(packed, packed_setup), game.names_from, game.pairing_id
    )


def insert(tables: Connection, files: Sequence[FileRows]) -> None:
    @cache
    def setup_id(packed_setup: str) -> object:
        tables.execute("INSERT OR IGNORE INTO setups (packed) VALUES (?)", (packed_setup,))
        return tables.execute("SELECT id FROM setups WHERE packed = ?", (packed_setup,)).fetchone()[0]

    for columns, games, names in files:
        insertion = (
            f"INSERT OR REPLACE INTO files ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        )
        file = tables.execute(insertion, tuple(columns.values())).lastrowid
        tables.executemany(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, FALSE)",
            [(file, position, setup_id(game.packed_setup), *game[1:]) for position, game in enumerate(games)],
        )
        tables.executemany(
            "INSERT OR IGNORE INTO players VALUES (?, ?, ?)",
            [(file, identity(name), name) for name in sorted(names)],
        )
