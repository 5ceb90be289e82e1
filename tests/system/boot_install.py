"""A new card, with I2C still off."""

from tests.system.shell import CONFIG, SETTINGS, SHORT_MATCHES, SOURCE, install, log, run, service, until


def test_a_dry_run_changes_nothing():
    def files():
        return run("find", "/etc", "/opt", "/boot", "/usr/local", "-printf", "%p %s %T@\n")

    before = files()
    assert "python3-lgpio" in install("--dry-run")
    assert files() == before


def test_the_installer_needs_root():
    assert "sudo" in run("bash", SOURCE / "systemd/install.sh", user="pi", status=2)


def test_the_installer_leaves_the_service_running():
    original = CONFIG.read_text()
    assert "until the Pi has been restarted" in install()
    assert (service("SubState"), service("UnitFileState"), service("NRestarts")) == (
        "running",
        "enabled",
        "0",
    )
    assert run("ps", "-o", "user:20=", service("MainPID")).strip() == "crokiclock"
    assert CONFIG.with_suffix(".txt.before-crokiclock").read_text() == original
    assert CONFIG.read_text().startswith(original)
    assert SETTINGS.read_text() == (SOURCE / "config/crokiclock.yaml").read_text()


def test_wifi_power_saving_is_off_without_a_restart_of_the_network():
    assert "wifi.powersave=2" in run("NetworkManager", "--print-config")
    started_us = int(service("ActiveEnterTimestampMonotonic", "NetworkManager"))
    assert started_us < int(service("ActiveEnterTimestampMonotonic", "multi-user.target"))


def test_the_service_goes_on_without_a_bus():
    until(lambda: "no display" in log(), "a complaint in the log")
    assert service("NRestarts") == "0"


def test_the_settings_are_edited_on_the_boot_partition():
    """These hold for the boots that follow."""
    assert run("findmnt", "-n", "-o", "FSTYPE", SETTINGS.parent).strip() == "vfat"
    SETTINGS.write_text(SHORT_MATCHES)
    assert "Zoë" in run("crokiclock", "check-config", user="pi")
