"""What a backup holds, and its limits. Nothing else goes in, so no key or password can."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from crokiclock.players.roster import Roster
from crokiclock.settings.own_games import OwnGames
from crokiclock.store import nights, practice_archive, practice_journal
from crokiclock.store.choices_file import Stored, choices_in
from crokiclock.store.dates_file import Dates
from crokiclock.store.match_files import MATCHES
from crokiclock.store.night_file import NightFile
from crokiclock.store.small_files import SmallFile
from crokiclock.store.summary_reader import result_in

MAX_BYTES = 200 * 1024**2
MAX_UNPACKED_BYTES = 1024**3
MAX_FILES = 50_000

# The file that marks a zip as a backup. It holds the choices, as choices.json does.
MANIFEST = SmallFile[Stored]("crokiclock-backup.json", format=1, parse=choices_in, empty={})
SETTINGS = "crokiclock.yaml"  # only for a person to put back, since the box never writes its settings
DAMAGED = "damaged/"  # journals that the box could not read; they are never restored


class Kept(NamedTuple):
    """All that a box keeps besides its journals."""

    roster: Roster
    own_games: OwnGames
    choices: Stored
    dates: Dates


class JournalKind(NamedTuple):
    folder: str
    file_name: re.Pattern[str]
    id_in: Callable[[bytes], str | None]  # None if it holds nothing yet; raises Unreadable


def _match_id(data: bytes) -> str | None:
    result = result_in(data, with_rounds=False)
    return result.origin.id if result else None


def _practice_id(data: bytes) -> str | None:
    practice = practice_journal.summarise(data)
    return practice.start.origin.id if practice else None


def _tournament_id(data: bytes) -> str:
    return NightFile.from_bytes(Path(), data).origin.id


MATCH = JournalKind(MATCHES, re.compile(r"[^./][^/]*\.json[^/]*", re.IGNORECASE), _match_id)
PRACTICE_RUN = JournalKind(practice_archive.PRACTICE, practice_archive.FILE_NAME, _practice_id)
TOURNAMENT = JournalKind(nights.FOLDER, re.compile(r"[0-9a-f]{32}\.jsonl"), _tournament_id)
JOURNAL_KINDS = (MATCH, PRACTICE_RUN, TOURNAMENT)
