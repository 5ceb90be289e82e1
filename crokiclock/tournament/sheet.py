"""The sheet as a value: who plays whom, where and when, with the cards so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from crokiclock.tournament.cards import Card
from crokiclock.tournament.entrants import Lineup
from crokiclock.tournament.plan import Ranking

# A knock-out's round is known by the lowest place that is played for in it: the quarter-finals are 8.
FINAL = 2
THIRD_PLACE = 3
SEMI_FINAL = 4


class PoolKey(NamedTuple):
    stage: str
    division: str
    pool: str


@dataclass(frozen=True)
class Pairing:
    """Two sides at one board in one game. Side `a` shoots first, and a bye has nobody on side `b`."""

    id: int  # never given to another pairing of this tournament, even after an undo
    game: int  # the time slot, counted on through all the stages
    board: int | None
    a: Lineup
    b: Lineup
    stage: str = "1"
    pool: str = ""
    round_of: int | None = None  # only in a knock-out
    division: str = ""
    date: str = ""  # as 2026-01-31, where a sheet gave another evening than the tournament's own

    @property
    def entrants(self) -> tuple[str, ...]:
        return self.a + self.b

    @property
    def is_bye(self) -> bool:
        return not self.b

    @property
    def pool_key(self) -> PoolKey:
        return PoolKey(self.stage, self.division, self.pool)

    @property
    def sides(self) -> frozenset[frozenset[str]]:
        """The same whoever starts."""
        return frozenset((frozenset(self.a), frozenset(self.b)))

    def is_reverse_of(self, other: "Pairing") -> bool:
        return set(self.a) == set(other.b) or set(self.b) == set(other.a)


@dataclass(frozen=True)
class Row:
    pairing: Pairing
    card: Card | None = None

    @property
    def winner(self) -> Lineup | None:
        if self.pairing.is_bye:
            return self.pairing.a
        if self.card is None or self.card.won_by is None:
            return None
        return self.pairing.a if self.card.won_by == "a" else self.pairing.b

    @property
    def losers(self) -> tuple[str, ...]:
        """Nobody until it is decided, and everybody if neither side turned up."""
        if winner := self.winner:
            return tuple(name for name in self.pairing.entrants if name not in winner)
        return self.pairing.entrants if self.card and self.card.forfeit == "both" else ()

    @property
    def is_decided(self) -> bool:
        return bool(self.winner or self.losers)

    @property
    def only_lists(self) -> bool:
        """A bye that pays nothing and leads nowhere is no game. It only says that someone is in the pool."""
        return self.pairing.is_bye and self.card is None and not self.pairing.round_of


@dataclass(frozen=True)
class ShootOut:
    """Settles a tie in a stage's standings."""

    stage: str
    order: tuple[str, ...]  # the winner first


def distinct(shoot_outs: Sequence[ShootOut]) -> list[ShootOut]:
    """Without those that a later one among the same entrants has replaced."""
    latest = {(each.stage, frozenset(each.order)): index for index, each in enumerate(shoot_outs)}
    return [shoot_outs[index] for index in sorted(latest.values())]


@dataclass(frozen=True)
class Sheet:
    rows: tuple[Row, ...]
    shoot_outs: tuple[ShootOut, ...] = ()
    graded: Mapping[PoolKey, bool] = field(default_factory=dict)  # where the sheet says
    rankings: Mapping[PoolKey, Ranking] = field(default_factory=dict)  # likewise

    @cached_property
    def pools(self) -> dict[PoolKey, list[Row]]:
        """The rows by stage, then by division as those first appear, and then as the pools' names sort."""
        pools: dict[PoolKey, list[Row]] = {}
        for row in self.rows:
            pools.setdefault(row.pairing.pool_key, []).append(row)
        stages = self._stages()
        divisions = list(dict.fromkeys(key.division for key in pools))

        def place(key: PoolKey) -> tuple[int, int, int, str]:
            return stages.index(key.stage), divisions.index(key.division), len(key.pool), key.pool

        return {key: pools[key] for key in sorted(pools, key=place)}

    @property
    def entrants(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.pairing.entrants))

    def _stages(self) -> list[str]:
        """In the order of their games if those are counted on through the day, and else as they appear."""
        games: dict[str, set[int]] = {}
        for row in self.rows:
            games.setdefault(row.pairing.stage, set()).add(row.pairing.game)
        by_game = sorted(games, key=lambda stage: min(games[stage]))
        are_counted_on = all(max(games[first]) < min(games[second]) for first, second in pairwise(by_game))
        return by_game if are_counted_on else list(games)

    def is_graded(self, key: PoolKey) -> bool:
        return self.graded.get(key, self.is_usually_graded(key))

    def is_usually_graded(self, key: PoolKey) -> bool:
        """A division's first pools are level, and its later ones graded."""
        return key.stage != next(other.stage for other in self.pools if other.division == key.division)
