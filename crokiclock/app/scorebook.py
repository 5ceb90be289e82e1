"""How the loop asks the archive, without waiting for it.

A question gives None at first, and has the disk's thread work out the answer. The loop is woken when it is
there, and asks again. An answer is kept until a result changes, and nothing is read until something asks.
"""

from collections.abc import Callable, Generator, Hashable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from crokiclock.engine.match import Match
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.players.roster import Player, Roster
from crokiclock.store.chores import RestingChore
from crokiclock.store.dates_file import BoxDates
from crokiclock.store.disk import Disk

if TYPE_CHECKING:
    from crokiclock.results.panel_counts import Meetings, Overruled, PanelCounts, PanelTables

STEPS_A_TURN = 4  # between two rests of the disk's thread
Answer = TypeVar("Answer")
Counting = Generator[None, None, Answer]
Count = Callable[[Origin], Counting[Answer]]  # is given the origin of a match begun now


@dataclass
class _Question(Generic[Answer]):
    about: Hashable
    roster: Roster
    answer: Answer | None = None  # the disk's thread sets it
    is_wanted: bool = True


class Scorebook:
    """For the loop's thread. `origin` is that of a match begun now.

    `give_way_s` is asked before each step of a count. It says how long to wait first, or 0.
    """

    def __init__(
        self, disk: Disk, origin: Callable[[], Origin], dates: BoxDates, give_way_s: Callable[[], float]
    ) -> None:
        self._disk, self._origin, self._dates, self._give_way_s = disk, origin, dates, give_way_s
        self._questions: dict[str, _Question[Any]] = {}  # the latest of each kind

    def tables(self, roster: Roster) -> "PanelTables | None":
        return self._ask("tables", None, roster, lambda now: self._counts.tables(roster, now))

    def meetings(self, recorded: MatchSetup, roster: Roster) -> "Meetings | None":
        sides = (recorded.players, recorded.names, recorded.rules.format)
        return self._ask("meetings", sides, roster, lambda now: self._counts.meetings(roster, now, recorded))

    def recorded_names(self, roster: Roster) -> list[str] | None:
        return self._ask("names", None, roster, lambda now: self._counts.recorded_names(roster))

    def games_between(self, player: Player, other: Player, roster: Roster) -> int | None:
        return self._ask(
            "games", (player, other), roster, lambda now: self._counts.games_between(roster, player, other)
        )

    def overruled(self, night_ids: tuple[str, ...], roster: Roster) -> "Overruled | None":
        return self._ask(
            "overruled", night_ids, roster, lambda now: self._counts.overruled(roster, night_ids)
        )

    def follow(self, before: Match, after: Match) -> None:
        """After each event. A slap changes no result, and so costs nothing."""
        games_differ = before.card.finished != after.card.finished
        if games_differ or before.setup != after.setup or before.left_out != after.left_out:
            self.forget()

    def forget(self) -> None:
        """Some result may have changed."""
        for question in self._questions.values():
            question.is_wanted = False
        self._questions.clear()

    def _now(self) -> Origin:
        return self._dates.dates.dated(self._origin())

    @cached_property
    def _counts(self) -> "PanelCounts":
        from crokiclock.results.panel_counts import PanelCounts  # on the disk's thread, after the first frame

        return PanelCounts(self._disk.folder)

    def _ask(self, kind: str, about: Hashable, roster: Roster, count: Count[Answer]) -> Answer | None:
        question: _Question[Answer] | None = self._questions.get(kind)
        if question is None or question.about != about or question.roster is not roster:
            if question:
                question.is_wanted = False
            question = self._questions[kind] = _Question(about, roster)
            steps = _answer(question, partial(count, self._now()), self._disk.saved())
            self._disk.chores.add(self._giving_way(question, steps))
        return question.answer

    def _giving_way(self, question: _Question[Any], steps: Iterator[None]) -> RestingChore:
        while question.is_wanted and question.answer is None:
            if rest_s := self._give_way_s():
                yield rest_s
                continue
            for _ in islice(steps, STEPS_A_TURN):
                if self._give_way_s():
                    break
            yield None


def _answer(
    question: _Question[Answer], count: Callable[[], Counting[Answer]], saved: Future[bool]
) -> Iterator[None]:
    """The archive reads the files, so it waits until they hold all that the loop has written."""
    while not saved.done():
        yield
    question.answer = yield from count()
