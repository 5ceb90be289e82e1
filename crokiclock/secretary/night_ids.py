"""Which stored night an imported one is a correction of. Several may share a date and a title."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from crokiclock.archive.questions import Archive
from crokiclock.players.roster import PlayerId, Roster
from crokiclock.questions import Answers, Question, require_answers
from crokiclock.season.words import long_date
from crokiclock.store import season_files
from crokiclock.store.season_files import ImportedNight
from crokiclock.store.small_files import Damaged
from crokiclock.tournament.words import counted


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]


def with_its_id(archive: Archive, new: ImportedNight, answers: Answers) -> ImportedNight:
    """That of the night which it mends, or else a free one. Nobody's results are dropped unasked."""
    archive.give_way()
    stored, free_id = _alike_in_date_and_title(archive.folder, new.id)
    if not stored:
        return replace(new, id=free_id)
    players = player_ids(new.names, archive.roster)

    def players_not_in_both(old: ImportedNight) -> int:
        return len(players.symmetric_difference(player_ids(old.names, archive.roster)))

    likeliest = min(stored, key=players_not_in_both)
    if lacking := [name for name in likeliest.names if archive.roster.player(name).id not in players]:
        question = _whether_to_replace(likeliest, [archive.roster.shown(name) for name in lacking])
        require_answers([question], answers)
        if not answers[question.key]:
            return replace(new, id=free_id)
    return replace(new, id=likeliest.id)


def _alike_in_date_and_title(data_dir: Path, first_id: str) -> tuple[list[ImportedNight], str]:
    """Those that count, and an id for one more. Each one's id is made from that of the one before."""
    stored, night_id = [], first_id
    while night := stored_under(data_dir, night_id):
        stored.append(night)
        night_id = digest(night_id)
    taken_out_ids = (night.id for night in stored if not night.entrants)
    return [night for night in stored if night.entrants], next(taken_out_ids, night_id)


def _whether_to_replace(old: ImportedNight, lacking: Sequence[str]) -> Question:
    """One answer goes for all the nights of the earlier file."""
    first, *others = lacking
    who = f"{first} and {counted(len(others), 'other')}" if others else first
    return Question(
        f"replace {old.batch}",
        f"On {long_date(old.date)}, {old.source} has results for {who}, and this file does not."
        " Is this a correction of that file, or does it have other events on the same dates?",
        yes="Replace those nights",
        no="Keep both",
    )


def player_ids(names: Sequence[str], roster: Roster) -> set[PlayerId]:
    return {roster.player(name).id for name in names}


def stored_under(data_dir: Path, night_id: str) -> ImportedNight | None:
    """One that is damaged may be written over."""
    try:
        return season_files.read_imported(data_dir, night_id)
    except Damaged:
        return None
