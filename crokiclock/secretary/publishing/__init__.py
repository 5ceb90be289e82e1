"""A season as one HTML file that loads nothing and runs nothing. The template escapes all that it shows."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tornado.template import Loader

from crokiclock.archive import selection
from crokiclock.archive.questions import Archive
from crokiclock.players.roster import PlayerId
from crokiclock.results.terminal import printable
from crokiclock.season import words
from crokiclock.season.nights import NightLine, SeasonNight
from crokiclock.season.table import SeasonTable
from crokiclock.secretary import gathering, grids, records
from crokiclock.secretary.gathering import SeasonSoFar
from crokiclock.secretary.publishing import chart
from crokiclock.secretary.publishing.people import People
from crokiclock.tournament.words import counted, pool_title, round_name

TEMPLATES = Path(__file__).parent
NIGHTS_ACROSS_PAPER = 14  # with more, a printed table leaves them to each player's record


class SeasonPlace(NamedTuple):
    """Where a player is in one of the season's tables."""

    in_words: str
    cells: dict[str, tuple[str, bool]]  # by night's key: what it is worth, and whether it is dropped


def publish(archive: Archive, so_far: SeasonSoFar) -> bytes:
    """With no night in it, as at home, the records are of all the games within the dates."""
    season, roster = so_far.season, archive.roster
    nights = [night for night in so_far.nights if night.key not in season.left_out]
    if so_far.nights:
        games = gathering.games_in(archive, nights)
    else:
        has_dates = season.first or season.last
        games = archive.matches(
            selection.between(season.first, season.last) if has_dates else selection.EVERYTHING
        )
    everyone = records.records(games, nights, roster).values()
    by_name = sorted(everyone, key=lambda record: record.player.name.casefold())
    helpers = {"words": words, "grids": grids, "chart": chart, "form_over": records.form_over}
    helpers |= {"plain": printable, "counted": counted, "round_name": round_name, "pool_title": pool_title}
    template = Loader(str(TEMPLATES), namespace=helpers, whitespace="single").load("page.html")
    return template.generate(
        season=season,
        tables=so_far.tables,
        notes=so_far.notes,
        nights=nights[::-1],
        night_anchors={night.key: f"night-{number}" for number, night in enumerate(nights, 1)},
        divisions_of=_divisions_of,
        records=by_name,
        standings=_standings(so_far.tables),
        people=People([record.player for record in by_name], roster, season.cuts_surnames),
        roster=roster,
        nights_across_paper=NIGHTS_ACROSS_PAPER,
    )


def _divisions_of(night: SeasonNight) -> Iterator[tuple[str, list[NightLine]]]:
    for division in dict.fromkeys(line.division for line in night.lines):
        yield division, [line for line in night.lines if line.division == division]


def _standings(tables: list[SeasonTable]) -> dict[PlayerId, SeasonPlace]:
    found: dict[PlayerId, SeasonPlace] = {}
    for table in tables:
        for row in table.rows:
            before = found.get(row.player.id, SeasonPlace("", {}))
            place = (
                f"{words.ordinal(row.rank)} in {table.title or 'the season'} with {words.number(row.points)}"
            )
            own = zip(table.nights, row.cells, strict=True)
            cells = {night.key: (words.number(cell.worth), cell.is_dropped) for night, cell in own if cell}
            found[row.player.id] = SeasonPlace(
                " · ".join(filter(None, [before.in_words, place])), before.cells | cells
            )
    return found
