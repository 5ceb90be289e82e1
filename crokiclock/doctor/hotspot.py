"""The checks of the Wi-Fi. They only ask, and never switch anything."""

import os

from crokiclock import Refusal
from crokiclock.doctor.machine import ROOT_UID, Machine, Unchecked
from crokiclock.doctor.system import LOG_COMMAND
from crokiclock.hal.nmcli import REINSTALL
from crokiclock.hal.wifi import NETWORK_FILE, Wifi
from crokiclock.store import choices_file


def hotspot(machine: Machine) -> str:
    """What would stop a hotspot is a fault only on a box that wants one."""
    choices = choices_file.FILE.read(machine.data_dir) or {}
    is_wanted = choices.get("hotspot", {}).get("value") is True
    # Under sudo, polkit must be asked as the service's user: root may do anything.
    wifi = Wifi(machine.root, machine.account.uid if os.geteuid() == ROOT_UID else None)
    try:
        _check_network_file(machine)
        name = wifi.network().name
        wifi.check()
    except Refusal as refusal:
        if is_wanted:
            raise
        return f"off, and would not start: {refusal}"
    if wifi.is_up():
        return f"up, as {name}"
    if is_wanted:
        raise Refusal(f"it is turned on, but not up yet; if that lasts, see why with: {LOG_COMMAND}")
    return "off, and ready"


def saved_networks(machine: Machine) -> str:
    """A pulled plug is reported to empty the file in which Imager's network is kept."""
    for pattern in ("etc/netplan/*.yaml", "etc/NetworkManager/system-connections/*.nmconnection"):
        for path in sorted(machine.root.glob(pattern)):
            if path.stat().st_size == 0:
                raise Refusal(
                    f"{path} is empty, as after a power cut; delete it, and if the box has lost a network, "
                    "turn its hotspot on and join that network from a phone"
                )
    return "no file of them is empty"


def _check_network_file(machine: Machine) -> None:
    path = machine.root / NETWORK_FILE
    if not path.exists():
        return  # reading it will say so
    if not machine.account.may(path, os.R_OK):
        raise Refusal(f"{machine.account.name} may not read {path}. {REINSTALL}")
    if not os.access(path, os.R_OK):
        raise Unchecked("its password is not for every user to read; run this with sudo")
