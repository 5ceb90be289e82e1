"""rulings/NIGHT.json: what a desk elsewhere decided about boxes' matches.

A box in a hall holds no copy of the night. Without these, it would go on counting a score that the organiser
has since retyped or cleared.
"""

from dataclasses import dataclass
from typing import Any

from crokiclock.protocol.board_state import Ruling
from crokiclock.store import codec
from crokiclock.store.disk import Disk
from crokiclock.store.folder import RULINGS
from crokiclock.store.small_files import SmallFile

FOLDER = RULINGS
FORMAT = 1


@dataclass(frozen=True)
class Rulings:
    night_id: str = ""
    rulings: tuple[Ruling, ...] = ()


def _rulings_in(document: Any) -> Rulings:
    return codec.from_plain(Rulings, document)


def file_named(name: str) -> SmallFile[Rulings]:
    return SmallFile(name, FORMAT, _rulings_in, empty=Rulings())


def name_of(night_id: str) -> str:
    """The id comes from the network, so it is never itself part of a path."""
    import hashlib  # with OpenSSL it takes 3 MB, which only a box in a hall should pay

    return f"{hashlib.sha256(night_id.encode()).hexdigest()[:32]}.json"


def save_rulings(disk: Disk, rulings: Rulings) -> None:
    """A desk tells them all each time, so one that it leaves out has been undone."""
    path = disk.folder / FOLDER / name_of(rulings.night_id)
    if rulings.rulings:
        disk.replace(path, file_named(path.name).to_bytes(**codec.to_plain(rulings)))
    else:
        disk.remove(path)
