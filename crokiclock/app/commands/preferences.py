"""Commands that choose how the box sounds, looks and takes its knob."""

from dataclasses import dataclass
from typing import Any

from crokiclock import Refusal
from crokiclock.app.choices import Choice
from crokiclock.app.command import Command
from crokiclock.app.session import Session


@dataclass(frozen=True)
class SetPreference(Command[None]):
    name: str
    value: str | int | bool

    def carry_out(self, session: Session) -> None:
        choices = preferences_by_name(session)
        if self.name not in choices:
            raise Refusal(f"There is no such preference. Use one of: {', '.join(choices)}.")
        choices[self.name].keep(self.value)
        session.preferences.update_settings()


def preferences_by_name(session: Session) -> dict[str, Choice[Any]]:
    """Which choice of sound is in force depends on the game, so only the session can say."""
    return {"sound": session.sound, **session.preferences.on_the_phone}
