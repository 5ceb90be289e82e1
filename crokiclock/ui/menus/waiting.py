"""A page that needs the stored matches to have been counted, which takes a while if they are thousands."""

from collections.abc import Callable

from crokiclock.app.live import Listing
from crokiclock.app.session import Session
from crokiclock.ui.pages import Move, Page, Text
from crokiclock.ui.views import View


class OnceCounted(Page):
    """Says that the count is under way, and then stands for the page that `make_page` gives."""

    def __init__(self, session: Session, title: str, make_page: Callable[[], Page]) -> None:
        self._session, self._make_page = session, make_page
        self._waiting = Text(title, "Reading past results…")
        self._made: Page | None = None

    @property
    def _page(self) -> Page:
        if self._made is None and self._session.scorebook.recorded_names(self._session.roster) is not None:
            self._made = self._make_page()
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
