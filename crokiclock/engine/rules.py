"""How a match is played and scored. Every preset is one value of `Rules`."""

from dataclasses import dataclass
from typing import Literal

from crokiclock.engine.sides import A, B, Pair, Side, side_of

Format = Literal["singles", "doubles", "two-v-one"]
ScoringMode = Literal["round-points", "differential", "total"]
Tiebreak = Literal["none", "sudden-death", "even-rounds", "quinte"]
EntryMode = Literal["totals", "result", "discs", "twenties"]
Unplayed = Literal["tie", "void"]

# The most that the panel has room for.
LIMITS = {"discs": 24, "round_count": 99, "points_to_win": 999, "game_count": 15}
LONGEST_MS = (99 * 60 + 59) * 1000


@dataclass(frozen=True)
class Rules:
    """docs/reference/rules.md explains each value."""

    format: Format = "singles"
    discs: int = 8  # for each player; in two-v-one the lone player has twice as many
    scoring_mode: ScoringMode = "round-points"
    round_count: int | None = 4
    points_to_win: int | None = None
    game_count: int = 1
    tiebreak: Tiebreak = "none"
    entry: EntryMode = "totals"
    twenties: bool = True
    game_time_ms: int | None = None
    unplayed_rounds: Unplayed = "tie"

    @property
    def side_discs(self) -> int:
        """How many shots each side has in a round."""
        return self.discs if self.format == "singles" else 2 * self.discs

    @property
    def counts_twenties(self) -> bool:
        return self.twenties or self.entry in ("discs", "twenties")

    @property
    def best_round_points(self) -> int:
        """The most that a round can pay a side: 2 points for winning it, or else 20 for each of its discs."""
        return 2 if self.scoring_mode == "round-points" else 20 * self.side_discs

    def seats(self, side: Side) -> tuple[int, ...]:
        has_partners = self.format == "doubles" or (self.format == "two-v-one" and side is B)
        return (int(side), side + 2) if has_partners else (int(side),)

    @property
    def used_seats(self) -> tuple[int, ...]:
        """Side a's seats, then side b's."""
        return self.seats(A) + self.seats(B)

    def shooting_order(self, first_seat: int, moves: int) -> tuple[int, ...]:
        """The seats of a round's first four shots, which then repeat.

        `first_seat` started the match, and the start has moved on `moves` times since.
        """
        if self.format == "two-v-one":
            return _two_v_one_order(first_seat, moves)
        # Both the shots and the start go clockwise. Doubles is 0 1 2 3, and a round later 1 2 3 0.
        seat_count = 4 if self.format == "doubles" else 2
        starter = first_seat + moves
        return tuple((starter + shot) % seat_count for shot in range(4))

    def problem(self) -> str | None:
        """Why no match can be played under these rules, and the cure."""
        for key, limit in LIMITS.items():
            value = getattr(self, key)
            if value is not None and not 1 <= value <= limit:
                return f"{key} must be from 1 to {limit}"
        if not 0 <= (self.game_time_ms or 0) <= LONGEST_MS:
            return "game_time must be from 0 to 99:59"
        if not (self.round_count or self.points_to_win or self.game_time_ms):
            return "a game can never end: give round_count, points_to_win or game_time"
        if self.entry == "result" and self.scoring_mode == "total":
            return "entry: result gives no totals for scoring_mode: total to keep; use entry: totals"
        if self.tiebreak in ("sudden-death", "even-rounds") and self.game_count % 2 == 0:
            return f"tiebreak: {self.tiebreak} can't settle an even number of games; make game_count odd"
        if self.tiebreak == "quinte" and not (self.scoring_mode == "round-points" and self.round_count):
            return "tiebreak: quinte needs scoring_mode: round-points and a round_count"
        return None

    def head_start_problem(self, head_start: Pair[int]) -> str | None:
        """It must not win by itself, as 9 points would where four rounds pay 8 at most."""
        larger, smaller = max(head_start), min(head_start)
        if smaller < 0 or larger > LIMITS["points_to_win"]:
            return f"a head start must be from 0 to {LIMITS['points_to_win']}"
        wins = f"a head start of {larger} already wins"
        if self.points_to_win and larger >= self.points_to_win:
            return f"{wins} a game to {self.points_to_win}; give a smaller one"
        if self.round_count and larger - smaller > (to_gain := self.round_count * self.best_round_points):
            return f"{wins}, since the rounds pay {to_gain} points at most; give a smaller one"
        return None


def _two_v_one_order(first_seat: int, moves: int) -> tuple[int, ...]:
    """The lone player, in seat 0, takes every other shot. The partners are in seats 1 and 3.

    Each move hands the start to the other side, and also changes which partner shoots first for theirs.
    So a match that seat 0 starts goes 0 1 0 3, then 3 0 1 0, then 0 1 0 3 again.
    """
    lone = 0
    starting_side = side_of(first_seat)
    early, late = (1, 3) if first_seat < 2 else (3, 1)
    if moves % 2 == 1:
        starting_side = starting_side.other
        early, late = late, early
    return (lone, early, lone, late) if starting_side is A else (early, lone, late, lone)
