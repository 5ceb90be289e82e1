"""What one file says, before it is weighed against any other."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.archive.sources import Source
from crokiclock.engine.events import MatchStarted
from crokiclock.engine.result import MatchResult
from crokiclock.engine.setup import Origin
from crokiclock.store import codec, journal, log_file, night_file, rulings_file, season_files
from crokiclock.store.night_file import NightFile
from crokiclock.store.rulings_file import Rulings
from crokiclock.store.summary_reader import result_in
from crokiclock.tournament.state import Tournament, fold


class MatchCopy(NamedTuple):
    source: Source
    result: MatchResult  # without its rounds
    action_count: int  # of two copies of one match, the one with more is the newer
    start: MatchStarted | None  # only for a match that was played for a tournament

    @property
    def subject(self) -> str:
        return self.start.booking.night_id if self.start and self.start.booking else self.result.origin.id


class NightCopy(NamedTuple):
    source: Source
    origin: Origin
    tournament: Tournament
    left_out: bool
    first_format: int
    line_count: int  # of two copies of one night, the one with more is the newer

    @property
    def subject(self) -> str:
        return self.origin.id


class PlacesAlone(NamedTuple):
    """A night from a spreadsheet that gave its players' places or points, and none of its games."""

    source: Source
    origin: Origin
    names: tuple[str, ...]

    @property
    def subject(self) -> str:
        return self.origin.id


class RulingsCopy(NamedTuple):
    source: Source
    rulings: Rulings

    @property
    def subject(self) -> str:
        return self.rulings.night_id


class Blank(NamedTuple):
    """A file with no game in it."""

    source: Source
    problem: str = ""  # empty if nothing is wrong: the power went before its first line was whole
    may_pass: bool = False  # the fault is the disk's or the system's, so the file is tried again

    @property
    def subject(self) -> str:
        return ""


# Files with the same `subject` are about one night or one friendly match, and are settled together.
Reading = MatchCopy | NightCopy | PlacesAlone | RulingsCopy | Blank


def read(source: Source) -> Reading:
    """The box may be writing meanwhile. A journal caught in mid-write only has a torn end."""
    try:
        if source.kind == "match":
            return _read_match(source)
        if source.kind == "night":
            return _read_night(source)
        if source.kind == "imported":
            return _read_imported(source)
        path = Path(source.path)
        return RulingsCopy(source, rulings_file.file_named(path.name).read_or_refuse(path.parent))
    except Refusal as why:
        if not os.path.lexists(source.path):  # its first slap was undone a moment ago
            return Blank(source)
        return Blank(source, str(why), may_pass=isinstance(why.__context__, OSError))


def _read_match(source: Source) -> MatchCopy | Blank:
    data = log_file.read_bytes(source.path)
    result = result_in(data, with_rounds=False)
    if result is None:
        return Blank(source)
    first_line, start = data[: data.index(b"\n")], None
    if b'"booking":{' in first_line:
        start = codec.from_plain(MatchStarted, json.loads(first_line))
    return MatchCopy(source, result, journal.count_actions(data), start)


def _read_night(source: Source) -> NightCopy:
    data = log_file.read_bytes(source.path, night_file.MAX_BYTES)
    file = NightFile.from_bytes(Path(source.path), data)
    first_format = json.loads(data[: data.index(b"\n")])["format"]
    tournament = fold(file.tournament_events)
    return NightCopy(source, file.origin, tournament, file.left_out, first_format, data.count(b"\n"))


def _read_imported(source: Source) -> NightCopy | PlacesAlone | Blank:
    path = Path(source.path)
    night = season_files.imported_file(path.name).read_or_refuse(path.parent)
    if night is None or not night.entrants:  # it has been taken out again
        return Blank(source)
    origin = night_file.on_evening(Origin(night.id, "", True, ""), night.date)
    if night.games is None:
        return PlacesAlone(source, origin, night.names)
    return NightCopy(source, origin, fold([night.games]), False, night_file.FORMAT, night.revision)
