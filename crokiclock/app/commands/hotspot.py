"""Commands about the box's own Wi-Fi network. The slow work is done by runtime/hotspot.py."""

from dataclasses import dataclass

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.hotspot import HotspotState
from crokiclock.app.session import Session

NO_RADIO = "The simulator has no radio. On a real box, this makes a Wi-Fi network for phones to join."


@dataclass(frozen=True)
class SetHotspot(Command[None]):
    """A hotspot is there for the pages, so switching it on turns the web on too."""

    wanted: bool

    def carry_out(self, session: Session) -> None:
        if session.hotspot.phase == "no radio":
            raise Refusal(NO_RADIO)
        if self.wanted == session.preferences.hotspot.value:
            return
        session.preferences.hotspot.keep(self.wanted)
        session.hotspot = HotspotState("starting" if self.wanted else "stopping")
        if self.wanted:
            session.preferences.web.keep(True)


@dataclass(frozen=True)
class ReportHotspot(Command[None]):
    """What came of switching it on or off. It is dropped if the choice has changed meanwhile."""

    wanted: bool
    state: HotspotState

    def carry_out(self, session: Session) -> None:
        if self.wanted == session.preferences.hotspot.value:
            session.hotspot = self.state
