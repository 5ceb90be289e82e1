"""A box's keys: those of its paired phones, and any that it was started with."""

from collections.abc import Sequence
from contextlib import suppress

from crokiclock import Refusal
from crokiclock.app.commands.phones import PairPhone
from crokiclock.app.pairing import HOW_TO_GET_A_CODE
from crokiclock.runtime.port import Port
from crokiclock.web.handlers import Refused
from crokiclock.web.keys import GivenKey, hash_of, key_from_environment, new_key
from crokiclock.web.phone.box_handler import ask, until_saved


class BoxKeys:
    how_to_pair = f"{HOW_TO_GET_A_CODE} Scan its code, or type the six digits."
    code_keyboard = "numeric"

    def __init__(self, box: Port, given: Sequence[GivenKey] = ()) -> None:
        self._box = box
        self._given = list(given)
        if key := key_from_environment():
            self._given.append(GivenKey(key))

    def accepts(self, key: str, caller: str) -> bool:
        if hash_of(key) in self._box.snapshot.phone_key_hashes:
            return True
        return any(given.accepts(key, caller) for given in self._given)

    async def key_for(self, code: str, caller: str) -> str:
        key, digits = new_key(), "".join(code.split())
        try:
            is_right = await ask(self._box, PairPhone(digits, hash_of(key)))
        except Refusal as refusal:
            raise Refused(403, str(refusal)) from None
        if not is_right:
            raise Refused(403, "That is not the code on the box. Look again: it is new each time.")
        with suppress(Refused):  # a phone is most needed when the card is failing, to take a backup
            await until_saved(self._box)
        return key
