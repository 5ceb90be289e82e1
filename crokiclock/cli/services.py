"""What runs beside a real box's loop. This module, and all that it imports, wait for the first frame.

The menus, practice and the room are imported here too, so that the loop never stops to do it.
"""

from crokiclock.hall.on_a_box import BoxHall
from crokiclock.runtime.assemble import Parts
from crokiclock.runtime.port import Port
from crokiclock.runtime.radio import Radio
from crokiclock.runtime.service import Service
from crokiclock.runtime.updates import Updates
from crokiclock.settings.values import Address
from crokiclock.ui import practice, room  # noqa: F401
from crokiclock.ui.menus import pause, start  # noqa: F401
from crokiclock.web.service import Scoreboard


def in_order(box: Port, parts: Parts, address: Address, hall_flag: str | None) -> list[Service]:
    """Each may use those before it."""
    radio = Radio(box)
    hall = BoxHall(box, parts, address.host, hall_flag)
    return [Updates(box), radio, *hall.services, Scoreboard(box, address, hall, radio)]
