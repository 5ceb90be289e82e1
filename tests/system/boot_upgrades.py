"""A box with matches on it is upgraded, badly and then well, and at last uninstalled."""

import shutil
from pathlib import Path

import pytest

from tests.system.shell import CONFIG, DATA, SETTINGS, SOURCE, install, run, service, until_running

HOME = Path("/opt/crokiclock")
UNIT = Path("/etc/systemd/system/crokiclock.service")


@pytest.fixture(autouse=True)
def matches_and_settings_survive():
    def read():
        return {
            path: path.read_bytes() for path in (SETTINGS, DATA / "choices.json", *DATA.glob("matches/*"))
        }

    until_running()
    before = read()
    assert len(before) == 4
    yield
    assert read() == before


@pytest.fixture
def next_version(tmp_path):
    source = shutil.copytree(
        SOURCE, tmp_path / "a folder", ignore=shutil.ignore_patterns("tests", "hardware")
    )
    edit(source / "crokiclock/__init__.py", '__version__ = "', '__version__ = "9')
    edit(source / "systemd/crokiclock.service", "Description=", "Description=Newer ")
    return source


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def installed():
    return sorted(HOME.iterdir()), run("crokiclock", "--version"), UNIT.read_text()


def test_an_upgrade_that_cannot_be_built_does_not_disturb_the_service(next_version):
    edit(next_version / "pyproject.toml", "\ndependencies = [", '\ndependencies = ["gpiozero>99",')
    before, pid = installed(), service("MainPID")
    assert "still installed" in install(source=next_version, status=1)
    assert (installed(), service("MainPID")) == (before, pid)


def test_an_upgrade(next_version):
    """From a copy that has lost its run bit, on a Pi whose owner now runs a broker of their own."""
    (next_version / "systemd/install.sh").chmod(0o644)
    run("systemctl", "enable", "--now", "mosquitto")
    install("--spi", source=next_version)
    assert (service("SubState", "mosquitto"), service("UnitFileState", "mosquitto")) == ("running", "enabled")
    assert run("crokiclock", "--version").startswith("crokiclock 9")
    assert service("Description").startswith("Newer") and service("SubState") == "running"
    assert len(list(HOME.glob("venv-*"))) == 1
    added = [line for line in CONFIG.read_text().splitlines() if line.startswith("dtparam")]
    assert added == ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", "dtparam=spi=on"]


def test_uninstalling():
    for _ in range(2):
        install("--uninstall")
    run("pgrep", "-u", "crokiclock", status=1)
    left = run("find", "/etc", "/opt", "/usr/local", "-name", "*crokiclock*").split()
    assert left == [f"{UNIT}.d"]  # the guest's own
