"""NetworkManager, through its command line. Any call may take many seconds.

Each fault is a Refusal, worded for the panel and for `crokiclock doctor` alike. No network's name or password
may be an argument, since anyone can read those: a profile is named by its UUID.
"""

import os
import subprocess

from crokiclock import Refusal

DEVICE = "wlan0"
ANSWER_S = 25.0  # nmcli waits up to 15 for a scan
SWITCH_S = 100.0  # nmcli itself gives up after 90
EXIT_NOT_RUNNING = 8  # from nmcli(1)

REINSTALL = "Run the installer again: sudo bash systemd/install.sh"
NO_NETWORK_MANAGER = "NetworkManager is missing. Run: sudo apt install network-manager"
NOT_RUNNING = "NetworkManager is not running. Run: sudo systemctl enable --now NetworkManager"
NO_ANSWER = "NetworkManager does not answer. Switch the box off and on again."
NOT_ALLOWED = f"The box is not allowed to switch Wi-Fi (polkit). {REINSTALL}"


class NotReady(Refusal):
    """A fault that is normal while the system starts, since the box is up long before NetworkManager."""


class Failed(Refusal):
    """NetworkManager tried, and could not."""

    def __init__(self, complaint: str) -> None:
        self.complaint = complaint
        first_line, _, _ = complaint.strip().removeprefix("Error: ").partition("\n")
        super().__init__(
            f"NetworkManager failed ({first_line.rstrip('.')}). Restart the box. If that is no cure, see: "
            "journalctl -u NetworkManager"
        )


class Nmcli:
    """Root may give a `uid`, to ask as that user."""

    def __init__(self, uid: int | None = None) -> None:
        self._uid = uid

    def table(self, fields: str, *question: str) -> list[tuple[str, ...]]:
        """nmcli parts fields with a colon. Only the first may be one that can hold colons of its own."""
        return [tuple(line.rsplit(":", fields.count(","))) for line in self._terse(fields, *question)]

    def details(self, fields: str, *question: str) -> list[str]:
        """The values, from a question about one thing. nmcli answers that with a line for each field."""
        return [line.partition(":")[2] for line in self._terse(fields, *question)]

    def do(self, *order: str) -> None:
        self._run(*order, limit_s=SWITCH_S)

    def _terse(self, fields: str, *question: str) -> list[str]:
        answer = self._run("--terse", "--escape", "no", "--fields", fields, *question, limit_s=ANSWER_S)
        return answer.split("\n")[:-1]

    def _run(self, *arguments: str, limit_s: float) -> str:
        try:
            done = subprocess.run(
                ["nmcli", *arguments],
                env={**os.environ, "LC_ALL": "C.UTF-8"},  # its words are read here, so they must be English
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=limit_s,
                user=self._uid,
            )
        except OSError:
            raise Refusal(NO_NETWORK_MANAGER) from None
        except subprocess.TimeoutExpired:
            raise NotReady(NO_ANSWER) from None
        if done.returncode:
            raise _explain(done.returncode, done.stderr)
        return done.stdout


def _explain(exit_status: int, complaint: str) -> Refusal:
    # The second is what nmcli says before D-Bus is up.
    if exit_status == EXIT_NOT_RUNNING or "Could not create NMClient" in complaint:
        return NotReady(NOT_RUNNING)
    if "not authorized" in complaint.lower():
        return Refusal(NOT_ALLOWED)
    return Failed(complaint or f"status {exit_status}")
