"""The one part of the box that runs as root: it surveys, joins and forgets Wi-Fi networks.

polkit can't let the service add a network without also letting it read every saved password. So systemd
starts this module for each connection to a socket that only the service can open. A request is one line of
JSON, as is the answer. No answer holds a password, and nothing here ever reads one back.
"""

import json
import socket
import sys
import time
import uuid
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from crokiclock import Refusal
from crokiclock.app.wifi import Nearby, Survey, Wanted
from crokiclock.hal import wifi_country
from crokiclock.hal.nmcli import DEVICE, Failed, Nmcli
from crokiclock.store.disk import write_whole

SOCKET = "run/crokiclock-wifi.socket"
KEPT_PROFILES = "etc/NetworkManager/system-connections"
TRIED_PROFILES = "run/NetworkManager/system-connections"  # in memory, so a pulled plug ends a try
LONGEST_REQUEST = 4096
ANSWER_S = 300.0
RADIO_START_S = 20

NO_HELPER = "Only a box that is installed as a service can change its Wi-Fi."
BROKEN = "The box could not change its Wi-Fi. Switch it off and on, and try again."
NEEDS_PASSWORD = "That network needs a password."
# By a phrase of nmcli's.
REASONS = {
    "Secrets were required": "The password is wrong.",
    "could not be found": "It was not found. Check its name. Some Pis see only 2.4 GHz.",
    "IP configuration": "Its router gave the box no address.",
}
NO_REASON = "It did not let the box in. Check the password, and move closer."


class Helper:
    """The service's end of the socket. Tests give it a `root` of their own."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._socket = root / SOCKET

    @property
    def is_installed(self) -> bool:
        return self._socket.exists()

    def survey(self) -> Survey:
        current, saved, nearby = self._ask(verb="survey")
        return Survey(current, saved, [Nearby(*network) for network in nearby])

    def join(self, wanted: Wanted) -> None:
        self._ask(verb="join", **asdict(wanted))

    def forget(self, name: str) -> None:
        self._ask(verb="forget", name=name)

    def _ask(self, **request: str) -> Any:
        if not self.is_installed:
            raise Refusal(NO_HELPER)
        try:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(ANSWER_S)
                connection.connect(str(self._socket))
                connection.sendall(json.dumps(request).encode() + b"\n")
                with connection.makefile("rb") as lines:
                    answer = json.loads(lines.readline())
        except (OSError, ValueError):
            raise Refusal(BROKEN) from None
        if "refusal" in answer:
            raise Refusal(answer["refusal"])
        return answer["result"]


class _Profile(NamedTuple):
    uuid: str
    name: str  # the network's
    is_active: bool
    is_hotspot: bool


class _Seen(NamedTuple):
    name: str
    signal: int
    security: str  # such as "WPA2 WPA3", or empty


class Networks:
    """Root's end. Tests give it a `root` of their own."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root, self._nmcli = root, Nmcli()

    def answer(self, line: bytes) -> str:
        try:
            return json.dumps({"result": self._carry_out(json.loads(line))})
        except Refusal as refusal:
            return json.dumps({"refusal": str(refusal)})
        except Exception as error:  # its text might hold a name or a password
            print(f"the request failed: {type(error).__name__}", file=sys.stderr)
            return json.dumps({"refusal": BROKEN})

    def _carry_out(self, request: object) -> Survey | None:
        match request:
            case {"verb": "survey"}:
                return self._survey()
            case {"verb": "join", "name": str(name), "password": str(password), "country": str(country)}:
                self._join(Wanted(name, password, country))
            case {"verb": "forget", "name": str(name)}:
                self._forget(name)
            case _:
                raise Refusal("The Wi-Fi helper knows only survey, join and forget.")
        return None

    def _survey(self) -> Survey:
        profiles = self._profiles()
        saved = [profile for profile in profiles if not profile.is_hotspot]
        # A radio that is a hotspot can't scan, and sees only itself.
        is_hotspot = any(profile.is_hotspot and profile.is_active for profile in profiles)
        # Left to choose, nmcli does not scan in the system's first 30 s, which is when a hotspot comes back.
        seen = {} if is_hotspot else self._scan(rescan="yes")
        return Survey(
            current=next((profile.name for profile in saved if profile.is_active), ""),
            saved=sorted({profile.name for profile in saved}),
            nearby=[Nearby(each.name, each.signal, is_open=not each.security) for each in seen.values()],
        )

    def _profiles(self) -> list[_Profile]:
        profiles = []
        for its_uuid, kind, state in self._nmcli.table("UUID,TYPE,STATE", "connection", "show"):
            if kind == "802-11-wireless":
                fields = "802-11-wireless.mode,802-11-wireless.ssid"
                mode, name, *_ = self._nmcli.details(fields, "connection", "show", "uuid", its_uuid)
                profiles.append(_Profile(its_uuid, name, state == "activated", is_hotspot=mode == "ap"))
        return profiles

    def _scan(self, rescan: str) -> dict[str, _Seen]:
        """The strongest of each name, and those first. One that needs more than a password is left out."""
        rows = self._nmcli.table("SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list", "--rescan", rescan)
        seen: dict[str, _Seen] = {}
        for in_hex, signal, security in sorted(rows, key=lambda row: -int(row[1])):
            name = bytes.fromhex(in_hex).decode(errors="replace")
            if name.strip("\0") and "802.1X" not in security and "WEP" not in security:
                seen.setdefault(name, _Seen(name, int(signal), security.strip()))
        return seen

    def _forget(self, name: str, but: str = "") -> None:
        for profile in self._profiles():
            if profile.name == name and profile.uuid != but and not profile.is_hotspot:
                self._nmcli.do("connection", "delete", "uuid", profile.uuid)

    def _join(self, wanted: Wanted) -> None:
        """If it fails, the box is put back on the network or the hotspot that it was on."""
        wifi_country.set_unless_set(self._root, wanted.country)
        self._switch_radio_on()
        profiles = self._profiles()
        saved = [profile for profile in profiles if profile.name == wanted.name and not profile.is_hotspot]
        seen = self._scan(rescan="no").get(wanted.name)
        if seen and seen.security and not wanted.password and not saved:
            raise Refusal(NEEDS_PASSWORD)
        try:
            if saved and not wanted.password and not (seen and not seen.security):
                self._bring_up(saved[0].uuid)
            else:
                self._try_and_keep(wanted, seen)
        except Exception:
            for profile in profiles:
                if profile.is_active:
                    with suppress(Refusal):  # the service goes on trying
                        self._bring_up(profile.uuid)
            raise

    def _switch_radio_on(self) -> None:
        self._nmcli.do("radio", "wifi", "on")
        for _ in range(RADIO_START_S):
            if (DEVICE, "unavailable") not in self._nmcli.table("DEVICE,STATE", "device", "status"):
                return
            time.sleep(1)

    def _try_and_keep(self, wanted: Wanted, seen: _Seen | None) -> None:
        """What was saved under that name is replaced only by a profile that has worked."""
        its_uuid = str(uuid.uuid4())
        file_name = f"wifi-{its_uuid}.nmconnection"
        tried, kept = (self._root / folder / file_name for folder in (TRIED_PROFILES, KEPT_PROFILES))
        tried.parent.mkdir(exist_ok=True)
        try:
            write_whole(tried, _keyfile(its_uuid, wanted, seen, autoconnect=False), private=True)
            self._nmcli.do("connection", "load", str(tried))
            self._bring_up(its_uuid)
            write_whole(kept, _keyfile(its_uuid, wanted, seen, autoconnect=True), private=True)
        finally:
            tried.unlink(missing_ok=True)
            self._nmcli.do("connection", "reload")
        self._forget(wanted.name, but=its_uuid)

    def _bring_up(self, its_uuid: str) -> None:
        try:
            self._nmcli.do("connection", "up", "uuid", its_uuid, "ifname", DEVICE)
        except Failed as failure:
            reasons = (reason for phrase, reason in REASONS.items() if phrase in failure.complaint)
            raise Refusal(next(reasons, NO_REASON)) from None


def _keyfile(its_uuid: str, wanted: Wanted, seen: _Seen | None, autoconnect: bool) -> bytes:
    """See nm-settings-keyfile(5). The id is what NetworkManager logs, so it is not the network's name."""
    name_as_numbers = "".join(f"{byte};" for byte in wanted.name.encode())
    lines = [
        *("[connection]", f"id=wifi-{its_uuid[:8]}", f"uuid={its_uuid}", "type=wifi"),
        f"autoconnect={str(autoconnect).lower()}",
        *("[wifi]", "mode=infrastructure", f"ssid={name_as_numbers}", f"hidden={str(not seen).lower()}"),
        *("[ipv4]", "method=auto", "may-fail=false"),
        *("[ipv6]", "method=auto"),
    ]
    if wanted.password:
        key_management = "sae" if seen and seen.security == "WPA3" else "wpa-psk"
        escaped = wanted.password.replace("\\", r"\\").replace(" ", r"\s")
        lines += ["[wifi-security]", f"key-mgmt={key_management}", f"psk={escaped}"]
    return "\n".join([*lines, ""]).encode()


if __name__ == "__main__":
    print(Networks().answer(sys.stdin.buffer.readline(LONGEST_REQUEST)))
