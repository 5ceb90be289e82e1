"""A knock-out as a bracket, with the rounds that are still to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from crokiclock.tournament.entrants import Lineup
from crokiclock.tournament.events import Pool
from crokiclock.tournament.sheet import FINAL, SEMI_FINAL, THIRD_PLACE, Row
from crokiclock.tournament.state import Tournament


@dataclass(frozen=True)
class Meeting:
    """A side is empty until it is known. `row` is None until the meeting is drawn."""

    a: Lineup
    b: Lineup
    row: Row | None = None


@dataclass(frozen=True)
class Bracket:
    pool: Pool
    rounds: dict[int, list[Meeting]]  # by `round_of`, the first round first; neighbours' winners meet
    third_place: Meeting | None


def brackets(tournament: Tournament) -> list[Bracket]:
    """Those of every stage, the first stage first."""
    pools = [pool for pool in tournament.pools.values() if pool.plan.pairing == "knock-out"]
    return [bracket(tournament, pool) for pool in pools if tournament.pairings_in(pool)]


def bracket(tournament: Tournament, pool: Pool) -> Bracket:
    drawn: dict[int, list[Meeting]] = {}
    for pairing in tournament.pairings_in(pool):
        meeting = Meeting(pairing.a, pairing.b, tournament.row(pairing))
        drawn.setdefault(pairing.round_of or FINAL, []).append(meeting)
    third_place = drawn.pop(THIRD_PLACE, [None])[0]
    rounds: dict[int, list[Meeting]] = {}
    round_of = max(drawn, default=0)
    while round_of >= FINAL:
        rounds[round_of] = drawn.get(round_of) or _to_come(rounds[2 * round_of])
        round_of //= 2
    semi_finals = [each.row for each in rounds.get(SEMI_FINAL, [])]
    has_two_losers = len(semi_finals) == 2 and not any(row and row.pairing.is_bye for row in semi_finals)
    if pool.plan.third_place and has_two_losers and FINAL not in drawn and not third_place:
        first, second = (row.losers[:1] if row else () for row in semi_finals)
        third_place = Meeting(first, second)
    return Bracket(pool, rounds, third_place)


def _to_come(round_before: Sequence[Meeting]) -> list[Meeting]:
    winners = [(each.row.winner or ()) if each.row else () for each in round_before]
    return [Meeting(a, b) for a, b in zip(winners[::2], [*winners[1::2], ()], strict=False)]
