"""The contacts, lamps and buzzer. They are opened once and kept: closing one input silences the rest."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from gpiozero import InputDevice, OutputDevice, PinPWMUnsupported

from crokiclock import Refusal
from crokiclock.controls.gestures import Edge, Input
from crokiclock.engine.sides import Pair
from crokiclock.settings.values import Pins


def input_pins(pins: Pins) -> dict[Input, int]:
    return {
        "a": pins.button_a,
        "b": pins.button_b,
        "knob": pins.knob_switch,
        "knob-a": pins.knob_a,
        "knob-b": pins.knob_b,
    }


def claim(kind: Callable[..., Any], pin: int, factory: Any, **options: Any) -> Any:
    """Makes a gpiozero device of that kind, or refuses with the cure."""
    try:
        return kind(pin, pin_factory=factory, **options)
    except Exception as error:  # lgpio's own class, which only a Pi can import
        if "busy" in str(error):
            cure = "set another pin, or if the service holds it, run: sudo systemctl stop crokiclock"
        else:
            cure = "check pins: in the settings"
        raise Refusal(f"GPIO{pin} can't be used ({error}); {cure}") from None


class Inputs:
    """The two buttons and the knob's three contacts. Each edge goes to `deliver`, on gpiozero's thread."""

    def __init__(self, factory: Any, pins: Pins, deliver: Callable[[Edge], None]) -> None:
        with ExitStack() as until_all_are_claimed:
            self._devices = {
                name: until_all_are_claimed.enter_context(claim(InputDevice, pin, factory, pull_up=True))
                for name, pin in input_pins(pins).items()
            }
            until_all_are_claimed.pop_all()
        self._callbacks = [_callback(name, deliver) for name in self._devices]  # gpiozero holds them weakly
        for device, callback in zip(self._devices.values(), self._callbacks, strict=True):
            device.pin.when_changed = callback  # unlike when_pressed, this gets the kernel's stamp

    def is_closed(self, name: Input) -> bool:
        return not self._devices[name].pin.state

    def close(self) -> None:
        for device in self._devices.values():
            device.pin.when_changed = None
            device.close()


def _callback(name: Input, deliver: Callable[[Edge], None]) -> Callable[[float, int], None]:
    """One thread serves every pin, and one exception ends it, so this only stamps and hands over."""
    return lambda stamp_s, level: deliver(Edge(name, not level, round(stamp_s * 1e6)))


class Outputs:
    """The two lamps and the buzzer, any of which may not be fitted."""

    def __init__(self, factory: Any, pins: Pins) -> None:
        def claim_if_fitted(pin: int | None) -> Any:
            if pin is None:
                return None
            return until_all_are_claimed.enter_context(claim(OutputDevice, pin, factory))

        with ExitStack() as until_all_are_claimed:
            self._lamps = claim_if_fitted(pins.lamp_a), claim_if_fitted(pins.lamp_b)
            self._buzzer = claim_if_fitted(pins.buzzer)
            until_all_are_claimed.pop_all()
        self._lit: Pair[bool] = (False, False)
        self._hertz = 0

    def light(self, lit: Pair[bool]) -> None:
        for lamp, is_lit, was_lit in zip(self._lamps, lit, self._lit, strict=True):
            if lamp is not None and is_lit != was_lit:
                lamp.value = is_lit
        self._lit = lit

    def sound(self, hertz: int) -> None:
        """Sounds that tone until told otherwise; 0 is silence."""
        if self._buzzer is None or hertz == self._hertz:
            return
        self._hertz, pin = hertz, self._buzzer.pin
        try:
            pin.frequency = hertz or None
            pin.state = 0.5 if hertz else 0  # stopping PWM can leave the pin high
        except PinPWMUnsupported:
            pin.state = 1

    def close(self) -> None:
        self.light((False, False))
        self.sound(0)
        for device in (*self._lamps, self._buzzer):
            if device is not None:
                device.close()
