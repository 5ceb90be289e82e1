"""The guest, as someone logged in to it sees it."""

import os
import subprocess
import time
from pathlib import Path

SOURCE = Path("/mnt/source")
RELEASE = Path("/mnt/release")
DATA = Path("/var/lib/crokiclock")
SETTINGS = Path("/boot/firmware/crokiclock.yaml")
CONFIG = Path("/boot/firmware/config.txt")
ZIP = Path("/boot/firmware/crokiclock.zip")
STATUS = Path("/boot/firmware/crokiclock-status.txt")
ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/bin:/usr/sbin",
    "HOME": "/root",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": "/mnt/wheels",
}

# With no bank, a picture depends on the present turn alone.
SHORT_MATCHES = """\
names: [Zoë, Bo]
preset: short
clocks: {slow: {shot: 9:00}}
presets: {short: {like: singles, discs: 2, round_count: 2, clock: slow}}
"""


def run(*command, user="root", status=0):
    """Returns all that it printed. `pi` is the user who logs in over SSH."""
    as_the_user = [] if user == "root" else ["runuser", "-u", user, "--"]
    done = subprocess.run(
        [*as_the_user, *map(os.fspath, command)],
        cwd=Path(f"~{user}").expanduser(),
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert status in (None, done.returncode), done.stdout
    return done.stdout


def install(*flags, source=SOURCE, status=0):
    return run("bash", source / "systemd/install.sh", *flags, status=status)


def service(name, unit="crokiclock"):
    return run("systemctl", "show", "--value", "-p", name, unit).strip()


def first_frame_ms(boot):
    """From the kernel's start, in this boot or an earlier one."""
    return int(Path("/mnt/boots", boot, "first-frame-ms").read_text())


def log():
    return run("journalctl", "-b", "-o", "cat", "-u", "crokiclock")


def card_status():
    return STATUS.read_text() if STATUS.exists() else ""


def version():
    return run("crokiclock", "--version").split()[1]


def until(condition, what, seconds=180):
    """It rests for longer than it looks, since the guest's one processor is needed for what is awaited."""
    deadline = time.monotonic() + seconds
    while True:
        began_s = time.monotonic()
        if result := condition():
            return result
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(min(0.1 + 4 * (time.monotonic() - began_s), 2))


def until_running():
    until(lambda: service("SubState") == "running", "the service")


def is_shutting_down():
    return run("systemctl", "is-system-running", status=None).strip() == "stopping"
