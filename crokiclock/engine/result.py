"""A match as it stands, as plain values. The panel's card, the pages, the figures and the exports read this.

It needs no replay behind it: one can be read from a journal's end, or made from a paper card.
"""

from typing import Literal, NamedTuple

from crokiclock.engine.card import Game, Round, games_won
from crokiclock.engine.match import Match
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import SEATS, A, B, Outcome, Pair, Side, add, leader

Status = Literal["finished", "abandoned", "unfinished"]


class GameResult(NamedTuple):
    points: Pair[int]
    finished: bool
    twenties: Pair[int] | None = None  # None where they were not counted, or are not known
    rounds: tuple[Round, ...] = ()  # empty where they are not known

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.of(self.points) if self.finished else None


class RoundsStarted(NamedTuple):
    """The rounds in which one side shot first, and what both sides took from them."""

    rounds: int = 0
    points: Pair[int] = (0, 0)


class Pace(NamedTuple):
    """One seat's timed turns."""

    turns: int = 0
    ms: int = 0
    expiries: int = 0


class Sums(NamedTuple):
    """What the figures need, added up over the played rounds of finished games."""

    started: Pair[RoundsStarted] = (RoundsStarted(), RoundsStarted())
    twenties: Pair[int] = (0, 0)
    pace: tuple[Pace, ...] = (Pace(), Pace(), Pace(), Pace())  # by seat


class MatchResult(NamedTuple):
    origin: Origin
    setup: MatchSetup  # with its players as last corrected
    status: Status
    outcome: Outcome | None  # None unless it is finished
    games: tuple[GameResult, ...]
    sums: Sums
    swapped: bool = False  # side b sits on the left
    left_out: bool = False  # it is listed, but enters no figure
    from_card: bool = False  # a tournament's card: one game's totals, with no rounds behind them
    overruled: bool = False  # a desk counts another result for its game, or none; it too enters no figure

    @property
    def left_to_right(self) -> Pair[Side]:
        return (B, A) if self.swapped else (A, B)

    @property
    def finished_games(self) -> list[GameResult]:
        return [game for game in self.games if game.finished]

    @property
    def counted_games(self) -> list[GameResult]:
        """Those that enter the figures."""
        return [] if self.left_out or self.overruled else self.finished_games

    @property
    def games_and_winners(self) -> list[tuple[GameResult, Side | None]]:
        """The counted games. A desk may have given a level game to one side."""
        games = self.counted_games
        if len(self.games) == 1 and self.outcome and games:
            return [(games[0], self.outcome.side)]
        return [(game, leader(game.points)) for game in games]

    @property
    def counted_winners(self) -> list[Side | None]:
        return [winner for _, winner in self.games_and_winners]

    @property
    def games_won(self) -> Pair[float]:
        return games_won(game.points for game in self.finished_games)

    @property
    def score(self) -> Pair[float]:
        """The points of a lone game, or else the games won."""
        return self.games[0].points if len(self.games) == 1 else self.games_won


def result_of(match: Match) -> MatchResult:
    card = match.card
    games = tuple(
        GameResult(
            points=game.points,
            finished=index < len(card.finished),
            twenties=game.twenties if match.rules.counts_twenties else None,
            rounds=game.rounds,
        )
        for index, game in enumerate(card.games)
    )
    return MatchResult(
        match.origin,
        match.setup,
        _status(match),
        card.outcome,
        games,
        _sums(card.finished),
        match.swapped,
        match.left_out,
    )


def _status(match: Match) -> Status:
    if match.card.outcome is not None:
        return "finished"
    return "abandoned" if match.abandoned else "unfinished"


def _sums(finished: tuple[Game, ...]) -> Sums:
    played = [each for game in finished for each in game.rounds if each.played]
    twenties = (0, 0)
    for each in played:
        twenties = add(twenties, each.score.twenties or (0, 0))
    started = (_started_by(A, played), _started_by(B, played))
    return Sums(started, twenties, tuple(_pace(seat, played) for seat in SEATS))


def _started_by(side: Side, played: list[Round]) -> RoundsStarted:
    points = [each.score.points for each in played if each.starter is side]
    return RoundsStarted(len(points), (sum(pair[A] for pair in points), sum(pair[B] for pair in points)))


def _pace(seat: int, played: list[Round]) -> Pace:
    timed = [shot for each in played for shot in each.shots if shot.seat == seat and shot.ms is not None]
    expired = [shot for shot in timed if shot.expired]
    return Pace(len(timed), sum(shot.ms or 0 for shot in timed), len(expired))
