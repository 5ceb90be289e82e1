"""Keeps the scoreboard up for as long as it is wanted, and tells the menu where it is or why it is not.

No server is imported until it is wanted. After that, whatever goes wrong is a message and another try.
"""

import errno
import logging
from typing import TYPE_CHECKING

from crokiclock.app.commands.box import ReportLink
from crokiclock.app.hotspot import NO_NETWORK
from crokiclock.app.session import Link
from crokiclock.hall.on_a_box import BoxHall
from crokiclock.runtime.port import Port
from crokiclock.runtime.radio import Radio
from crokiclock.runtime.service import Service
from crokiclock.settings.values import EVERY_INTERFACE, Address
from crokiclock.web import network

if TYPE_CHECKING:
    from crokiclock.web.server import Server
    from crokiclock.web.site import Site

log = logging.getLogger(__name__)
RETRY_S = 2.0  # and how often to look whether the network has come, gone or changed


class Scoreboard(Service):
    """Serves at this address whenever the box wants the web."""

    def __init__(self, box: Port, address: Address, hall: BoxHall, radio: Radio | None = None) -> None:
        super().__init__("scoreboard", box.right_of_way.give_way)
        self._box, self._address, self._hall, self._radio = box, address, hall, radio
        self._site: Site | None = None
        self._server: Server | None = None
        self._reported_link = Link()
        self.wake_on_change(box, lambda snapshot: snapshot.web_wanted)

    def keep_as_wanted(self) -> float | None:
        if not self._box.snapshot.web_wanted:
            self.let_go()
            self._report(Link())
            return None
        try:
            self._report(self._serve())
        except Exception as error:
            self._report(Link(problem=f"It failed ({error!r}). Play goes on."))
        return RETRY_S

    def let_go(self) -> None:
        if self._server:
            self._server.close()
            self._server = None

    def _serve(self) -> Link:
        if self._site is None:
            from crokiclock.web.site import Site  # and with it Tornado and every route

            self._site = Site(self._box, self._hall, radio=self._radio)
        if self._server is None:
            try:
                self._server = self._site.serve(self._address)
            except (OSError, TypeError) as error:  # the second is for a name that no host could have
                return Link(problem=_why_not_listening(self._address, error))
        bound = self._server.address
        host = network.own_address() if bound.host == EVERY_INTERFACE else bound.host
        return Link(f"http://{host}:{bound.port}/") if host else Link(problem=NO_NETWORK)

    def _report(self, link: Link) -> None:
        if link == self._reported_link:
            return
        self._reported_link = link
        if link.url or link.problem:
            log.warning("scoreboard: %s", link.url or link.problem)
        self._box.ask(ReportLink(link))


def _why_not_listening(address: Address, error: Exception) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return f"Port {address.port} is in use. Free it, or set web: to another port."
    if number == errno.EACCES:
        return f"Port {address.port} is not allowed. Set web: to a port above 1023."
    return f"No network here as {address.host}. Connect it, or set web: on."
