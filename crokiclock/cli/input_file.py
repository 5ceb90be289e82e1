"""Reads the list or sheet that a command is given."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from crokiclock import Refusal
from crokiclock.sheets.cells import MAX_BYTES

T = TypeVar("T")


def read(path: Path, reader: Callable[[bytes], T]) -> T:
    """What `reader` makes of a file, with the file's name before each mistake. `-` is standard input."""
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"can't read {path}: {error.strerror}; check its name") from None
    if len(data) > MAX_BYTES:
        raise Refusal(f"{path} is larger than {MAX_BYTES // 1_000_000} MB; check that it is the right file")
    try:
        return reader(data)
    except Refusal as refusal:
        raise Refusal("\n".join(f"{path}: {mistake}" for mistake in str(refusal).splitlines())) from None
