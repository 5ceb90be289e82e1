"""phones.json: a hash of each paired phone's key. Only the box's own user can read the file."""

from typing import Any

from crokiclock.store.small_files import SmallFile


def _key_hashes_in(document: Any) -> tuple[str, ...]:
    return tuple(str(key_hash) for key_hash in document["sha256"])


FILE = SmallFile[tuple[str, ...]]("phones.json", format=1, parse=_key_hashes_in, empty=())


def to_bytes(key_hashes: tuple[str, ...]) -> bytes:
    return FILE.to_bytes(sha256=key_hashes)
