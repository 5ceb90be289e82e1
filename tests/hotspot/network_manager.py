"""A stand-in for NetworkManager that reads the helper's real profiles, and the helper's socket before it."""

import configparser
import socketserver
import threading
from contextlib import contextmanager

from crokiclock.hal import nmcli, wifi_country, wifi_helper

HOTSPOT = "[connection]\nuuid=hotspot\n[wifi]\nmode=ap\nssid=67;\n"


class NetworkManager:
    """`routers` has the password of each network that is in reach."""

    def __init__(self, pi):
        self._pi, self.routers, self.active, self.calls = pi, {}, None, []
        self.gate = threading.Event()  # while it is clear, a network is slow to answer
        self.gate.set()
        pi.write(f"{wifi_helper.KEPT_PROFILES}/hotspot.nmconnection", HOTSPOT)
        pi.write(wifi_country.NAMES, "# ISO 3166\nCA\tCanada\nGB\tBritain (UK)\n")
        pi.write("bin/iw", "#!/bin/sh\n").chmod(0o755)
        for folder in ("run/NetworkManager", "etc/modprobe.d"):
            (pi.root / folder).mkdir(parents=True)

    @property
    def profiles(self):
        """By UUID: the network's name, its password and the mode."""
        found = {}
        for path in self._pi.root.glob("*/NetworkManager/system-connections/*.nmconnection"):
            keys = configparser.RawConfigParser(delimiters="=")
            keys.read(path)
            name = bytes(map(int, keys["wifi"]["ssid"].split(";")[:-1])).decode()
            parts = keys.get("wifi-security", "psk", fallback="").split("\\\\")
            password = "\\".join(part.replace(r"\s", " ") for part in parts)
            found[keys["connection"]["uuid"]] = (name, password, keys["wifi"]["mode"], path)
        return found

    def table(self, fields, *question):
        self.calls.append(question)
        if question[:2] == ("device", "wifi"):
            return [(name.encode().hex(), "70", "WPA2" if key else "") for name, key in self.routers.items()]
        if question == ("device", "status"):
            return [("wlan0", "disconnected")]
        return [(uuid, "802-11-wireless", "activated" * (uuid == self.active)) for uuid in self.profiles]

    def details(self, fields, *question):
        name, _, mode, _ = self.profiles[question[-1]]
        return [mode, name]

    def do(self, *order):
        self.calls.append(order)
        if order[1] == "delete":
            self.profiles[order[3]][3].unlink()
        if order[1] == "up":
            self.gate.wait()
            name, password, mode, _ = self.profiles[order[3]]
            self.active = None
            if mode != "ap" and name not in self.routers:
                raise nmcli.Failed("Error: The Wi-Fi network could not be found.")
            if mode != "ap" and self.routers[name] != password:
                raise nmcli.Failed("Error: Secrets were required, but not provided.")
            self.active = order[3]


@contextmanager
def installed(pi, monkeypatch):
    """Answers each connection to the socket as systemd has the helper do."""
    manager = NetworkManager(pi)
    monkeypatch.setattr(wifi_helper, "Nmcli", lambda: manager)

    class Answer(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(wifi_helper.Networks(pi.root).answer(self.rfile.readline()).encode() + b"\n")

    with socketserver.UnixStreamServer(str(pi.root / wifi_helper.SOCKET), Answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield manager
        finally:
            manager.gate.set()
            server.shutdown()
