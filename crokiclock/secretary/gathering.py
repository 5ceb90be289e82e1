"""Finds a season's nights in the archive, and adds them up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from crokiclock import Refusal
from crokiclock.archive import selection
from crokiclock.archive.evenings import evening_of
from crokiclock.archive.questions import Archive, StoredMatch, StoredNight
from crokiclock.players.roster import Roster
from crokiclock.season import words
from crokiclock.season.nights import SeasonNight, nights_of
from crokiclock.season.seasons import Season
from crokiclock.season.table import SeasonTable, can_count, season_tables
from crokiclock.store import season_files
from crokiclock.store.night_file import NightFile
from crokiclock.store.season_files import ImportedNight
from crokiclock.tournament.state import fold
from crokiclock.tournament.words import counted

NIGHTS_REMEMBERED = 200


@dataclass(frozen=True)
class SeasonSoFar:
    season: Season
    nights: list[SeasonNight]  # all within its dates, oldest first, whether or not they count
    tables: list[SeasonTable]
    notes: list[str]


def add_up(
    season: Season, nights: Sequence[SeasonNight], roster: Roster, give_way: Callable[[], None] = lambda: None
) -> SeasonSoFar:
    within = [night for night in nights if season.spans(night.date)]
    wanted = [night for night in within if night.key not in season.left_out]
    countable = [night for night in wanted if can_count(night, season.rule)]
    notes = [words.why_uncounted(night, season.rule) for night in wanted if not can_count(night, season.rule)]
    tables = season_tables(countable, season.rule, roster, give_way)
    return SeasonSoFar(season, within, tables, notes)


def gather(archive: Archive, season: Season) -> SeasonSoFar:
    nights = nights_in(archive, selection.between(season.first, season.last))
    so_far = add_up(season, nights, archive.roster, archive.give_way)
    if undated := archive.nights(selection.UNDATED):
        so_far.notes.append(f"No season has {counted(len(undated), 'night')} whose date the box didn't know")
    return so_far


def notes_on_later_nights(archive: Archive, last_season: Season) -> list[str]:
    """For the organiser, whose table would otherwise just stop changing."""
    end = last_season.last
    from_its_end = archive.nights(selection.between(end, "")) if end else []
    later = [night for night in from_its_end if night.evening.date != end]
    if not later:
        return []
    ended = f"This season ended on {words.long_date(end)}"
    return [f"{ended}, which leaves out {counted(len(later), 'later night')}. Change it, or set up another"]


def nights_in(archive: Archive, which: selection.Selection) -> list[SeasonNight]:
    return read_nights(archive, archive.nights(which))


def read_nights(archive: Archive, stored_nights: Iterable[StoredNight]) -> list[SeasonNight]:
    found: list[SeasonNight] = []
    for stored in stored_nights:
        archive.give_way()
        if stored.evening.date:
            found += _read(stored)
    return sorted(found, key=lambda night: night.date)


@lru_cache(maxsize=NIGHTS_REMEMBERED)
def _read(stored: StoredNight) -> tuple[SeasonNight, ...]:
    """A `StoredNight` is equal for as long as its file stays as it is."""
    if stored.is_imported:
        imported = season_files.imported_file(stored.path.name).read_or_refuse(stored.path.parent)
        return as_nights(imported) if imported else ()
    file = NightFile.read(stored.path)
    if file.left_out:
        return ()
    return tuple(nights_of(fold(file.tournament_events), stored.id, stored.evening.date, stored.repeats))


def as_nights(imported: ImportedNight) -> tuple[SeasonNight, ...]:
    if imported.games:
        return tuple(nights_of(fold([imported.games]), imported.id, imported.date))
    night = SeasonNight(imported.id, imported.date, imported.title, imported.lines, imported.is_doubles)
    return (night,) if night.lines else ()


def games_in(archive: Archive, nights: Sequence[SeasonNight]) -> Iterator[StoredMatch]:
    """These nights' own, without any friendly games of the same evenings."""
    dates_by_id: dict[str, set[str]] = {}
    for night in nights:
        dates_by_id.setdefault(night.id, set()).add(night.date)
    for night_id, dates in dates_by_id.items():
        games = archive.matches(selection.about(night_id))
        yield from (game for game in games if evening_of(game.result.origin).date in dates)


def current(archive: Archive, seasons: Sequence[Season]) -> Season | None:
    """The latest that has a night, so that a table stays up until the next season has begun."""
    begun = (each for each in seasons if archive.nights(selection.between(each.first, each.last)))
    return next(begun, seasons[0] if seasons else None)


def named(seasons: Sequence[Season], name_or_id: str) -> Season:
    for season in seasons:
        if name_or_id.casefold() in (season.id, season.name.casefold()):
            return season
    known = f"there is {', '.join(season.name for season in seasons)}" if seasons else "none is set up"
    raise Refusal(f"there is no season {name_or_id[:80]!r}; {known}")
