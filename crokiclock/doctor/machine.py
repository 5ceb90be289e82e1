"""The machine that is checked, and the account that has to be able to run the box on it."""

import os
import pwd
from pathlib import Path
from typing import Literal, NamedTuple

from crokiclock import Refusal
from crokiclock.settings import files
from crokiclock.settings.values import HallAddress, Settings

SERVICE = "crokiclock"  # the unit, and its user
ROOT_UID = 0


class Unchecked(Exception):
    """The check does not apply here, or must wait for the cure of another."""


class Account(NamedTuple):
    """A user of the system, with all its groups."""

    name: str
    uid: int
    groups: frozenset[int]

    def may(self, path: Path, wanted: int) -> bool:
        """`os.access` for someone else: under sudo it would answer for root, who may do anything."""
        status = path.stat()
        if self.uid == ROOT_UID:
            return True
        if status.st_uid == self.uid:
            return mode_allows(status.st_mode, "owner", wanted)
        if status.st_gid in self.groups:
            return mode_allows(status.st_mode, "group", wanted)
        return mode_allows(status.st_mode, "others", wanted)


def mode_allows(mode: int, who: Literal["owner", "group", "others"], wanted: int) -> bool:
    """A file's mode has three bits for each of these, in the order of os.R_OK, os.W_OK and os.X_OK."""
    granted = mode >> {"owner": 6, "group": 3, "others": 0}[who]
    return granted & wanted == wanted


def own_account() -> Account:
    return Account("$USER", os.geteuid(), frozenset((os.getegid(), *os.getgroups())))


def service_account() -> Account | None:
    try:
        user = pwd.getpwnam(SERVICE)
    except KeyError:
        return None
    return Account(SERVICE, user.pw_uid, frozenset(os.getgrouplist(SERVICE, user.pw_gid)))


class Machine(NamedTuple):
    """What every check is given. Tests give it a `root` of their own, with a Pi made of plain files."""

    config: Path | None
    data_dir: Path
    account: Account  # whoever runs the box with that data folder
    root: Path = Path("/")
    given_config: Path | None = None  # the same as `config`, if --config named it
    hall: HallAddress | None = None  # if --hall named one

    def read(self, name: str) -> bytes:
        """A file of the system's, or nothing where this system lacks it."""
        try:
            return (self.root / name).read_bytes()
        except OSError:
            return b""

    @property
    def settings(self) -> Settings:
        try:
            settings, _ = files.read(self.config)
        except Refusal:
            raise Unchecked("the settings must be right first") from None
        return settings

    @property
    def bus_device(self) -> Path:
        display = self.settings.display
        name = f"spidev{display.port}.0" if display.bus == "spi" else f"i2c-{display.port}"
        return self.root / "dev" / name
