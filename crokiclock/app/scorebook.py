"""How the loop asks the archive, without waiting for it.

A question gives None at first, and has another thread work out the answer. The loop is woken when it is
there, and asks again. An answer is kept until a result changes, and nothing is read until something asks.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from crokiclock.engine.match import Match
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.players.roster import Player, Roster
from crokiclock.store.disk import Disk

if TYPE_CHECKING:
    from crokiclock.results.panel_counts import Earlier, Meetings, Overruled, PanelCounts, PanelTables

Answer = TypeVar("Answer")


@dataclass
class _Question(Generic[Answer]):
    about: Hashable
    roster: Roster
    count: Callable[["PanelCounts"], Answer]
    answer: Answer | None = None  # the reader's thread sets it


class _NoLongerAsked(Exception):
    """Ends a count."""


class Scorebook:
    """For the loop's thread. `origin` is that of a match begun now."""

    def __init__(self, disk: Disk, origin: Callable[[], Origin]) -> None:
        self._disk, self._origin = disk, origin
        self._questions: dict[str, _Question[Any]] = {}  # the latest of each kind
        self._earlier: Earlier = {}

    def tables(self, roster: Roster) -> "PanelTables | None":
        return self._ask("tables", None, roster, lambda counts: counts.tables())

    def meetings(self, recorded: MatchSetup, roster: Roster) -> "Meetings | None":
        sides = (recorded.players, recorded.names, recorded.rules.format)
        return self._ask("meetings", sides, roster, lambda counts: counts.meetings(recorded))

    def recorded_names(self, roster: Roster) -> list[str] | None:
        return self._ask("names", None, roster, lambda counts: counts.recorded_names())

    def games_between(self, player: Player, other: Player, roster: Roster) -> int | None:
        return self._ask("games", (player, other), roster, lambda counts: counts.games_between(player, other))

    def overruled(self, night_ids: tuple[str, ...], roster: Roster) -> "Overruled | None":
        return self._ask("overruled", night_ids, roster, lambda counts: counts.overruled(night_ids))

    def follow(self, before: Match, after: Match) -> None:
        """After each event. A slap changes no result, and so costs nothing."""
        games_differ = before.card.finished != after.card.finished
        if games_differ or before.setup != after.setup or before.left_out != after.left_out:
            self.forget()

    def forget(self) -> None:
        """Some result may have changed."""
        self._questions.clear()

    def _ask(
        self, kind: str, about: Hashable, roster: Roster, count: Callable[["PanelCounts"], Answer]
    ) -> Answer | None:
        question: _Question[Answer] | None = self._questions.get(kind)
        if question is None or question.about != about or question.roster is not roster:
            question = self._questions[kind] = _Question(about, roster, count)
            self._disk.read_later(partial(self._answer, kind, question, self._origin()))
        return question.answer

    def _answer(self, kind: str, question: _Question[Any], now: Origin, give_way: Callable[[], None]) -> None:
        """On the reader's thread."""
        give_way()
        from crokiclock.results.panel_counts import PanelCounts  # the first frame does without it

        def give_way_or_stop() -> None:
            give_way()
            if self._questions.get(kind) is not question:
                raise _NoLongerAsked

        with suppress(_NoLongerAsked):
            counts = PanelCounts(self._disk.folder, question.roster, now, give_way_or_stop, self._earlier)
            question.answer = question.count(counts)
