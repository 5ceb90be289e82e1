"""Commands that pair phones and forget them. Pairing needs the box in hand: the code is on its panel."""

import random
from dataclasses import dataclass, field

from crokiclock import Refusal
from crokiclock.app.command import Command, Result
from crokiclock.app.phones import PairingCode
from crokiclock.app.session import Session

CODE_DIGITS = 6


class ShowPairingCode(Command[None]):
    """Makes a new code. No phone could use it with the web off, so that is turned on."""

    def carry_out(self, session: Session) -> None:
        number = random.SystemRandom().randrange(10**CODE_DIGITS)
        session.phones.code = PairingCode(str(number).zfill(CODE_DIGITS))
        if not session.preferences.web.value:
            session.preferences.web.keep(True)


class WithdrawPairingCode(Command[None]):
    def carry_out(self, session: Session) -> None:
        session.phones.code = None


@dataclass(frozen=True)
class PairPhone(Command[bool]):
    """Gives whether the digits were right. A wrong guess is no refusal, since it is counted."""

    digits: str = field(repr=False)
    key_hash: str = field(repr=False)

    def carry_out(self, session: Session) -> bool:
        phones, code = session.phones, session.phones.code
        if code is None:
            raise Refusal("The box is not showing a code. In its menu, choose Phone, then Pair a phone.")
        if code.is_spent:
            raise Refusal("Too many wrong codes were tried. Click the box's knob for a new one.")
        if self.digits != code.digits:
            code.wrong_guesses += 1
            return False
        code.phones_paired += 1
        phones.keep((*phones.key_hashes, self.key_hash))
        return True


class ForgetPhones(Command[None]):
    def carry_out(self, session: Session) -> None:
        session.phones.keep(())


@dataclass(frozen=True)
class PhoneChange(Command[Result]):
    """Wraps each change that a phone makes, so that the controller can wake the panel to show it."""

    command: Command[Result]

    def carry_out(self, session: Session) -> Result:
        return self.command.carry_out(session)
