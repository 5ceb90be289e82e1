"""What the dial on the start screen, and the flags that stand in for it, choose."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.session import Session


@dataclass(frozen=True)
class ChoosePreset(Command[None]):
    """It is kept only once a match starts with it, so that a nudged knob changes nothing for good."""

    name: str

    def carry_out(self, session: Session) -> None:
        session.preferences.preset.try_out(self.name)


@dataclass(frozen=True)
class TryClock(Command[None]):
    """For every preset, until the box is stopped or another is chosen. It is what --clock does."""

    name: str

    def carry_out(self, session: Session) -> None:
        for game in session.preferences.games.values():
            game.clock_name.try_out(self.name)
