"""The items that put the box on a phone. Each leads to its code, by way of the hotspot if need be."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crokiclock.app.commands.box import SetWeb
from crokiclock.app.commands.phones import ForgetPhones
from crokiclock.app.hotspot import ADDRESS, NO_NETWORK
from crokiclock.app.session import Session
from crokiclock.ui.menus.hotspot import HotspotPage, hotspot_menu
from crokiclock.ui.menus.pairing import PairingPage
from crokiclock.ui.pages import Back, Item, Move, Page, Replace, Stay, Text, attempt, opens, question
from crokiclock.ui.views import Header, LinkView, PairingView, View

HOTSPOT_IN_A_WORD = {"starting": "Starting", "up": "On", "failed": "Fault"}
NO_WIFI = "The box is on no network. It can make a Wi-Fi of its own, a hotspot, for your phone to join."
OTHER_ADDRESS = "Waiting for the page...\nIf this stays, the settings give web: another address. Set web: on."


def phone_items(session: Session) -> list[Item]:
    scoreboard, pairing = partial(_Scoreboard, session), partial(PairingPage, session)
    web = "On" if session.preferences.web.value else "Off"
    hotspot = partial(hotspot_menu, session, then=partial(_CodePage, session, pairing))
    items = [
        opens("scoreboard", "Show the score", partial(_way_to, session, scoreboard), web),
        opens("pair", "Set up from a phone", partial(_way_to, session, pairing)),
        opens("hotspot", "No Wi-Fi? Hotspot", hotspot, HOTSPOT_IN_A_WORD.get(session.hotspot.phase, "Off")),
    ]
    paired = len(session.key_hashes.contents)
    if paired or session.preferences.menus == "flat":
        forget = partial(attempt, session, ForgetPhones(), Back("Phones forgotten"))
        ask_first = partial(question, "Forget every phone?", Item("yes", "Yes, forget them", forget))
        items.append(opens("forget", "Forget phones", ask_first, f"{paired} paired"))
    return items


def _way_to(session: Session, code: Callable[[], Page]) -> Page:
    """While the box is its own network, a phone has to join that first."""
    code_page = partial(_CodePage, session, code)
    if session.hotspot.phase in ("starting", "up") and session.preferences.web.value:
        return HotspotPage(session, then=code_page)
    return code_page()


class _CodePage(Page):
    """Shows a page that has a code to scan, unless no phone could reach the address in it."""

    def __init__(self, session: Session, make_page: Callable[[], Page]) -> None:
        self._session, self._make_page, self._page = session, make_page, make_page()
        self.shows_pairing_code = self._page.shows_pairing_code

    @property
    def _needs_the_hotspot(self) -> bool:
        session = self._session
        return session.link.problem == NO_NETWORK and session.hotspot.phase not in ("no radio", "up")

    @property
    def _is_off_the_hotspot(self) -> bool:
        url = self._session.link.url
        return self._session.hotspot.phase == "up" and bool(url) and not url.startswith(f"http://{ADDRESS}:")

    def click(self) -> Move:
        if self._needs_the_hotspot:
            return Replace(
                HotspotPage(self._session, then=partial(_CodePage, self._session, self._make_page))
            )
        return Back() if self._is_off_the_hotspot else self._page.click()

    def view(self) -> View:
        if self._needs_the_hotspot:
            return Text("No Wi-Fi", NO_WIFI, "Click: hotspot  Hold: back").view()
        if self._is_off_the_hotspot:
            return Text("Hotspot", OTHER_ADDRESS, "Click: back").view()
        view = self._page.view()
        if self._session.hotspot.phase == "up" and isinstance(view, LinkView | PairingView):
            return replace(view, header=Header("3. Open page"))
        return view


class _Scoreboard(Page):
    """Turns the scoreboard on and off, and says where it is."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def click(self) -> Move:
        return attempt(self._session, SetWeb(not self._session.preferences.web.value), Stay())

    def view(self) -> View:
        link = self._session.link
        if not self._session.preferences.web.value:
            text, hint = "Shows the match on a phone or TV on the same network. It is off.", "Click: turn on"
        elif link.url:
            return LinkView(Header("Scoreboard"), "Click: off", link.url)
        else:
            text, hint = link.problem or "Starting...", "Click: turn off"
        return Text("Scoreboard", text, f"{hint}  Hold: back").view()
