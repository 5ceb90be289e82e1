"""The settings, with their defaults. config/crokiclock.yaml explains each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import quote

from crokiclock.controls.decoder import Knob
from crokiclock.engine.clock import Clock
from crokiclock.engine.sides import Pair
from crokiclock.settings.presets import CLOCKS, PRESETS, Preset, Sound

Driver = Literal["sh1106", "ssd1306", "ssd1309"]
Bus = Literal["i2c", "spi"]
BRIGHTEST = 5
LAST_BOARD = 128


@dataclass(frozen=True)
class Pins:
    """BCM numbers."""

    button_a: int = 17
    button_b: int = 27
    knob_a: int = 5
    knob_b: int = 6
    knob_switch: int = 13
    lamp_a: int | None = 22
    lamp_b: int | None = 23
    buzzer: int | None = 12


@dataclass(frozen=True)
class Display:
    """Which panel is fitted, and how it is wired."""

    driver: Driver = "sh1106"
    bus: Bus = "i2c"
    port: int = 1
    address: int = 0x3C
    column_offset: int = 2
    dc_pin: int = 24
    reset_pin: int | None = None
    flip: bool = False


EVERY_INTERFACE, LOOPBACK = "0.0.0.0", "127.0.0.1"


class Address(NamedTuple):
    """Where the pages are served."""

    host: str = EVERY_INTERFACE
    port: int = 8080


@dataclass(frozen=True)
class HallAddress:
    """Where a hall's broker is. Printing it leaves the password out."""

    host: str
    port: int = 1883
    user: str = ""
    password: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self._url(quote(self.user, safe=""))

    def with_password(self) -> str:
        if not self.password:
            return str(self)
        return self._url(f"{quote(self.user, safe='')}:{quote(self.password, safe='')}")

    def _url(self, login: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"mqtt://{login}@{host}:{self.port}" if login else f"mqtt://{host}:{self.port}"


@dataclass(frozen=True)
class Settings:
    preset: str = "singles"
    offer: tuple[str, ...] = ()  # the presets on the dial, in order; empty for all of them
    names: Pair[str] = ("Left", "Right")
    players: tuple[str, ...] = ()
    presets: Mapping[str, Preset] = field(default_factory=PRESETS.copy)
    clocks: Mapping[str, Clock] = field(default_factory=CLOCKS.copy)
    forgotten_slap_ms: int = 6000
    sound: Sound = "all"
    brightness: int = 3
    show_hammer: bool = True
    show_shots_left: bool = True
    web: Address | None = None
    hall: HallAddress | None = None
    board: int | None = None
    pins: Pins = Pins()
    display: Display = Display()
    knob: Knob = Knob()
    debounce_ms: int = 30
