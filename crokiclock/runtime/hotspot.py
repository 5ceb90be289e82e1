"""Keeps the hotspot as it is wanted, and tells the menu how it stands.

Until it is first wanted no program is run. When the box stops, the hotspot is left as it is, so that phones
stay joined over an upgrade or a crash.
"""

import logging
import time
from collections.abc import Callable

from crokiclock import Refusal
from crokiclock.app.commands.hotspot import ReportHotspot
from crokiclock.app.hotspot import HotspotState
from crokiclock.hal.nmcli import NotReady
from crokiclock.hal.wifi import Wifi
from crokiclock.runtime.port import Port

log = logging.getLogger(__name__)
SYSTEM_START_S = 120.0  # for this long after the box starts, NetworkManager may simply not be there yet
WHILE_STARTING_S = 3.0
LOOK_AGAIN_S = 30.0  # a try that fails can drop the home network, which needs time to come back
IN_PLAY_S = 1.0  # no mere look is taken while a clock runs


class Hotspot:
    """A part of the `Radio`, on whose thread it runs."""

    def __init__(self, box: Port, wifi: Wifi, before_it_comes_up: Callable[[], None]) -> None:
        self._box, self._wifi, self._before_it_comes_up = box, wifi, before_it_comes_up
        self._system_is_up_at = time.monotonic() + SYSTEM_START_S
        self._may_be_up = box.snapshot.hotspot_wanted  # the last run may have left it so
        self._settled_as: bool | None = None  # what was wanted at the last try that came to an end
        self._logged = "off"
        box.ask(ReportHotspot(self._may_be_up, HotspotState("starting" if self._may_be_up else "off")))

    def keep_as_wanted(self) -> float | None:
        snapshot = self._box.snapshot
        wanted = snapshot.hotspot_wanted
        if wanted == self._settled_as and snapshot.a_turn_is_timed:
            return IN_PLAY_S
        state = self._try_to_switch(wanted)
        self._log(state)
        self._box.ask(ReportHotspot(wanted, state))
        if state.phase in ("starting", "stopping"):
            self._settled_as = None
            return WHILE_STARTING_S
        self._settled_as = wanted
        return None if state.phase == "off" else LOOK_AGAIN_S

    def _try_to_switch(self, wanted: bool) -> HotspotState:
        try:
            return self._switch_on() if wanted else self._switch_off()
        except Refusal as refusal:
            if isinstance(refusal, NotReady) and time.monotonic() < self._system_is_up_at:
                return HotspotState("starting" if wanted else "stopping")
            return HotspotState("failed", problem=str(refusal))
        except Exception as error:
            return HotspotState("failed", problem=f"It failed ({type(error).__name__}). Restart the box.")

    def _switch_on(self) -> HotspotState:
        network = self._wifi.network()
        if not self._wifi.is_up():
            self._may_be_up = False
            self._wifi.check()
            self._before_it_comes_up()
            self._may_be_up = True  # even if nmcli then hangs
            self._wifi.bring_up()
        self._may_be_up = True
        return HotspotState("up", network)

    def _switch_off(self) -> HotspotState:
        if self._may_be_up:
            self._wifi.take_down()
            self._may_be_up = False
        return HotspotState("off")

    def _log(self, state: HotspotState) -> None:
        line = state.problem or state.phase
        if line != self._logged:
            self._logged = line
            log.warning("hotspot: %s", line)
