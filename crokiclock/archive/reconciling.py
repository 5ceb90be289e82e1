"""Brings the index up to date with the files. Only the subjects whose files have changed are settled again.

It works in short steps, and holds the index only while it writes a batch. So several threads and programs
may be at it together: each batch leaves its subjects whole, and whoever ends last puts the numbers right.
"""

import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from sqlite3 import Connection

from crokiclock.archive import entering, reading, repeats
from crokiclock.archive.evenings import evening_of
from crokiclock.archive.glancing import FILES_A_STEP, Glance
from crokiclock.archive.index import Index
from crokiclock.archive.reading import Reading
from crokiclock.archive.sources import Source, list_sources
from crokiclock.engine.setup import Origin
from crokiclock.store.dates_file import Dates

FIRST_CARD_NUMBER = 900_001  # a tournament's cards are numbered from here, or else after every match
MATCHES_A_BATCH = 250
NIGHTS_A_BATCH = 10
DATES_A_BATCH = 1000
_OLDEST_NIGHT_FIRST = "ORDER BY folder, recorded_date, name DESC"

GiveWay = Callable[[], None]


def reconcile(
    index: Index, folders: Sequence[Path], dates: Sequence[Dates], glance: Glance, give_way: GiveWay
) -> None:
    """`dates` are those of each folder. Raises Refusal, and sqlite3.Error."""
    with index.opened() as tables:
        known = {stamp for (stamp,) in tables.execute("SELECT stamp FROM files")}
    sources: dict[bytes, Source] = {}
    for source in list_sources(folders):
        sources[source.stamp] = source
        if len(sources) % FILES_A_STEP == 0:
            give_way()
    gone, new = known - sources.keys(), deque(each for stamp, each in sources.items() if stamp not in known)
    while gone or new:
        _settle_batch(index, folders, sources, _next_batch(new), gone, give_way)
        gone = set()
    _put_in_order(index, dates, glance.dating, give_way)
    digest = _digest(len(sources), sum(map(zlib.crc32, sources)))
    with index.opened() as tables:  # next time the glance will do, if the index has just these files
        tables.execute("UPDATE state SET glance = CASE WHEN digest = ? THEN ? END", (digest, glance.files))


def _digest(file_count: int, sum_of_stamps: int) -> str:
    return f"{file_count} {sum_of_stamps}"


def _next_batch(waiting: deque[Source]) -> list[Source]:
    batch: list[Source] = []
    while waiting and len(batch) < (MATCHES_A_BATCH if waiting[0].kind == "match" else NIGHTS_A_BATCH):
        batch.append(waiting.popleft())
    return batch


def _settle_batch(
    index: Index,
    folders: Sequence[Path],
    sources: dict[bytes, Source],
    new: list[Source],
    gone: set[bytes],
    give_way: GiveWay,
) -> None:
    readings: dict[bytes, Reading] = {}
    for source in new:
        readings[source.stamp] = reading.read(source)
        give_way()
    with index.opened() as tables:
        subjects = {each.subject for each in readings.values()} | set(_subjects_of(tables, gone))
        related = list(_stamps_about(tables, subjects - {""}))
    for stamp in related:
        if stamp in sources and stamp not in readings:
            readings[stamp] = reading.read(sources[stamp])
            give_way()

    by_subject: dict[str, list[Reading]] = defaultdict(list)
    for each in readings.values():
        by_subject[each.subject].append(each)
    files: list[entering.FileRows] = []
    for about_one_subject in by_subject.values():
        files += entering.rows_for(about_one_subject, folders)
        give_way()
    with index.opened() as tables:
        tables.execute("UPDATE state SET digest = NULL, glance = NULL")
        outdated = [*gone, *readings, *_stamps_about(tables, subjects - {""})]
        tables.executemany("DELETE FROM files WHERE stamp = ?", [(stamp,) for stamp in outdated])
        entering.insert(tables, files)
    give_way()


def _subjects_of(tables: Connection, stamps: Iterable[bytes]) -> Iterator[str]:
    for stamp in stamps:
        yield from (row[0] for row in tables.execute("SELECT subject FROM files WHERE stamp = ?", (stamp,)))


def _stamps_about(tables: Connection, subjects: Iterable[str]) -> Iterator[bytes]:
    for subject in subjects:
        yield from (row[0] for row in tables.execute("SELECT stamp FROM files WHERE subject = ?", (subject,)))


def _put_in_order(index: Index, dates: Sequence[Dates], dating: str, give_way: GiveWay) -> None:
    while True:
        with index.opened() as tables:
            if tables.execute(
                "UPDATE state SET digest = NULL, dating = ?1 WHERE dating IS NOT ?1", (dating,)
            ).rowcount:
                tables.execute("UPDATE files SET evening_date = NULL")
            if _date_some_files(tables, dates) < DATES_A_BATCH:
                _place_files(tables)
                _number_cards(tables)
                _mark_repeats(tables)
                digest = _digest(
                    *tables.execute("SELECT count(*), ifnull(sum(stamp_crc), 0) FROM files").fetchone()
                )
                tables.execute("UPDATE state SET digest = ?", (digest,))
                return
        give_way()


def _date_some_files(tables: Connection, dates: Sequence[Dates]) -> int:
    """Returns how many."""
    undated = tables.execute(
        """SELECT id, folder, recorded_date, date_synced, power_on FROM files
        WHERE evening_date IS NULL AND recorded_date IS NOT NULL LIMIT ?""",
        (DATES_A_BATCH,),
    ).fetchall()
    for file, folder, *recorded in undated:
        origin = dates[folder].dated(Origin("", *recorded))
        tables.execute(
            "UPDATE files SET date = ?, evening_date = ?, evening_power_on = ? WHERE id = ?",
            (origin.date, *evening_of(origin), file),
        )
    return len(undated)


def _place_files(tables: Connection) -> None:
    """The box's own matches keep their sequence, which is surer than their dates. Others go by date."""
    tables.execute("UPDATE files SET place = date WHERE NOT is_own AND place IS NOT date")
    tables.execute(
        """UPDATE files SET place = own.latest_date
        FROM (
            SELECT id, max(date) OVER (ORDER BY number) AS latest_date FROM files WHERE is_own AND is_listed
        ) AS own
        WHERE files.id = own.id AND place IS NOT own.latest_date"""
    )


def _number_cards(tables: Connection) -> None:
    """Night by night, the oldest first."""
    (last_match,) = tables.execute("SELECT ifnull(max(number), 0) FROM files WHERE kind = 'match'").fetchone()
    tables.execute(
        f"""UPDATE files SET number = cards.first_number
        FROM (
            SELECT id, ? - game_count + sum(game_count) OVER ({_OLDEST_NIGHT_FIRST}) AS first_number
            FROM files WHERE kind != 'match'
        ) AS cards
        WHERE files.id = cards.id AND number IS NOT cards.first_number""",
        (max(FIRST_CARD_NUMBER, last_match + 1),),
    )


def _mark_repeats(tables: Connection) -> None:
    tables.execute("UPDATE games SET is_repeat = 0 WHERE is_repeat")
    if tables.execute("""SELECT 1 FROM files WHERE sheet_rows LIKE '{"from_sheet": true%'""").fetchone():
        nights = tables.execute(
            f"SELECT id, sheet_rows FROM files WHERE sheet_rows NOT NULL {_OLDEST_NIGHT_FIRST}"
        )
        repeated = list(repeats.repeated_games(nights))
        tables.executemany("UPDATE games SET is_repeat = 1 WHERE file = ? AND pairing_id = ?", repeated)
