"""What a box last heard from its hall, kept so that it knows its next games after a restart with no desk."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from crokiclock.protocol.board_state import BoardState
from crokiclock.settings.values import HallAddress
from crokiclock.store import codec
from crokiclock.store.disk import write_whole
from crokiclock.store.folder import HALL
from crokiclock.store.small_files import SmallFile


@dataclass(frozen=True)
class _Heard:
    hall: str  # its address, without the password
    state: BoardState


def _parse(document: Any) -> _Heard:
    heard = codec.from_plain(_Heard, document["heard"])
    if any(offer.setup.problem() for offer in heard.state.offers):
        raise ValueError("a game in it can't be played")
    return heard


_FILE: SmallFile[_Heard | None] = SmallFile("heard.json", 1, _parse, empty=None, cure="it is heard again")


class LastHeard:
    """The desk tells it all again, so a file that can't be read or written costs nothing else."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / HALL
        self._kept: _Heard | None = None

    def recall(self, hall: HallAddress) -> BoardState | None:
        self._kept = _FILE.read(self._folder)
        return self._kept.state if self._kept and self._kept.hall == str(hall) else None

    def keep(self, hall: HallAddress, state: BoardState) -> None:
        """Raises OSError. What changes with every card in the room is left out, to spare the SD card."""
        room = state.room and replace(state.room, tables=())
        lasting = replace(
            state, run_id="", serial=0, room=room, clock=None, is_contested=False, taken_boards=()
        )
        heard = _Heard(str(hall), lasting)
        if heard != self._kept:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            write_whole(self._folder / _FILE.name, _FILE.to_bytes(heard=codec.to_plain(heard)), private=True)
            self._kept = heard

    def forget(self) -> None:
        """Raises OSError."""
        self._kept = None
        (self._folder / _FILE.name).unlink(missing_ok=True)
