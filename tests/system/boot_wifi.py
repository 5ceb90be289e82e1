"""A box whose hotspot is on is moved to the club's network from a phone. The scenarios run in order."""

import time
from pathlib import Path
from urllib.error import HTTPError

import pytest

from crokiclock.runtime.radio import JOINED
from tests.system import phone, wifi
from tests.system.doings import read_the_note
from tests.system.shell import DATA, run, until, until_running
from tests.system.wifi import BOX_AT_HOME, BOX_AT_THE_CLUB, BOX_ON_THE_HOTSPOT, CLUB, CLUB_PASSWORD

WRONG = "not the password"


def ask_from(device, host, path, **fields):
    with wifi.as_the(device):
        return phone.ask(f"/api/phone/wifi{path}", host, **fields)


def seen_from(device, host):
    with wifi.as_the(device):
        return phone.networks(host)


def until_the_try_is_over():
    return phone.networks()["attempt"]["problem"]


def test_a_phone_on_the_hotspot_sees_what_was_near_before(bench):
    wifi.switch_the_clubs_router_on()
    wifi.until_the_hotspot_is(bench, "up")
    wifi.join_with_the_phone()
    seen = seen_from("phone", BOX_ON_THE_HOTSPOT)
    assert (seen["current"], seen["saved"]) == ("", ["Home"])
    assert "Home" in [network["name"] for network in seen["nearby"]]
    assert seen["countries"]["CA"] == "Canada"


def test_it_needs_a_country_first():
    with pytest.raises(HTTPError) as refused:
        ask_from("phone", BOX_ON_THE_HOTSPOT, "/join", name=CLUB, password=CLUB_PASSWORD)
    assert b"country" in refused.value.read()


def test_a_wrong_password_leads_back_to_the_hotspot(bench):
    ask_from("phone", BOX_ON_THE_HOTSPOT, "/join", name=CLUB, password=WRONG, country="CA")
    assert until_the_try_is_over() == "The password is wrong."
    assert wifi.network_in_use() == "crokiclock-hotspot"
    assert "country CA" in run("iw", "reg", "get")
    read_the_note(bench, "Wi-Fi not joined", f"{CLUB}\nThe password is wrong.")
    until(lambda: "state UP" in wifi.on("phone", "ip", "link", "show", "wlan1"), "the phone to join again")
    assert seen_from("phone", BOX_ON_THE_HOTSPOT)["saved"] == ["Home"]


def test_the_right_one_moves_the_box_and_ends_the_hotspot(bench):
    ask_from("phone", BOX_ON_THE_HOTSPOT, "/join", name=CLUB, password=CLUB_PASSWORD)
    assert until_the_try_is_over() == ""
    read_the_note(bench, "Wi-Fi joined", f"{CLUB}\n{JOINED}")
    wifi.until_the_hotspot_is(bench, "off")
    seen = seen_from("club", BOX_AT_THE_CLUB)
    assert (seen["current"], seen["saved"], seen["countries"]) == (CLUB, ["Home", CLUB], {})
    assert {"Home", CLUB} <= {network["name"] for network in seen["nearby"]}


def test_a_wrong_password_for_a_saved_network_loses_neither(bench):
    ask_from("club", BOX_AT_THE_CLUB, "/join", name="Home", password=WRONG)
    assert until_the_try_is_over() == "The password is wrong."
    read_the_note(bench, "Wi-Fi not joined", "Home\nThe password is wrong.")
    assert seen_from("club", BOX_AT_THE_CLUB)["current"] == CLUB


def test_it_joins_whichever_is_there():
    wifi.switch_off("club")
    wifi.until_the_box_is_at(BOX_AT_HOME)
    wifi.switch_off("router")
    wifi.switch_the_clubs_router_on()
    wifi.until_the_box_is_at(BOX_AT_THE_CLUB)


def test_it_recovers_from_a_dropped_handshake_as_network_manager_alone_does_not():
    """A router with another key breaks off at the handshake's second message, as one that is starting may."""
    run("systemctl", "stop", "crokiclock")
    since = f"--since=@{int(time.time())}"
    wifi.switch_the_clubs_router_on("another key for now")

    def has_given_up():
        time.sleep(3)
        return "no secrets" in run("journalctl", since, "-u", "NetworkManager")

    until(has_given_up, "NetworkManager to give up", 240)
    wifi.switch_the_clubs_router_on()
    time.sleep(90)
    assert wifi.network_in_use() == ""

    run("systemctl", "start", "crokiclock")
    until_running()
    wifi.until_the_box_is_at(BOX_AT_THE_CLUB)


def test_the_service_can_read_no_saved_password_and_only_it_can_ask_the_helper():
    [profile] = Path("/etc/NetworkManager/system-connections").glob("wifi-*")
    its_uuid = profile.stem.removeprefix("wifi-")
    reveal = ("nmcli", "--show-secrets", "-g", "802-11-wireless-security.psk", "connection", "show", its_uuid)
    assert "slash" in run(*reveal)
    assert "slash" not in run(*reveal, user="crokiclock", status=None)
    assert "Permission denied" in run("cat", profile, user="crokiclock", status=1)
    connect = "import socket; socket.socket(socket.AF_UNIX).connect('/run/crokiclock-wifi.socket')"
    assert "PermissionError" in run("python3", "-c", connect, user="pi", status=1)


def test_no_name_or_password_is_in_the_log_or_the_data():
    kept = b"".join(path.read_bytes() for path in DATA.rglob("*") if path.is_file()).decode(errors="replace")
    lines = (run("journalctl", "-b", "--all") + kept).splitlines()
    assert [line for line in lines if any(word in line for word in ("$(x)", "slash", WRONG))] == []


def test_it_is_joined_afresh_just_before_the_plug_is_pulled():
    ask_from("club", BOX_AT_THE_CLUB, "/join", name=CLUB, password=CLUB_PASSWORD)
    assert until_the_try_is_over() == ""
