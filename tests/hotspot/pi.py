"""A Pi made of plain files, with a stand-in for nmcli as the only program on its PATH."""

import shutil

from crokiclock.hal import wifi, wifi_country

NAME, PASSWORD = "Croki4821", "mw7kq2xmw9"

# Each answer is a file in the folder `nm`. A file `instead` holds commands to run first, such as an error.
NMCLI = """#!/bin/sh
cd "{folder}"
echo "$*" >>calls
. ./instead
case "$*" in
  "--terse --escape no --fields NAME,STATE connection show") {cat} profiles ;;
  "--terse --escape no --fields TYPE,STATE device status") {cat} devices ;;
  "--terse --escape no --fields WIFI-HW,WIFI radio all") {cat} radio ;;
  "--terse --escape no --fields PERMISSION,VALUE general permissions") {cat} permissions ;;
  "connection up id crokiclock-hotspot") printf 'Home:\\ncrokiclock-hotspot:activated\\n' >profiles ;;
  "connection down id crokiclock-hotspot") printf 'Home:activated\\ncrokiclock-hotspot:\\n' >profiles ;;
  *"device show wlan0") {cat} device ;;
  *"UUID,AUTOCONNECT connection show") {cat} uuids ;;
  *) exit 2 ;;
esac
"""
AT_HOME = "Home:activated\ncrokiclock-hotspot:\n"
HANG = f"exec {shutil.which('sleep')} 20"
NOT_RUNNING = "echo 'Error: NetworkManager is not running.' >&2; exit 8"
CAT = shutil.which("cat")


class Pi:
    def __init__(self, root):
        self.root, self.radio = root, None
        self.write("bin/nmcli", NMCLI.format(folder=root / "nm", cat=CAT)).chmod(0o755)
        self.write(wifi.NETWORK_FILE, f"{NAME}\n{PASSWORD}\n")
        self.write(wifi.DNSMASQ, "")
        self.write(wifi_country.AT_START, "CA\n")
        self.write("nm/calls", "")
        self.write("nm/instead", "")
        self.write("nm/profiles", AT_HOME)
        self.write("nm/devices", "wifi:connected\nloopback:connected (externally)\n")
        self.write("nm/radio", "enabled:enabled\n")
        self.write("nm/permissions", "".join(f"{permission}:yes\n" for permission in wifi.PERMISSIONS))

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def change(self, files):
        """None removes a file."""
        for name, text in files.items():
            if text is None:
                (self.root / name).unlink()
            else:
                self.write(name, text)

    @property
    def calls(self):
        return (self.root / "nm/calls").read_text()

    @property
    def is_at_home(self):
        return (self.root / "nm/profiles").read_text() == AT_HOME
