"""The check of a box's link to its hall. It only pings, so the desk does not take it for a second box."""

import os
import time

from crokiclock import Refusal
from crokiclock.doctor.machine import Machine, Unchecked, mode_allows
from crokiclock.hall import notes
from crokiclock.hall.box_link import BoxLink
from crokiclock.runtime.right_of_way import RightOfWay
from crokiclock.settings.values import HallAddress
from crokiclock.store.folder import HALL

PATIENCE_S = 12.0
POLL_S = 0.05


def link(machine: Machine) -> str:
    settings, folder = machine.settings, machine.data_dir / HALL
    if not machine.hall and os.access(folder, os.F_OK) and not os.access(folder, os.R_OK):
        raise Unchecked("the hall's address is private to the box; run this with sudo")
    address = machine.hall or notes.hall_to_join(machine.data_dir, settings.hall)
    if address is None:
        return "the box is in none"
    found = f"{address}: the desk answers, and its clock is known to within {_clock_error_ms(address)} ms"
    has_password = settings.hall and settings.hall.password
    if has_password and machine.config and mode_allows(machine.config.stat().st_mode, "others", os.R_OK):
        found += f". Anyone who logs in can read the password in {machine.config}; a phone gives it privately"
    return found


def _clock_error_ms(address: HallAddress) -> int:
    give_up_at_s = time.monotonic() + PATIENCE_S
    with BoxLink(address, report=lambda: None, tell=lambda news: None, right_of_way=RightOfWay()) as trial:
        while time.monotonic() < give_up_at_s:
            if trial.problem:
                raise Refusal(f"{address}: {trial.problem}")
            if (error_ms := trial.clock_error_ms) is not None:
                return error_ms
            time.sleep(POLL_S)
    raise Refusal(f"{address}: the desk answers too slowly to agree on the time; move nearer to the router")
