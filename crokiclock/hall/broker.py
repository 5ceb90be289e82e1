"""The desk's own Mosquitto. It needs no privileges, stores nothing, and never outlives the desk."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from crokiclock import Refusal
from crokiclock.settings.values import HallAddress
from crokiclock.store.disk import write_whole

FIRST_CHOICE_OF_PORT = 1884  # Debian's package runs a broker of its own on 1883
START_S = STOP_S = 2.0
POLL_S = 0.02
HOW_TO_INSTALL = (
    "a hall needs Mosquitto, which is not installed. Run: sudo apt install mosquitto "
    "(on a Mac: brew install mosquitto), or name another broker with --broker"
)
KEPT_FROM_ITS_CONFIG = (
    "it may not open its config file. On Ubuntu, AppArmor does that: install apparmor-utils and run "
    "sudo aa-complain /usr/sbin/mosquitto"
)
_BEYOND_THE_PATH = ("/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin", "/opt/homebrew/bin")

# `user` matters only under root, where Mosquitto would become a user who may not read the password file.
_CONFIG = """\
listener {port} {host}
allow_anonymous false
password_file passwords
user root
persistence false
retain_available false
max_packet_size 1048576
max_queued_messages 1000
max_queued_bytes 4194304
set_tcp_nodelay true
log_dest stderr
log_type error
log_timestamp false
"""

# Only the desk holds the other end of this shell's standard input, so `read` returns when the desk ends,
# even by SIGKILL. `kill 0` then stops the process group, which is just this watcher and the broker.
_UNTIL_INPUT_ENDS = 'exec 3<&0; (read -r _ <&3; kill 0) & exec "$0" -c mosquitto.conf'


def find_program(name: str) -> str:
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), *_BEYOND_THE_PATH])
    found = shutil.which(name, path=path)
    if found is None:
        raise Refusal(HOW_TO_INSTALL)
    return found


def free_port(host: str, wanted: int) -> int:
    """The wanted one if it can be had."""
    try:
        listener = socket.create_server((host, wanted))
    except OSError:
        listener = socket.create_server((host, 0))
    with listener:
        return int(listener.getsockname()[1])


class Broker:
    """Starts listening at `address`, for its user alone. `folder` is a private one, for its files."""

    def __init__(self, address: HallAddress, folder: Path) -> None:
        program = find_program("mosquitto")
        _write_passwords(folder / "passwords", address)
        config = _CONFIG.format(port=address.port, host=address.host)
        write_whole(folder / "mosquitto.conf", config.encode(), private=True)
        self._log = folder / "mosquitto.log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _UNTIL_INPUT_ENDS, program],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._wait_until_listening(address)

    def _wait_until_listening(self, address: HallAddress) -> None:
        """Or the desk's first try would fail, and it would wait a second for the next."""
        give_up_at_s = time.monotonic() + START_S
        while self.is_running and time.monotonic() < give_up_at_s:
            with suppress(OSError), socket.create_connection((address.host, address.port), START_S):
                return
            time.sleep(POLL_S)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def last_words(self) -> str:
        """Until it has read its config, each line begins with a time."""
        errors = re.findall("Error.*", self._log.read_text(errors="replace"))
        if any("open config file" in error for error in errors):
            return KEPT_FROM_ITS_CONFIG
        return errors[-1] if errors else "it gave no reason"

    def stop(self) -> None:
        try:
            self._process.communicate(timeout=STOP_S)  # which closes its input
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _write_passwords(path: Path, address: HallAddress) -> None:
    """mosquitto_passwd hashes the file in place. On its command line, anyone could see the password."""
    write_whole(path, f"{address.user}:{address.password}\n".encode(), private=True)
    hashing = subprocess.run([find_program("mosquitto_passwd"), "-U", path], capture_output=True)
    if hashing.returncode:
        raise Refusal(f"mosquitto_passwd can't write {path}; check the disk, and reinstall Mosquitto")
