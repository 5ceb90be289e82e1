"""What has been worked out from the cards, so that one more card costs little however long the day is.

Each result is about one game, one board or one entrant. A card makes only its own stale.
"""

from collections.abc import Callable, Hashable
from typing import Any, Literal, TypeVar

from crokiclock.tournament.sheet import Pairing

Result = TypeVar("Result")
Subject = tuple[Literal["game", "board", "entrant"], int | str | None]


class Memo:
    def __init__(self) -> None:
        self._results: dict[Subject, dict[Hashable, Any]] = {}

    def copy(self) -> "Memo":
        """The two go on sharing each subject's results, until one of them forgets that subject."""
        memo = Memo()
        memo._results = self._results.copy()
        return memo

    def recall(self, subject: Subject, question: Hashable, work_out: Callable[[], Result]) -> Result:
        results = self._results.setdefault(subject, {})
        if question not in results:
            results[question] = work_out()
        result: Result = results[question]
        return result

    def forget(self, pairing: Pairing) -> None:
        self._results.pop(("game", pairing.game), None)
        self._results.pop(("board", pairing.board), None)
        for name in pairing.entrants:
            self._results.pop(("entrant", name), None)
