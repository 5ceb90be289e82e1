"""A card is the result of one pairing: two sides' points, and their 20s where those were counted."""

from dataclasses import dataclass, replace
from typing import Literal

from crokiclock import Refusal
from crokiclock.engine.rules import Rules
from crokiclock.tournament.limits import MAX_ON_A_CARD
from crokiclock.tournament.plan import check_number

Letter = Literal["a", "b"]
Forfeiter = Literal["a", "b", "both"]

_OTHER: dict[str | None, Letter] = {"a": "b", "b": "a"}


class Query(Refusal):
    """A doubt, not a fault. Show it, and repeat the request with `anyway=True` if the user is sure."""


@dataclass(frozen=True)
class Card:
    a_points: int
    b_points: int
    a_twenties: int | None = None
    b_twenties: int | None = None
    winner: Letter | None = None  # only where the points don't say, as after a drawn game's shoot-out
    forfeit: Forfeiter | None = None  # who did not play

    @property
    def won_by(self) -> Letter | None:
        if self.winner:
            return self.winner
        if self.forfeit:
            return _OTHER.get(self.forfeit)
        if self.a_points == self.b_points:
            return None
        return "a" if self.a_points > self.b_points else "b"

    def turned(self) -> "Card":
        """The same result with the sides the other way round."""
        return Card(
            a_points=self.b_points,
            b_points=self.a_points,
            a_twenties=self.b_twenties,
            b_twenties=self.a_twenties,
            winner=_OTHER.get(self.winner),
            forfeit=_OTHER.get(self.forfeit, self.forfeit),
        )

    def plain(self) -> "Card":
        """Without a winner whom the points name anyway."""
        unnamed = replace(self, winner=None)
        return unnamed if unnamed.won_by == self.won_by else self

    def bears_out(self, other: "Card | None") -> bool:
        """Whether the other is the same result, or the same level game with the winner of its shoot-out."""
        if other is None:
            return False
        return self.plain() == other.plain() or (self.won_by is None and self == replace(other, winner=None))

    def check(self) -> None:
        """Refuses what is no card at all. `doubt_about` finds those that are only unlikely."""
        if self.a_points is None or self.b_points is None:
            raise Refusal("a card needs both sides' points; fill in both")
        for points in (self.a_points, self.b_points):
            check_number("points", points, 0, MAX_ON_A_CARD)
        for twenties in (self.a_twenties, self.b_twenties):
            check_number("20s", twenties, 0, MAX_ON_A_CARD)
        if self.winner not in (None, "a", "b"):
            raise Refusal("the winner must be a or b")
        if self.forfeit not in (None, "a", "b", "both"):
            raise Refusal("a forfeit must be by a, b or both")


def forfeit_card(by: Forfeiter, points: int) -> Card:
    return Card(a_points=points if by == "b" else 0, b_points=points if by == "a" else 0, forfeit=by)


def as_it_counts(card: Card, rules: Rules) -> Card:
    """In a single game, a winner who was named for a draw means nothing once the points differ."""
    is_decided = rules.game_count == 1 and card.a_points != card.b_points
    return replace(card, winner=None) if is_decided else card


def doubt_about(card: Card, rules: Rules, needs_winner: bool = False) -> str | None:
    """Why a card can't be right, if it can't: four rounds share 8 points, so 6-4 is a slip."""
    if needs_winner and card.won_by is None:
        return "a knock-out game needs a winner"
    if card.forfeit or rules.game_count > 1:
        return None
    return _doubt_about_points(card, rules) or _doubt_about_twenties(card, rules)


def _doubt_about_points(card: Card, rules: Rules) -> str | None:
    if rules.scoring_mode != "round-points":
        return "points come in fives" if card.a_points % 5 or card.b_points % 5 else None
    total = card.a_points + card.b_points
    if rules.round_count and not rules.points_to_win:
        expected = 2 * rules.round_count
        may_stop_short = rules.game_time_ms and rules.unplayed_rounds == "void"
        may_run_over = rules.tiebreak != "none"
        if (total < expected and not may_stop_short) or (total > expected and not may_run_over):
            return f"the points add up to {total}, not {expected}"
    return f"the points add up to {total}, but each round is worth 2" if total % 2 else None


def _doubt_about_twenties(card: Card, rules: Rules) -> str | None:
    if not rules.round_count or rules.tiebreak != "none":
        return None
    shots = rules.round_count * rules.side_discs
    twenties = max(card.a_twenties or 0, card.b_twenties or 0)
    return f"{twenties} 20s are more than a side's {shots} shots" if twenties > shots else None


def card_text(card: Card) -> str:
    """As in `6-2, 20s 9-5`."""
    text = f"{card.a_points}-{card.b_points}"
    if card.a_twenties is not None or card.b_twenties is not None:
        text += f", 20s {card.a_twenties or 0}-{card.b_twenties or 0}"
    return f"{text}, forfeit" if card.forfeit else text
