"""Where the data folder is, and the names of the files in it."""

import os
from pathlib import Path

SERVICE = Path("/var/lib/crokiclock")
LAST_GOOD = "last-good.yaml"
HALL = "hall"  # a private folder, which only a box or a desk that has known a hall has
CRASH = "crash.txt"
TOURNAMENTS = "tournaments"
RULINGS = "rulings"
SEASONS = "seasons"
IMPORTED = "imported"  # past nights that came from spreadsheets
OUTBOX = "outbox.json"
OPEN_PRACTICE = "practice/open.txt"  # names its file, so that start-up need not search for it


def find(given: Path | None, *, to_read: bool = False) -> Path:
    """Absolute, because lgpio may change the working directory. A reader on a Pi gets the service's."""
    if given or os.environ.get("STATE_DIRECTORY"):
        return (given or Path(os.environ["STATE_DIRECTORY"])).absolute()
    if to_read and SERVICE.is_dir():
        return SERVICE
    import platformdirs

    return platformdirs.user_data_path("crokiclock")


def open_without_waiting(path: str | Path, flags: int = os.O_RDONLY) -> int:
    """As `os.open`, but a named pipe can't keep it waiting for a writer."""
    return os.open(path, flags | os.O_NONBLOCK)
