"""The hotspot, from the knob to a stand-in for nmcli. No test here touches a real network."""

import os

import pytest
from PIL import Image, ImageOps

from crokiclock import Refusal
from crokiclock.app.commands.box import ReportLink
from crokiclock.app.commands.phones import PairPhone
from crokiclock.app.session import Link
from crokiclock.doctor.hotspot import hotspot as examine
from crokiclock.doctor.machine import Machine, own_account
from crokiclock.hal import nmcli, wifi, wifi_country
from crokiclock.runtime import hotspot
from crokiclock.web import network
from tests.faults.running import until
from tests.hotspot.pi import AT_HOME, HANG, NAME, NOT_RUNNING, PASSWORD


def wait_for(box, phase):
    until(lambda: box.wait(0).sim.box.session.hotspot.phase == phase)
    return box


def scan(box):
    zxing = pytest.importorskip("zxingcpp")
    photo = ImageOps.expand(box.wait(0.2).image.convert("L").resize((512, 256), Image.Resampling.NEAREST), 40)
    (code,) = zxing.read_barcodes(photo)
    return code.text


def serve_at(box, host):
    box.sim.box.ask(ReportLink(Link(f"http://{host}:8080/")))
    return box.wait(0)


def doctor(box, pi):
    return examine(Machine(None, box.data_dir, own_account(), pi.root))


def test_from_no_wifi_to_a_paired_phone_and_home_again(pi, power_on, caplog):
    box = power_on().choose("hotspot")
    assert "leaves your home network" in box.text
    assert pi.calls == ""

    wait_for(box.click(), "up")
    assert not pi.is_at_home and box.sim.box.snapshot.web_wanted
    assert scan(box) == f"WIFI:T:WPA;S:{NAME};P:{PASSWORD};;"
    assert NAME in box.text and PASSWORD in box.text
    assert "mobile data" in box.click().text
    assert "Waiting for the page" in serve_at(box, "192.168.1.7").click().text
    address, _, digits = scan(serve_at(box, "10.42.0.1")).partition("#code=")
    assert address == "http://10.42.0.1:8080/phone"
    box.sim.box.ask(PairPhone(digits, "a hash"))
    assert "1 paired!" in box.wait(0).text
    assert doctor(box.wait(5), pi) == f"up, as {NAME}"

    wait_for(box.hold(2).choose("hotspot", "off"), "off")
    assert pi.is_at_home
    stored = "".join(path.read_text() for path in box.wait(5).data_dir.rglob("*") if path.is_file())
    assert PASSWORD not in stored + pi.calls + caplog.text + repr(box.sim.box.session.hotspot)


def test_it_is_remembered_and_waits_for_a_late_network_manager(pi, power_on, monkeypatch):
    wait_for(power_on().choose("hotspot").click(), "up")
    monkeypatch.setattr(hotspot, "SYSTEM_START_S", 600)
    pi.change({"nm/profiles": AT_HOME, "nm/instead": NOT_RUNNING, "nm/calls": ""})
    box = power_on()
    until(lambda: pi.calls.count("\n") >= 2)
    assert "Starting..." in box.choose("hotspot").text
    pi.write("nm/instead", "")
    assert PASSWORD in wait_for(box, "up").text
    assert box.sim.box.snapshot.web_wanted


def test_a_hotspot_that_drops_is_brought_back(pi, power_on, monkeypatch):
    monkeypatch.setattr(hotspot, "LOOK_AGAIN_S", 0.05)
    box = wait_for(power_on().choose("hotspot").click(), "up")
    pi.write("nm/profiles", AT_HOME)
    until(lambda: box.wait(0) and pi.calls.count("connection up") == 2)


FAULTS = {
    "blocked": ({"nm/radio": "enabled:disabled\n"}, wifi.BLOCKED),
    "no country": ({"nm/radio": "enabled:disabled\n", wifi_country.AT_START: "00\n"}, wifi.NO_COUNTRY),
    "no device": ({"nm/devices": "ethernet:connected\n"}, wifi.NO_DEVICE),
    "no nmcli": ({"bin/nmcli": None}, nmcli.NO_NETWORK_MANAGER),
    "not running": ({"nm/instead": NOT_RUNNING}, nmcli.NOT_RUNNING),
    "no dnsmasq": ({wifi.DNSMASQ: None}, wifi.NO_DNSMASQ),
    "no profile": ({"nm/profiles": "Home:activated\n"}, wifi.NO_PROFILE),
    "no password": ({wifi.NETWORK_FILE: None}, wifi.NO_PROFILE),
    "polkit": ({"nm/permissions": f"{wifi.PERMISSIONS[0]}:auth\n"}, nmcli.NOT_ALLOWED),
    "hung": ({"nm/instead": HANG}, nmcli.NO_ANSWER),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_told_with_its_cure_on_the_panel_and_by_doctor(pi, power_on, monkeypatch, fault):
    files, message = FAULTS[fault]
    pi.change(files)
    if fault == "hung":
        monkeypatch.setattr(nmcli, "ANSWER_S", 0.1)
    box = power_on()
    assert doctor(box, pi) == f"off, and would not start: {message}"

    wait_for(box.choose("hotspot").click(), "failed")
    assert message[:40] in box.text
    assert message.split()[-1].split("-")[-1] in box.turn(6).text
    assert "connection up" not in pi.calls
    with pytest.raises(Refusal) as refusal:
        doctor(box.wait(5), pi)
    assert str(refusal.value) == message
    assert "Click: turn on" in wait_for(box.click(), "off").text


@pytest.mark.parametrize(
    ("complaint", "shown"),
    [("Not authorized to control networking.", "polkit"), ("Supplicant took too long.", "Supplicant")],
)
def test_a_refused_switch_is_told(pi, power_on, complaint, shown):
    pi.write("nm/instead", f"if [ $2 = up ]; then echo 'Error: {complaint}' >&2; exit 4; fi")
    assert shown in wait_for(power_on().choose("hotspot").click(), "failed").text


def test_play_goes_on_while_nmcli_hangs(pi, power_on):
    os.mkfifo(gate := pi.root / "nm/gate")
    pi.write("nm/instead", "if [ $2 = up ]; then read line <gate; fi")
    box = power_on().choose("hotspot").click()
    until(lambda: "connection up" in pi.calls)
    assert box.slap("b").shots(3).both("shots") == (2, 1)
    assert box.sim.box.session.hotspot.phase == "starting"
    gate.write_text("\n")
    wait_for(box, "up")


def test_the_simulator_has_no_radio(box):
    assert "no radio" in box.on().choose("hotspot").text
    assert not box.click().sim.box.session.preferences.hotspot.value


def test_the_hotspots_address_comes_before_a_cables(tmp_path, monkeypatch):
    table = tmp_path / "route"
    table.write_text("Iface Metric Mask\neth0 100 00000000\nwlan0 600 00FFFFFF\n")
    addresses = {"eth0": "192.168.1.7", "wlan0": "10.42.0.1"}
    monkeypatch.setattr(network, "ROUTING_TABLE", table)
    monkeypatch.setattr(network, "address_of", addresses.get)
    assert network.own_address() == "10.42.0.1"
    addresses["wlan0"] = "192.168.1.8"
    assert network.own_address() == "192.168.1.7"
