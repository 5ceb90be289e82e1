"""The data folder's small JSON files. Each names its format, and is replaced whole."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from crokiclock import Refusal
from crokiclock.store.disk import Disk
from crokiclock.store.folder import open_without_waiting
from crokiclock.store.records import NONSENSE

log = logging.getLogger(__name__)
Contents = TypeVar("Contents")

MAX_BYTES = 2 * 1024 * 1024


class NewerFormat(Refusal):
    """The file must be left alone."""


class Damaged(Refusal):
    """The file makes no sense. `data` is all that it holds."""

    def __init__(self, why: str, data: bytes) -> None:
        super().__init__(why)
        self.data = data


@dataclass
class SmallFile(Generic[Contents]):
    name: str
    format: int
    parse: Callable[[Any], Contents]  # is given the JSON. If it can't, any of the usual errors will do
    empty: Contents
    cure: str = "restore it from a copy, or remove it"  # for a file that can't be read

    def read(self, folder: Path) -> Contents | None:
        """Empty if it is missing or damaged. None if it is from a newer crokiclock. Trouble is logged."""
        try:
            return self.read_or_refuse(folder)
        except Refusal as why:
            log.warning("%s/%s", folder, why)
            return None if isinstance(why, NewerFormat) else self.empty

    def read_or_refuse(self, folder: Path) -> Contents:
        """Empty if it is missing. Raises Refusal."""
        try:
            with open(folder / self.name, "rb", opener=open_without_waiting) as file:
                return self.from_bytes(file.read(MAX_BYTES + 1))
        except (FileNotFoundError, NotADirectoryError):
            return self.empty
        except OSError as error:
            raise Refusal(f"{self.name} can't be read: {error.strerror}; {self.cure}") from None

    def from_bytes(self, data: bytes) -> Contents:
        """Raises Refusal."""
        if len(data) > MAX_BYTES:
            raise Refusal(f"{self.name} is over {MAX_BYTES // 1024**2} MB; {self.cure}")
        try:
            document = json.loads(data)
            if document["format"] > self.format:
                raise NewerFormat(f"{self.name} is from a newer crokiclock; upgrade to use it")
            return self.parse(document)
        except NONSENSE:
            raise Damaged(f"{self.name} is damaged; {self.cure}", data) from None

    def to_bytes(self, **fields: object) -> bytes:
        return json.dumps({"format": self.format, **fields}, indent=1).encode()


class HeldFile(Generic[Contents]):
    """A small file as a running box holds it. `contents` is replaced whole, so any thread may read it."""

    def __init__(
        self,
        disk: Disk,
        file: SmallFile[Contents],
        to_bytes: Callable[[Contents], bytes],
        private: bool = False,
    ) -> None:
        stored = file.read(disk.folder)
        self.contents = file.empty if stored is None else stored
        self.may_be_saved = stored is not None  # a newer crokiclock's is left alone
        self._save = partial(disk.replace, disk.folder / file.name, private=private)
        self._to_bytes = to_bytes

    def keep(self, contents: Contents) -> None:
        if self.may_be_saved and contents != self.contents:
            self._save(self._to_bytes(contents))
        self.contents = contents
