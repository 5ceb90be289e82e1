"""The index only saves time. Whatever becomes of it, or of the files behind it, the answers stay true."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from crokiclock.archive import index, selection
from crokiclock.archive.questions import Archive
from crokiclock.store import log_file
from crokiclock.store.match_files import path_of
from tests.results.journals import play_again, redate


@pytest.fixture
def index_file(folder, run):
    run("history")
    return folder / index.FOLDER / index.NAME


@pytest.fixture
def reads(monkeypatch):
    """The names of the journals that are read from here on."""
    names, read_bytes = [], log_file.read_bytes
    monkeypatch.setattr(log_file, "read_bytes", lambda path: names.append(path[-12:]) or read_bytes(path))
    return names


def answers(run):
    return [run(command).data for command in ("history", "stats")]


def overwrite_unnoticed(path, data):
    """As a card that wears out does, which leaves the file's date alone."""
    path.write_bytes(data)
    os.utime(path, (index.SEAL_S, index.SEAL_S))


def test_it_is_asked_in_place_of_the_journals_and_only_a_new_one_is_read(folder, index_file, run, reads):
    answers(run)
    assert reads == []
    play_again(folder, 1, [9])
    assert run("history").rows[-1].startswith("9 ")
    assert reads == ["000009.jsonl"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.write_bytes(b""),
        lambda path: path.unlink() or path.mkdir(),
        lambda path: shutil.rmtree(path.parent) or path.parent.write_text("a file"),
        lambda path: overwrite_unnoticed(path, path.read_bytes()[:5000]),
        lambda path: overwrite_unnoticed(path, random.Random(1).randbytes(50_000)),
        lambda path: overwrite_unnoticed(path, path.read_bytes().replace(b"Ann", b"Eve")),
    ],
)
def test_it_can_be_deleted_or_damaged(index_file, run, spoil):
    expected = answers(run)
    spoil(index_file)
    assert answers(run) == expected


def test_one_that_another_program_has_edited_is_not_believed(index_file, run):
    expected = answers(run)
    with closing(sqlite3.connect(index_file)) as tables, tables:
        tables.execute("UPDATE files SET is_listed = 0 WHERE number = 3")
    assert answers(run) == expected


def test_it_can_be_deleted_between_two_questions(folder, index_file):
    with Archive(folder) as archive:
        before = archive.latest(3)
        index_file.unlink()
        assert archive.latest(3) == before


def test_a_copy_that_keeps_a_files_size_and_date_is_noticed(folder, index_file, run):
    before = path_of(folder, 1).stat()
    redate(folder, 1, "2026-01-24T12:01:00Z")
    os.utime(path_of(folder, 1), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path_of(folder, 1).stat().st_size == before.st_size
    assert "2026-01-24" in run("history").rows[1]
    path_of(folder, 1).unlink()
    assert run("history").rows[1].startswith("2 ")


@pytest.mark.parametrize("has_index", [True, False])
def test_a_command_writes_nothing_in_a_folder_that_is_someone_elses(
    folder, index_file, run, monkeypatch, has_index
):
    play_again(folder, 1, [9])
    if not has_index:
        shutil.rmtree(index_file.parent)
    before = {path: path.stat().st_ctime_ns for path in folder.rglob("*")}
    monkeypatch.setattr(os, "geteuid", lambda: folder.stat().st_uid + 1)
    assert run("history").rows[-1].startswith("9 ")
    assert {path: path.stat().st_ctime_ns for path in folder.rglob("*")} == before


@pytest.mark.parametrize(
    ("which", "numbers"),
    [
        (selection.between("2026-01-24", "2026-01-30"), [1]),
        (selection.between("2026-01-25", ""), [2, 3, 4, 5, 6, 7, 8]),
        (selection.with_any_of(["ann"]), [2, 3, 5, 7, 8]),
        (selection.with_any_of(["=1+1"]) & selection.between("", "2026-01-24"), [1]),
    ],
)
def test_it_answers_for_dates_and_for_a_player(folder, which, numbers):
    redate(folder, 1, "2026-01-24T12:00:00Z")
    with Archive(folder) as archive:
        assert [match.number for match in archive.matches(which)] == numbers
