"""Commands that choose how the box sounds and looks."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.preferences import Menus
from crokiclock.app.session import Session


@dataclass(frozen=True)
class SetSound(Command[None]):
    level: str

    def carry_out(self, session: Session) -> None:
        session.sound.keep(self.level)


@dataclass(frozen=True)
class SetBrightness(Command[None]):
    level: int

    def carry_out(self, session: Session) -> None:
        session.preferences.brightness.keep(self.level)


@dataclass(frozen=True)
class UseMenus(Command[None]):
    """Until the box is stopped."""

    menus: Menus

    def carry_out(self, session: Session) -> None:
        session.preferences.menus = self.menus
