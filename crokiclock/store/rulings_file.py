"""rulings/NIGHT.json: what a desk elsewhere decided about this box's matches. docs/storage.md has the format.

A box in a hall holds no copy of the night. Without these, it would go on counting a score that the organiser
has since retyped or cleared.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crokiclock.store import codec
from crokiclock.store.disk import Disk
from crokiclock.store.small_files import SmallFile
from crokiclock.tournament.cards import Card

FOLDER = "rulings"
FORMAT = 1


@dataclass(frozen=True)
class Ruling:
    board: int
    match_id: str
    card: Card | None  # with the sides as they were drawn; None if the match's card was cleared


@dataclass(frozen=True)
class Rulings:
    night_id: str = ""
    rulings: tuple[Ruling, ...] = ()

    def for_board(self, board: int, rulings: tuple[Ruling, ...]) -> "Rulings":
        """A desk tells all its rulings on a board each time, so one that it leaves out has been undone."""
        told = {ruling.match_id for ruling in rulings}
        others = (each for each in self.rulings if each.board != board and each.match_id not in told)
        return Rulings(self.night_id, (*others, *rulings))


def _rulings_in(document: Any) -> Rulings:
    return codec.from_plain(Rulings, document)


def file_named(name: str) -> SmallFile[Rulings]:
    return SmallFile(name, FORMAT, _rulings_in, empty=Rulings())


def name_of(night_id: str) -> str:
    """The id comes from the network, so it is never itself part of a path."""
    import hashlib  # with OpenSSL it takes 3 MB, which only a box in a hall should pay

    return f"{hashlib.sha256(night_id.encode()).hexdigest()[:32]}.json"


def read_rulings(data_dir: Path, night_id: str) -> Rulings | None:
    """None if the file is from a newer crokiclock."""
    stored = file_named(name_of(night_id)).read(data_dir / FOLDER)
    return stored and Rulings(night_id, stored.rulings)


def save_rulings(disk: Disk, rulings: Rulings) -> None:
    file = file_named(name_of(rulings.night_id))
    disk.replace(disk.folder / FOLDER / file.name, file.to_bytes(**codec.to_plain(rulings)))
