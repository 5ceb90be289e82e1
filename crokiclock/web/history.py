"""The history page's routes. They read the data folder, and know nothing of the running box.

The box's own threads come first. The list is paged, each route works for one viewer at a time and gives way
between files, and a download, which reads every match, is left to another process.
"""

import asyncio
import re
import sys
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from pathlib import Path
from typing import TypeVar

from tornado.routing import URLSpec
from tornado.web import url

from crokiclock import Refusal
from crokiclock.archive.evenings import evening_of, local_start
from crokiclock.archive.questions import Archive, StoredMatch
from crokiclock.archive.selection import EVERYTHING, Selection, in_evenings
from crokiclock.engine.sides import Side
from crokiclock.results import columns, handicaps
from crokiclock.results.dates import DateRange, parse_dates, undated_note
from crokiclock.results.export import FORMATS
from crokiclock.results.figures import Standings, Table
from crokiclock.results.head_to_head import HeadToHead
from crokiclock.results.report import report, whole_if_possible
from crokiclock.web.handlers import PAGES, File, Handler, Refused

Answer = TypeVar("Answer")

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
        url("/history/export", Export, {"data_dir": data_dir, "places": downloads}),
    ]


class _HistoryHandler(Handler):
    """`places` is how many viewers the route works for at once."""

    def initialize(self, data_dir: Path, places: asyncio.Semaphore) -> None:
        self.data_dir = data_dir
        self.places = places

    async def from_archive(self, question: Callable[[Archive], Answer]) -> Answer:
        def ask() -> Answer:
            with Archive(self.data_dir, self.give_way) as archive:
                return question(archive)

        return await self.in_background(ask)

    def match_number(self, key: str) -> int | None:
        text = self.get_query_argument(key, "")
        if not text:
            return None
        if not re.fullmatch("[0-9]{1,18}", text):
            raise Refusal(f"{key} must be a match's number, such as {key}=12")
        return int(text)

    def evening_or_dates(self) -> tuple[int | None, DateRange | None]:
        """The number of a match of the evening that is asked for, or the range of dates, or neither."""
        evening = self.match_number("evening")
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
            self.write(await self.from_archive(self.answer))
        finally:
            self.places.release()


class MatchList(HistoryRequest):
    """A page of matches, newest first. Its `before` asks for the next page, and is None on the last."""

    def answer(self, archive: Archive) -> dict[str, object]:
        before = self.match_number("before")
        matches = archive.latest(MATCHES_PER_PAGE + 1, before=before)
        page = matches[:MATCHES_PER_PAGE]
        return {
            "matches": [_line(match) for match in page],
            "before": page[-1].number if len(matches) > len(page) else None,
            "skipped": archive.problems if before is None else [],
        }


class MatchReport(HistoryRequest):
    """One match, with every round and shot."""

    def answer(self, archive: Archive) -> dict[str, object]:
        number = self.match_number("match")
        if number is None:
            raise Refusal("say which match, such as match=12")
        match = archive.match(number)
        self.give_way()
        return {"line": _line(match), "report": report(match)}


class HistoryFigures(HistoryRequest):
    """The players' figures and the most played rivalries: for all time, an evening or some dates."""

    def answer(self, archive: Archive) -> dict[str, object]:
        games, note = self._chosen(archive)
        standings, head_to_head = Standings(), HeadToHead()
        first = None
        for match in archive.matches(games):
            first = first or match
            standings.add(match.result)
            head_to_head.add(match.result)
        tables = standings.tables(archive.roster)
        rivalries = head_to_head.rivalries(self.get_query_argument("player", "") or None, archive.roster)
        return {
            "first": _line(first) if first else None,
            "headings": columns.HEADINGS,
            "tables": [_table(table) for table in tables],
            "key": columns.KEY,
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


def _table(table: Table) -> dict[str, object]:
    rows = [columns.cells(row) for row in table.rows]
    return {"title": table.title, "ranked_by": table.ranked_by, "rows": rows}


def _line(match: StoredMatch) -> dict[str, object]:
    """What the list shows of a match."""
    result = match.result
    return {
        "number": match.number,
        "began": local_start(result.origin).isoformat(" ", "minutes"),
        "evening": evening_of(result.origin)._asdict(),
        "preset": result.setup.preset,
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


class Export(_HistoryHandler):
    """A download of what `crokiclock export` writes."""

    async def get(self) -> None:
        format_name = self.get_query_argument("format", "") or "csv"
        if format_name not in FORMATS:
            raise Refusal(f"format must be one of {', '.join(FORMATS)}")
        evening, dates = self.evening_or_dates()
        if self.places.locked():
            raise Refused(
                503, f"{MAX_DOWNLOADS} downloads are under way, which is the limit; try again soon."
            )
        async with self.places:
            await self._send_export(format_name, evening, dates)

    async def _send_export(self, format_name: str, evening: int | None, dates: DateRange | None) -> None:
        arguments = ["export", f"--format={format_name}", f"--data-dir={self.data_dir.absolute()}"]
        stem = "crokiclock"
        if evening is not None:
            match = await self.from_archive(lambda archive: archive.match(evening))
            title = evening_of(match.result.origin).title
            arguments.append(f"--evening={evening}")
            stem += "-" + re.sub("[^0-9a-z]", "-", title)
        if dates:
            arguments += [f"--from={dates.first}", f"--to={dates.last}"]
            stem += "-" + dates.title.lower().replace(" ", "-")
        file_format = FORMATS[format_name]
        async with aclosing(_output_of_command(arguments)) as parts:
            await self.send_download(stem + file_format.suffix, file_format.media_type, parts)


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
            raise RuntimeError(f"the export ended with status {status}")
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()
