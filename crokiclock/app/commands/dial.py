"""What the dial on the start screen chooses."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.session import Session


@dataclass(frozen=True)
class ChoosePreset(Command[None]):
    """It is kept only once a match starts with it, so that a nudged knob changes nothing for good."""

    name: str

    def carry_out(self, session: Session) -> None:
        session.preferences.preset.try_out(self.name)
