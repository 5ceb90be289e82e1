"""What can be tried of the installer without installing. tests/system runs it for real."""

import configparser
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INSTALLER = ROOT / "systemd/install.sh"
I2C, FAST, SPI = "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", "dtparam=spi=on"


def bash(*arguments):
    return subprocess.run(["bash", *arguments], capture_output=True, text=True)


def call(boot, commands):
    """Runs some of the installer's functions, on a boot partition of our own."""
    return bash("-c", f'source "$1"; boot=$2; {commands}', "test", INSTALLER, boot)


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="shellcheck is not installed")
def test_the_shell_scripts_pass_shellcheck():
    files = [path for path in (ROOT / "tests/system").rglob("*") if path.is_file()]
    scripts = [
        path for path in files if path.read_bytes().startswith((b"#!/usr/bin/env bash", b"# shellcheck"))
    ]
    assert scripts
    done = subprocess.run(["shellcheck", INSTALLER, *scripts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], ["pip install", "compileall", "/etc/polkit-1/rules.d/", "systemctl restart crokiclock"]),
        (["--uninstall"], ["rm -rf /etc/systemd/system/crokiclock.service", "Kept: the matches"]),
    ],
)
def test_a_dry_run_only_tells(tmp_path, flags, expected):
    """With nothing on the PATH but programs that read, any other would be 'not found'."""
    for program in ("realpath", "dirname", "date", "tr", "awk", "getent", "dpkg-query", "grep", "sha256sum"):
        if found := shutil.which(program):
            (tmp_path / program).symlink_to(found)
    command = [shutil.which("bash"), INSTALLER, *flags, "--dry-run"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert [text for text in expected if text not in done.stdout] == []


def test_a_misspelt_flag_is_refused():
    done = bash(INSTALLER, "--dry-run", "--sip")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--sip" in done.stderr and "--spi" in done.stderr


def test_a_machine_that_is_no_pi_is_refused(tmp_path):
    done = call(tmp_path, "check_system")
    assert done.returncode == 2 and "not Raspberry Pi OS" in done.stderr


@pytest.mark.parametrize(
    ("config", "spi", "added"),
    [
        ("#dtparam=i2c_arm=on\n[all]\n", "", [I2C, FAST]),
        ("[cm4]\notg_mode=1", "yes", [I2C, FAST, SPI]),
        (f"{I2C}\r\n{SPI} # for the panel\r\n", "yes", [FAST]),
        (f"[pi4]\n{I2C}\n[all]\n{FAST}\n", "", [I2C]),
        (f"{I2C}\ndtparam=i2c_arm=off\n{FAST}\n", "", [I2C]),
        ("dtparam=audio=on,i2c_arm,i2c_arm_baudrate=100000\n", "", []),
    ],
    ids=["new card", "ends in a section", "Windows", "for another model", "switched off later", "own speed"],
)
def test_config_txt_gains_only_what_it_lacks_and_only_once(tmp_path, config, spi, added):
    path, backup = tmp_path / "config.txt", tmp_path / "config.txt.before-crokiclock"
    path.write_bytes(config.encode())
    assert call(tmp_path, f"spi={spi}; switch_buses_on; switch_buses_on").returncode == 0
    block = "\n".join(["", "# For crokiclock", "[all]", *added, ""]) if added else ""
    assert path.read_bytes().decode() == config + block
    assert set(tmp_path.iterdir()) == ({path, backup} if added else {path})
    assert not added or backup.read_bytes().decode() == config


def test_settings_are_never_overwritten(tmp_path):
    (tmp_path / "crokiclock.yaml").write_text("preset: home")
    assert call(tmp_path, "offer_settings").returncode == 0
    assert (tmp_path / "crokiclock.yaml").read_text() == "preset: home"


@pytest.mark.parametrize("apt_status", [0, 100], ids=["apt works", "apt fails part of the way"])
@pytest.mark.parametrize(("missing", "is_stopped"), [("mosquitto", True), ("polkitd", False)])
def test_debians_broker_is_stopped_unless_it_was_there_before(tmp_path, missing, is_stopped, apt_status):
    stand_ins = f"""
        dpkg-query() {{ [[ $4 == {missing} ]] || echo installed; }}
        run() {{ echo "$*"; [[ $* != *" install "* ]] || return {apt_status}; }}
    """
    done = call(tmp_path, f"{stand_ins} install_packages")
    assert done.returncode == (75 if apt_status else 0)
    assert ("disable --now mosquitto" in done.stdout) == is_stopped


def test_packages_that_a_pulled_plug_left_are_installed_again(tmp_path):
    """dpkg calls Mosquitto installed by now, but its broker is still Debian's and not the owner's."""
    (tmp_path / "unfinished-packages").write_text("mosquitto\n")
    done = call(tmp_path, "home=$boot dry_run=yes; dpkg-query() { echo installed; }; install_packages")
    assert "dpkg --configure --pending" in done.stdout and "disable --now mosquitto" in done.stdout


def test_imagers_network_is_copied_once_to_a_file_that_only_root_can_read(tmp_path):
    wifi = "[connection]\nid=netplan-wlan0-Our house\ntype=wifi\n"
    (tmp_path / "netplan-wlan0-Our%20house.nmconnection").write_text(wifi)
    (tmp_path / "netplan-eth0.nmconnection").write_text("[connection]\ntype=ethernet\n")
    call(tmp_path, "netplan_profiles=$boot profiles=$boot/etc; keep_imagers_network; keep_imagers_network")
    [copy] = (tmp_path / "etc").iterdir()
    assert (copy.read_text(), copy.stat().st_mode & 0o777) == (wifi, 0o600)
    assert copy.suffix == ".nmconnection" and "house" not in copy.name


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="this is no git clone")
def test_a_clone_made_on_windows_has_line_ends_that_a_pi_can_run(tmp_path):
    names = subprocess.check_output(["git", "ls-files", "systemd"], cwd=ROOT, text=True).split()
    as_on_windows = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/"]
    subprocess.run([*as_on_windows, "LICENSE", *names], cwd=ROOT, check=True)
    assert b"\r\n" in (tmp_path / "LICENSE").read_bytes()
    assert [name for name in names if b"\r" in (tmp_path / name).read_bytes()] == []


def write_hotspot_files(folder):
    return call(folder, "hotspot_secret=$boot/secret hotspot_profile=$boot/profile; write_hotspot_files")


def test_the_hotspots_password_is_made_once_and_kept_private(tmp_path):
    secret, profile = tmp_path / "secret", tmp_path / "profile"
    done = write_hotspot_files(tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    first = secret.read_text()
    assert re.fullmatch(r"Croki\d{4}\n[a-z2-9]{10}\n", first)
    assert (secret.stat().st_mode & 0o777, profile.stat().st_mode & 0o777) == (0o640, 0o600)

    profile.unlink()
    write_hotspot_files(tmp_path)
    keys = configparser.ConfigParser()
    keys.read(profile)
    assert [keys["wifi"]["ssid"], keys["wifi-security"]["psk"]] == first.split() == secret.read_text().split()

    write_hotspot_files(tmp_path / "another box")
    assert (tmp_path / "another box/secret").read_text() != first


def test_the_hotspot_is_on_a_channel_that_every_country_allows():
    keys = configparser.ConfigParser()
    keys.read(ROOT / "systemd/hotspot.nmconnection")
    assert 1 <= int(keys["wifi"]["channel"]) <= 11


def test_a_hotspot_file_with_no_password_is_refused(tmp_path):
    (tmp_path / "secret").write_text("Croki1234\n")
    done = write_hotspot_files(tmp_path)
    assert done.returncode == 2 and "delete it" in done.stderr
    assert not (tmp_path / "profile").exists()
