"""Brings a file's nights into the data folder, and takes them out again."""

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
from crokiclock.players.roster import Roster
from crokiclock.questions import Answers
from crokiclock.season.nights import SeasonNight
from crokiclock.season.words import long_date
from crokiclock.secretary.gathering import as_nights, nights_in
from crokiclock.secretary.night_ids import digest, player_ids, stored_under, with_its_id
from crokiclock.secretary.results_file.common import PastNight, letters_of
from crokiclock.store import season_files
from crokiclock.store.season_files import ImportedNight
from crokiclock.tournament import requests
from crokiclock.tournament.entrants import check_people, members, people
from crokiclock.tournament.events import TournamentBegun
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.sheet import Sheet
from crokiclock.tournament.words import counted

MOST_ROUND_POINTS = 49  # a card with more than this on one side holds the discs' own values

Fate = Literal["new", "second", "replaces", "drops games", "here already", "run here"]


class Incoming(NamedTuple):
    night: ImportedNight
    fate: Fate
    old: ImportedNight | None  # what is stored under its id

    @property
    def is_wanted(self) -> bool:
        return self.fate not in ("here already", "run here")


def as_imported(past: PastNight) -> ImportedNight:
    night_id = digest((past.date, letters_of(past.title), past.is_doubles))
    try:
        games = _begun(past, past.sheet) if past.sheet else None
    except Refusal as refusal:
        raise Refusal(f"{past.date}: {refusal}") from None
    return ImportedNight(night_id, past.date, past.title, past.is_doubles, past.lines, games)


def _begun(past: PastNight, sheet: Sheet) -> TournamentBegun:
    most = max(max(row.card.a_points, row.card.b_points) for row in sheet.rows if row.card)
    rules = Rules(
        format="doubles" if past.is_doubles else "singles",
        scoring_mode="round-points" if most <= MOST_ROUND_POINTS else "total",
    )
    [begun] = requests.begin_from_sheet(sheet, Plan(preset=rules.format, rules=rules), past.title)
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


def weigh(archive: Archive, nights: Sequence[ImportedNight], source: str, answers: Answers) -> list[Incoming]:
    """What would become of each night. It writes nothing, and may raise Questions."""
    dates = selection.between(nights[0].date, nights[-1].date)
    run_here: dict[str, list[SeasonNight]] = defaultdict(list)
    for night in nights_in(archive, dates & selection.RUN_HERE):
        run_here[night.date].append(night)
    placed = [with_its_id(archive, night, answers) for night in nights]
    own_ids = {night.id for night in placed}
    dates_taken = {each.evening.date for each in archive.nights(dates) if each.id not in own_ids}
    batch, incoming = digest([digest(night) for night in nights]), []
    for new in placed:
        archive.give_way()
        old = stored_under(archive.folder, new.id)
        fate: Fate = "second" if new.date in dates_taken else "new"
        if any(_is_same_night(new, night, archive.roster) for night in run_here[new.date]):
            fate = "run here"
        elif old and (set(old.lines), old.games) == (set(new.lines), new.games):
            fate = "here already"
        elif old and old.entrants:
            fate = "drops games" if old.games and not new.games else "replaces"
        new = replace(new, source=source, batch=batch, revision=old.revision + 1 if old else 1)
        season_files.imported_bytes(new)  # it refuses one that is too big, before any is written
        incoming.append(Incoming(new, fate, old))
    return incoming


def notes_on_leftovers(archive: Archive, incoming: Sequence[Incoming]) -> list[str]:
    """A night whose date has been corrected is a new one, and the old one would go on counting unsaid."""
    own_ids = {each.night.id for each in incoming}
    mended_batches = {each.old.batch for each in incoming if each.old and each.old.entrants}
    notes = []
    for batch, nights in imports(archive).items():
        leftovers = [night for night in nights if night.id not in own_ids]
        if batch in mended_batches and leftovers:
            first = leftovers[0]
            notes.append(
                f"this file lacks {counted(len(leftovers), 'night')} of {first.source},"
                f" from {long_date(first.date)}, which will go on counting;"
                " if that is wrong, use Take one out afterwards"
            )
    return notes


def _is_same_night(new: ImportedNight, night: SeasonNight, roster: Roster) -> bool:
    """Of one date. A file with a row for each player may not say that a night was doubles."""
    theirs, ours = (
        player_ids(new.names, roster),
        player_ids(people(tuple(line.entrant for line in night.lines)), roster),
    )
    sides_differ = new.is_doubles != night.is_doubles and (new.is_doubles or new.games or new.title)
    return not sides_differ and 2 * len(theirs & ours) > len(theirs)


def bring_in(data_dir: Path, incoming: Sequence[Incoming]) -> None:
    """If it is cut short, bringing the file in again adds the rest. Raises OSError.

    A night that is here already becomes this file's, so that taking an earlier file out leaves it.
    """
    for each in incoming:
        changes_hands = each.fate == "here already" and each.old and each.old.batch != each.night.batch
        if each.is_wanted or changes_hands:
            season_files.write_imported(data_dir, each.night)


def imports(archive: Archive) -> dict[str, list[ImportedNight]]:
    """The nights of each batch, oldest first."""
    batches: dict[str, list[ImportedNight]] = defaultdict(list)
    for stored in archive.nights(selection.IMPORTED):
        archive.give_way()
        if night := stored_under(archive.folder, stored.id):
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
