"""A page that needs the stored matches to have been counted, which takes a while if they are thousands."""

from collections.abc import Callable
from typing import Generic, TypeVar

from crokiclock.app.live import Listing
from crokiclock.ui.pages import Move, Page, Text
from crokiclock.ui.views import View

Counted = TypeVar("Counted")


class OnceCounted(Page, Generic[Counted]):
    """Says that the count is under way until `count` gives it, and then stands for the page made from it."""

    def __init__(
        self, title: str, count: Callable[[], Counted | None], make_page: Callable[[Counted], Page]
    ) -> None:
        self._count, self._make_page = count, make_page
        self._waiting = Text(title, "Reading past results…")
        self._made: Page | None = None

    @property
    def _page(self) -> Page:
        if self._made is None and (counted := self._count()) is not None:
            self._made = self._make_page(counted)
        return self._made or self._waiting

    @property
    def listing(self) -> Listing | None:
        return self._page.listing

    def turn(self, detents: int) -> None:
        self._page.turn(detents)

    def click(self) -> Move:
        return self._page.click()

    def view(self) -> View:
        return self._page.view()
