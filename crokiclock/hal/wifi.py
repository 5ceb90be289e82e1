"""What the service may do with the Wi-Fi radio by itself: bring a profile up or down.

The installer writes the hotspot's profile as root. The polkit rule does not let the service read a profile's
password, so the installer leaves a copy of that one which only the service can read.
"""

import re
from pathlib import Path

from crokiclock import Refusal
from crokiclock.app.hotspot import Network
from crokiclock.hal import wifi_country
from crokiclock.hal.nmcli import DEVICE, NOT_ALLOWED, REINSTALL, Nmcli, NotReady

PROFILE = "crokiclock-hotspot"
NETWORK_FILE = "etc/crokiclock-hotspot"  # two lines: the name, and the password
DNSMASQ = "usr/sbin/dnsmasq"  # NetworkManager runs it to give the phones their addresses
LINK_STATE = f"sys/class/net/{DEVICE}/operstate"
PERMISSIONS = (
    "org.freedesktop.NetworkManager.network-control",
    "org.freedesktop.NetworkManager.wifi.share.protected",
)

NO_PROFILE = f"The hotspot is not set up. {REINSTALL}"
NO_DNSMASQ = "dnsmasq is missing. Run: sudo apt install dnsmasq-base"
NO_DEVICE = "No Wi-Fi device is ready. Use a Pi with Wi-Fi, and see that config.txt has no disable-wifi."
NO_COUNTRY = (
    "Wi-Fi is blocked until its country is set. With a network cable in, a phone's Wi-Fi page can set it. "
    "Or, with its two letters for XX, run: sudo raspi-config nonint do_wifi_country XX"
)
BLOCKED = "The Wi-Fi radio is blocked. Run: sudo rfkill unblock wifi; sudo nmcli radio wifi on"


class Wifi:
    """Tests give it a `root` of their own. Root may give a `uid`, to ask as that user."""

    def __init__(self, root: Path = Path("/"), uid: int | None = None) -> None:
        self._root, self._nmcli = root, Nmcli(uid)

    def network(self) -> Network:
        try:
            text = (self._root / NETWORK_FILE).read_text(errors="replace")
        except OSError:
            raise Refusal(NO_PROFILE) from None
        found = re.fullmatch(r"\s*([A-Za-z0-9]{1,32})\s+([A-Za-z0-9]{8,63})\s*", text)
        if not found:
            raise Refusal(f"/{NETWORK_FILE} is damaged. Delete it. {REINSTALL}")
        name, password = found.groups()
        return Network(name, password)

    def is_up(self) -> bool:
        return self._profile_state() == "activated"

    def check(self) -> None:
        """Refuses with whatever would stop the hotspot. A try that fails would cost the home network."""
        if self._profile_state() is None:
            raise Refusal(NO_PROFILE)
        if not (self._root / DNSMASQ).exists():
            raise Refusal(NO_DNSMASQ)
        self._check_radio()
        granted = self._nmcli.table("PERMISSION,VALUE", "general", "permissions")
        if any((permission, "yes") not in granted for permission in PERMISSIONS):
            raise NotReady(NOT_ALLOWED)

    def bring_up(self) -> None:
        self._nmcli.do("connection", "up", "id", PROFILE)

    def take_down(self) -> None:
        """NetworkManager then joins the home network by itself."""
        if self._profile_state() in ("activating", "activated"):
            self._nmcli.do("connection", "down", "id", PROFILE)

    def has_no_link(self) -> bool:
        """The kernel knows, so no program is run."""
        try:
            return (self._root / LINK_STATE).read_text().strip() != "up"
        except OSError:
            return False  # there is no radio

    def rejoin(self, try_count: int) -> None:
        """Tries one of the saved networks that are in reach, if the radio is idle. Each has its turn.

        NetworkManager takes a handshake that is cut short for a wrong password, and then leaves that network
        alone until someone asks for it.
        """
        fields = "GENERAL.STATE,GENERAL.AUTOCONNECT,CONNECTIONS.AVAILABLE-CONNECTIONS"
        state, may_connect, *available = self._nmcli.details(fields, "device", "show", DEVICE)
        if "(disconnected)" not in state or may_connect != "yes":
            return
        in_reach = {profile.partition(" | ")[0] for profile in available}
        profiles = self._nmcli.table("UUID,AUTOCONNECT", "connection", "show")
        uuids = sorted(uuid for uuid, is_automatic in profiles if uuid in in_reach and is_automatic == "yes")
        if uuids:
            self._nmcli.do("connection", "up", "uuid", uuids[try_count % len(uuids)])

    def _profile_state(self) -> str | None:
        """Empty while the profile is not in use, and None if there is no such profile."""
        rows = self._nmcli.table("NAME,STATE", "connection", "show")
        return next((row[-1] for row in rows if row[0] == PROFILE), None)

    def _check_radio(self) -> None:
        states = {
            state for kind, state in self._nmcli.table("TYPE,STATE", "device", "status") if kind == "wifi"
        }
        if not states:
            raise NotReady(NO_DEVICE)
        if self._nmcli.table("WIFI-HW,WIFI", "radio", "all") != [("enabled", "enabled")]:
            raise Refusal(BLOCKED if wifi_country.is_set(self._root) else NO_COUNTRY)
        if states <= {"unavailable", "unmanaged"}:
            raise NotReady(NO_DEVICE)
