"""What a desk and a box remember of a hall. It holds a password, so the folder and its files are private."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from crokiclock import Refusal
from crokiclock.settings import hall_address
from crokiclock.settings.values import HallAddress
from crokiclock.store.disk import sync_folder, write_whole
from crokiclock.store.folder import HALL
from crokiclock.store.small_files import Damaged, SmallFile

FORMAT = 1
HOSTED = "hosted.json"  # the desk's own broker, which is on while the hall is open
JOINED = "joined.json"  # the hall that a phone told the box to join, if any


class HallNote(NamedTuple):
    address: HallAddress | None = None
    is_on: bool = False
    over: str = ""  # what the setting `hall` was at the time


def hall_to_join(data_dir: Path, setting: HallAddress | None) -> HallAddress | None:
    """What a phone said, unless the setting has changed since, as for any choice that is made on the box."""
    note = read(data_dir, JOINED)
    return note.address if note and note.over == _as_text(setting) else setting


def keep_joined(data_dir: Path, address: HallAddress | None, over: HallAddress | None) -> None:
    write(data_dir, JOINED, HallNote(address, is_on=address is not None, over=_as_text(over)))


def _as_text(address: HallAddress | None) -> str:
    return address.with_password() if address else "off"


def _note_in(document: Any) -> HallNote:
    try:
        return HallNote(hall_address.read(document["address"]), document["on"] is True, str(document["over"]))
    except Refusal:
        raise ValueError("that is no hall's address") from None


def _file(name: str) -> SmallFile[HallNote | None]:
    return SmallFile(name, FORMAT, _note_in, empty=None, cure="join or open the hall again")


def read(data_dir: Path, name: str) -> HallNote | None:
    return _file(name).read(data_dir / HALL)


def write(data_dir: Path, name: str, note: HallNote) -> None:
    """A damaged note is replaced, but a newer crokiclock's is left alone."""
    folder = data_dir / HALL
    with suppress(Damaged):
        _file(name).read_or_refuse(folder)
    data = _file(name).to_bytes(address=_as_text(note.address), on=note.is_on, over=note.over)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        sync_folder(data_dir)
        write_whole(folder / name, data, private=True)
    except OSError as error:
        raise Refusal(f"that was not saved: {error.strerror}; check the disk and its space") from None
