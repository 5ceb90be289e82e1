"""A match as it stands, as plain values. The panel's card, the pages, the figures and the exports read this.

It needs no replay behind it: one can be read from a journal's end, or made from a paper card.
"""

from typing import Literal, NamedTuple

from crokiclock.engine.card import Game, Round, games_won
from crokiclock.engine.match import Match
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import SEATS, A, B, Outcome, Pair, Side, leader

Status = Literal["finished", "abandoned", "unfinished"]
Pace = tuple[int, int, int]  # of one seat's timed turns: how many, their milliseconds, and how many expired


class GameResult(NamedTuple):
    points: Pair[int]
    finished: bool
    twenties: Pair[int] | None = None  # None where they were not counted, or are not known
    rounds: tuple[Round, ...] = ()  # empty where they are not known

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.of(self.points) if self.finished else None


class Sums(NamedTuple):
    """What the figures need, added up over the played rounds of finished games."""

    rounds_started: Pair[int] = (0, 0)
    points_without_hammer: Pair[int] = (0, 0)  # from the rounds that the side started
    points_with_hammer: Pair[int] = (0, 0)  # and from those that the other did
    twenties: Pair[int] = (0, 0)
    pace: tuple[Pace, ...] = ((0, 0, 0),) * len(SEATS)  # by seat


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
    started_by_a = [each.score.points for each in played if each.starter is A]
    started_by_b = [each.score.points for each in played if each.starter is B]
    a_without, b_with = _total(started_by_a)
    a_with, b_without = _total(started_by_b)
    return Sums(
        rounds_started=(len(started_by_a), len(started_by_b)),
        points_without_hammer=(a_without, b_without),
        points_with_hammer=(a_with, b_with),
        twenties=_total([each.score.twenties for each in played if each.score.twenties]),
        pace=tuple(_pace(seat, played) for seat in SEATS),
    )


def _total(pairs: list[Pair[int]]) -> Pair[int]:
    return sum(pair[A] for pair in pairs), sum(pair[B] for pair in pairs)


def _pace(seat: int, played: list[Round]) -> Pace:
    timed = [shot for each in played for shot in each.shots if shot.seat == seat and shot.ms is not None]
    expired = [shot for shot in timed if shot.expired]
    return len(timed), sum(shot.ms or 0 for shot in timed), len(expired)
