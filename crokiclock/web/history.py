"""The history page's routes. They read the data folder, and know nothing of the running box.

The box's own threads come first. The list is paged, each route works for one viewer at a time and gives way
between files, and a download, which reads every match, is left to another process.
"""

import asyncio
import re
import sys
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock import Refusal
from crokiclock.archive.evenings import evening_of, local_start
from crokiclock.archive.questions import Archive
from crokiclock.archive.selection import EVERYTHING, Selection, in_evenings
from crokiclock.engine.result import MatchResult
from crokiclock.engine.sides import Side
from crokiclock.players.spelling import without_accents
from crokiclock.results import columns, handicaps
from crokiclock.results.dates import DateRange, parse_dates, undated_note
from crokiclock.results.export import FORMATS, formats_with
from crokiclock.results.figures import FiguresTable, Standings
from crokiclock.results.head_to_head import HeadToHead
from crokiclock.results.progress import progress
from crokiclock.results.report import report, whole_if_possible
from crokiclock.secretary import gathering, records
from crokiclock.store.practice_archive import PracticeArchive
from crokiclock.store.season_files import read_seasons
from crokiclock.ui import words
from crokiclock.web import practice_shapes, season_shapes
from crokiclock.web.handlers import MEDIA_TYPES, PAGES, File, Handler, Refused
from crokiclock.web.keeper import ask_archive

MATCHES_PER_PAGE = 40
MAX_RIVALRIES = 20
MAX_DOWNLOADS = 3
QUEUE_WAIT_S = 10.0  # the longest wait for the viewers in front
DOWNLOAD_PART_BYTES = 65_536
FOLDER_OF_PACKAGE = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "crokiclock"]


def routes(data_dir: Path) -> list[URLSpec]:
    downloads = asyncio.Semaphore(MAX_DOWNLOADS)
    return [
        url("/history", File, {"path": PAGES / "history/history.html"}),
        url("/history/matches", MatchList, {"data_dir": data_dir, "places": asyncio.Semaphore(1)}),
        url("/history/match", MatchReport, {"data_dir": data_dir, "places": asyncio.Semaphore(1)}),
        url("/history/figures", HistoryFigures, {"data_dir": data_dir, "places": asyncio.Semaphore(1)}),
        url("/history/season", SeasonStandings, {"data_dir": data_dir, "places": asyncio.Semaphore(1)}),
        url("/history/player", PlayerRecord, {"data_dir": data_dir, "places": asyncio.Semaphore(1)}),
        url("/history/practice", Practices, {"data_dir": data_dir, "places": asyncio.Semaphore(1)}),
        url("/history/publish", Publish, {"data_dir": data_dir, "places": downloads}),
        url("/history/export", Export, {"data_dir": data_dir, "places": downloads}),
    ]


class _HistoryHandler(Handler):
    """`places` is how many viewers the route works for at once."""

    data_dir: Path
    places: asyncio.Semaphore

    def evening_or_dates(self) -> tuple[int | None, DateRange | None]:
        """The number of a match of the evening that is asked for, or the range of dates, or neither."""
        evening = self.number_in_query("evening")
        dates = parse_dates(self.get_query_argument("from", ""), self.get_query_argument("to", ""))
        if dates and evening is not None:
            raise Refusal("give evening, or from and to, not both")
        return evening, dates


class HistoryRequest(_HistoryHandler):
    """A route whose JSON is worked out from the archive, in the background."""

    def answer(self, archive: Archive) -> dict[str, object]:
        raise NotImplementedError

    async def get(self) -> None:
        try:
            await asyncio.wait_for(self.places.acquire(), QUEUE_WAIT_S)
        except TimeoutError:
            raise Refused(503, "The box is busy with other viewers; try again in a moment.") from None
        try:
            self.write(await ask_archive(self, self.data_dir, self.answer))
        finally:
            self.places.release()


class MatchList(HistoryRequest):
    """A page of matches, newest first. Its `before` asks for the next page, and is None on the last."""

    def answer(self, archive: Archive) -> dict[str, object]:
        before = self.number_in_query("before")
        matches = archive.latest(MATCHES_PER_PAGE + 1, before=before)
        page = matches[:MATCHES_PER_PAGE]
        return {
            "matches": [match_line(match.number, match.result) for match in page],
            "before": page[-1].number if len(matches) > len(page) else None,
            "skipped": archive.problems if before is None else [],
            "has_seasons": bool(read_seasons(archive.folder)[0]),
        }


class MatchReport(HistoryRequest):
    """One match, with every round and shot."""

    def answer(self, archive: Archive) -> dict[str, object]:
        number = self.number_in_query("match")
        if number is None:
            raise Refusal("say which match, such as match=12")
        match = archive.match(number)
        self.give_way()
        return {"line": match_line(match.number, match.result), "report": report(match)}


class HistoryFigures(HistoryRequest):
    """The players' figures and the most played rivalries: for all time, an evening or some dates."""

    def answer(self, archive: Archive) -> dict[str, object]:
        games, note = self._chosen(archive)
        standings, head_to_head = Standings(), HeadToHead()
        first, formats = None, set()
        for match in archive.matches(games):
            first = first or match
            formats |= formats_with(match.result)
            standings.add(match.result)
            head_to_head.add(match.result)
        tables = standings.tables(archive.roster)
        rivalries = head_to_head.rivalries(self.get_query_argument("player", "") or None, archive.roster)
        return {
            "first": match_line(first.number, first.result) if first else None,
            "headings": columns.HEADINGS,
            "tables": [_table(table) for table in tables],
            "key": columns.key_to(tables),
            "formats": sorted(formats),
            "rivalries": [rivalry._asdict() for rivalry in rivalries[:MAX_RIVALRIES]],
            "rivalry_count": len(rivalries),
            "note": note,
            "skipped": archive.problems,
        }

    def _chosen(self, archive: Archive) -> tuple[Selection, str]:
        """The games, and anything to say about those that are not among them."""
        number, dates = self.evening_or_dates()
        if dates:
            return dates.games, undated_note(archive)
        if number is None:
            return EVERYTHING, ""
        return in_evenings(evening_of(archive.match(number).result.origin)), ""


class SeasonStandings(HistoryRequest):
    """The season that `?season=` names, or else the current one. With none set up, it has no `id`."""

    def answer(self, archive: Archive) -> dict[str, object]:
        seasons, _ = read_seasons(archive.folder)
        wanted = self.get_query_argument("season", "")
        season = gathering.named(seasons, wanted) if wanted else gathering.current(archive, seasons)
        if season is None:
            return {}
        return season_shapes.season_so_far(gathering.gather(archive, season), seasons, self.give_way)


class PlayerRecord(HistoryRequest):
    """`?player=` is a recorded name, which no renaming changes, and `?name=` one as a page shows it."""

    def answer(self, archive: Archive) -> dict[str, object]:
        recorded, shown = self.get_query_argument("player", ""), self.get_query_argument("name", "")
        if not recorded and not shown:
            raise Refusal("say which player, such as name=Ann")
        player = archive.roster.player(recorded) if recorded else archive.roster.shown_as(shown)
        _, dates = self.evening_or_dates()
        record = records.record_of(archive, player, dates.games if dates else EVERYTHING)
        return season_shapes.record(record, archive.roster)


class Practices(HistoryRequest):
    """Every player's totals, for all time and for each day."""

    def answer(self, archive: Archive) -> dict[str, object]:
        stored, practices = PracticeArchive(self.data_dir), []
        for practice in stored.practices():
            self.give_way()
            practices.append(practice)
        players = []
        for player in progress(practices, archive.roster.shown):
            self.give_way()
            players.append(practice_shapes.progress(player))
        return {"players": players, "skipped": stored.skipped + archive.roster_problems}


def _table(table: FiguresTable) -> dict[str, object]:
    rows = [columns.cells(row) for row in table.rows]
    return {"title": table.title, "ranked_by": table.ranked_by, "rows": rows}


def match_line(number: int, result: MatchResult) -> dict[str, object]:
    """What a list shows of a match."""
    return {
        "number": number,
        "began": local_start(result.origin).isoformat(" ", "minutes"),
        "evening": evening_of(result.origin)._asdict(),
        "game": words.title(result.setup.preset),
        "names": [result.setup.side_name(side) for side in Side],
        "score": [whole_if_possible(each) for each in result.score],
        "in_games": len(result.games) > 1,
        "status": result.status,
        "winner": result.outcome,
        "handicaps": handicaps.by_name(result.setup),
        "left_out": result.left_out,
        "from_card": result.from_card,
        "overruled": result.overruled,
    }


class _Download(_HistoryHandler):
    async def send_output(self, arguments: list[str], file_name: str, media_type: str) -> None:
        if self.places.locked():
            raise Refused(
                503, f"{MAX_DOWNLOADS} downloads are under way, which is the limit; try again soon."
            )
        arguments = [*arguments, f"--data-dir={self.data_dir.absolute()}"]
        async with self.places, aclosing(_output_of_command(arguments)) as parts:
            await self.send_download(file_name, media_type, parts)


class Export(_Download):
    """A download of what `crokiclock export` writes."""

    async def get(self) -> None:
        format_name = self.get_query_argument("format", "") or "csv"
        if format_name not in FORMATS:
            raise Refusal(f"format must be one of {', '.join(FORMATS)}")
        evening, dates = self.evening_or_dates()
        arguments, title = ["export", f"--format={format_name}"], ""
        if evening is not None:
            match = await ask_archive(self, self.data_dir, lambda archive: archive.match(evening))
            arguments.append(f"--evening={evening}")
            title = evening_of(match.result.origin).title
        if dates:
            arguments += [f"--from={dates.first}", f"--to={dates.last}"]
            title = dates.title
        file_format = FORMATS[format_name]
        await self.send_output(arguments, _stem(title) + file_format.suffix, file_format.media_type)


class Publish(_Download):
    """A download of what `crokiclock publish` writes, for a season or some dates."""

    async def get(self) -> None:
        _, dates = self.evening_or_dates()
        if wanted := self.get_query_argument("season", ""):
            seasons, _ = await asyncio.to_thread(lambda: read_seasons(self.data_dir))
            season = gathering.named(seasons, wanted)
            arguments, title = ["publish", f"--season={season.id}"], season.name
        else:
            dates = dates or DateRange("", "")
            arguments, title = ["publish", f"--from={dates.first}", f"--to={dates.last}"], "results"
        await self.send_output(arguments, f"{_stem(title)}.html", MEDIA_TYPES[".html"])


def _stem(title: str) -> str:
    """Of a download's name, in letters that any header can hold."""
    return "-".join(["crokiclock", *re.findall("[0-9a-z]+", without_accents(title))])


async def _output_of_command(arguments: list[str]) -> AsyncGenerator[bytes, None]:
    """Runs a `crokiclock` command. A slow viewer fills the pipe, which holds the command back."""
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        *arguments,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        cwd=FOLDER_OF_PACKAGE,  # so that it is this very copy which runs
    )
    assert process.stdout
    try:
        while part := await process.stdout.read(DOWNLOAD_PART_BYTES):
            yield part
        if status := await process.wait():
            raise RuntimeError(f"the command ended with status {status}")
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()
