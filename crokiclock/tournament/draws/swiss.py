"""Swiss: each round is drawn from the standings, so that neighbours meet, and nobody meets twice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from crokiclock.tournament.draws.history import History, Slot
from crokiclock.tournament.draws.matching import pair_up
from crokiclock.tournament.draws.starts import share_starts
from crokiclock.tournament.draws.timetable import Timetabler

_LOOK_AHEAD_PLAYERS = 16
_OTHER_ROUNDS_TRIED = 12


class SwissRound(NamedTuple):
    meetings: Slot
    bye: str | None


def draw_round(ranked: Sequence[str], history: History, rounds_after: int) -> SwissRound:
    """`ranked` is everyone present, best first. There is a rematch only if the round can't do without."""
    candidates = _candidates(ranked, history)
    chosen = next(candidates)
    if not _leaves_enough(chosen, ranked, history, rounds_after):
        safe = (other for other in candidates if _leaves_enough(other, ranked, history, rounds_after))
        chosen = next(safe, chosen)
    [meetings] = share_starts([chosen.meetings], history.start_surplus)
    return SwissRound(meetings, chosen.bye)


def _candidates(ranked: Sequence[str], history: History) -> Iterator[SwissRound]:
    """The natural round, and then others from standings that are more and more blurred."""
    chance = Random(0)
    for blur in range(_OTHER_ROUNDS_TRIED + 1):
        place = {name: index + blur * chance.random() for index, name in enumerate(ranked)}
        yield _round(sorted(ranked, key=place.__getitem__), history)


def _round(ranked: list[str], history: History) -> SwissRound:
    """A bye goes to the lowest of those with fewest byes, unless that would force a rematch."""
    byes: Sequence[str | None] = [None]
    if len(ranked) % 2:
        fewest = min(history.byes[name] for name in ranked)
        byes = [name for name in reversed(ranked) if history.byes[name] == fewest]
    most_possible = len(_first_meetings(ranked, history))
    for bye in byes:
        meetings = _first_meetings([name for name in ranked if name != bye], history)
        if len(meetings) == most_possible:
            break
    seated = {name for meeting in meetings for name in meeting}
    left_over = [name for name in ranked if name not in seated and name != bye]
    while left_over:
        name = left_over.pop(0)
        opponent = min(left_over, key=history.opposed[name].__getitem__)
        left_over.remove(opponent)
        meetings.append((name, opponent))
    return SwissRound(meetings, bye)


def _first_meetings(ranked: list[str], history: History) -> Slot:
    """Two who are both well over, or both well under, their share of starts meet only if they must."""
    place = {name: index for index, name in enumerate(ranked)}
    surplus = history.start_surplus
    strangers, suited = {}, {}
    for name in ranked:
        unmet = [other for other in ranked if other != name and not history.opposed[name][other]]
        unmet.sort(key=lambda other: abs(place[other] - place[name]))
        strangers[name] = dict.fromkeys(unmet)
        suited[name] = dict.fromkeys(
            other for other in unmet if not _same_need(surplus[name], surplus[other])
        )
    boards = len(ranked) // 2
    return pair_up(ranked, strangers, boards, begun=pair_up(ranked, suited, boards))


def _same_need(surplus: int, other_surplus: int) -> bool:
    return min(surplus, other_surplus) >= 2 or max(surplus, other_surplus) <= -2


def _leaves_enough(drawn: SwissRound, ranked: Sequence[str], history: History, rounds_after: int) -> bool:
    """Whether the later rounds can still do without a rematch.

    A small field can be drawn into a corner: if three of six have each met the other three, they can't all
    have a new opponent again.
    """
    if not rounds_after or len(ranked) > _LOOK_AHEAD_PLAYERS:
        return True
    now = {frozenset(meeting) for meeting in drawn.meetings}
    unmet = [
        (one, other)
        for one, other in combinations(ranked, 2)
        if not history.opposed[one][other] and frozenset((one, other)) not in now
    ]
    width = len(ranked) // 2
    needed = min(rounds_after, len(unmet) // width)
    attempts = Timetabler(unmet, width, 1, defaultdict(Counter), {}).attempts()
    return any(sum(len(slot) == width for slot in slots) >= needed for slots in attempts)
