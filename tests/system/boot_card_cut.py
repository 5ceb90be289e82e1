"""The card's second start, with no packages in reach. It too ends with a pulled plug."""

from pathlib import Path

from tests.system.shell import ZIP, card_status, run, until


def test_the_card_says_that_it_waits_for_the_internet():
    until(lambda: "needs packages from the internet" in card_status(), "the reason on the card", 600)
    assert ZIP.exists()


def test_imagers_own_commands_are_still_run():
    until(Path("/root/imagers-own-command").exists, "cloud-init to finish")


def test_it_goes_on_by_itself_and_is_cut_off_in_the_middle_of_dpkg():
    run("umount", "/srv/packages")
    until(Path("/usr/sbin/mosquitto").exists, "Mosquitto to be unpacked", 600)
    run("systemctl", "freeze", "crokiclock-card")
    assert "mosquitto" in run("dpkg", "--audit", status=None)

    [imagers_network] = Path("/etc/netplan").glob("*.yaml")
    imagers_network.write_text("")  # as a pulled plug is reported to leave it on a Pi
    run("sync", imagers_network)
