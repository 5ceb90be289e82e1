"""The box's writer of the data folder. Work is queued in order for each file, and done away from the loop.

Nothing leaves the queue until it is synced. When the disk is full or read-only the queue simply waits,
and each try starts again from the last synced byte, so a half-written try does no harm. A file that
can't be written holds up no other.
"""

import errno
import fcntl
import logging
import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from crokiclock import Refusal

log = logging.getLogger(__name__)
RETRY_S = 2.0
_CURES: dict[int | None, str] = {
    errno.ENOSPC: "free some space",
    errno.EDQUOT: "free some space",
    errno.EROFS: "make the disk writable",
    errno.ENOENT: "put it back as it was, or start crokiclock again",
    errno.EEXIST: "move what is in the way",
    errno.EWOULDBLOCK: "stop the other crokiclock that is using it",
}

LongRead = Callable[[Callable[[], None]], None]  # it is given a `give_way`, to call between its short steps


class NewFile:
    """A file that gets its name only as it is made, so that it can take one that is free by then."""

    def __init__(self, find_free_path: Callable[[], Path]) -> None:
        self.find_free_path = find_free_path  # called on the disk's thread; it may raise OSError
        self.path: Path | None = None  # once it is made


class _Job(NamedTuple):
    verb: Literal["append", "replace", "remove"]
    file: Path | NewFile
    data: bytes = b""
    offset: int = 0
    private: bool = False


class Disk:
    """The loop queues work with `append`, `replace` and `remove`, and at the end of its turn calls `wake`.

    Another thread does it, in `work`. So all that one turn adds to a file shares one sync.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.wake: Callable[[], None] = lambda: None  # has `work` called
        self.failing = False
        self.on_change: Callable[[], None] = lambda: None  # of `failing`
        self.begin_read: Callable[[LongRead], object] = lambda read: None  # has it done away from the loop
        self.writing = threading.Lock()  # whatever else writes journals into the folder must hold it
        self._jobs: deque[_Job] = deque()  # all that the loop's thread touches
        self._promises: deque[Future[bool]] = deque()
        self._waiting: dict[Path | NewFile, list[_Job]] = {}
        self._created: set[Path] = set()  # journals that are made, but whose names are not yet synced
        self._lock: int | None = None
        self._retry_at_s = 0.0
        try:
            self._claim()
        except BlockingIOError:
            raise Refusal(
                f"another crokiclock is using {folder}; stop it, or give another --data-dir"
            ) from None
        except OSError as error:
            self._fail(self.folder, error)

    def _claim(self) -> None:
        """Locks the folder itself, which works on a read-only disk and ends with the process."""
        if self._lock is None:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock = os.open(self.folder, os.O_RDONLY)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                os.close(lock)
                raise
            self._lock = lock

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    @property
    def idle(self) -> bool:
        return not self._jobs and not self._waiting  # in this order, as a job moves between them

    @property
    def has_new_work(self) -> bool:
        return bool(self._jobs or self._promises)

    def saved(self) -> Future[bool]:
        """True once all that is queued by now is synced. False as soon as a try at it has failed."""
        promise: Future[bool] = Future()
        promise.set_running_or_notify_cancel()
        self._promises.append(promise)
        return promise

    def read_later(self, read: LongRead) -> None:
        """It begins once the files hold all that is queued by now."""
        self.saved().add_done_callback(lambda _: self.begin_read(read))

    def append(self, file: Path | NewFile, offset: int, data: bytes) -> None:
        self._jobs.append(_Job("append", file, data, offset))

    def replace(self, path: Path, data: bytes, private: bool = False) -> None:
        """No other user can read a private file."""
        self._jobs.append(_Job("replace", path, data, private=private))

    def remove(self, file: Path | NewFile) -> None:
        self._jobs.append(_Job("remove", file))

    def work(self, now_s: float) -> float | None:
        """Writes all that it can. Returns when to try the rest again, if there is any."""
        if self.failing and not self.has_new_work and now_s < self._retry_at_s:
            return self._retry_at_s
        self._retry_at_s = now_s + RETRY_S
        return None if self.flush() else self._retry_at_s

    def flush(self) -> bool:
        """True if all is written."""
        promises = [self._promises.popleft() for _ in range(len(self._promises))]
        with self.writing:
            is_written = self._write_all()
        for promise in promises:
            promise.set_result(is_written)
        return is_written

    def _write_all(self) -> bool:
        while self._jobs:
            self._waiting.setdefault(self._jobs[0].file, []).append(self._jobs[0])
            self._jobs.popleft()
        try:
            self._claim()
        except OSError as error:
            self._fail(self.folder, error)
            return False
        removal_waits = False
        for file, jobs in list(self._waiting.items()):
            if removal_waits and isinstance(file, NewFile) and file.path is None:
                continue  # it might take the very name that is still to be removed
            path = self.folder  # to name in the log, until the file has a name
            try:
                path = self._path_of(file)
                while jobs:
                    done_count = self._do(path, jobs)
                    del jobs[:done_count]
                del self._waiting[file]
            except OSError as error:
                self._fail(path, error)
                removal_waits |= any(job.verb == "remove" for job in jobs)
        if self.failing and not self._waiting:
            log.warning("saving again; nothing was lost")
            self.failing = False
            self.on_change()
        return not self._waiting

    def _fail(self, path: Path, error: OSError) -> None:
        if not self.failing:
            cure = _CURES.get(error.errno, "check the disk, and that this user may write there")
            log.warning("not saving to %s: %s; %s", path, error.strerror, cure)
            self.failing = True
            self.on_change()

    def _path_of(self, file: Path | NewFile) -> Path:
        """A new file is made at once, so that no other can be given the same name."""
        if isinstance(file, Path):
            return file
        if file.path is None:
            path = file.find_free_path()
            make_folder(path.parent)
            self._create(path)
            file.path = path
        return file.path

    def _create(self, path: Path) -> None:
        path.touch(0o644, exist_ok=False)  # never over a file that we have not seen
        self._created.add(path)

    def _do(self, path: Path, jobs: list[_Job]) -> int:
        """Does a file's first job, and with it those that can share its sync. Returns how many."""
        verb, offset = jobs[0].verb, jobs[0].offset
        batch = list(takewhile(lambda job: job.verb == verb, jobs))
        make_folder(path.parent)
        if verb == "append":
            self._append(path, offset, b"".join(job.data for job in batch))
        elif verb == "replace":
            write_whole(path, batch[-1].data, batch[-1].private)
        else:
            path.unlink(missing_ok=True)
            sync_folder(path.parent)
        return len(batch)

    def _append(self, path: Path, offset: int, data: bytes) -> None:
        if offset == 0 and path not in self._created:
            self._create(path)
        if offset and path.stat().st_size < offset:  # writing on would leave a hole
            raise OSError(errno.ENOENT, "Something else has cut it short")
        write_at(path, offset, data)
        if offset == 0:
            sync_folder(path.parent)
            self._created.remove(path)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """A power cut leaves the old file or the new one. Its folder is made if need be."""
    make_folder(path.parent)
    draft = path.with_suffix(".new")
    if private:
        draft.unlink(missing_ok=True)  # one that was left behind might be open to others
        draft.touch(0o600, exist_ok=False)
    write_at(draft, 0, data)
    draft.replace(path)
    sync_folder(path.parent)


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Writes over whatever follows the offset, and syncs."""
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_NONBLOCK, 0o644)  # or a named pipe would block
    try:
        if os.fstat(file).st_size > offset:
            os.ftruncate(file, offset)  # a torn end, or our own failed try
        while data:
            written = os.pwrite(file, data, offset)
            data, offset = data[written:], offset + written
        os.fsync(file)
    finally:
        os.close(file)


def make_folder(folder: Path) -> None:
    """Unless it is there already. It outlasts a power cut."""
    if not folder.is_dir():
        folder.mkdir(parents=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """A new name is safe only once its folder is synced too."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
