"""The Wi-Fi networks that the box can join. Its own hotspot is in hotspot.py."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from crokiclock import Refusal

# From IEEE 802.11, in bytes.
LONGEST_NAME = 32
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 63


class Nearby(NamedTuple):
    name: str
    signal: int  # 0 to 100
    is_open: bool


class Survey(NamedTuple):
    """What the box knows of networks, all by name."""

    current: str  # empty on none, and on the hotspot
    saved: list[str]
    nearby: list[Nearby]  # the strongest first


@dataclass(frozen=True)
class Wanted:
    """A network to join. No field is in its repr, so that no log or traceback can hold one."""

    name: str = field(repr=False)
    password: str = field(default="", repr=False)  # empty for an open network, or for the one that is saved
    country: str = field(default="", repr=False)  # two letters, if the box has none yet

    def __post_init__(self) -> None:
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in self.name + self.password):
            raise Refusal("The name or the password has a line break or a hidden character. Type it again.")
        if not 1 <= len(self.name.encode()) <= LONGEST_NAME:
            raise Refusal(f"A network's name has 1 to {LONGEST_NAME} characters. Pick one, or type it again.")
        is_raw_key = re.fullmatch("[0-9A-Fa-f]{64}", self.password)
        has_its_length = SHORTEST_PASSWORD <= len(self.password.encode()) <= LONGEST_PASSWORD
        if self.password and not (has_its_length or is_raw_key):
            raise Refusal(
                f"A Wi-Fi password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters. "
                "It is often printed on the router."
            )
