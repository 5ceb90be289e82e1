"""Installs or updates crokiclock from a zip on the card. It runs as root at every start.

It only unpacks the zip, judges it, and runs the install.sh inside. It needs nothing but the standard library,
since on a new card there is nothing else. A zip is renamed once it has been dealt with, and not before, so
that after a pulled plug it is simply tried again.
"""

import json
import lzma
import os
import re
import shutil
import subprocess
import time
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

MAX_UNPACKED_MB = 200
NO_PACKAGES = 75  # install.sh's exit status when apt can't fetch them
RETRY_S = 60
IN_USE = Path("/run/crokiclock/in-use")  # there while a restart would interrupt someone
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError)
COPY_IT_AGAIN = "Copy it to the card again, and eject the card before you take it out."
NEEDS_INTERNET = (
    "It needs packages from the internet, and can't get them. Check the Wi-Fi, or plug in a network cable. "
    "It tries again every minute."
)


class Unusable(Exception):
    """The zip won't do. The text says why, and fits the panel."""


class InstallerFailed(Unusable):
    """The zip is whole, but what is in it did not work here."""


class Version(NamedTuple):
    major: int
    minor: int
    patch: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"


def version_in(folder: Path, package: str) -> Version | None:
    for path in folder.glob(f"{package}/__init__.py"):
        if found := re.search(rb'(?m)^__version__ = "(\d+)\.(\d+)\.(\d+)"', path.read_bytes()):
            return Version(*map(int, found.groups()))
    return None


class Report:
    """What is being done, or why it can't be: on the card for a computer, and in /run for the panel."""

    def __init__(self, root: Path) -> None:
        self._on_the_card = root / "boot/firmware/crokiclock-status.txt"
        self._for_the_panel = root / "run/crokiclock-update.json"
        self._lines: list[str] = []

    def add(self, text: str) -> None:
        """A line is written only once, so that a box that waits for a week does not wear its card."""
        if text in self._lines:
            return
        self._lines.append(text)
        print(text, flush=True)
        try:
            with self._on_the_card.open("w", encoding="utf-8", newline="\r\n") as file:
                print(*self._lines, sep="\n", file=file, flush=True)
                os.fsync(file.fileno())
        except OSError as error:  # as when the card is full, which need not stop an install
            print(error, flush=True)

    def begin_step(self, text: str) -> None:
        """A step that is new means that a wait is over, so the panel need no longer say that it waits."""
        if text not in self._lines:
            self._for_the_panel.unlink(missing_ok=True)
        self.add(text)

    def tell(self, title: str, text: str) -> None:
        draft = self._for_the_panel.with_suffix(".new")
        draft.write_text(json.dumps({"title": title, "text": text}))
        draft.replace(self._for_the_panel)
        self.add(f"{title}. {text}")


class Card:
    """Tests give it a `root` of their own."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._unpacked = root / "var/tmp/crokiclock-card"
        self._report = Report(root)

    @property
    def installed(self) -> Version | None:
        """The last version that passed its trial."""
        return version_in(self._root / "opt/crokiclock/working", "lib/python3*/site-packages/crokiclock")

    def install_what_is_there(self) -> bool:
        """Returns whether that was the first install, after which the Pi must restart."""
        is_new_card = self.installed is None
        # A browser calls a second download "crokiclock (1).zip".
        zips = sorted((self._root / "boot/firmware").glob("[Cc]rokiclock*.[Zz][Ii][Pp]"))
        zips = [path for path in zips if "backup" not in path.name]
        if is_new_card and not zips:
            self._report.add("There is no crokiclock.zip on this card. Copy it here, and do not unzip it.")
        for path in zips:
            self._deal_with(path)
        return is_new_card and self.installed is not None

    def _deal_with(self, path: Path) -> None:
        had = self.installed
        try:
            self._install(self._unpack(path), had)
        except Unusable as why:
            if had:
                self._report.tell("Not updated", f"{why} The box still has {had}.")
            else:
                self._report.tell("Not installed", str(why))
            # With no clock to disturb, a new card may as well try again at each start.
            if had or not isinstance(why, InstallerFailed):
                path.replace(f"{path}.not-used")
        else:
            title = "Installed" if had in (None, self.installed) else "Updated"
            self._report.tell(title, f"The box has crokiclock {self.installed}.")
            path.replace(f"{path}.installed")
        shutil.rmtree(self._unpacked, ignore_errors=True)
        os.sync()

    def _unpack(self, path: Path) -> Version:
        """Every file's checksum is checked on the way."""
        self._report.add(f"Unpacking {path.name}")
        shutil.rmtree(self._unpacked, ignore_errors=True)
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(file.file_size for file in archive.infolist()) > MAX_UNPACKED_MB * 10**6:
                    raise Unusable(f"{path.name} is too large to be the program.")
                archive.extractall(self._unpacked)
        except DAMAGE:
            raise Unusable(f"{path.name} is damaged. {COPY_IT_AGAIN}") from None
        except OSError as error:
            raise Unusable(f"{path.name} can't be unpacked ({error.strerror}). {COPY_IT_AGAIN}") from None
        offered = version_in(self._unpacked, "lib/crokiclock")
        if offered is None or not (self._unpacked / "systemd/install.sh").exists():
            raise Unusable(f"{path.name} is not the zip for a card, which 'make card' writes.")
        return offered

    def _install(self, offered: Version, had: Version | None) -> None:
        if had and offered < had:
            raise Unusable(f"The zip has {offered}, which is older.")
        if offered == had:
            self._report.add(f"The zip has {offered}, which is installed already.")
            return
        self._report.add(f"Installing crokiclock {offered}. Leave the box plugged in.")
        while (status := self._run_installer()) == NO_PACKAGES:
            self._report.tell("Update waits" if had else "Install waits", NEEDS_INTERNET)
            time.sleep(RETRY_S)
        if status:
            raise InstallerFailed(f"{offered} failed its trial. See crokiclock-status.txt on the card.")

    def _run_installer(self) -> int:
        """Its steps are reported as they come, and all that it said in the last one if that fails."""
        command = ["bash", str(self._unpacked / "systemd/install.sh"), "--when-free"]
        said_in_step: list[str] = []
        with subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as installer:
            for line in map(str.rstrip, installer.stdout or ()):
                if line.startswith("== "):
                    self._report.begin_step(line.removeprefix("== "))
                    said_in_step.clear()
                else:
                    said_in_step.append(f"    {line}")
        if installer.returncode == NO_PACKAGES:
            said_in_step = [line for line in said_in_step if line.startswith("    E: ")]  # apt's own errors
        if installer.returncode and said_in_step:
            self._report.add("\n".join(said_in_step[-40:]))
        return installer.returncode


def restart_the_pi() -> None:
    while IN_USE.exists():
        time.sleep(5)
    subprocess.run(["systemctl", "reboot"], check=True)


if __name__ == "__main__" and Card().install_what_is_there():
    restart_the_pi()
