"""The page with the code that pairs a phone."""

from crokiclock.app.commands.phones import ShowPairingCode
from crokiclock.app.session import Session
from crokiclock.ui.pages import Back, Move, Page, Stay, Text, attempt
from crokiclock.ui.views import Header, PairingView, View

TITLE = "Pair a phone"


class PairingPage(Page):
    """Each opening has a code of its own, which the controller withdraws once the page is out of sight."""

    shows_pairing_code = True

    def __init__(self, session: Session) -> None:
        self._session = session
        session.do(ShowPairingCode())

    def click(self) -> Move:
        code = self._session.pairing_code
        if code is None or code.is_spent:
            return attempt(self._session, ShowPairingCode(), Stay())
        return Back()

    def view(self) -> View:
        code, link = self._session.pairing_code, self._session.link
        if code is None:
            return Text(TITLE, "That code has lapsed.", "Click: new code  Hold: back").view()
        if code.is_spent:
            return Text(TITLE, "Too many wrong codes were tried.", "Click: new code  Hold: back").view()
        if not link.url:
            return Text(TITLE, link.problem or "Starting...", "Click: back").view()
        site, _, _ = link.url.rpartition("/")
        hint = f"{code.phones_paired} paired!" if code.phones_paired else "Click: back"
        return PairingView(Header("Scan, or open"), hint, f"{site}/phone", code.digits)
