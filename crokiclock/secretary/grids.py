"""Records and nights as headings and cells of text, the same on a player's page and in the published file."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from crokiclock.players.roster import Player, Roster
from crokiclock.season import words
from crokiclock.season.nights import NightLine
from crokiclock.secretary.records import Outing, Record, WinsAndLosses

Subject = TypeVar("Subject")


class Grid(Generic[Subject]):
    """Each row is about a subject. A column that is empty in every row is left out."""

    def __init__(self, rows: Sequence[tuple[Subject, Mapping[str, str]]]) -> None:
        every_heading = rows[0][1] if rows else ()
        self.headings = [heading for heading in every_heading if any(cells[heading] for _, cells in rows)]
        self.rows = [(subject, [cells[heading] for heading in self.headings]) for subject, cells in rows]


class Figure(NamedTuple):
    label: str
    value: str


def _text(number: float | None) -> str:
    return "" if number is None else words.number(number)


def _tally_cells(tally: WinsAndLosses) -> dict[str, str]:
    results = f"{tally.wins}–{tally.draws}–{tally.losses}" if tally.games else ""
    return {"W–D–L": results, "20s": _text(tally.twenties)}


def _night_count(outings: Sequence[Outing]) -> int:
    """Two on one date are two, as in the season's table. Friendly games beside one are part of it."""
    with_a_night = [outing.evening for outing in outings if outing.night]
    with_only_friendly_games = {outing.evening for outing in outings} - set(with_a_night)
    return len(with_a_night) + len(with_only_friendly_games)


def summary(record: Record) -> list[Figure]:
    total = record.total
    figures = {"Nights": str(_night_count(record.outings))}
    if total.games:
        figures |= {"Won": str(total.wins), "Drawn": str(total.draws), "Lost": str(total.losses)}
    figures["20s"] = _text(total.twenties)
    return [Figure(label, value) for label, value in figures.items() if value]


def outings_grid(outings: Sequence[Outing]) -> Grid[Outing]:
    """The latest first."""

    def cells(outing: Outing) -> dict[str, str]:
        line = outing.line
        placed = {
            "Place": words.ordinal(line.rank) if line else "",
            "Points": _text(line.points if line else None),
        }
        return placed | _tally_cells(outing.tally)

    return Grid([(outing, cells(outing)) for outing in reversed(outings)])


def opponents_grid(record: Record, roster: Roster) -> Grid[Player]:
    """The most played first."""
    opponents = [(roster.with_id(opponent), tally) for opponent, tally in record.opponents.items()]
    opponents.sort(key=lambda each: (-each[1].games, each[0].name.casefold()))
    return Grid([(player, {"Games": str(tally.games)} | _tally_cells(tally)) for player, tally in opponents])


def places_grid(lines: Sequence[NightLine]) -> Grid[NightLine]:
    def cells(line: NightLine) -> dict[str, str]:
        figures = {"Games": line.games, "Points": line.points, "20s": line.twenties}
        return {"Grade": line.grade} | {heading: _text(figure) for heading, figure in figures.items()}

    return Grid([(line, cells(line)) for line in lines])
