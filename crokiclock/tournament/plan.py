"""What the organiser chooses for one stage: how it is drawn, played and ranked."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from crokiclock import Refusal
from crokiclock.engine.rules import Rules
from crokiclock.tournament import limits

System = Literal["round-robin", "partners", "swiss", "knock-out"]
TieBreak = Literal["twenties", "head-to-head"]
RankBy = Literal["points", "average"]

USUAL_GAME_POINTS = 8  # four rounds, worth two points each


@dataclass(frozen=True)
class Ranking:
    by: RankBy = "points"
    ties: tuple[TieBreak, ...] = ("twenties", "head-to-head")

    def check(self) -> None:
        if self.by not in get_args(RankBy):
            raise Refusal(f"standings can't go by {self.by!r}; choose points or average")
        if not set(self.ties) <= set(get_args(TieBreak)) or len(set(self.ties)) < len(self.ties):
            raise Refusal("ties go to twenties and head-to-head, in either order; name each at most once")


@dataclass(frozen=True)
class Plan:
    pairing: System = "round-robin"
    games: int | None = None  # for each entrant; None is a whole round robin, or enough Swiss for a winner
    laps: int = 1  # how many whole round robins, where `games` is None
    boards: int | None = None  # None is as many as are needed
    pools: int = 1
    top: int | None = None  # how many go on from the stage before; None is everyone
    third_place: bool = False  # whether a knock-out's beaten semi-finalists play each other
    seed: int | None = None  # shuffles the entrants; None takes them in the order given
    ranking: Ranking = Ranking()
    bye_points: int = 4  # in Swiss only, since sitting out of a round robin pays nothing
    bye_twenties: int = 0
    forfeit_points: int | None = None  # for the side that turned up; None is all that a game is worth
    preset: str = "singles"
    rules: Rules = Rules()  # the preset's, as they were when the stage began

    @property
    def board_players(self) -> int:
        """How many entrants one board takes."""
        return 4 if self.pairing == "partners" else 2

    @property
    def walkover_points(self) -> int:
        if self.forfeit_points is not None:
            return self.forfeit_points
        if self.rules.points_to_win:
            return self.rules.points_to_win
        return 2 * self.rules.round_count if self.rules.round_count else USUAL_GAME_POINTS

    def games_each(self, pool_size: int) -> int:
        if self.games is not None:
            return self.games
        if self.pairing == "swiss":  # two more than a knock-out takes, to sort the places behind the winner
            return min(pool_size - 1, math.ceil(math.log2(pool_size)) + 2)
        return self.laps * (pool_size - 1)

    def check(self) -> None:
        if self.pairing not in get_args(System):
            raise Refusal(f"there is no pairing {self.pairing!r}; choose from {', '.join(get_args(System))}")
        self.ranking.check()
        check_number("games", self.games, 1, limits.MAX_GAMES_EACH)
        check_number("laps", self.laps, 1, limits.MAX_LAPS)
        check_number("boards", self.boards, 1, limits.MAX_BOARDS)
        check_number("pools", self.pools, 1, limits.MAX_POOLS)
        check_number("the number who go on", self.top, 2, limits.MAX_ENTRANTS)
        check_number("a bye's points", self.bye_points, 0, limits.MAX_ON_A_CARD)
        check_number("a bye's 20s", self.bye_twenties, 0, limits.MAX_ON_A_CARD)
        check_number("a forfeit's points", self.forfeit_points, 0, limits.MAX_ON_A_CARD)
        if self.boards is not None and self.boards < self.pools:
            raise Refusal(f"{self.pools} pools need a board each; use more boards or fewer pools")


def check_number(what: str, number: int | None, lowest: int, highest: int) -> None:
    """None passes, since it means that nothing was chosen."""
    if number is not None and (type(number) is not int or not lowest <= number <= highest):
        raise Refusal(f"{what} must be a whole number from {lowest} to {highest}")
