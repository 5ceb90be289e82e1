"""What a backup holds, and its limits. Nothing else goes in, so no key or password can."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from crokiclock.players.roster import Roster
from crokiclock.settings.own_games import OwnGames
from crokiclock.store import (
    log_file,
    night_file,
    nights,
    practice_archive,
    practice_journal,
    rulings_file,
    season_files,
)
from crokiclock.store.choices_file import Stored, choices_in
from crokiclock.store.dates_file import Dates
from crokiclock.store.folder import IMPORTED, SEASONS
from crokiclock.store.match_files import MATCHES
from crokiclock.store.night_file import NightFile
from crokiclock.store.small_files import SmallFile
from crokiclock.store.summary_reader import result_in
from crokiclock.tournament.entrants import people
from crokiclock.tournament.state import fold

MAX_UNPACKED_BYTES = 1024**3
MAX_BYTES = MAX_UNPACKED_BYTES + 16 * 1024**2  # so that no backup that was made is too big to take in
MAX_FILES = 50_000

# The file that marks a zip as a backup. It holds the choices, as choices.json does.
MANIFEST = SmallFile[Stored]("crokiclock-backup.json", format=2, parse=choices_in, empty={})
SETTINGS = "crokiclock.yaml"  # only for a person to put back, since the box never writes its settings
DAMAGED = "damaged/"  # journals that the box could not read; they are never restored


class Kept(NamedTuple):
    """All that a box keeps besides its journals."""

    roster: Roster
    own_games: OwnGames
    choices: Stored
    dates: Dates


class FileFacts(NamedTuple):
    """What a restore must know of a file before it writes anything."""

    id: str
    names: tuple[str, ...] = ()  # of its players, as they are recorded
    revision: int | None = None  # of a file that counts its own changes


class FileKind(NamedTuple):
    folder: str
    file_name: re.Pattern[str]
    contents_of: Callable[[bytes], FileFacts | None]  # None if it holds nothing yet; raises Refusal
    max_bytes: int = log_file.MAX_BYTES


def _match(data: bytes) -> FileFacts | None:
    result = result_in(data, with_rounds=False)
    return result and FileFacts(result.origin.id, result.setup.named)


def _practice(data: bytes) -> FileFacts | None:
    practice = practice_journal.summarise(data)
    return practice and FileFacts(
        practice.start.origin.id, (practice.start.player,) if practice.start.player else ()
    )


def _tournament(data: bytes) -> FileFacts:
    file = NightFile.from_bytes(Path(), data)
    nights.path_of(Path(), file.origin.id)  # it refuses an id that no night could have
    return FileFacts(file.origin.id, people(fold(file.tournament_events).entrants))


def _rulings(data: bytes) -> FileFacts:
    return FileFacts(rulings_file.file_named("it").from_bytes(data).night_id)


def _season(data: bytes) -> FileFacts | None:
    season = season_files.season_file("it").from_bytes(data)
    return FileFacts(season.id, revision=season.revision) if season else None


def _imported_night(data: bytes) -> FileFacts | None:
    night = season_files.imported_file("it").from_bytes(data)
    return FileFacts(night.id, night.names, night.revision) if night else None


_ANY_JSON = re.compile(r"[^./][^/]*\.json[^/]*", re.IGNORECASE)
MATCH = FileKind(MATCHES, _ANY_JSON, _match)
PRACTICE_RUN = FileKind(practice_archive.PRACTICE, practice_archive.FILE_NAME, _practice)
TOURNAMENT = FileKind(nights.FOLDER, _ANY_JSON, _tournament, night_file.MAX_BYTES)
RULINGS = FileKind(rulings_file.FOLDER, re.compile(r"[0-9a-f]{32}\.json"), _rulings)
SEASON = FileKind(SEASONS, season_files.FILE_NAME, _season)
IMPORTED_NIGHT = FileKind(IMPORTED, season_files.FILE_NAME, _imported_night)
FILE_KINDS = (MATCH, PRACTICE_RUN, TOURNAMENT, RULINGS, SEASON, IMPORTED_NIGHT)
