"""The exports, as pieces of text. Each piece is at most one match, so memory stays level."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crokiclock.archive.questions import Archive, StoredMatch
from crokiclock.archive.selection import EVERYTHING, Selection
from crokiclock.engine.result import MatchResult
from crokiclock.results import cmn, spreadsheet
from crokiclock.results.figures import Standings
from crokiclock.results.head_to_head import HeadToHead
from crokiclock.results.report import JsonObject, report

JSON_FORMAT = 1


class FileType(NamedTuple):
    suffix: str
    media_type: str
    needs_rounds: bool = False


FORMATS = {
    "csv": FileType(".csv", "text/csv; charset=utf-8", needs_rounds=True),
    "players": FileType("-players.csv", "text/csv; charset=utf-8"),
    "json": FileType(".json", "application/json", needs_rounds=True),
    "cmn": FileType(".cmn.json", "application/json", needs_rounds=True),
    "head-to-head": FileType("-head-to-head.csv", "text/csv; charset=utf-8"),
    "games": FileType("-games.csv", "text/csv; charset=utf-8", needs_rounds=True),
}


def formats_with(result: MatchResult) -> set[str]:
    """Those that would have something of this match. A card has no rounds."""
    found = {"json"} if result.from_card else {"json", "csv", "cmn"}
    return found | {"games", "players", "head-to-head"} if result.counted_games else found


def export(
    format_name: str, archive: Archive, matches: Iterable[StoredMatch], which: Selection = EVERYTHING
) -> Iterator[str]:
    """`matches` are those of `which`."""
    results = (match.result for match in matches)
    if format_name == "csv":
        yield from spreadsheet.rounds(matches)
    elif format_name == "games":
        yield from spreadsheet.games(
            matches, spreadsheet.game_columns(archive.matches(which, with_rounds=True))
        )
    elif format_name == "players":
        yield from spreadsheet.standings(Standings(results).tables(archive.roster))
    elif format_name == "head-to-head":
        yield from spreadsheet.head_to_head(HeadToHead(results).rivalries(roster=archive.roster))
    elif format_name == "cmn":
        entries = (entry for result in results for entry in cmn.entries(result))
        yield from _unclosed_object(cmn.BATCH, entries)
        yield "}\n"
    else:
        yield from _unclosed_object({"format": JSON_FORMAT}, map(report, matches))
        yield f', "skipped": {json.dumps(archive.problems)}}}\n'


def _unclosed_object(first_keys: JsonObject, matches: Iterable[JsonObject]) -> Iterator[str]:
    """A JSON object up to the end of its list of matches, which are one to a line."""
    yield json.dumps(first_keys).removesuffix("}") + ', "matches": ['
    separator = "\n"
    for match in matches:
        yield separator + json.dumps(match, ensure_ascii=False)
        separator = ",\n"
    yield "\n]"
