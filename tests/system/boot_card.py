"""The plug is back in. Nobody does anything but wait."""

from pathlib import Path

from tests.system.shell import SETTINGS, SHORT_MATCHES, ZIP, card_status, is_shutting_down, run, until


def test_imagers_network_has_outlived_its_emptied_file():
    until(lambda: "192.168.7.2/" in run("ip", "address"), "the home network", 240)
    [emptied] = Path("/etc/netplan").glob("*.yaml")
    assert emptied.read_text() == ""
    emptied.unlink()  # as doctor would ask


def test_it_finishes_and_restarts_the_pi():
    SETTINGS.write_text(SHORT_MATCHES)
    until(lambda: "nstalled. " in card_status(), "the end of the install", 1800)
    assert "cut short" in card_status() and "Installed. The box has" in card_status(), card_status()
    until(is_shutting_down, "the restart")
    assert not ZIP.exists()
