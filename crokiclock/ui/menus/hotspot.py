"""The Hotspot menu, which leads in three steps from no Wi-Fi at all to a page on a phone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crokiclock.app.commands.hotspot import NO_RADIO, SetHotspot
from crokiclock.app.session import Session
from crokiclock.ui.pages import Back, Item, Menu, Move, Open, Page, Replace, Stay, Text, attempt
from crokiclock.ui.views import Header, JoinView, RowsView, View

TITLE = "Hotspot"
OFFER = "Makes the box a Wi-Fi network for 8 phones. It leaves your home network until you turn this off."
STARTING = "Starting...\nJust after power-on it can take two minutes. You can play meanwhile."
STOPPING = "Turning off, and going back to the home network..."
STAY_JOINED = (
    "If the phone says it has no internet, stay joined. If the next code opens no page, turn mobile data off."
)


def hotspot_menu(session: Session, then: Callable[[], Page]) -> Page:
    if session.hotspot.phase == "no radio":
        return Text(TITLE, NO_RADIO)
    page = HotspotPage(session, then)
    if session.hotspot.phase != "up":
        return page
    items = [
        Item("join", "Join with a phone", partial(Open, page)),
        Item("off", "Turn off", partial(attempt, session, SetHotspot(False), Replace(page))),
    ]
    return Menu(TITLE, lambda: items)


class HotspotPage(Page):
    """Says how the hotspot stands. Once it is up, this is the first step: the code to join it.

    `then` makes the last step's page.
    """

    def __init__(self, session: Session, then: Callable[[], Page]) -> None:
        self._session, self._then = session, then
        self._words, self._text = "", Text(TITLE, "")

    def turn(self, detents: int) -> None:
        self._message().turn(detents)

    def click(self) -> Move:
        session = self._session
        if session.hotspot.phase == "up":
            return Open(_StayJoined(self._then))
        if session.hotspot.phase in ("off", "stopping"):
            return attempt(session, SetHotspot(True), Stay())
        if session.preferences.hotspot.value:
            return attempt(session, SetHotspot(False), Stay())
        return Back()

    def view(self) -> View:
        if network := self._session.hotspot.network:
            return JoinView(Header("1. Join Wi-Fi"), "Click: next", network.name, network.password)
        view = self._message().view()
        scrolls = isinstance(view, RowsView) and view.scroll is not None
        other_hint = "Dial: more" if scrolls else "Hold: back"
        return replace(view, hint=f"{self._click_hint()}  {other_hint}")

    def _click_hint(self) -> str:
        if self._session.hotspot.phase in ("off", "stopping"):
            return "Click: turn on"
        return "Click: turn off" if self._session.preferences.hotspot.value else "Click: close"

    def _message(self) -> Text:
        """The same page is kept while the words are the same, so that it stays where it was scrolled to."""
        state = self._session.hotspot
        words = {"off": OFFER, "starting": STARTING, "stopping": STOPPING}.get(state.phase, state.problem)
        if words != self._words:
            self._words, self._text = words, Text(TITLE, words)
        return self._text


class _StayJoined(Text):
    def __init__(self, then: Callable[[], Page]) -> None:
        super().__init__("2. Stay on it", STAY_JOINED, "Click: next  Hold: back")
        self._then = then

    def click(self) -> Move:
        return Replace(self._then())
