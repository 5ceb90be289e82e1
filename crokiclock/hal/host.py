"""What the box asks of the operating system."""

import os
import socket
from contextlib import suppress
from pathlib import Path

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


def power_on_id() -> str:
    """The same for every run of the program until the machine restarts."""
    try:
        return BOOT_ID.read_text().strip()
    except OSError:
        return _boot_id_of_a_mac() or os.urandom(16).hex()


def _boot_id_of_a_mac() -> str:
    import subprocess

    try:
        asked = subprocess.run(["sysctl", "-n", "kern.bootsessionuuid"], capture_output=True, text=True)
    except OSError:
        return ""
    return asked.stdout.strip().lower()


def date_is_synced() -> bool:
    """Most Pis have no real-time clock, so the date is only a guess until systemd-timesyncd has set it."""
    return os.access("/run/systemd/timesync/synchronized", os.F_OK)


def power_off() -> str:
    """Returns why not, or "" once systemd has begun. A polkit rule lets the service do this."""
    import subprocess

    try:
        done = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"], capture_output=True, text=True, timeout=20
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return (done.stderr.strip() or "systemctl failed") if done.returncode else ""


class Systemd:
    """sd_notify, which is one datagram. Outside a unit it does nothing."""

    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        watchdog_us = int(os.environ.get("WATCHDOG_USEC", 0))
        self.feed_every_us = watchdog_us // 3 if watchdog_us else None

    def notify(self, message: str) -> None:
        if self._address:
            # systemd writes "@" for the zero byte that begins an abstract socket's name.
            address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
                sender.sendto(message.encode(), socket.MSG_DONTWAIT, address)
