"""Reads a backup that someone has brought. All of it is checked first, so a bad one is refused whole.

Nothing is unpacked by its name in the zip, and no size is taken on trust: one file is in memory at a time.
"""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from crokiclock import Refusal
from crokiclock.settings.spelling import quote
from crokiclock.store import dates_file, games_file, log_file, roster_file
from crokiclock.store.backup import layout
from crokiclock.store.backup.layout import FileKind, Kept

Parsed = TypeVar("Parsed")

NOT_A_BACKUP = "That is not a backup, or it is cut short. Choose the .zip that Download a backup gave you."
_MAX_INDEX_BYTES = 160 * layout.MAX_FILES
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, ValueError, OSError, RuntimeError, OverflowError)


class PackedFile(NamedTuple):
    """A file in the zip, which has been read and found sound."""

    kind: FileKind
    file_name: str
    id: str
    entry: ZipInfo


class Backup:
    """Raises Refusal, unless every part of the file can be used."""

    def __init__(self, file: IO[bytes], give_way: Callable[[], None]) -> None:
        with _refusing_a_broken_zip():
            self._zip = ZipFile(_ShortReads(file))
        self._entries = _entries_by_name(self._zip)
        self.unpacked_bytes = sum(entry.file_size for entry in self._entries.values())
        if len(self._entries) > layout.MAX_FILES:
            raise Refusal(f"That holds more than the limit of {layout.MAX_FILES} files.")
        if self.unpacked_bytes > layout.MAX_UNPACKED_BYTES:
            raise Refusal(
                f"That unpacks to more than the limit of {layout.MAX_UNPACKED_BYTES // 1024**3} GB."
            )
        self.kept = Kept(
            choices=self._take(layout.MANIFEST.name, layout.MANIFEST.from_bytes),
            roster=self._take(roster_file.NAME, roster_file.from_bytes),
            own_games=self._take(games_file.FILE.name, games_file.FILE.from_bytes),
            dates=self._take(dates_file.FILE.name, dates_file.FILE.from_bytes),
        )
        self.damaged_count = sum(name.startswith(layout.DAMAGED) for name in self._entries)
        self.files: list[PackedFile] = []
        self.recorded_names: set[str] = set()
        for name in sorted(self._entries):
            give_way()
            if name != layout.SETTINGS and not name.startswith(layout.DAMAGED):
                self._check_file(name)

    def read(self, packed: PackedFile) -> bytes:
        return self._read(packed.entry, packed.kind.max_bytes)

    def _read(self, entry: ZipInfo, max_bytes: int) -> bytes:
        if entry.file_size > max_bytes:
            raise Refusal(f"it is over the limit of {max_bytes // 1024**2} MB for one file")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack with no limit
            raise Refusal("it is packed in a way that the box can't read")
        parts = []
        with _refusing_a_broken_zip("it is damaged"), self._zip.open(entry) as file:
            while part := file.read(65_536):  # this stops at the size that the entry claims
                parts.append(part)
        return b"".join(parts)

    def _take(
        self, name: str, parse: Callable[[bytes], Parsed], max_bytes: int = log_file.MAX_BYTES
    ) -> Parsed:
        if name not in self._entries:
            raise Refusal(f"The backup has lost its {name}. Download it again.")
        try:
            return parse(self._read(self._entries.pop(name), max_bytes))
        except Refusal as why:
            raise Refusal(f"Nothing was added, because of {quote(name)} in the backup: {why}.") from None

    def _check_file(self, name: str) -> None:
        entry = self._entries[name]
        folder, _, file_name = name.partition("/")
        for kind in layout.FILE_KINDS:
            if folder == kind.folder and kind.file_name.fullmatch(file_name):
                if contents := self._take(name, kind.contents_of, kind.max_bytes):
                    self.files.append(PackedFile(kind, file_name, contents.id, entry))
                    self.recorded_names.update(contents.names)
                return
        raise Refusal(f"Nothing was added: no backup holds {quote(name)}. Download the backup again.")


def _entries_by_name(zip_file: ZipFile) -> dict[str, ZipInfo]:
    """A Mac unzips what it downloads. Zipped again, it is inside a folder, and has hidden files beside it."""
    entries = [entry for entry in zip_file.infolist() if not entry.filename.endswith("/")]
    entries = [entry for entry in entries if not entry.filename.rpartition("/")[2].startswith(".")]
    manifests = [entry for entry in entries if entry.filename.endswith(layout.MANIFEST.name)]
    if len(manifests) != 1:
        raise Refusal(NOT_A_BACKUP)
    top_folder = manifests[0].filename.removesuffix(layout.MANIFEST.name)
    return {entry.filename.removeprefix(top_folder): entry for entry in entries}


@contextmanager
def _refusing_a_broken_zip(why: str = NOT_A_BACKUP) -> Iterator[None]:
    try:
        yield
    except _BROKEN_ZIP:
        raise Refusal(why) from None


class _ShortReads(io.BufferedIOBase):
    """ZipFile reads a zip's whole index in one go, and an index of millions would fill a Pi's memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > _MAX_INDEX_BYTES:
            raise Refusal(f"That holds more than the limit of {layout.MAX_FILES} files.")
        return self._file.read(-1 if size is None else size)

    def seek(self, *arguments: Any) -> int:
        return self._file.seek(*arguments)

    def seekable(self) -> bool:
        return True
