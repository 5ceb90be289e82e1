"""The parts of a box that has none: gpiozero's mock pins on one side, a simulated panel on the other."""

import os
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from crokiclock.controls.decoder import RING
from crokiclock.controls.gestures import Input
from crokiclock.engine.sides import Pair
from crokiclock.hal.bus import Bus, I2cBus
from crokiclock.hal.pins import input_pins
from crokiclock.runtime.assemble import Parts
from crokiclock.settings.values import Settings
from crokiclock.sim.oled import Oled


class _Pin(MockPWMPin):  # type: ignore[misc]
    """A mock pin that is stamped by the rig's clock, and that a closed switch holds low against a pull-up."""

    grounded = False

    def drive_high(self) -> None:
        if not self.grounded:
            super().drive_high()

    def _call_when_changed(self) -> None:
        self.clear_states()  # or the mock's record of every edge grows without end
        if callback := self.when_changed:
            callback(self.factory.ticks(), self.state)


class Rig:
    """Built as the settings describe it: on those pins, with that knob and that panel."""

    def __init__(self, settings: Settings, now_us: Callable[[], int]) -> None:
        self.knob = settings.knob
        self.oled = Oled(settings.display)
        self._settings, self._now_us = settings, now_us
        self._stamps_lag_us = 0
        self._factory = MockFactory(pin_class=_Pin)
        self._factory.ticks = lambda: (now_us() - self._stamps_lag_us) / 1e6
        self.inputs: dict[Input, Any] = {
            name: self._factory.pin(pin) for name, pin in input_pins(settings.pins).items()
        }
        pins = settings.pins
        self._outputs = [
            None if pin is None else self._factory.pin(pin) for pin in (pins.lamp_a, pins.lamp_b, pins.buzzer)
        ]

    def parts(self) -> Parts:
        """For one power-on."""
        return Parts(
            self._factory, self._connect, os.urandom(16).hex(), now_ms=lambda: self._now_us() // 1000
        )

    def _connect(self) -> Bus:
        address = self._settings.display.address
        return I2cBus(lambda message: self.oled.write_i2c_block_data(address, message[0], message[1:]))

    def drive(self, name: Input, closed: bool, ago_us: int = 0) -> None:
        """The edge is stamped as of so long ago."""
        pin = self.inputs[name]
        pin.grounded, self._stamps_lag_us = closed, ago_us
        if closed:
            pin.drive_low()
        else:
            pin.drive_high()
        self._stamps_lag_us = 0

    @property
    def edges_per_detent(self) -> int:
        return 2 if self.knob.half_step else 4

    def nudge(self, direction: int) -> None:
        """Turns the knob by one edge; +1 is clockwise."""
        place = RING.index((self.inputs["knob-a"].grounded, self.inputs["knob-b"].grounded))
        a_closed, b_closed = RING[(place + (-direction if self.knob.reversed else direction)) % 4]
        self.drive("knob-a", a_closed)
        self.drive("knob-b", b_closed)

    @property
    def lamps(self) -> Pair[bool]:
        left, right = (
            pin is not None and pin.function == "output" and bool(pin.state) for pin in self._outputs[:2]
        )
        return left, right

    @property
    def hertz(self) -> int:
        buzzer = self._outputs[2]
        return int(buzzer.frequency or 0) if buzzer is not None and buzzer.state else 0
