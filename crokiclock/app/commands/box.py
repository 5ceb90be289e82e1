"""Commands about the box itself."""

from dataclasses import dataclass

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.session import Link, Note, Session
from crokiclock.controls.decoder import Knob


@dataclass(frozen=True)
class SetWeb(Command[None]):
    wanted: bool

    def carry_out(self, session: Session) -> None:
        session.preferences.web.keep(self.wanted)


@dataclass(frozen=True)
class ReportLink(Command[None]):
    """The web server says where it is, or why it is nowhere."""

    link: Link

    def carry_out(self, session: Session) -> None:
        session.link = self.link


@dataclass(frozen=True)
class PassHardwareTest(Command[None]):
    """The test's last step has learnt what kind of knob is fitted."""

    knob: Knob

    def carry_out(self, session: Session) -> None:
        session.preferences.knob_reversed.keep(self.knob.reversed)
        session.preferences.knob_half_step.keep(self.knob.half_step)
        session.preferences.tested.keep(True)


@dataclass(frozen=True)
class Tell(Command[None]):
    """Puts a note on the panel, behind any that are there already."""

    title: str
    text: str

    def carry_out(self, session: Session) -> None:
        session.notes.append(Note(self.title, self.text))


class CloseNote(Command[None]):
    def carry_out(self, session: Session) -> None:
        del session.notes[:1]


class PowerOff(Command[None]):
    def carry_out(self, session: Session) -> None:
        if session.power_off is None:
            raise Refusal("Only a real box can be switched off from here.")
        session.power_off()
