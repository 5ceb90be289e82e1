"""seasons/ has a small file for each season, and imported/ one for each night that came from a spreadsheet.

Each counts its own changes, and is emptied and not removed. So a restore can tell which copy is the later.
"""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from crokiclock import Refusal
from crokiclock.season.nights import NightLine
from crokiclock.season.seasons import Season
from crokiclock.store import codec, disk
from crokiclock.store.folder import IMPORTED, SEASONS
from crokiclock.store.small_files import MAX_BYTES, SmallFile
from crokiclock.tournament.entrants import people
from crokiclock.tournament.events import TournamentBegun

FORMAT = 1
FILE_NAME = re.compile(r"[0-9a-f]{32}\.json")


@dataclass(frozen=True)
class ImportedNight:
    """It has `lines` or `games`, or neither once it has been taken out. Names are as recorded."""

    id: str  # made from its date, title and sides, so that bringing it in again finds it
    date: str
    title: str
    is_doubles: bool
    lines: tuple[NightLine, ...] = ()
    games: TournamentBegun | None = None
    source: str = ""  # the name of the file
    batch: str = ""  # the same for all the nights of one import
    revision: int = 0

    @property
    def entrants(self) -> list[str]:
        pairings = self.games.draw.added if self.games else ()
        in_games = (name for pairing in pairings for name in pairing.entrants)
        return list(dict.fromkeys([*(line.entrant for line in self.lines), *in_games]))

    @property
    def names(self) -> tuple[str, ...]:
        return people(tuple(self.entrants))


def _check(stored_id: str, *dates: str) -> None:
    if not FILE_NAME.fullmatch(f"{stored_id}.json"):
        raise ValueError("that is no id")
    if any(date.fromisoformat(each).isoformat() != each for each in dates):
        raise ValueError("that is no date")


def _season_in(document: Any) -> Season:
    season = codec.from_plain(Season, document["season"])
    _check(season.id, *filter(None, [season.first, season.last]))
    season.rule.check()
    return season


def _night_in(document: Any) -> ImportedNight:
    night = codec.from_plain(ImportedNight, document["night"])
    _check(night.id, night.date)
    if any(line.rank < 1 or not 0 <= (line.points or 0) < float("inf") for line in night.lines):
        raise ValueError("these are no results")
    return night


def season_file(name: str) -> SmallFile[Season | None]:
    return SmallFile(name, FORMAT, _season_in, empty=None)


def imported_file(name: str) -> SmallFile[ImportedNight | None]:
    return SmallFile(name, FORMAT, _night_in, empty=None)


def read_seasons(data_dir: Path) -> tuple[list[Season], list[str]]:
    """The latest first, and what is wrong with any file that can't be read."""
    seasons, problems = [], []
    for path in sorted((data_dir / SEASONS).glob("[!.]*.json")):
        try:
            season = season_file(f"{SEASONS}/{path.name}").read_or_refuse(data_dir)
        except Refusal as why:
            problems.append(str(why))
            continue
        if season and not season.is_deleted and path.stem == season.id:
            seasons.append(season)
    return sorted(seasons, key=lambda season: (season.first, season.last or "~"), reverse=True), problems


def read_season(data_dir: Path, season_id: str) -> Season | None:
    """Even a deleted one. Raises Refusal."""
    if not FILE_NAME.fullmatch(f"{season_id}.json"):
        raise Refusal("there is no such season; pick one from the list")
    return season_file(f"{SEASONS}/{season_id}.json").read_or_refuse(data_dir)


def read_imported(data_dir: Path, night_id: str) -> ImportedNight | None:
    """Raises Refusal."""
    return imported_file(f"{IMPORTED}/{night_id}.json").read_or_refuse(data_dir)


def write_season(data_dir: Path, season: Season) -> None:
    """Raises OSError."""
    data = season_file("it").to_bytes(season=codec.to_plain(season))
    disk.write_whole(data_dir / SEASONS / f"{season.id}.json", data)


def imported_bytes(night: ImportedNight) -> bytes:
    data = imported_file("it").to_bytes(night=codec.to_plain(night))
    if len(data) > MAX_BYTES:
        raise Refusal(f"{night.date} has too many games for one night; bring in its places instead")
    return data


def write_imported(data_dir: Path, night: ImportedNight) -> None:
    """Raises OSError."""
    disk.write_whole(data_dir / IMPORTED / f"{night.id}.json", imported_bytes(night))
