"""The code that lets another phone change the box."""

from dataclasses import dataclass

MAX_WRONG_GUESSES = 5
HOW_TO_GET_A_CODE = "In the box's menu, choose “Phone and TV”, then “Set up from a phone”."


@dataclass
class PairingCode:
    """The digits on the panel, and what has been tried against them."""

    digits: str
    wrong_guesses: int = 0
    phones_paired: int = 0

    @property
    def is_spent(self) -> bool:
        return self.wrong_guesses >= MAX_WRONG_GUESSES
