"""Checks of the pins and the display."""

import grp
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from crokiclock import Refusal
from crokiclock.doctor.machine import SERVICE, Machine, Unchecked, mode_allows
from crokiclock.hal import board, bus

FAST_HZ = 400_000
READ_WRITE = os.R_OK | os.W_OK


def lgpio(machine: Machine) -> str:
    return f"in {Path(board.import_lgpio().__file__).parent}"


def gpio_chip(machine: Machine) -> str:
    if _chips(machine):
        try:
            board.import_lgpio()
        except Refusal:
            raise Unchecked("that needs lgpio") from None
    return f"the header is gpiochip{board.header_chip(machine.root / 'dev')}"


def _chips(machine: Machine) -> list[Path]:
    return sorted(machine.root.glob("dev/gpiochip*"))


def permissions(machine: Machine) -> str:
    devices, name = _chips(machine), machine.account.name
    with suppress(Unchecked):
        if machine.bus_device.exists():
            devices.append(machine.bus_device)
    if not devices:
        raise Unchecked("there are no devices to use")
    for device in devices:
        if not machine.account.may(device, READ_WRITE):
            raise Refusal(f"{name} may not use {device}; {_cure_for_access(device, name)}")
    return f"{'the service' if name == SERVICE else 'you'} may use the devices"


def _cure_for_access(device: Path, name: str) -> str:
    status = device.stat()
    with suppress(KeyError):
        group = grp.getgrgid(status.st_gid).gr_name
        if group != "root" and mode_allows(status.st_mode, "group", READ_WRITE):
            return f"run: sudo adduser {name} {group}, and restart the Pi"
    return "it needs Raspberry Pi OS's udev rules; run: sudo apt install --reinstall raspberrypi-sys-mods"


def display_bus(machine: Machine) -> str:
    kind, device = machine.settings.display.bus, machine.bus_device
    if not device.exists():
        install = "sudo bash systemd/install.sh --spi" if kind == "spi" else "sudo bash systemd/install.sh"
        raise Refusal(f"there is no {device}, so {kind.upper()} is off; run: {install}, and restart the Pi")
    if kind == "spi" and find_spec("spidev") is None:
        raise Refusal("spidev is missing; run: sudo apt install python3-spidev")
    return str(device)


def bus_speed(machine: Machine) -> str:
    _needs_i2c(machine, "the program sets SPI's speed")
    device_tree_node = f"sys/bus/i2c/devices/{machine.bus_device.name}/of_node"
    hertz = int.from_bytes(machine.read(f"{device_tree_node}/clock-frequency"))
    if not hertz:
        raise Unchecked("this bus does not tell its speed")
    if hertz < FAST_HZ:
        raise Refusal(
            f"{hertz // 1000} kHz makes the panel lag; set dtparam=i2c_arm_baudrate={FAST_HZ} "
            "in /boot/firmware/config.txt, and restart the Pi"
        )
    return f"{hertz // 1000} kHz"


def display(machine: Machine) -> str:
    _needs_i2c(machine, "an SPI panel never answers; look at it in the hardware test")
    if not os.access(machine.bus_device, READ_WRITE):
        raise Unchecked("that needs the bus; run this with sudo")
    for address in bus.ADDRESSES:
        if bus.answers(machine.settings.display.port, address):
            return f"one answers at {address:#x}"
    raise Refusal(
        "none answers at 0x3c or 0x3d; check VCC and GND, and that SDA is on header pin 3 and SCL on 5. "
        "A RES pin must be wired, and set as reset_pin. A panel with seven pins needs bus: spi"
    )


def _needs_i2c(machine: Machine, why_not_spi: str) -> None:
    if machine.settings.display.bus == "spi":
        raise Unchecked(why_not_spi)
    if not machine.bus_device.exists():
        raise Unchecked("that needs the bus")
