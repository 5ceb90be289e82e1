"""Adds up one entrant's cards in one pool."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from crokiclock.tournament.cards import Card
from crokiclock.tournament.sheet import Pairing, Row


@dataclass
class Tally:
    games: int = 0
    points: int = 0
    twenties: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    forfeits: int = 0
    walkovers: int = 0
    points_against: dict[str, dict[int, int]] = field(default_factory=dict)  # by opponent, then pairing id

    def add(self, name: str, pairing: Pairing, card: Card) -> None:
        own, opponents = (card, pairing.b) if name in pairing.a else (card.turned(), pairing.a)
        self.points += own.a_points
        self.twenties += own.a_twenties or 0
        if not opponents:
            self.byes += 1
            if own.a_points:  # a bye that pays nothing must not lower an average
                self.games += 1
            return
        self.games += 1
        for opponent in opponents:
            self.points_against.setdefault(opponent, {})[pairing.id] = own.a_points
        if own.forfeit == "b":
            self.walkovers += 1
        elif own.forfeit:
            self.forfeits += 1
        if own.won_by == "a":
            self.wins += 1
        elif own.won_by is None and not own.forfeit:
            self.draws += 1
        else:
            self.losses += 1


def tally(name: str, rows: Iterable[Row], unearned: Collection[int]) -> Tally:
    """`rows` are the entrant's own, and `unearned` is as `unearned_byes` gives it."""
    total = Tally()
    for row in rows:
        if row.card and row.pairing.id not in unearned:
            total.add(name, row.pairing, row.card)
    return total


def unearned_byes(rows: Sequence[Row]) -> frozenset[int]:
    """The ids of a pool's byes in rounds of which nothing has been played. They are worth nothing so far.

    A round may take several games. So a game's round is the most rows that anyone has had by its end.
    """
    rows_had: Counter[str] = Counter()
    rounds: dict[int, int] = {}
    most_rows = 0
    for row in sorted(rows, key=lambda row: row.pairing.game):
        if not row.only_lists:
            rows_had.update(row.pairing.entrants)
            most_rows = max(most_rows, *(rows_had[name] for name in row.pairing.entrants))
        rounds[row.pairing.game] = most_rows
    played = (rounds[row.pairing.game] for row in rows if row.card and not row.pairing.is_bye)
    last_played = max(played, default=0)
    return frozenset(
        row.pairing.id for row in rows if row.pairing.is_bye and rounds[row.pairing.game] > last_played
    )
