"""A night as a season sees it: a line for each entrant, whether it was run here or came from a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from crokiclock.tournament import places, tables
from crokiclock.tournament.brackets import Bracket, brackets
from crokiclock.tournament.entrants import people
from crokiclock.tournament.places import Places
from crokiclock.tournament.sheet import Row, Sheet
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.views import sheet as sheet_of


@dataclass(frozen=True)
class NightLine:
    """None is a figure that nobody kept."""

    entrant: str  # as recorded; each partner of a team gets the whole line
    rank: int
    points: float | None = None
    games: int | None = None
    twenties: int | None = None
    grade: str = ""
    rank_in_lower_grade: int = 0  # 0 in the top grade, or in none
    division: str = ""


@dataclass(frozen=True)
class SeasonNight:
    id: str  # a tournament that ran over several dates is a night on each, under the one id
    date: str
    title: str
    lines: tuple[NightLine, ...]
    is_doubles: bool = False
    is_final: bool = True
    brackets: tuple[Bracket, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.date} {self.id}"


def nights_of(
    tournament: Tournament, night_id: str, date: str, repeats: frozenset[int] = frozenset()
) -> Iterator[SeasonNight]:
    """One for each date on which it has a card. `repeats` are pairings that another night counts."""
    sheet = sheet_of(tournament)
    rows_by_date: dict[str, list[Row]] = defaultdict(list)
    for row in sheet.rows:
        if row.pairing.id not in repeats:
            rows_by_date[row.pairing.date or date].append(row)
    played = {day: rows for day, rows in sorted(rows_by_date.items()) if any(map(_was_played, rows))}
    for day, rows in played.items():
        games = [row.pairing for row in rows if not row.pairing.is_bye]
        yield SeasonNight(
            id=night_id,
            date=day,
            title=tournament.title,
            lines=_lines(replace(sheet, rows=tuple(rows))),
            is_doubles=2 * sum(len(people(game.a)) > 1 for game in games) > len(games),
            is_final=tournament.finished or all(row.card or row.pairing.is_bye for row in rows),
            brackets=tuple(brackets(tournament)) if day == max(played) else (),
        )


def _was_played(row: Row) -> bool:
    return bool(_at_the_board(row))


def _lines(sheet: Sheet) -> tuple[NightLine, ...]:
    """The night's own places and points, so a walkover or a bye pays here what it paid there."""
    came = {name for row in sheet.rows for name in _at_the_board(row)}
    has_twenties = any(row.card and (row.card.a_twenties or row.card.b_twenties) for row in sheet.rows)
    divisions = places.overall(tables.of_sheet(sheet), finished=True)
    return tuple(
        line for division in divisions for line in _lines_in(division, has_twenties) if line.entrant in came
    )


def _at_the_board(row: Row) -> Sequence[str]:
    if row.card is None or row.pairing.is_bye:
        return ()
    pairing = row.pairing
    return {None: pairing.entrants, "a": pairing.b, "b": pairing.a, "both": ()}[row.card.forfeit]


def _lines_in(division: Places, has_twenties: bool) -> Iterator[NightLine]:
    top_grade = division.places[0].grade
    for place in division.places:
        yield NightLine(
            entrant=place.player,
            rank=place.rank,
            points=place.points,
            games=place.games,
            twenties=place.twenties if has_twenties else None,
            grade=place.grade,
            rank_in_lower_grade=place.rank_in_grade if place.grade not in ("", top_grade) else 0,
            division=division.division,
        )
