"""Where the index is kept: an SQLite file in the data folder, or memory if that can't be written.

It holds nothing that the journals don't, so at any doubt it is thrown away. SQLite would not notice every
kind of damage, so the file is also sealed: each write of ours ends by setting its date to one fixed moment.
Anything else that touches the file breaks the seal.
"""

import fcntl
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from crokiclock import __version__

FOLDER = "index"
NAME = "games.sqlite"
LAYOUT = f"{__version__} 4"  # an index of any other is made again
SEAL_S = 1_000_000_000
LOCK_WAIT_S, LOCK_TRY_S = 2.0, 0.002

_SCHEMA = """
CREATE TABLE state (
    layout TEXT,
    digest TEXT,               -- of its files' stamps; none while it is being brought up to date
    glance TEXT,               -- at the folders, when it last agreed with them
    dating TEXT
);
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    stamp BLOB NOT NULL UNIQUE,
    stamp_crc INTEGER NOT NULL,
    kind TEXT NOT NULL,
    folder INTEGER NOT NULL,
    name BLOB NOT NULL,        -- inside its data folder
    is_own INTEGER NOT NULL,
    subject TEXT NOT NULL,
    problem BLOB,
    number INTEGER,            -- of its first game
    game_count INTEGER NOT NULL,
    games_crc INTEGER NOT NULL,
    is_listed INTEGER NOT NULL,  -- it has an origin, and is no spare copy
    recorded_date TEXT, date_synced INTEGER, power_on TEXT,
    date TEXT, evening_date TEXT, evening_power_on TEXT,  -- put right by what phones have said
    place TEXT,                -- in the history; see `reconciling`
    sheet_rows TEXT            -- see `repeats`
);
CREATE INDEX files_by_subject ON files (subject);
CREATE INDEX files_by_number ON files (number);
CREATE INDEX files_by_place ON files (place, number) WHERE is_listed;
CREATE INDEX files_by_evening ON files (evening_date, evening_power_on, place, number);
CREATE INDEX files_with_problems ON files (number) WHERE problem IS NOT NULL;
CREATE TABLE setups (id INTEGER PRIMARY KEY, packed TEXT NOT NULL UNIQUE);
CREATE TABLE games (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    position INTEGER NOT NULL,
    setup INTEGER NOT NULL,
    packed TEXT NOT NULL,
    crc INTEGER NOT NULL,
    names_from INTEGER NOT NULL,
    pairing_id INTEGER,
    is_repeat INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (file, position)
) WITHOUT ROWID;
CREATE INDEX repeated_games ON games (file) WHERE is_repeat;
CREATE TABLE players (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    identity TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (file, identity)
) WITHOUT ROWID;
CREATE INDEX players_by_identity ON players (identity, name);
"""


class Spoilt(sqlite3.DatabaseError):
    """The index can't be trusted, or can't be had."""


class Index:
    """`data_dir` is None for an index that is never stored. One thread may use it at a time."""

    def __init__(self, data_dir: Path | None) -> None:
        self._path = data_dir / FOLDER / NAME if data_dir else None
        self._memory: sqlite3.Connection | None = None
        self._was_thrown_away = False
        if data_dir is None or not _is_ours(data_dir):
            self._move_to_memory(keeps_contents=True)

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Others wait for it, so keep it short. Raises sqlite3.Error: see `start_again`."""
        if self._memory:
            with self._memory:
                yield self._memory
            return
        assert self._path
        try:
            self._path.parent.mkdir(exist_ok=True)
            with _locked(self._path.parent), _sealed(self._path) as connection, connection:
                yield connection
        except OSError as error:
            raise Spoilt(error.strerror) from error

    def start_again(self) -> None:
        """After a fault: with a new file the first time, and after that in memory."""
        if self._memory or self._was_thrown_away:
            self._move_to_memory(keeps_contents=False)
            return
        assert self._path
        self._was_thrown_away = True
        with suppress(OSError, Spoilt), _locked(self._path.parent):
            _remove(self._path)

    def close(self) -> None:
        if self._memory:
            self._memory.close()

    def _move_to_memory(self, *, keeps_contents: bool) -> None:
        self.close()
        self._memory = sqlite3.connect(":memory:", check_same_thread=False)
        if keeps_contents and self._path:
            with suppress(OSError, sqlite3.Error), _locked(self._path.parent):
                if _has_seal(self._path):
                    with closing(
                        sqlite3.connect(f"{self._path.absolute().as_uri()}?mode=ro", uri=True)
                    ) as stored:
                        _check_layout(stored)
                        stored.backup(self._memory)
        _prepare(self._memory)


def _is_ours(data_dir: Path) -> bool:
    """A command run with sudo must not leave a file that the service can't replace."""
    try:
        return data_dir.stat().st_uid == os.geteuid() and os.access(data_dir, os.W_OK)
    except OSError:
        return False


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Against other threads and other programs alike. One that has been stopped is not waited for."""
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        give_up_at_s = time.monotonic() + LOCK_WAIT_S
        while not _try_lock(handle):
            if time.monotonic() > give_up_at_s:
                raise Spoilt("another program holds the index")
            time.sleep(LOCK_TRY_S)
        yield
    finally:
        os.close(handle)


def _try_lock(handle: int) -> bool:
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def _sealed(path: Path) -> Iterator[sqlite3.Connection]:
    if not _has_seal(path):
        _remove(path)
    with closing(sqlite3.connect(path)) as connection:
        _prepare(connection)
        yield connection
        if connection.total_changes:
            os.utime(path, (SEAL_S, SEAL_S))


def _has_seal(path: Path) -> bool:
    return path.is_file() and path.stat().st_mtime == SEAL_S


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def _prepare(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA temp_store = MEMORY")
    if connection.execute("PRAGMA page_count").fetchone() == (0,):
        with connection:
            connection.executescript(f"BEGIN; {_SCHEMA}")
            connection.execute("INSERT INTO state (layout) VALUES (?)", (LAYOUT,))
    _check_layout(connection)


def _check_layout(connection: sqlite3.Connection) -> None:
    if connection.execute("SELECT layout FROM state").fetchall() != [(LAYOUT,)]:
        raise Spoilt("another version of crokiclock made it")
