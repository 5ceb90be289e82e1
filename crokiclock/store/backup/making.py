"""Makes a backup a part at a time, with nothing written to the disk, which may well be full.

The box may be playing meanwhile: a journal caught in mid-write only has a torn end.
"""

import io
import os
import stat
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from crokiclock import Refusal
from crokiclock.settings.values import Settings
from crokiclock.settings.writing import as_yaml
from crokiclock.store import dates_file, games_file, log_file, roster_file
from crokiclock.store.backup import layout
from crokiclock.store.backup.layout import FileKind, Kept

# Named one by one, so that a setting which holds a password is never copied.
_SETTINGS_COPIED = (
    *("preset", "offer", "names", "players", "presets", "clocks", "forgotten_slap_ms", "sound"),
    *("brightness", "show_hammer", "show_shots_left", "web", "pins", "display", "knob", "debounce_ms"),
)
_TOO_BIG = "There is more here than one backup can hold. Copy the data folder instead."


class Packing:
    """Raises Refusal at once, unless it can hold everything in a form that a box would take."""

    def __init__(self, data_dir: Path, kept: Kept, settings: Settings) -> None:
        copied = replace(Settings(), **{name: getattr(settings, name) for name in _SETTINGS_COPIED})
        self._small_files = {
            layout.MANIFEST.name: layout.MANIFEST.to_bytes(choices=kept.choices),
            roster_file.NAME: roster_file.to_bytes(kept.roster),
            games_file.FILE.name: games_file.to_bytes(kept.own_games),
            dates_file.FILE.name: dates_file.to_bytes(kept.dates),
            layout.SETTINGS: as_yaml(copied).encode(),
        }
        try:
            self._files = [(kind, path) for kind in layout.FILE_KINDS for path in _files_of(kind, data_dir)]
            size_bytes = sum(_checked_size(kind, path) for kind, path in self._files)
        except OSError as error:
            raise _cant_hold(
                Path(error.filename), f"{error.strerror}; check it and its permissions"
            ) from None
        size_bytes += sum(map(len, self._small_files.values()))
        if (
            len(self._files) + len(self._small_files) > layout.MAX_FILES
            or size_bytes > layout.MAX_UNPACKED_BYTES
        ):
            raise Refusal(_TOO_BIG)

    def parts(self) -> Iterator[bytes]:
        """One for each file. If a file fails after all, it raises Refusal, and the zip never gets its end."""
        outflow = _Outflow()
        with ZipFile(outflow, "w", ZIP_DEFLATED) as backup:
            for name, data in self._small_files.items():
                backup.writestr(name, data)
            for kind, path in self._files:
                if os.path.lexists(path):  # or else its first slap was undone a moment ago
                    data = log_file.read_bytes(path, kind.max_bytes)
                    backup.writestr(_name_in_zip(kind, path, data), data)
                    yield outflow.take()
        yield outflow.take()


def _files_of(kind: FileKind, data_dir: Path) -> list[Path]:
    folder = data_dir / kind.folder
    return (
        sorted(path for path in folder.iterdir() if kind.file_name.fullmatch(path.name))
        if folder.is_dir()
        else []
    )


def _checked_size(kind: FileKind, path: Path) -> int:
    if not os.path.lexists(path):
        return 0
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise _cant_hold(path, "it is not an ordinary file; move it out of that folder")
    if status.st_size > kind.max_bytes:
        raise _cant_hold(path, f"it is over {kind.max_bytes // 1024**2} MB; move it out of that folder")
    path.open("rb").close()
    return status.st_size


def _cant_hold(path: Path, why: str) -> Refusal:
    return Refusal(f"No backup was made, because it could not hold {path.parent.name}/{path.name}: {why}.")


def _name_in_zip(kind: FileKind, path: Path, data: bytes) -> str:
    """A damaged file is set apart, or the whole backup would be refused."""
    name = f"{kind.folder}/{path.name}".encode(errors="replace").decode()
    try:
        kind.contents_of(data)
    except Refusal:
        return layout.DAMAGED + name
    return name


class _Outflow(io.RawIOBase):
    """It can't seek, so ZipFile never goes back to what has been taken."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def write(self, data: Any) -> int:
        self._waiting += data
        return len(data)

    def take(self) -> bytes:
        data, self._waiting = bytes(self._waiting), bytearray()
        return data
