"""The two sides, and the four seats.

Seats run clockwise: 0 and 2 are side a's, 1 and 3 are side b's. A lone player has the lower seat.
"""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import TypeVar

T = TypeVar("T")
Pair = tuple[T, T]  # a's, then b's, so that a Side can index it
Players = tuple[str, str, str, str]  # by seat; "" where nobody was chosen
SEATS = range(4)
NOBODY: Players = ("", "", "", "")


class Side(IntEnum):
    """A player or a pair of partners. Points and clocks belong to a side, wherever it sits."""

    A = 0
    B = 1

    @property
    def other(self) -> "Side":
        return B if self is A else A

    @property
    def letter(self) -> str:
        return "a" if self is A else "b"


A, B = Side


class Outcome(StrEnum):
    """How a round, a game or a match came out."""

    A_WON = "a"
    B_WON = "b"
    DRAW = "draw"

    @staticmethod
    def of(points: Pair[float]) -> "Outcome":
        return {A: Outcome.A_WON, B: Outcome.B_WON, None: Outcome.DRAW}[leader(points)]

    @property
    def side(self) -> Side | None:
        """The winner, unless it was a draw."""
        return _WINNERS[self]


_WINNERS = {Outcome.A_WON: A, Outcome.B_WON: B, Outcome.DRAW: None}


def side_of(seat: int) -> Side:
    return B if seat % 2 else A


def as_players(names: Iterable[str]) -> Players:
    first_a, first_b, second_a, second_b = names
    return first_a, first_b, second_a, second_b


def with_player(players: Players, seat: int, name: str) -> Players:
    """Someone who already has a seat changes places with whoever had this one."""
    seated = list(players)
    if name and name in seated:
        seated[seated.index(name)] = players[seat]
    seated[seat] = name
    return as_players(seated)


def change_ends(players: Players) -> Players:
    """Side a's players become side b's, and b's a's."""
    first_a, first_b, second_a, second_b = players
    return first_b, first_a, second_b, second_a


def put(pair: Pair[T], side: Side, value: T) -> Pair[T]:
    """The pair with one side's value replaced."""
    return (value, pair[B]) if side is A else (pair[A], value)


def exchanged(pair: Pair[T]) -> Pair[T]:
    return pair[B], pair[A]


def add(first: Pair[int], second: Pair[int]) -> Pair[int]:
    return first[A] + second[A], first[B] + second[B]


def leader(points: Pair[float]) -> Side | None:
    if points[A] == points[B]:
        return None
    return A if points[A] > points[B] else B
