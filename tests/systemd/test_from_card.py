"""The updater, on a Pi made of plain files, with zips whose installers only pretend. tests/system is real."""

import json
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from crokiclock import __version__
from systemd import from_card, make_card

ROOT = Path(__file__).parents[2]
WORKING = "opt/crokiclock/working/lib/python3.11/site-packages"
INSTALL = f"""echo '== Building'
mkdir -p "$root/{WORKING}" && cp -r "$(dirname "$0")/../lib/crokiclock" "$root/{WORKING}"
"""


class Pi:
    def __init__(self, root):
        self.root, self.card = root, root / "boot/firmware"
        self.card.mkdir(parents=True)
        (root / "run").mkdir()

    def copy(self, version, installer=INSTALL, name="crokiclock.zip"):
        with zipfile.ZipFile(self.card / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("lib/crokiclock/__init__.py", f'__version__ = "{version}"\n')
            archive.writestr("systemd/install.sh", f"root='{self.root}'\n{installer}")
        return self.card / name

    def start(self):
        """Returns whether it would then restart."""
        (self.root / "run/crokiclock-update.json").unlink(missing_ok=True)
        return from_card.Card(self.root).install_what_is_there()

    @property
    def version(self):
        return str(from_card.Card(self.root).installed)

    @property
    def status(self):
        return (self.card / "crokiclock-status.txt").read_text()

    @property
    def panel(self):
        path = self.root / "run/crokiclock-update.json"
        return ". ".join(json.loads(path.read_text()).values()) if path.exists() else ""


@pytest.fixture
def new(tmp_path, monkeypatch):
    monkeypatch.setattr(from_card, "RETRY_S", 0)
    monkeypatch.setattr(from_card.os, "sync", lambda: None)
    return Pi(tmp_path)


@pytest.fixture
def pi(new):
    new.copy("1.9.0")
    new.start()
    return new


def test_a_new_card_is_installed_and_restarts_once(new):
    new.copy("1.9.0")
    assert new.start()
    status = new.status
    assert "Building\nInstalled. The box has crokiclock 1.9.0." in status
    assert not new.start()
    assert (new.version, new.status, new.panel) == ("1.9.0", status, "")


def test_a_new_card_with_no_zip_says_so(new):
    assert not new.start()
    assert "no crokiclock.zip" in new.status


def test_a_missing_network_only_delays_it_and_is_said_once(new):
    no_network_twice = """echo '== Installing packages'; echo x >>"$root/tries"; echo "Ign:$RANDOM"
        if (($(wc -l <"$root/tries") < 3)); then echo 'E: Unable to fetch'; exit 75; fi
    """
    until_the_panel_stops_waiting = 'timeout 20 sh -c "while [ -e $root/run/*.json ]; do sleep 0.01; done"'
    new.copy("1.9.0", no_network_twice + INSTALL + until_the_panel_stops_waiting)
    assert new.start()
    assert [new.status.count(text) for text in ("Installing packages", "E: Unable", "internet")] == [1, 1, 1]
    assert new.panel.startswith("Installed")


def test_a_new_card_that_fails_tries_again_at_the_next_start(new):
    new.copy("1.9.0", f'[[ -e $root/mended ]] || {{ echo "No space left"; exit 1; }}\n{INSTALL}')
    assert not new.start()
    assert "No space left" in new.status
    (new.root / "mended").touch()
    assert new.start()


@pytest.mark.parametrize("name", ["crokiclock.zip", "crokiclock (1).zip", "Crokiclock.ZIP"])
def test_a_newer_zip_is_installed_with_no_restart_of_the_pi(pi, name):
    pi.copy("1.10.0", name=name)
    assert not pi.start()
    assert (pi.version, pi.panel) == ("1.10.0", "Updated. The box has crokiclock 1.10.0.")


def test_the_same_version_is_not_installed_again(pi):
    pi.copy("1.9.0", "exit 1")
    pi.start()
    assert "installed already" in pi.status and "Updated" not in pi.panel


def cut_short(pi):
    path = pi.copy("2.0.0")
    path.write_bytes(path.read_bytes()[:-30])


def with_a_wrong_byte(pi):
    path = pi.copy("2.0.0")
    data = bytearray(path.read_bytes())
    data[60] ^= 1
    path.write_bytes(data)


def of_the_source(pi):
    with zipfile.ZipFile(pi.card / "crokiclock-main.zip", "w") as archive:
        archive.writestr("crokiclock-main/systemd/install.sh", "")


@pytest.mark.parametrize(
    ("copy", "why"),
    [
        (cut_short, "is damaged"),
        (with_a_wrong_byte, "is damaged"),
        (lambda pi: (pi.card / "crokiclock.zip").touch(), "is damaged"),
        (of_the_source, "not the zip for a card"),
        (lambda pi: pi.copy("1.8.11"), "1.8.11, which is older"),
        (lambda pi: pi.copy("2.0.0", "exit 1"), "2.0.0 failed its trial"),
    ],
)
def test_a_bad_zip_leaves_the_version_and_is_told_of_once(pi, copy, why):
    copy(pi)
    assert not pi.start()
    assert pi.version == "1.9.0"
    assert why in pi.panel and "still has 1.9.0" in pi.panel and why in pi.status
    pi.start()
    assert pi.panel == ""


def test_a_backup_that_is_kept_on_the_card_is_left_alone(pi):
    backup = pi.card / "crokiclock-backup-2026-03-01.zip"
    zipfile.ZipFile(backup, "w").close()
    pi.start()
    assert backup.exists() and pi.panel == ""


def test_a_zip_past_the_limit_is_not_unpacked(pi, monkeypatch):
    monkeypatch.setattr(from_card, "MAX_UNPACKED_MB", 1)
    pi.copy("2.0.0", INSTALL + "#" * 10**6)
    pi.start()
    assert "too large" in pi.panel and pi.version == "1.9.0"


def test_this_version_is_one_that_a_box_can_compare():
    assert str(from_card.version_in(ROOT, "crokiclock")) == __version__


CLOUD_INITS_NOTE = "var/lib/cloud/instance/sem/config_scripts_vendor"


def run_vendor_data(root, sync=":"):
    """As cloud-init does, which first notes that it has. `sync` is what happens in place of that command."""
    (root / "etc/systemd/system").mkdir(parents=True)
    (root / CLOUD_INITS_NOTE).parent.mkdir(parents=True)
    (root / CLOUD_INITS_NOTE).touch()
    moved = re.sub(r"(?m)^(note=|mkdir -p |cat >)/", rf"\1{root}/", make_card.vendor_data())
    script = f"systemctl() {{ :; }}; sync() {{ {sync}; }}\n{moved}"
    subprocess.run(["sh"], input=script, text=True, check=True)


def test_vendor_data_writes_the_same_updater_and_unit_as_the_installer(tmp_path):
    assert make_card.vendor_data().startswith("#!/bin/sh\n")
    run_vendor_data(tmp_path)
    written = {path.name: path.read_text() for path in tmp_path.rglob("*.*")}
    names = ("from_card.py", "crokiclock-card.service")
    assert written == {name: (ROOT / "systemd" / name).read_text() for name in names}
    assert (tmp_path / CLOUD_INITS_NOTE).exists()


def test_vendor_data_that_is_cut_off_does_not_count_as_run(tmp_path):
    run_vendor_data(tmp_path, sync="exit")
    assert not (tmp_path / CLOUD_INITS_NOTE).exists()


def test_apt_installs_all_that_the_zip_leaves_out():
    listing = 'source systemd/install.sh; echo "${packages[@]}"'
    packages = subprocess.check_output(["bash", "-c", listing], cwd=ROOT, text=True).split()
    in_debian = {"pillow": "pil", "pyyaml": "yaml"}
    assert {f"python3-{in_debian.get(name, name)}" for name in make_card.FROM_APT} <= set(packages)
