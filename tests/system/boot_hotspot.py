"""A box on the Wi-Fi at home is made a hotspot. The scenarios run in order, and leave it on."""

from pathlib import Path

from crokiclock.app.commands.hotspot import ReportHotspot
from crokiclock.app.hotspot import HotspotState
from tests.system import phone, wifi
from tests.system.shell import run, until


def test_at_home_the_radio_does_not_save_power():
    until(
        lambda: "wlan0:disconnected" in run("nmcli", "-t", "-f", "DEVICE,STATE", "device", status=None),
        "wlan0",
    )
    run("iw", "dev", "wlan0", "set", "power_save", "on")
    run(
        *("nmcli", "connection", "add", "type", "wifi", "con-name", "Home", "ssid", "Home"),
        *("wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", "kitchen table"),
        *("ip4", f"{wifi.BOX_AT_HOME}/24", "gw4", "192.168.7.1"),
    )
    until(lambda: wifi.network_in_use() == "Home", "the home network")
    assert run("iw", "dev", "wlan0", "get", "power_save").strip() == "Power save: off"


def test_doctor_finds_the_hotspot_ready():
    assert "off, and ready" in run("crokiclock", "doctor")


def test_someone_logged_in_can_neither_switch_it_nor_read_its_password():
    assert "authorized" in run("nmcli", "connection", "up", "crokiclock-hotspot", user="pi", status=4)
    for path in (wifi.HOTSPOT_SECRET, *Path("/etc/NetworkManager/system-connections").glob("croki*")):
        assert "Permission denied" in run("cat", path, user="pi", status=1)


def test_the_menu_switches_it_on_and_shows_its_password(bench):
    bench.sim.box.ask(ReportHotspot(False, HotspotState("off")))
    bench.wait(1).choose("hotspot").agree().click()
    wifi.until_the_hotspot_is(bench, "up").agree()
    assert wifi.network_in_use() == "crokiclock-hotspot"
    password = wifi.HOTSPOT_SECRET.read_text().split()[1]
    assert password in bench.text
    assert password not in run("journalctl", "-b")


def test_a_phone_joins_gets_an_address_and_loads_the_scoreboard():
    assert wifi.join_with_the_phone().startswith("10.42.0.")
    assert wifi.load_the_scoreboard("phone", wifi.BOX_ON_THE_HOTSPOT) == "Zoë"
    assert "up, as Croki" in run("crokiclock", "doctor")
    phone.pair_from_the_next_start()
