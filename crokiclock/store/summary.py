"""The two records that end a finished journal, so that thousands of results need no replay.

The last is the summary, which is all that a list or the figures need. The one before it holds every round
and shot, for a card or an export. Both are only shortcuts: the events are the truth, and a reader that
can't use a shortcut replays them. Format 1 has the summary alone.
"""

from dataclasses import dataclass

from crokiclock.engine.card import Round
from crokiclock.engine.clock import Clock
from crokiclock.engine.match import Match
from crokiclock.engine.result import Pace, result_of
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Outcome, Pair, Players
from crokiclock.store import codec
from crokiclock.store.records import FORMAT, Record


@dataclass
class Summary:
    """A result, less its rounds and whatever the journal's first record says already."""

    winner: Outcome | None  # None if it was abandoned, in the last of its games
    players: Players  # as last corrected
    games: tuple[Pair[int], ...]  # the points of each
    started: Pair[tuple[int, int, int]]  # for the rounds that each side started: how many, a's points, b's
    twenties: Pair[int]
    turns: tuple[Pace, Pace, Pace, Pace]
    swapped: bool = False
    left_out: bool = False
    dismissed: bool = False
    head_start: Pair[int] | None = None  # this and the clock are as last corrected, from format 3 on
    clock: Clock | None = None


@dataclass
class GameDetail:
    twenties: Pair[int] | None
    rounds: tuple[Round, ...]


@dataclass
class Detail:
    setup: MatchSetup  # as it was at the end, since the clock may have been changed
    games: tuple[GameDetail, ...]


def closing_records(match: Match) -> list[Record]:
    """What follows each event while the match is over."""
    result = result_of(match)
    started_by_a, started_by_b = result.sums.rounds_started
    a_without, b_without = result.sums.points_without_hammer
    a_with, b_with = result.sums.points_with_hammer
    seat_0, seat_1, seat_2, seat_3 = result.sums.pace
    summary = Summary(
        winner=result.outcome,
        players=result.setup.players,
        games=tuple(game.points for game in result.games),
        started=((started_by_a, a_without, b_with), (started_by_b, a_with, b_without)),
        twenties=result.sums.twenties,
        turns=(seat_0, seat_1, seat_2, seat_3),
        swapped=result.swapped,
        left_out=result.left_out,
        dismissed=match.dismissed,
        head_start=result.setup.head_start,
        clock=result.setup.clock,
    )
    detail = Detail(result.setup, tuple(GameDetail(game.twenties, game.rounds) for game in result.games))
    # The summary names its format, since its reader skips the line where that may have changed.
    return [{"detail": codec.to_plain(detail)}, {"format": FORMAT, "summary": codec.to_plain(summary)}]


def is_closing(record: Record) -> bool:
    return "summary" in record or "detail" in record
