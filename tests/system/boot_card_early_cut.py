"""A new card's first start, with the two files on it. The plug is pulled while vendor-data runs."""

from pathlib import Path

from tests.system.shell import run, until

CLOUD_INITS_NOTE = Path("/var/lib/cloud/instance/sem/config_scripts_vendor")


def is_running_vendor_data():
    return run("pgrep", "--full", "/scripts/vendor/", status=None) != ""


def test_it_is_cut_off_before_the_unit_is_set_up():
    until(is_running_vendor_data, "cloud-init to run vendor-data", 600)
    until(lambda: not CLOUD_INITS_NOTE.exists(), "vendor-data's first step")
    run("sync")  # the worst case: all else that cloud-init has noted is on the card
    assert not Path("/etc/systemd/system/crokiclock-card.service").exists()
