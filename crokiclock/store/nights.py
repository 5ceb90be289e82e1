"""Where the tournaments are in the data folder, and which one is open."""

import re
from pathlib import Path

from crokiclock import Refusal
from crokiclock.store import disk
from crokiclock.store.folder import TOURNAMENTS

FOLDER = TOURNAMENTS
OPEN = "open.txt"  # the open tournament's id; empty or missing if there is none
CARD_KEY = "card-key.txt"  # the secret behind the boards' links
DESK_KEY = "desk-key.txt"  # the organiser's key that `crokiclock desk` made
_DATE = re.compile(rb'"date":"([^"]*)"')
_ID = re.compile("[0-9a-f]{32}")


def path_of(data_dir: Path, night_id: str) -> Path:
    if not _ID.fullmatch(night_id):
        raise Refusal("there is no such tournament; pick one from the list")
    return data_dir / FOLDER / f"{night_id}.jsonl"


def ids_in(data_dir: Path) -> list[str]:
    return sorted(path.stem for path in (data_dir / FOLDER).glob("*.jsonl") if _ID.fullmatch(path.stem))


def latest_first(data_dir: Path) -> list[str]:
    """By the date in each one's first line. One that can't be read comes last."""

    def date_of(night_id: str) -> bytes:
        try:
            with path_of(data_dir, night_id).open("rb") as file:
                found = _DATE.search(file.readline(1000))
        except OSError:
            return b""
        return found[1] if found else b""

    return sorted(ids_in(data_dir), key=date_of, reverse=True)


def open_id(data_dir: Path) -> str:
    return read_note(data_dir, OPEN)


def read_note(data_dir: Path, name: str) -> str:
    """The text of one of the folder's small files, or "" if it can't be read."""
    try:
        with (data_dir / FOLDER / name).open(errors="replace") as file:
            return file.read(100).strip()
    except OSError:
        return ""


def write_note(data_dir: Path, name: str, text: str) -> None:
    disk.write_whole(data_dir / FOLDER / name, f"{text}\n".encode(), private=name != OPEN)
