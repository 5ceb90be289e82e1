"""What the dial on the start screen chooses."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.session import Session


@dataclass(frozen=True)
class ChoosePreset(Command[None]):
    """A knob can be nudged, so its choice is kept only once a match starts with it. A phone's is meant."""

    name: str
    is_meant: bool = False

    def carry_out(self, session: Session) -> None:
        session.preferences.preset.try_out(self.name)
        if self.is_meant:
            session.preferences.preset.keep(self.name)
