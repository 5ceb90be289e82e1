"""Finding and reading the settings file. It is never written."""

from contextlib import suppress
from pathlib import Path

from crokiclock import Refusal
from crokiclock.settings import cleaning, schema
from crokiclock.settings.values import Settings

NAME = "crokiclock.yaml"


def places() -> list[Path]:
    """Where the file is looked for, in order."""
    import platformdirs

    return [
        platformdirs.user_config_path("crokiclock") / NAME,
        Path("/boot/firmware", NAME),
        Path("/etc", NAME),
    ]


def find_all() -> list[Path]:
    found = []
    for path in places():
        with suppress(OSError):  # someone else's home folder, as under sudo
            if path.is_file():
                found.append(path)
    return found


def find() -> Path | None:
    return next(iter(find_all()), None)


def read(path: Path | None) -> tuple[Settings, bytes]:
    """The settings, and the bytes that gave them."""
    if path is None:
        return Settings(), b""
    try:
        with path.open("rb") as file:
            data = file.read(cleaning.MAX_BYTES + 1)
        return schema.load(data), data
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}; check the name and its permissions") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def stand_in(last_good: Path) -> tuple[Settings, str]:
    """What a box plays on with when its file is bad, and how to say so.

    The last good copy may hold a slip that an earlier version let through. Its wiring is still kept,
    since on the wrong pins the box could neither show the mistake nor be played.
    """
    with suppress(Refusal):
        settings, _ = read(last_good)
        return settings, "the last good settings"
    with suppress(Refusal, OSError):
        return schema.load_wiring(last_good.read_bytes()), "the default games and the last good wiring"
    return Settings(), "the default settings"
