"""Figures by player, added up one result at a time. They stay numbers here; `columns` formats them.

Each way of scoring has its own table, so unlike points are never added together. Only finished games count.
A table is ranked by wins if most of its games were played to a target, and otherwise by points.
Each partner gets their side's games, points and 20s, but only their own turns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crokiclock.engine.result import GameResult, MatchResult
from crokiclock.engine.rules import Rules
from crokiclock.engine.sides import A, B, Side
from crokiclock.players.roster import Roster
from crokiclock.results.people import (
    Person,
    is_retired,
    is_somebody,
    people_of,
    share_someone,
    with_guests_apart,
)

_TITLES = {"round-points": "Round points", "differential": "Differential", "total": "Totals"}
_WonGame = tuple[GameResult, Side | None]  # a game that counts, and who won it


@dataclass
class Mean:
    total: int = 0
    count: int = 0

    def add(self, total: int, count: int) -> None:
        self.total += total
        self.count += count

    @property
    def value(self) -> float | None:
        """None if there was nothing to count."""
        return self.total / self.count if self.count else None


@dataclass
class Figures:
    """One player's row of a table."""

    name: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    points: int = 0
    twenties_a_round: Mean = field(default_factory=Mean)
    twenties_a_card: Mean = field(default_factory=Mean)  # a card doesn't say how many rounds were played
    # Points a round. The hammer is a round's last shot, so it goes to the side that did not start.
    with_hammer: Mean = field(default_factory=Mean)
    without_hammer: Mean = field(default_factory=Mean)
    shot_ms: Mean = field(default_factory=Mean)
    expiries: int = 0

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def points_a_game(self) -> float:
        return self.points / self.games

    @property
    def twenties(self) -> int | None:
        """None if they were never counted."""
        if not self.twenties_a_round.count and not self.twenties_a_card.count:
            return None
        return self.twenties_a_round.total + self.twenties_a_card.total

    def add(self, result: MatchResult, games: list[_WonGame], side: Side, person: Person) -> None:
        self.name = person.name  # the latest spelling
        opponent, sums = side.other, result.sums
        for game, winner in games:
            self.games += 1
            self.points += game.points[side] - result.setup.head_start[side]  # only what was scored
            if winner is side:
                self.wins += 1
            elif winner is None:
                self.draws += 1
            if result.from_card and game.twenties:
                self.twenties_a_card.add(game.twenties[side], 1)
        started, followed = sums.rounds_started[side], sums.rounds_started[opponent]
        self.without_hammer.add(sums.points_without_hammer[side], started)
        self.with_hammer.add(sums.points_with_hammer[side], followed)
        if result.setup.rules.counts_twenties:
            self.twenties_a_round.add(sums.twenties[side], started + followed)
        for seat in person.seats:
            turns, ms, expiries = sums.pace[seat]
            self.shot_ms.add(ms, turns)
            self.expiries += expiries


class FiguresTable(NamedTuple):
    title: str
    rows: list[Figures]  # the best first
    ranked_by: Literal["wins", "points"]


class Standings:
    """Everyone's figures, over the results that have been added."""

    def __init__(self, results: Iterable[MatchResult] = ()) -> None:
        self._rows_by_title: dict[str, dict[str, Figures]] = defaultdict(dict)  # and then by identity
        self._lead_of_games_to_a_target: Counter[str] = Counter()  # over the other games, by title
        for result in results:
            self.add(result)

    def add(self, result: MatchResult) -> None:
        games = result.games_and_winners
        game_count, setup = len(games), with_guests_apart(result)
        people = people_of(setup, A), people_of(setup, B)
        if not game_count or share_someone(*people):
            return
        title = _title(setup.rules)
        self._lead_of_games_to_a_target[title] += (
            -game_count if setup.rules.points_to_win is None else game_count
        )
        rows = self._rows_by_title[title]
        for side in (A, B):
            for person in people[side]:
                if person.identity not in rows:
                    rows[person.identity] = Figures(person.name)
                rows[person.identity].add(result, games, side, person)

    def tables(self, roster: Roster | None = None) -> list[FiguresTable]:
        """The most played first. Those whom the roster has retired have no row."""
        tables = []
        for title, rows in self._rows_by_title.items():
            if shown := [row for row in rows.values() if not (roster and is_retired(roster, row.name))]:
                tables.append(ranked(title, shown, has_a_target=self._lead_of_games_to_a_target[title] > 0))
        return _most_played_first(tables)

    def tables_of_people(self, roster: Roster) -> list[FiguresTable]:
        """Without such as "Left", who is someone else each time."""
        tables = [
            table._replace(rows=[row for row in table.rows if is_somebody(row.name)])
            for table in self.tables(roster)
        ]
        return _most_played_first([table for table in tables if table.rows])


def _most_played_first(tables: list[FiguresTable]) -> list[FiguresTable]:
    return sorted(tables, key=lambda table: -sum(row.games for row in table.rows))


def ranked(title: str, rows: list[Figures], *, has_a_target: bool) -> FiguresTable:
    """In games to a target, points say little: win 100-95 twice and lose 0-120, and you are behind."""
    if has_a_target:
        return FiguresTable(title, sorted(rows, key=_by_wins), "wins")
    return FiguresTable(title, sorted(rows, key=_by_points), "points")


def _title(rules: Rules) -> str:
    title = _TITLES[rules.scoring_mode]
    if rules.entry == "twenties":  # a shoot-out is all 20s, and would swamp the 20s of real rounds
        return f"{title}, shoot-outs"
    return title


def _by_wins(row: Figures) -> tuple[int, int, int, int, str]:
    return -row.wins, row.losses, *_by_points(row)


def _by_points(row: Figures) -> tuple[int, int, str]:
    """Level points are parted by 20s, as in a tournament's pool."""
    return -row.points, -(row.twenties or 0), row.name
