"""What can be asked of the stored games."""

import json
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from crokiclock import Refusal
from crokiclock.archive import packing
from crokiclock.archive.evenings import Evening
from crokiclock.archive.glancing import glance_at
from crokiclock.archive.index import Index, Spoilt
from crokiclock.archive.selection import EVERYTHING, Selection
from crokiclock.archive.shown_names import ShownNames
from crokiclock.engine.result import MatchResult
from crokiclock.engine.setup import Origin
from crokiclock.players.roster import Roster
from crokiclock.store import log_file, match_files
from crokiclock.store.dates_file import read_dates
from crokiclock.store.records import Unreadable

GAMES_A_QUERY = 400  # so that memory stays level, and nobody waits long for the index
TRIES = 5
_GAMES = """SELECT games.packed, setups.packed, crc, place, number, position,
    folder, name, names_from, is_own, subject, pairing_id
    FROM files CROSS JOIN games ON file = files.id CROSS JOIN setups ON setups.id = setup"""
_PROBLEMS = "SELECT folder, name, problem FROM files WHERE problem IS NOT NULL"
_Row = tuple[Any, ...]


class StoredMatch(NamedTuple):
    """A result, and the number by which people ask for it."""

    number: int
    result: MatchResult
    is_own: bool  # the box can play it on, and correct it
    recorded_origin: Origin  # before any phone put its date right
    subject: str  # the id of its night, or else its own
    pairing_id: int | None = None  # within its night, if it has one


class StoredNight(NamedTuple):
    id: str
    evening: Evening
    path: Path
    stamp: bytes  # it changes when the file does
    is_imported: bool
    repeats: frozenset[int]  # its pairings that an earlier night has counted


class Archive:
    """The games in one data folder, or in several. Use it in a `with`. Any question may raise Refusal.

    Results come with the names that their players have now, by the folder's roster unless one is given.
    Their dates are put right, where a phone has told the box the date. `give_way` is called between the
    short steps of any long job.
    """

    def __init__(
        self,
        folder: Path,
        give_way: Callable[[], None] = lambda: None,
        other_folders: Sequence[Path] = (),
        roster: Roster | None = None,
    ) -> None:
        self.folder = folder
        self._folders = (folder, *other_folders)
        self.give_way = give_way
        self._dates = [read_dates(each) for each in self._folders]
        self._names = ShownNames(folder, roster)
        self._index = Index(None if other_folders else folder)
        self._is_up_to_date = False
        self._late_problems: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._index.close()

    @property
    def roster(self) -> Roster:
        return self._names.roster

    @property
    def roster_problems(self) -> list[str]:
        return self._names.problems

    @property
    def problems(self) -> list[str]:
        """Each file that can't be read, and why."""
        rows = self._ask(f"{_PROBLEMS} ORDER BY number")
        return [*self.roster_problems, *(self._skipped(*row) for row in rows), *self._late_problems]

    @property
    def is_empty(self) -> bool:
        holds_something = "game_count OR problem IS NOT NULL OR (is_listed AND kind = 'imported')"
        return not self._ask(f"SELECT 1 FROM files WHERE {holds_something} LIMIT 1")

    def count(self, which: Selection = EVERYTHING) -> int:
        query = f"""SELECT count(*) FROM files CROSS JOIN games ON file = files.id
            WHERE is_listed AND NOT is_repeat AND ({which.condition})"""
        return int(self._ask(query, *which.values)[0][0])

    def edition(self, which: Selection = EVERYTHING) -> object:
        """It is equal for as long as these games stay as they are."""
        query = f"""SELECT count(*), total(games_crc), (SELECT count(*) FROM games WHERE is_repeat)
            FROM files WHERE is_listed AND ({which.condition})"""
        return self._ask(query, *which.values)

    def matches(self, which: Selection = EVERYTHING, *, with_rounds: bool = False) -> Iterator[StoredMatch]:
        """Oldest first.

        Without `with_rounds` it is far quicker, but a result may then lack its rounds, its games' 20s and
        any change of clock, and one from format 1 may lack a swap of sides.
        """
        after: _Row = ("", 0, -1)
        while rows := self._page(which, ">", after, GAMES_A_QUERY):
            yield from self._unpack_all(rows, with_rounds)
            if len(rows) < GAMES_A_QUERY:
                return
            after = rows[-1][3:6]

    def latest(
        self, count: int, which: Selection = EVERYTHING, before: int | None = None
    ) -> list[StoredMatch]:
        """Newest first. `before` is the number of one that was listed earlier, and may since have gone."""
        start: _Row = ("~", sys.maxsize, 0)  # after every date
        if before is not None:
            nearest = "SELECT place, number, ?1 - number FROM files WHERE is_listed AND number <= ?1"
            found = self._ask(f"{nearest} ORDER BY number DESC, game_count DESC LIMIT 1", before)
            start = found[0] if found else ("", 0, 0)
        return list(self._unpack_all(self._page(which, "<", start, count), with_rounds=False))

    def match(self, number: int) -> StoredMatch:
        """One match, with its rounds. Raises Refusal if it is missing or can't be read."""
        if 0 < number < sys.maxsize:
            first = "SELECT max(number) FROM files WHERE number <= ?1 AND game_count"
            for row in self._ask(f"{_GAMES} WHERE number = ({first}) AND position = ?1 - number", number):
                if match := self._unpacked(row, with_rounds=True):
                    return match
            for row in self._ask(f"{_PROBLEMS} AND kind = 'match' AND number = ?", number):
                raise Refusal(self._skipped(*row))
        raise Refusal(f"there is no match {number}; the history lists them all")

    def evenings(self, count: int) -> list[Evening]:
        """The latest that have games, newest first."""
        found: dict[Evening, None] = {}
        before: _Row = ("~", sys.maxsize)
        query = """SELECT evening_date, evening_power_on, place, number FROM files
            WHERE is_listed AND game_count AND (place, number) < (?, ?)
            ORDER BY place DESC, number DESC LIMIT ?"""
        while len(found) < count and (rows := self._ask(query, *before, max(count, 50))):
            found |= dict.fromkeys(Evening(date, power_on) for date, power_on, _, _ in rows)
            before = rows[-1][2:]
        return list(found)[:count]

    def nights(self, which: Selection = EVERYTHING) -> list[StoredNight]:
        """The tournaments and the imported nights, oldest first, each in its newest copy."""
        query = f"""SELECT subject, evening_date, evening_power_on, folder, name, stamp, kind = 'imported',
                (SELECT json_group_array(pairing_id) FROM games WHERE file = files.id AND is_repeat)
            FROM files WHERE is_listed AND kind IN ('night', 'imported') AND ({which.condition})
            ORDER BY place, number"""
        return [self._stored_night(row) for row in self._ask(query, *which.values)]

    def _stored_night(self, row: _Row) -> StoredNight:
        night_id, date, power_on, folder, name, stamp, is_imported, repeats = row
        path = self._folders[folder] / os.fsdecode(name)
        return StoredNight(
            night_id, Evening(date, power_on), path, stamp, bool(is_imported), frozenset(json.loads(repeats))
        )

    def recorded_names(self) -> list[str]:
        """Of everyone who is in any match or night, each once."""
        query = "SELECT name, min(file) AS first FROM players GROUP BY identity ORDER BY first, identity"
        return [name for name, _ in self._ask(query)]

    def _page(self, which: Selection, direction: str, start: _Row, count: int) -> list[_Row]:
        """With `files.id` in the order, SQLite sees that its indexes give it, and sorts nothing."""
        order = "ASC" if direction == ">" else "DESC"
        query = f"""{_GAMES} WHERE is_listed AND NOT is_repeat AND ({which.condition})
            AND (place, number) {direction}= (?, ?) AND (place, number, position) {direction} (?, ?, ?)
            ORDER BY place {order}, number {order}, files.id {order}, position {order} LIMIT ?"""
        return self._ask(query, *which.values, *start[:2], *start, count)

    def _ask(self, query: str, *values: object) -> list[_Row]:
        """Someone else may be half way through an update, or the index may have just been damaged."""
        for tries_left in reversed(range(TRIES)):
            try:
                if not self._is_up_to_date:
                    self._update()
                with self._index.opened() as tables:
                    if tables.execute("SELECT digest FROM state").fetchone() != (None,):
                        rows = tables.execute(query, values).fetchall()
                        return _checked(rows) if query.startswith(_GAMES) else rows
                if tries_left <= 2:
                    raise Spoilt("it never stands still")
            except sqlite3.Error:
                if not tries_left:
                    raise
                self._index.start_again()
            self._is_up_to_date = False
        raise AssertionError("the last try returns or raises")

    def _update(self) -> None:
        glance = glance_at(self._folders, self._dates, self.give_way)
        if not glance.is_known_to(self._index):
            from crokiclock.archive.reconciling import reconcile  # and with it every file's reader

            reconcile(self._index, self._folders, self._dates, glance, self.give_way)
        self._is_up_to_date = True

    def _unpack_all(self, rows: list[_Row], with_rounds: bool) -> Iterator[StoredMatch]:
        for row in rows:
            self.give_way()
            if match := self._unpacked(row, with_rounds):
                yield match

    def _unpacked(self, row: _Row, with_rounds: bool) -> StoredMatch | None:
        packed, packed_setup, _, _, first_number, position = row[:6]
        folder, name, names_from, is_own, subject, pairing_id = row[6:]
        result = packing.unpack(packed, packed_setup)
        if with_rounds and not result.from_card:
            path = f"{self._folders[folder]}/{os.fsdecode(name)}"
            try:
                result = _with_rounds(result, log_file.read_bytes(path))
            except Unreadable as why:
                if os.path.lexists(path):  # or else its first slap was undone a moment ago
                    self._late_problems.append(self._skipped(folder, name, os.fsencode(str(why))))
                return None
        shown = self._names.applied_to(self._dates[folder].dated_result(result), self._folders[names_from])
        return StoredMatch(first_number + position, shown, bool(is_own), result.origin, subject, pairing_id)

    def _skipped(self, folder: int, name: bytes, problem: bytes) -> str:
        path = os.fsdecode(name)
        path = f"{self._folders[folder]}/{path}" if folder else path.removeprefix(f"{match_files.MATCHES}/")
        return f"{path} is skipped: {os.fsdecode(problem)}"


def _checked(rows: list[_Row]) -> list[_Row]:
    """A card that wears out changes bytes without breaking the index's seal."""
    for packed, packed_setup, crc, *_ in rows:
        if (
            type(packed) is not str
            or type(packed_setup) is not str
            or packing.checksum(packed, packed_setup) != crc
        ):
            raise Spoilt("a game has changed")
    return rows


def _with_rounds(settled: MatchResult, journal: bytes) -> MatchResult:
    from crokiclock.store.summary_reader import result_in  # and with it every event; a list needs none

    played = result_in(journal, with_rounds=True)
    if played is None:
        return settled
    if [game.points for game in played.games] != [game.points for game in settled.games]:
        return played._replace(overruled=settled.overruled)  # it has been played on since it was settled
    setup = replace(played.setup, players=settled.setup.players)
    return played._replace(setup=setup, outcome=settled.outcome, overruled=settled.overruled)
