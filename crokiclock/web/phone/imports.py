"""Bringing past nights in. The spreadsheet is sent twice: to see how it is read, and then to count."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from crokiclock.archive.questions import Archive
from crokiclock.players import newcomers
from crokiclock.players.newcomers import Welcome
from crokiclock.players.roster import Player, PlayerId, Roster, identity
from crokiclock.questions import Answers, Question, require_answers
from crokiclock.results.terminal import printable
from crokiclock.season import words
from crokiclock.secretary import gathering, importing
from crokiclock.secretary.importing import Incoming
from crokiclock.secretary.results_file import ResultsFile, read_results
from crokiclock.sheets.cells import MAX_BYTES
from crokiclock.store.season_files import ImportedNight
from crokiclock.tournament.entrants import people
from crokiclock.web import season_shapes
from crokiclock.web.fields import with_fields
from crokiclock.web.guarded import Actions
from crokiclock.web.handlers import sentence
from crokiclock.web.keeper import KeeperHandler
from crokiclock.web.season_shapes import Json

MAX_NOTES = 20


class Imports(KeeperHandler):
    async def get(self) -> None:
        batches = await self.from_archive(importing.imports)
        self.write({"imports": [_import(batch, nights) for batch, nights in reversed(batches.items())]})


def _import(batch: str, nights: Sequence[ImportedNight]) -> Json:
    dates = words.span(nights[0].date, nights[-1].date)
    return {"batch": batch, "source": nights[0].source, "night_count": len(nights), "dates": dates}


class TakeOut(KeeperHandler):
    turn: asyncio.Lock

    @with_fields
    async def post(self, *, batch: str) -> None:
        async with self.turn:
            await self.from_archive(lambda archive: importing.take_out(archive, batch))
            await self.keeper.count_again()


class _ReadFile(NamedTuple):
    file: ResultsFile
    names: list[str]  # as the file has them, each once
    recorded_names: list[str]  # of everyone in the data folder
    welcome: Welcome
    incoming: list[Incoming]


class _Choices(NamedTuple):
    source: str  # the file's name
    taken_for: Mapping[str, str]  # by a name in the file, the player whom the organiser says it is
    answers: Answers  # with those that were given when the file was first read


class FileActions(KeeperHandler, Actions):
    turn: asyncio.Lock
    takes_a_file = True
    max_body_bytes = MAX_BYTES
    extra_body_time_s = 120.0

    @cached_property
    @with_fields
    def choices(
        self,
        *,
        source: str,
        taken_for: Mapping[str, str] | None = None,
        earlier_answers: Answers | None = None,
    ) -> _Choices:
        return _Choices(printable(source)[:100], taken_for or {}, {**(earlier_answers or {}), **self.answers})

    def read(self, archive: Archive) -> _ReadFile:
        file = read_results(self.request.body, self._day_first, self.give_way)
        written = (name for night in file.nights for name in people(tuple(night.entrants)))
        names = sorted({identity(name): name for name in reversed(list(written))}.values(), key=str.casefold)
        recorded_names = archive.recorded_names()
        welcome = self.recognise(archive.roster, names, recorded_names)
        recorded = {
            identity(name): _to_record(name, player, archive.roster)
            for name, player in welcome.players.items()
        }
        nights = []
        for night in file.nights:
            self.give_way()
            nights.append(importing.with_names(importing.as_imported(night), recorded))
        incoming = importing.weigh(archive, nights, self.choices.source, self.choices.answers)
        return _ReadFile(file, names, recorded_names, welcome, incoming)

    def recognise(self, roster: Roster, names: Sequence[str], recorded_names: Sequence[str]) -> Welcome:
        taken_for = self.choices.taken_for
        chosen = {name: roster.with_id(PlayerId.of(taken_for[name])) for name in names if taken_for.get(name)}
        chosen |= newcomers.merged_away(roster, [name for name in names if name not in taken_for])
        others = [name for name in names if name not in chosen]
        welcome = newcomers.admit(roster, others, (), recorded_names, self.choices.answers)
        return welcome._replace(players=welcome.players | chosen)

    def _day_first(self, written: str, day_first: date, month_first: date) -> bool:
        choices = (words.long_date(day.isoformat()) for day in (day_first, month_first))
        require_answers([Question("day first", f"Which date is {written}?", *choices)], self.choices.answers)
        return self.choices.answers["day first"]

    async def do_read(self) -> None:
        """It changes nothing."""
        self.write(await self.from_archive(self._preview))

    def _preview(self, archive: Archive) -> Json:
        reading, roster = self.read(archive), archive.roster
        known = [*roster.everyone, *roster.only_in_results(reading.recorded_names)]
        notes = [*importing.notes_on_leftovers(archive, reading.incoming), *reading.file.notes]
        return {
            "shape": reading.file.shape,
            "notes": [sentence(note) for note in notes[:MAX_NOTES]],
            "answers": self.choices.answers,
            "names": [_name(name, reading.welcome) for name in reading.names],
            "players": [season_shapes.player(player) for player in known],
            "nights": [self._night(each, reading.welcome.roster) for each in reading.incoming],
        }

    def _night(self, incoming: Incoming, roster: Roster) -> Json:
        self.give_way()
        stored = incoming.night
        best = next(line for night in gathering.as_nights(stored) for line in night.lines)
        return {
            "date": stored.date,
            "title": ", ".join(filter(None, [words.long_date(stored.date), stored.title])),
            "is_doubles": stored.is_doubles,
            "player_count": len(stored.names),
            "winner": " & ".join(map(roster.shown, people((best.entrant,)))),
            "points": None if best.points is None else words.number(best.points),
            "fate": incoming.fate,
            "is_wanted": incoming.is_wanted,
        }

    async def do_bring_in(self) -> None:
        async with self.turn:
            reading = await self.from_archive(self.read)
            await self.keeper.change_roster(lambda roster: newcomers.with_namesakes(roster, reading.welcome))
            await asyncio.to_thread(importing.bring_in, self.keeper.data_dir, reading.incoming)
            await self.keeper.count_again()
        self.write({"night_count": sum(each.is_wanted for each in reading.incoming)})


def _to_record(written: str, player: Player, roster: Roster) -> str:
    """A name that was merged away keeps its own results, so that the merge can still be taken back."""
    entry = roster.entry(written)
    is_merged_into_them = entry.merged_into and roster.with_id(entry.id).id == player.id
    return entry.recorded_as if is_merged_into_them else player.recorded_as


def _name(written: str, welcome: Welcome) -> Json:
    player: Player = welcome.players[written]
    return season_shapes.player(player) | {"written": written, "is_new": player in welcome.added}
