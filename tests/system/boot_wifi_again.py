"""The plug was pulled just after the club's network was joined."""

from pathlib import Path

from tests.system import phone, wifi
from tests.system.shell import run, service, until, until_running


def test_the_network_and_the_country_have_survived():
    until_running()
    until(lambda: service("ActiveState", "radios") == "active", "the radios")
    wifi.switch_off("router")
    wifi.switch_the_clubs_router_on()
    wifi.until_the_box_is_at(wifi.BOX_AT_THE_CLUB)
    assert "country CA" in run("iw", "reg", "get")
    assert phone.networks()["saved"] == ["Home", wifi.CLUB]


def test_a_network_is_forgotten():
    phone.ask("/api/phone/wifi/forget", name=wifi.CLUB)
    seen = phone.networks()
    assert (seen["current"], seen["saved"]) == ("", ["Home"])
    assert list(Path("/etc/NetworkManager/system-connections").glob("wifi-*")) == []
