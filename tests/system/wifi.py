"""The guest's simulated radios: the box's own, a phone's and two routers'. guest/add-radios makes them."""

import ctypes
import json
import re
import time
from contextlib import contextmanager
from pathlib import Path

from crokiclock.app.commands.hotspot import ReportHotspot
from crokiclock.app.hotspot import HotspotState, Network
from tests.system.shell import log, run, until

HOTSPOT_SECRET = Path("/etc/crokiclock-hotspot")
BOX_ON_THE_HOTSPOT, BOX_AT_HOME = "10.42.0.1", "192.168.7.2"
CLUB, CLUB_PASSWORD = 'Zoë\'s "club": $(x);', " back\\slash #1=é "
BOX_AT_THE_CLUB = "192.168.9.2"
FETCH = "import sys, urllib.request; print(urllib.request.urlopen(sys.argv[1], timeout=60).read().decode())"


def network_in_use():
    """The name of the profile that the box's radio is on, or ""."""
    rows = run("nmcli", "-t", "-f", "DEVICE,STATE,CONNECTION", "device")
    found = re.search(r"(?m)^wlan0:connected:(.*)", rows)
    return found[1] if found else ""


def on(device, *command):
    """Runs a command on the "phone" or on the "router" at home."""
    return run("ip", "netns", "exec", device, *command)


@contextmanager
def as_the(device):
    """Meanwhile this thread has only the network of the "phone", the "router" or the "club"."""

    def enter(namespace):
        assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0

    with Path("/proc/1/ns/net").open() as ours, Path("/run/netns", device).open() as theirs:
        enter(theirs)
        try:
            yield
        finally:
            enter(ours)


def switch_off(router):
    pid_file = Path(f"/run/{router}.pid")
    if pid_file.exists():
        run("kill", pid_file.read_text().strip())
        until(lambda: not pid_file.exists(), "the router to stop")


def switch_the_clubs_router_on(password=CLUB_PASSWORD):
    switch_off("club")
    settings = [f"ssid={CLUB.encode().hex()}", f'psk="{password}"', "mode=2", "frequency=2412"]
    settings += ["key_mgmt=WPA-PSK", "proto=RSN", "pairwise=CCMP"]
    Path("/run/club.conf").write_text("\n".join(["network={", *settings, "}", ""]))
    on("club", "wpa_supplicant", "-B", "-P", "/run/club.pid", "-i", "wlan3", "-c", "/run/club.conf")
    if not Path("/run/club-dhcp.pid").exists():
        addresses = f"--dhcp-range={BOX_AT_THE_CLUB},{BOX_AT_THE_CLUB}"
        on(
            "club",
            "dnsmasq",
            "--port=0",
            "--no-ping",
            "--leasefile-ro",
            "-x",
            "/run/club-dhcp.pid",
            addresses,
        )


def until_the_box_is_at(address, seconds=240):
    def is_there():
        time.sleep(1)
        return f" {address}/" in run("ip", "address", "show", "wlan0")

    until(is_there, f"the box to be at {address}", seconds)


def join_with_the_phone():
    """Returns the address that the phone is given."""
    name, password = HOTSPOT_SECRET.read_text().split()
    Path("/run/phone.conf").write_text(f'network={{\nssid="{name}"\npsk="{password}"\n}}\n')
    on("phone", "wpa_supplicant", "-B", "-i", "wlan1", "-c", "/run/phone.conf")
    until(lambda: "state UP" in on("phone", "ip", "link", "show", "wlan1"), "the phone to join")
    lease = on(
        "phone", "udhcpc", "--interface=wlan1", "--now", "--quit", "--retries=10", "--script=/bin/true"
    )
    address = re.search(r"lease of (\S+) obtained", lease)[1]
    on("phone", "ip", "address", "add", f"{address}/24", "dev", "wlan1")
    return address


def load_the_scoreboard(device, address):
    """Returns the name that it shows for side a."""
    assert "<html" in on(device, "python3", "-c", FETCH, f"http://{address}:8080/")
    return json.loads(on(device, "python3", "-c", FETCH, f"http://{address}:8080/api/state"))["a"]["name"]


def until_the_hotspot_is(bench, phase):
    """Waits for the service, and then tells the twin, which has no radio."""
    until(lambda: f"hotspot: {phase}" in log(), f"the hotspot to be {phase}")
    is_up = phase == "up"
    network = Network(*HOTSPOT_SECRET.read_text().split()) if is_up else None
    bench.sim.box.ask(ReportHotspot(is_up, HotspotState(phase, network)))
    time.sleep(1)  # the knob is ignored just after a page has changed by itself
    return bench.wait(0).wait(1)
