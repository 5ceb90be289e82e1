"""The score card: from the rounds as written down to games, tie-breaks and a winner.

The outcome is derived, never stored, so a corrected round needs no special case. A round stays written
under the game in which it was played. If a correction ends that game sooner, the later rounds stop
counting; if it leaves the game undecided, that game is played on before any later one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from crokiclock.engine.clock import Stopwatch
from crokiclock.engine.play import Shot
from crokiclock.engine.rules import Rules
from crokiclock.engine.scoring import Score, Values
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import A, B, Outcome, Pair, Side, add, leader, put

WIN_POINTS = 2  # what winning a round pays, in round points


class Round(NamedTuple):
    """One line of the card."""

    score: Score
    values: Values = ()
    starter: Side | None = None  # None if time ran out before it was played
    shots: tuple[Shot, ...] = ()
    corrected: bool = False

    @property
    def played(self) -> bool:
        return self.starter is not None


UNPLAYED = Round(Score((1, 1)))


class GameClocks(NamedTuple):
    """How a game's clocks stood when it was left, in case a correction brings it back."""

    watch: Stopwatch
    extra_ms: int
    time_called: bool
    banks_ms: Pair[int]


class WrittenGame(NamedTuple):
    """One game as it was written down, with any rounds that no longer count."""

    rounds: tuple[Round, ...] = ()
    called_after: int | None = None  # how many rounds had been scored at "No more rounds"
    pays_unplayed: bool = True  # false if it was ended on the score so far
    clocks: GameClocks | None = None


class Game(NamedTuple):
    """One game as it counts."""

    rounds: tuple[Round, ...] = ()
    points: Pair[int] = (0, 0)
    twenties: Pair[int] = (0, 0)
    called: bool = False  # "No more rounds" was chosen

    def plus(self, new: Round) -> "Game":
        return self._replace(
            rounds=(*self.rounds, new),
            points=add(self.points, new.score.points),
            twenties=add(self.twenties, new.score.twenties or (0, 0)),
        )


def games_won(scores: Iterable[Pair[int]]) -> Pair[float]:
    """From the points of finished games. A drawn game is half a win for each side."""
    outcomes = [Outcome.of(points) for points in scores]
    shared = outcomes.count(Outcome.DRAW) / 2
    return outcomes.count(Outcome.A_WON) + shared, outcomes.count(Outcome.B_WON) + shared


@dataclass(frozen=True)
class Scorecard:
    """The games so far. It knows when a game is over, and when the match is."""

    rules: Rules
    head_start: Pair[int]
    finished: tuple[Game, ...]
    current: Game | None  # None once the match is decided

    @staticmethod
    def blank(rules: Rules, head_start: Pair[int] = (0, 0)) -> "Scorecard":
        return Scorecard(rules, head_start, finished=(), current=Game(points=head_start))

    @property
    def games(self) -> tuple[Game, ...]:
        return self.finished if self.current is None else (*self.finished, self.current)

    @property
    def game(self) -> Game:
        """The game being played, or the last one."""
        return self.finished[-1] if self.current is None else self.current

    @property
    def games_won(self) -> Pair[float]:
        return games_won(game.points for game in self.finished)

    @property
    def outcome(self) -> Outcome | None:
        """None until the match is decided."""
        return None if self.current is not None else Outcome.of(self.games_won)

    @property
    def in_tiebreak(self) -> bool:
        if self.current is None or self.rules.tiebreak == "none":
            return False
        return self._is_extra_game or self._is_deuce(self.current) or self._is_played_out(self.current)

    def after_round(self, new: Round) -> "Scorecard":
        return self._with_game(self.game.plus(new))

    def after_call(self, pays_unplayed: bool) -> "Scorecard":
        """The card after "No more rounds". Called at 2-0 with three rounds to go, a game ends 5-3."""
        game = self.game._replace(called=True)
        rules_pay = self.rules.scoring_mode == "round-points" and self.rules.unplayed_rounds == "tie"
        if rules_pay and pays_unplayed:
            for _ in range(self._rounds_left(game)):
                game = game.plus(UNPLAYED)
        return self._with_game(game)

    def _with_game(self, game: Game) -> "Scorecard":
        """The card once the current game stands like this."""
        if not self._is_game_over(game):
            return replace(self, current=game)
        next_game = None if self._is_match_over(game) else Game(points=self.head_start)
        return replace(self, finished=(*self.finished, game), current=next_game)

    def _is_game_over(self, game: Game) -> bool:
        rules = self.rules
        someone_leads = leader(game.points) is not None
        if self.in_tiebreak:
            # Shooting last is an advantage, so some tie-breaks go on until each side has had it as often.
            goes_in_pairs = self._is_extra_game or self._needs_even_rounds
            mid_pair = goes_in_pairs and len(game.rounds) % 2 == 1
            return someone_leads and not mid_pair
        target_reached = rules.points_to_win is not None and max(game.points) >= rules.points_to_win
        if target_reached and someone_leads:
            return True
        if self._is_played_out(game):
            may_be_drawn = rules.tiebreak in ("none", "quinte")
            return someone_leads or may_be_drawn
        return rules.tiebreak == "quinte" and (self._is_safe(game, A) or self._is_safe(game, B))

    def _is_match_over(self, last_game: Game) -> bool:
        won = self._games_won_with(last_game.points)
        games_left = max(0, self._games_after)
        if abs(won[A] - won[B]) > games_left:
            return True
        return games_left == 0 and self.rules.tiebreak != "quinte"  # a level quinte gets an extra game

    def _is_safe(self, game: Game, side: Side) -> bool:
        """Would the side win the match even if it lost every round from here? A quinte stops then.

        With a win and a draw behind it, a side that leads the third game 4-0 after two rounds is safe: the
        worst that can follow is 4-4, which leaves it 2 games to 1.
        """
        opponent = side.other
        at_worst = put(game.points, opponent, game.points[opponent] + WIN_POINTS * self._rounds_left(game))
        won = self._games_won_with(at_worst)
        return won[side] - won[opponent] > self._games_after

    def _games_won_with(self, points: Pair[int]) -> Pair[float]:
        """If the current game ended with these points."""
        return games_won([*(game.points for game in self.finished), points])

    @property
    def _games_after(self) -> int:
        """How many games the rules allow after the current one. Below 0 in a quinte's extra game."""
        return self.rules.game_count - len(self.finished) - 1

    @property
    def _is_extra_game(self) -> bool:
        return self._games_after < 0

    @property
    def _needs_even_rounds(self) -> bool:
        """The even-rounds tie-break holds only in the last possible game."""
        return self.rules.tiebreak == "even-rounds" and self._games_after == 0

    def _rounds_left(self, game: Game) -> int:
        return (self.rules.round_count or 0) - len(game.rounds)

    def _is_played_out(self, game: Game) -> bool:
        return game.called or (self.rules.round_count is not None and self._rounds_left(game) <= 0)

    def _is_deuce(self, game: Game) -> bool:
        """Both sides are within a point of the target, as at 4-4 in a game to 5."""
        target = self.rules.points_to_win
        return self._needs_even_rounds and target is not None and min(game.points) >= target - 1


def tally(setup: MatchSetup, written_games: tuple[WrittenGame, ...]) -> Scorecard:
    """Adds up everything that was written down, from the start."""
    card = Scorecard.blank(setup.rules, setup.head_start)
    for index, written in enumerate(written_games):
        lines: list[Round | None] = list(written.rounds)
        if written.called_after is not None:
            lines.insert(written.called_after, None)  # stands for "No more rounds"
        for line in lines:
            is_current_game = card.current is not None and len(card.finished) == index
            if not is_current_game:
                break
            card = card.after_call(written.pays_unplayed) if line is None else card.after_round(line)
    return card
