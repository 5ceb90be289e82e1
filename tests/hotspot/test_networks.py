"""Wi-Fi networks, from a phone's request through the helper's socket. tests/system has the real thing."""

import json
from contextlib import closing
from functools import partial

import pytest

from crokiclock import Refusal
from crokiclock.doctor.hotspot import saved_networks
from crokiclock.doctor.machine import Machine, own_account
from crokiclock.hal import wifi, wifi_country, wifi_helper
from crokiclock.runtime import radio
from crokiclock.web.site import Site
from tests.faults.running import until
from tests.hotspot.network_manager import installed
from tests.phone import caller

WIFI, JOIN, FORGET = "/api/phone/wifi", "/api/phone/wifi/join", "/api/phone/wifi/forget"
HOME, CLUB = "Home", 'Zoë\'s "club": [wifi] $(x);'
PASSWORDS = {HOME: "kitchen table", CLUB: " back\\slash #1=é "}


@pytest.fixture
def manager(pi, monkeypatch):
    with installed(pi, monkeypatch) as manager:
        manager.routers = PASSWORDS | {"Café": ""}
        yield manager


@pytest.fixture
def phone(pi, manager, power_on, monkeypatch):
    box = power_on()
    monkeypatch.setattr(caller, "Site", partial(Site, radio=pi.radio))
    with closing(caller.Caller(box)) as phone:
        yield phone.pair()


def join(phone, name, password=None, **more):
    """Returns the problem, if any."""
    phone.post(JOIN, name=name, password=PASSWORDS[name] if password is None else password, **more)
    return settled(phone)["attempt"]["problem"]


def settled(phone):
    until(lambda: not phone.get(WIFI)["is_busy"])
    return phone.get(WIFI)


def where(phone):
    seen = settled(phone)
    return seen["current"], seen["saved"]


def test_several_are_kept_and_one_is_forgotten(phone, box, manager, caplog):
    assert join(phone, HOME) == ""
    assert "Wi-Fi joined" in box.text and HOME in box.text
    assert join(phone, CLUB) == join(phone, CLUB) == join(phone, "Café", "") == ""
    assert where(phone) == ("Café", ["Café", HOME, CLUB]) and len(manager.profiles) == 4
    assert join(phone, HOME, "") == "", "a saved network needs no password"
    phone.post(FORGET, name=CLUB)
    assert where(phone) == (HOME, ["Café", HOME])

    stored = b"".join(path.read_bytes() for path in box.wait(5).data_dir.rglob("*") if path.is_file())
    outside = stored.decode(errors="replace") + caplog.text + str(manager.calls)
    assert [word for word in ("kitchen", "slash", "$(x)", "Café") if word in outside] == []
    kept = [path for *_, path in manager.profiles.values() if path.name.startswith("wifi-")]
    assert {(path.parts[-4], path.stat().st_mode & 0o777) for path in kept} == {("etc", 0o600)}


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        (CLUB, "not the password", "password is wrong"),
        (HOME, "not the password", "password is wrong"),
        (CLUB, "", "needs a password"),
        ("Hmoe", "kitchen table", "not found"),
    ],
)
def test_a_try_that_fails_changes_nothing_and_the_panel_says_why(phone, box, manager, name, password, why):
    join(phone, HOME)
    box.wait(1).click()
    before = manager.profiles
    assert why in join(phone, name, password)
    assert "Wi-Fi not joined" in box.text and why.split()[-1] in box.text
    assert (where(phone), manager.profiles) == ((HOME, [HOME]), before)


def test_the_hotspot_outlasts_a_failure_and_ends_with_a_success(phone, box, manager):
    box.choose("hotspot").click()
    until(lambda: box.wait(0).sim.box.session.hotspot.phase == "up")
    manager.active = "hotspot"
    phone.post(f"{WIFI}/look")
    assert HOME in [network["name"] for network in settled(phone)["nearby"]], "as seen before it came up"
    assert join(phone, HOME, "not the password")
    assert manager.active == "hotspot" and box.sim.box.snapshot.hotspot_wanted
    assert join(phone, HOME) == ""
    assert not box.sim.box.snapshot.hotspot_wanted


def test_the_country_is_asked_for_once(phone, pi):
    pi.write(wifi_country.AT_START, "00\n")
    assert phone.get(WIFI)["countries"] == {"CA": "Canada", "GB": "Britain (UK)"}
    for country in ("", "XX", "CA\ninstall x"):
        assert "country" in phone.refusal(JOIN, name=HOME, password=PASSWORDS[HOME], country=country)
    assert join(phone, HOME, country="CA") == join(phone, CLUB, country="GB") == ""
    assert (pi.root / wifi_country.KEPT).read_text() == "options cfg80211 ieee80211_regdom=CA\n"
    assert phone.get(WIFI)["countries"] == {}


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("", "", "1 to 32"),
        ("é" * 17, "", "1 to 32"),
        (HOME, "short", "8 to 63"),
        (HOME, "z" * 64, "8 to 63"),
        (HOME, "password\n[connection]", "line break"),
    ],
)
def test_what_no_network_could_have_is_refused_at_once(phone, manager, name, password, why):
    assert why in phone.refusal(JOIN, name=name, password=password)
    assert manager.calls == []


def test_play_goes_on_and_a_second_phone_waits_while_a_network_is_tried(phone, box, manager):
    manager.gate.clear()
    phone.post(JOIN, name=HOME, password=PASSWORDS[HOME])
    assert "still trying" in phone.refusal(JOIN, name=CLUB, password=PASSWORDS[CLUB])
    assert phone.get(WIFI)["attempt"] == {"name": HOME, "is_over": False, "problem": ""}
    assert box.slap("b").shots(3).both("shots") == (2, 1)
    manager.gate.set()
    until(lambda: phone.get(WIFI)["attempt"]["is_over"])


def test_a_helper_that_is_missing_is_named(phone, pi):
    (pi.root / wifi_helper.SOCKET).unlink()
    phone.post(f"{WIFI}/look")
    assert settled(phone)["problem"] == wifi_helper.NO_HELPER
    assert wifi_helper.NO_HELPER in phone.refusal(FORGET, name=HOME)


def test_a_phone_that_is_not_paired_can_do_nothing(phone):
    phone.cookie = ""
    answers = [
        phone.send("GET", WIFI),
        *(phone.send("POST", path, {"name": HOME}) for path in (JOIN, FORGET)),
    ]
    assert [answer.status for answer in answers] == [401] * 3


@pytest.mark.parametrize("line", [b"", b"[]", b'{"verb": "show"}', b'{"verb": "forget", "name": 1}'])
def test_the_helper_refuses_any_other_request(pi, manager, line):
    assert list(json.loads(wifi_helper.Networks(pi.root).answer(line))) == ["refusal"]
    assert manager.calls == []


DEVICE = """GENERAL.STATE:{}
GENERAL.AUTOCONNECT:yes
CONNECTIONS.AVAILABLE-CONNECTIONS[1]:spot | crokiclock-hotspot
CONNECTIONS.AVAILABLE-CONNECTIONS[2]:home | a: b
CONNECTIONS.AVAILABLE-CONNECTIONS[3]:club | wifi-1
"""


def test_an_idle_radio_tries_each_saved_network_in_reach(pi, manager, power_on, monkeypatch):
    monkeypatch.setattr(radio, "REJOIN_S", 0.01)
    pi.write(wifi.LINK_STATE, "down\n")
    pi.change(
        {"nm/device": DEVICE.format("50 (connecting)"), "nm/uuids": "spot:no\nhome:yes\nclub:yes\nfar:yes\n"}
    )
    power_on()
    until(lambda: pi.calls.count("device show") >= 2)
    assert "connection up" not in pi.calls
    pi.write("nm/device", DEVICE.format("30 (disconnected)"))
    until(lambda: pi.calls.count("connection up") >= 4)
    assert {call.split()[-1] for call in pi.calls.splitlines() if "connection up" in call} == {"home", "club"}


def test_doctor_names_a_network_file_that_is_empty(pi):
    machine = Machine(None, pi.root, own_account(), pi.root)
    pi.write("etc/netplan/90-NM-1.yaml", "network:\n")
    assert saved_networks(machine) == "no file of them is empty"
    pi.write("etc/netplan/90-NM-1.yaml", "")
    with pytest.raises(Refusal, match=r"90-NM-1\.yaml is empty"):
        saved_networks(machine)
