"""crokiclock doctor"""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import chdir

from crokiclock import Refusal
from crokiclock.cli import options as shared
from crokiclock.doctor import hall, hotspot, parts, system
from crokiclock.doctor.machine import Machine, Unchecked, own_account, service_account
from crokiclock.settings import files, hall_address
from crokiclock.store import folder

CHECKS: dict[str, Callable[[Machine], str]] = {
    "Settings": system.settings,
    "Other files": system.unused_settings,
    "lgpio": parts.lgpio,
    "GPIO chip": parts.gpio_chip,
    "Permissions": parts.permissions,
    "Bus": parts.display_bus,
    "Bus speed": parts.bus_speed,
    "Display": parts.display,
    "Data folder": system.data_folder,
    "Overlay": system.overlay,
    "Power": system.power,
    "Service": system.service,
    "Hotspot": hotspot.hotspot,
    "Networks": hotspot.saved_networks,
    "Last crash": system.last_crash,
    "Hall": hall.link,
}


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_config(parser)
    shared.add_data_dir(parser)
    parser.add_argument("--hall", metavar="URL", help="try this hall, and not the one that the box is in")


def main(options: Namespace) -> int:
    data_dir = folder.find(options.data_dir, to_read=True)
    given = options.config.absolute() if options.config else None
    config = given or files.find()
    given_hall = hall_address.read(options.hall) if options.hall else None
    account = own_account()
    if data_dir == folder.SERVICE:
        account = service_account() or account
    # Importing lgpio leaves a FIFO in the working directory.
    with tempfile.TemporaryDirectory(prefix="crokiclock-") as scratch, chdir(scratch):
        return examine(Machine(config, data_dir, account, given_config=given, hall=given_hall))


def examine(machine: Machine) -> int:
    """Prints a line for each check as soon as it is made, and returns the exit status."""
    fault_count = 0
    for name, check in CHECKS.items():
        verdict, text = _outcome(check, machine)
        if verdict == "FAIL":
            fault_count += 1
        print(f"{verdict:4}  {name:11}  {text}", flush=True)
    if fault_count:
        print(f"\n{fault_count} to put right, from the top down.")
        return 1
    print("\nNo fault found.")
    return 0


def _outcome(check: Callable[[Machine], str], machine: Machine) -> tuple[str, str]:
    try:
        return "ok", check(machine)
    except Unchecked as why:
        return "-", f"not checked: {why}"
    except Refusal as refusal:
        return "FAIL", str(refusal)
    except OSError as error:
        return "FAIL", f"{error.filename}: {error.strerror}; run this with sudo"
