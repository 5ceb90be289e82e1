"""Brings a file's nights into the data folder, and takes them out again."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from crokiclock import Refusal
from crokiclock.archive import selection
from crokiclock.archive.questions import Archive
from crokiclock.desk.names import renamed
from crokiclock.engine.names import identity
from crokiclock.engine.rules import Rules
from crokiclock.players.roster import PlayerId, Roster
from crokiclock.season.nights import SeasonNight
from crokiclock.secretary.gathering import as_nights, nights_in
from crokiclock.secretary.results_file.common import PastNight, letters_of
from crokiclock.store import season_files
from crokiclock.store.season_files import ImportedNight
from crokiclock.store.small_files import Damaged
from crokiclock.tournament import requests
from crokiclock.tournament.entrants import check_people, members, people
from crokiclock.tournament.events import TournamentBegun
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.sheet import Sheet

MOST_ROUND_POINTS = 49  # a card with more than this on one side holds the discs' own values

Fate = Literal["new", "second", "replaces", "here already", "run here"]


class Incoming(NamedTuple):
    night: ImportedNight
    fate: Fate

    @property
    def is_wanted(self) -> bool:
        return self.fate not in ("here already", "run here")


def as_imported(past: PastNight) -> ImportedNight:
    night_id = _digest((past.date, letters_of(past.title), past.is_doubles))
    try:
        games = _begun(past, past.sheet) if past.sheet else None
    except Refusal as refusal:
        raise Refusal(f"{past.date}: {refusal}") from None
    return ImportedNight(night_id, past.date, past.title, past.is_doubles, past.lines, games)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def _begun(past: PastNight, sheet: Sheet) -> TournamentBegun:
    most = max(max(row.card.a_points, row.card.b_points) for row in sheet.rows if row.card)
    rules = Rules(
        format="doubles" if past.is_doubles else "singles",
        scoring_mode="round-points" if most <= MOST_ROUND_POINTS else "total",
    )
    [begun] = requests.begin_from_sheet(sheet, Plan(preset=rules.format, rules=rules), past.title)
    assert isinstance(begun, TournamentBegun)
    return begun


def with_names(night: ImportedNight, recorded: Mapping[str, str]) -> ImportedNight:
    """`recorded` is by the identity of each name in the file. Refuses to make one player of two."""

    def rename(entrant: str) -> str:
        return " & ".join(recorded[identity(name)] for name in members(entrant))

    written: dict[str, str] = {}
    for name in night.names:
        if (other := written.setdefault(identity(rename(name)), name)) != name:
            raise Refusal(f"{other} and {name} both played on {night.date}, so they can't be one player")
    check_people(map(rename, night.entrants))
    games = night.games and renamed(night.games, rename)
    assert games is None or isinstance(games, TournamentBegun)
    return replace(
        night, lines=tuple(replace(line, entrant=rename(line.entrant)) for line in night.lines), games=games
    )


def weigh(archive: Archive, nights: Sequence[ImportedNight], source: str) -> list[Incoming]:
    """What would become of each night. It writes nothing."""
    dates, own_ids = selection.between(nights[0].date, nights[-1].date), {night.id for night in nights}
    dates_taken = {each.evening.date for each in archive.nights(dates) if each.id not in own_ids}
    run_here: dict[str, list[SeasonNight]] = defaultdict(list)
    for night in nights_in(archive, dates & selection.RUN_HERE):
        run_here[night.date].append(night)
    batch, incoming = _digest([_digest(night) for night in nights]), []
    for new in nights:
        archive.give_way()
        old = _stored(archive.folder, new.id)
        fate: Fate = "second" if new.date in dates_taken else "new"
        if any(_is_same_night(new, night, archive.roster) for night in run_here[new.date]):
            fate = "run here"
        elif old and (set(old.lines), old.games) == (set(new.lines), new.games):
            fate = "here already"
        elif old and old.entrants:
            fate = "replaces"
        new = replace(new, source=source, batch=batch, revision=old.revision + 1 if old else 1)
        season_files.imported_bytes(new)  # it refuses one that is too big, before any is written
        incoming.append(Incoming(new, fate))
    return incoming


def _stored(data_dir: Path, night_id: str) -> ImportedNight | None:
    """One that is damaged may be written over."""
    try:
        return season_files.read_imported(data_dir, night_id)
    except Damaged:
        return None


def _is_same_night(new: ImportedNight, night: SeasonNight, roster: Roster) -> bool:
    """Of one date. A file with a row for each player may not say that a night was doubles."""

    def ids(names: Sequence[str]) -> set[PlayerId]:
        return {roster.player(name).id for name in names}

    theirs, ours = ids(new.names), ids(people(tuple(line.entrant for line in night.lines)))
    sides_differ = new.is_doubles != night.is_doubles and (new.is_doubles or new.games or new.title)
    return not sides_differ and 2 * len(theirs & ours) > len(theirs)


def bring_in(data_dir: Path, incoming: Sequence[Incoming]) -> None:
    """If it is cut short, bringing the file in again adds the rest. Raises OSError."""
    for each in incoming:
        if each.is_wanted:
            season_files.write_imported(data_dir, each.night)


def imports(archive: Archive) -> dict[str, list[ImportedNight]]:
    """The nights of each batch, oldest first."""
    batches: dict[str, list[ImportedNight]] = defaultdict(list)
    for stored in archive.nights(selection.IMPORTED):
        archive.give_way()
        if night := _stored(archive.folder, stored.id):
            batches[night.batch].append(night)
    return batches


def take_out(archive: Archive, batch: str) -> None:
    """Raises OSError."""
    for night in imports(archive).get(batch, []):
        emptied = replace(night, lines=(), games=None, revision=night.revision + 1)
        season_files.write_imported(archive.folder, emptied)


def nights_of_file(past_nights: Sequence[PastNight]) -> list[SeasonNight]:
    """With names as they are written."""
    return [night for past in past_nights for night in as_nights(as_imported(past))]
