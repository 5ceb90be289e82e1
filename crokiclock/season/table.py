"""Adds nights up into a season's tables. Sums are exact, so players are level only if they really are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from crokiclock.players.roster import Player, PlayerId, Roster
from crokiclock.season.nights import SeasonNight
from crokiclock.season.rule import Rule
from crokiclock.tournament.entrants import members

GiveWay = Callable[[], None]  # called between short steps, to let a slap through
Worths = dict[int, Fraction]  # one player's nights, by their columns


class Cell(NamedTuple):
    worth: Fraction
    is_dropped: bool


@dataclass(frozen=True)
class SeasonRow:
    rank: int
    player: Player
    points: Fraction
    cells: tuple[Cell | None, ...]  # one for each night, with None for an absence
    rank_before: int | None  # before the latest date; None for someone who had not come by then

    @property
    def night_count(self) -> int:
        return len(self.cells) - self.cells.count(None)


@dataclass(frozen=True)
class SeasonTable:
    title: str  # "" where the season has only one
    nights: tuple[SeasonNight, ...]
    rows: tuple[SeasonRow, ...]

    @property
    def has_moves(self) -> bool:
        return self.nights[0].date != self.nights[-1].date


def can_count(night: SeasonNight, rule: Rule) -> bool:
    return all(map(rule.can_value, night.lines))


def season_tables(
    nights: Iterable[SeasonNight], rule: Rule, roster: Roster, give_way: GiveWay
) -> list[SeasonTable]:
    """`nights` are oldest first, and the rule can count each. Divisions are apart if all nights have them."""
    nights = list(nights)
    by_division = all(line.division for night in nights for line in night.lines)
    parts: dict[tuple[bool, str], list[SeasonNight]] = defaultdict(list)
    for night in nights:
        give_way()
        is_apart = rule.doubles_apart and night.is_doubles
        for division in dict.fromkeys(line.division if by_division else "" for line in night.lines):
            lines = tuple(line for line in night.lines if division in ("", line.division))
            parts[is_apart, division].append(replace(night, lines=lines))
    has_doubles_apart = any(is_apart for is_apart, _ in parts)

    def title(is_apart: bool, division: str) -> str:
        sides = "Doubles" if is_apart else "Singles" if has_doubles_apart else ""
        return ", ".join(filter(None, [sides, division]))

    return [
        _table(title(*key), parts[key], rule, roster, give_way)
        for key in sorted(parts, key=lambda key: key[0])
    ]


def _table(
    title: str, nights: Sequence[SeasonNight], rule: Rule, roster: Roster, give_way: GiveWay
) -> SeasonTable:
    players, worths = _worths(nights, rule, roster, give_way)
    totals, totals_before, cells = {}, {}, {}
    for player, own in worths.items():
        give_way()
        totals[player], cells[player] = _total(own, rule), _cells(own, rule, len(nights))
        if earlier := {column: own[column] for column in own if nights[column].date < nights[-1].date}:
            totals_before[player] = _total(earlier, rule)
    ranks_before = _ranks(totals_before)
    rows = [
        SeasonRow(rank, players[player], totals[player], cells[player], ranks_before.get(player))
        for player, rank in _ranks(totals).items()
    ]
    rows.sort(key=lambda row: (row.rank, row.player.name.casefold()))
    return SeasonTable(title, tuple(nights), tuple(rows))


def _worths(
    nights: Sequence[SeasonNight], rule: Rule, roster: Roster, give_way: GiveWay
) -> tuple[dict[PlayerId, Player], dict[PlayerId, Worths]]:
    """Someone who is on two lines of one night, as after a merge, has the better of them."""
    players: dict[PlayerId, Player] = {}
    worths: dict[PlayerId, Worths] = defaultdict(dict)

    @cache
    def ids_of(entrant: str) -> list[PlayerId]:
        partners = map(roster.player, members(entrant))
        return [players.setdefault(player.id, player).id for player in partners]

    for column, night in enumerate(nights):
        give_way()
        for line in night.lines:
            worth = rule.worth(line)
            for player in ids_of(line.entrant):
                worths[player][column] = max(worth, worths[player].get(column, worth))
    return players, worths


def _counted(worths: Worths, rule: Rule) -> list[int]:
    """Of nights that are worth the same, the later is the one dropped."""
    if rule.best is None:
        return list(worths)
    return sorted(worths, key=worths.__getitem__, reverse=True)[: rule.best]


def _total(worths: Worths, rule: Rule) -> Fraction:
    return sum((worths[column] for column in _counted(worths, rule)), Fraction())


def _cells(worths: Worths, rule: Rule, night_count: int) -> tuple[Cell | None, ...]:
    counted = set(_counted(worths, rule))
    return tuple(
        Cell(worths[column], column not in counted) if column in worths else None
        for column in range(night_count)
    )


def _ranks(totals: Mapping[PlayerId, Fraction]) -> dict[PlayerId, int]:
    first_with: dict[Fraction, int] = {}
    for rank, total in enumerate(sorted(totals.values(), reverse=True), 1):
        first_with.setdefault(total, rank)
    return {player: first_with[total] for player, total in totals.items()}
