"""Ranks a pool from its cards, and says how each tie was broken.

Entrants who are level go through the tie-breaks in order, each applied only to those whom the ones before
left level. Whoever is level after the last shares a rank, until there is a shoot-out.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, groupby
from typing import Literal

from crokiclock.tournament.plan import Ranking
from crokiclock.tournament.sheet import FINAL, SEMI_FINAL, THIRD_PLACE, PoolKey, Row
from crokiclock.tournament.tally import Tally

Decider = Literal["twenties", "head-to-head", "shoot-out"]
Tie = Decider | Literal["shared"]
Scores = Mapping[str, int | Fraction]  # by entrant; higher is better


@dataclass(frozen=True)
class Standing:
    rank: int
    player: str
    games: int
    points: int
    twenties: int
    wins: int
    draws: int
    losses: int
    byes: int
    forfeits: int  # games that this entrant gave up
    walkovers: int  # games that an opponent gave up
    tie: Tie | None = None  # what placed this entrant among those on the same score
    out_in_round_of: int | None = None  # where a knock-out ended for this entrant

    @property
    def average(self) -> float:
        return self.points / self.games if self.games else 0.0


@dataclass(frozen=True)
class Table:
    stage: str
    pool: str
    ranking: Ranking
    standings: tuple[Standing, ...]
    division: str = ""
    graded: bool = False
    shoot_outs: tuple[tuple[str, ...], ...] = ()  # all of its stage's, since one may span level pools
    is_knock_out: bool = False
    final_is_won: bool = False

    @property
    def key(self) -> PoolKey:
        return PoolKey(self.stage, self.division, self.pool)

    def ranks(self) -> list[list[Standing]]:
        """The lines that share each rank."""
        return [list(lines) for _, lines in groupby(self.standings, key=lambda line: line.rank)]

    def shoot_out_among(self, tied: Sequence[str]) -> list[str] | None:
        """Their order in the latest shoot-out that they were all in."""
        for order in reversed(self.shoot_outs):
            if set(tied) <= set(order):
                return sorted(tied, key=order.index)
        return None


def ranked(blank: Table, tallies: Mapping[str, Tally], rows: Sequence[Row]) -> Table:
    """The table with its standings filled in. Only a knock-out needs its `rows`."""
    if not any(row.pairing.round_of for row in rows):
        return replace(blank, standings=_Pool(blank, tallies).standings())
    final_is_won = any(row.pairing.round_of == FINAL and row.winner for row in rows)
    standings = _knock_out_standings(rows, tallies)
    return replace(blank, standings=standings, is_knock_out=True, final_is_won=final_is_won)


def _standing(rank: int, player: str, tally: Tally, tie: Tie | None, out_in: int | None = None) -> Standing:
    return Standing(
        rank=rank,
        player=player,
        games=tally.games,
        points=tally.points,
        twenties=tally.twenties,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.losses,
        byes=tally.byes,
        forfeits=tally.forfeits,
        walkovers=tally.walkovers,
        tie=tie,
        out_in_round_of=out_in,
    )


def _knock_out_standings(rows: Sequence[Row], tallies: Mapping[str, Tally]) -> tuple[Standing, ...]:
    """Those still in come first, and the rest by how far they got.

    Both beaten semi-finalists are third, unless they play for it. Where a card was corrected after the
    next round had begun, the draw stands: whoever did not go on is out.
    """
    drawn = {(row.pairing.round_of, name) for row in rows for name in row.pairing.entrants}
    out_in: dict[str, int | None] = dict.fromkeys(tallies, max(row.pairing.round_of or 0 for row in rows))
    for row in sorted(rows, key=lambda row: -(row.pairing.round_of or 0)):
        round_of = row.pairing.round_of
        for name in row.pairing.entrants:
            if round_of == THIRD_PLACE:
                out_in[name] = THIRD_PLACE if name in (row.winner or ()) else SEMI_FINAL
            elif round_of:
                went_on = [each for each in row.pairing.entrants if (round_of // 2, each) in drawn]
                is_out = name not in went_on if went_on else name in row.losers
                out_in[name] = round_of if is_out else None
    standings: list[Standing] = []
    for level in levels(list(tallies), {name: -(out_in[name] or 0) for name in tallies}):
        rank = len(standings) + 1
        tie: Tie | None = "shared" if len(level) > 1 else None
        standings += [_standing(rank, name, tallies[name], tie, out_in[name]) for name in level]
    return tuple(standings)


def levels(names: Sequence[str], scores: Scores) -> list[list[str]]:
    """Groups of entrants with one score, the best group first."""
    groups = defaultdict(list)
    for name in names:
        groups[scores[name]].append(name)
    return [groups[score] for score in sorted(groups, reverse=True)]


@dataclass(frozen=True)
class _Pool:
    table: Table
    tallies: Mapping[str, Tally]

    def standings(self) -> tuple[Standing, ...]:
        scores = {name: self._scaled(tally.points, tally) for name, tally in self.tallies.items()}
        standings: list[Standing] = []
        for level in levels(list(self.tallies), scores):
            for names, tie in self._break_tie(level, (*self.table.ranking.ties, "shoot-out"), None):
                rank = len(standings) + 1
                standings += [_standing(rank, name, self.tallies[name], tie) for name in names]
        return tuple(standings)

    def _scaled(self, total: int, tally: Tally) -> int | Fraction:
        return Fraction(total, tally.games or 1) if self.table.ranking.by == "average" else total

    def _break_tie(
        self, tied: list[str], deciders: Sequence[Decider], last_used: Decider | None
    ) -> Iterator[tuple[list[str], Tie | None]]:
        """Each rank's entrants, best first, with what gave them that rank."""
        if len(tied) == 1:
            yield tied, last_used
        elif not deciders:
            yield tied, "shared"
        else:
            decider, *later = deciders
            scores = self._scores(decider, tied)
            for level in levels(tied, scores) if scores else [tied]:
                yield from self._break_tie(level, later, decider)

    def _scores(self, decider: Decider, tied: list[str]) -> Scores | None:
        """None where the decider does not apply, and is passed over."""
        if decider == "twenties":
            return {name: self._scaled(self.tallies[name].twenties, self.tallies[name]) for name in tied}
        if decider == "head-to-head":
            return self._head_to_head(tied)
        order = self.table.shoot_out_among(tied)
        return {name: -place for place, name in enumerate(order)} if order else None

    def _head_to_head(self, tied: list[str]) -> Scores | None:
        """The points from games among the tied, provided that they have all met."""
        if not all(second in self.tallies[first].points_against for first, second in combinations(tied, 2)):
            return None
        scores = {}
        for name in tied:
            against = self.tallies[name].points_against
            games = {game: points for rival in tied for game, points in against.get(rival, {}).items()}
            scores[name] = sum(games.values())  # a game against two of them counts once
        return scores
