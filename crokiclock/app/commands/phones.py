"""Commands that pair phones and forget them. Pairing needs the box in hand: the code is on its panel."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from crokiclock import Refusal
from crokiclock.app.command import Command, Result
from crokiclock.app.pairing import HOW_TO_GET_A_CODE, PairingCode
from crokiclock.app.session import Session

CODE_DIGITS = 6
MAX_PHONES = 50  # one more takes the place of the one that was paired longest ago


class ShowPairingCode(Command[None]):
    """Makes a new code. No phone could use it with the web off, so that is turned on."""

    def carry_out(self, session: Session) -> None:
        number = random.SystemRandom().randrange(10**CODE_DIGITS)
        session.pairing_code = PairingCode(str(number).zfill(CODE_DIGITS))
        if not session.preferences.web.value:
            session.preferences.web.keep(True)


class WithdrawPairingCode(Command[None]):
    def carry_out(self, session: Session) -> None:
        session.pairing_code = None


@dataclass(frozen=True)
class PairPhone(Command[bool]):
    """Gives whether the digits were right. A wrong guess is no refusal, since it is counted."""

    digits: str = field(repr=False)
    key_hash: str = field(repr=False)

    def carry_out(self, session: Session) -> bool:
        code = session.pairing_code
        if code is None:
            raise Refusal(f"The box is not showing a code. {HOW_TO_GET_A_CODE}")
        if code.is_spent:
            raise Refusal("Too many wrong codes were tried. Click the box's knob for a new one.")
        if self.digits != code.digits:
            code.wrong_guesses += 1
            return False
        code.phones_paired += 1
        session.key_hashes.keep((*session.key_hashes.contents, self.key_hash)[-MAX_PHONES:])
        return True


class ForgetPhones(Command[None]):
    def carry_out(self, session: Session) -> None:
        session.key_hashes.keep(())


@dataclass(frozen=True)
class PhoneChange(Command[Result]):
    """Wraps each change that a phone makes, so that the controller can wake the panel to show it."""

    command: Command[Result]
    check: Callable[[Session], None] = lambda session: None  # may refuse it, if the phone's page is stale

    def carry_out(self, session: Session) -> Result:
        self.check(session)
        return self.command.carry_out(session)
