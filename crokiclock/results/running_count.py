"""Figures that are kept up to date while a box runs, without counting every game again after each one."""

from collections.abc import Callable, Generator, Sequence
from copy import deepcopy
from typing import Generic, Protocol, TypeVar

from crokiclock.archive.evenings import Evening
from crokiclock.archive.questions import Archive
from crokiclock.archive.selection import EVERYTHING, Selection, in_evenings, outside_evenings
from crokiclock.engine.result import MatchResult

GAMES_A_STEP = 16


class AddsResults(Protocol):
    def add(self, result: MatchResult) -> None: ...


Counted = TypeVar("Counted", bound=AddsResults)
Answer = TypeVar("Answer")
Counting = Generator[None, None, Answer]  # it yields after each short step, and returns its answer


def count(tally: Counted, archive: Archive, which: Selection) -> Counting[Counted]:
    for done_count, match in enumerate(archive.matches(which), 1):
        tally.add(match.result)
        if done_count % GAMES_A_STEP == 0:
            yield
    return tally


class RunningCount(Generic[Counted]):
    """Remembers the count of earlier evenings, for as long as neither they nor the roster change."""

    def __init__(self, new_tally: Callable[[], Counted]) -> None:
        self._new_tally = new_tally
        self._earlier: tuple[object, Counted] | None = None  # what it was counted from, and the count

    def total(
        self, archive: Archive, tonight: Sequence[Evening], which: Selection = EVERYTHING
    ) -> Counting[Counted]:
        before_tonight = which & outside_evenings(*tonight)
        made_from = (before_tonight, archive.edition(before_tonight), archive.roster)
        earlier = self._earlier
        if earlier is None or earlier[0] != made_from:
            earlier = self._earlier = (
                made_from,
                (yield from count(self._new_tally(), archive, before_tonight)),
            )
        return (yield from count(deepcopy(earlier[1]), archive, which & in_evenings(*tonight)))
