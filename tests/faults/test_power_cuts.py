"""The plug is pulled, or a journal is damaged."""

import os
import shutil
import stat
from contextlib import closing

import pytest

from crokiclock import cli
from crokiclock.engine.events import Checkpoint
from crokiclock.store import records
from crokiclock.store.disk import Disk
from crokiclock.store.journal import fold
from crokiclock.store.match_files import path_of
from crokiclock.store.recorder import Recorder
from tests.player import Player


@pytest.fixture
def three_shots(box, monkeypatch):
    """The journal's lines: the start, then a shot each. Nothing needs to be really synced after it."""
    box.start().shots(3).off()
    monkeypatch.setattr(os, "fsync", lambda file: None)
    lines = path_of(box.data_dir, 1).read_bytes().splitlines(keepends=True)
    assert len(lines) == 4
    return lines


@pytest.mark.parametrize("tail", [b"", b"\0" * 300], ids=["cut", "NULs"])
def test_a_journal_cut_at_any_byte_goes_on_from_its_last_whole_record(box, three_shots, tail):
    path, whole = path_of(box.data_dir, 1), b"".join(three_shots)
    with closing(Disk(box.data_dir)) as disk:
        for size in range(len(whole) + 1):
            path.write_bytes(whole[:size] + tail)
            recorder, kept = Recorder(disk, "", bool), whole[:size].count(b"\n")
            journal = recorder.newest()
            assert (recorder.problems, journal is not None) == ([], kept > 0)
            if journal:
                journal.record(Checkpoint(99_000))
                disk.flush()
                data = path.read_bytes()
                assert data.splitlines(keepends=True)[:-1] == three_shots[:kept] and records.is_whole(data)


@pytest.mark.parametrize("tail", [b"", b"\0" * 4096], ids=["cut", "NULs"])
@pytest.mark.parametrize(("whole_lines", "more"), [(0, 0), (0, 40), (1, 0), (2, 1), (2, -1), (3, 20), (4, 0)])
def test_the_box_plays_on_from_a_torn_journal(box, three_shots, whole_lines, more, tail):
    torn = b"".join(three_shots[whole_lines : whole_lines + 1])[:more]
    path_of(box.data_dir, 1).write_bytes(b"".join(three_shots[:whole_lines]) + torn + tail)
    box.on()
    shots = max(0, whole_lines - 1)
    assert (box.phase, sum(box.both("shots"))) == ("paused" if whole_lines else "start", shots)
    assert "can't" not in box.text
    assert sum(box.slap("b").shots(2).power_cut().both("shots")) == shots + 2


def test_a_running_clock_gets_back_five_seconds_at_most(box):
    box.start(preset="nca-singles", clock="count-up")
    for seconds in (0.5, 3.9, 4.04, 4.1, 5.1, 6, 8.04, 11):
        before = box.wait(seconds).state
        after = box.power_cut().wait(60).state
        assert 0 <= before["a"]["used_ms"] - after["a"]["used_ms"] <= 5000
        assert 0 <= after["game_time_ms"] - before["game_time_ms"] <= 5000
        assert box.slap("a").phase == "running"


class Card:
    """An SD card at its worst: it keeps only the bytes, and the names, that were synced."""

    def __init__(self):
        self.synced = {}

    def fsync(self, file):
        status = os.fstat(file)
        if stat.S_ISDIR(status.st_mode):
            self.synced[status.st_ino] = {entry.name: entry.inode() for entry in os.scandir(file)}
        else:
            [path] = [entry for entry in self.folder.rglob("*") if entry.stat().st_ino == status.st_ino]
            self.synced[status.st_ino] = path.read_bytes()

    def copy(self, inode, to):
        kept = self.synced.get(inode, b"")
        if isinstance(kept, bytes):
            to.write_bytes(kept)
        else:
            to.mkdir()
            for name, each in kept.items():
                self.copy(each, to / name)


def test_all_that_the_box_has_shown_is_synced(box, tmp_path, monkeypatch):
    card, after = Card(), Player(tmp_path / "after")
    card.folder = box.data_dir
    monkeypatch.setattr(os, "fsync", card.fsync)
    box.on(preset="home", clock="off")
    for act in (
        lambda: box.slap("b"),
        lambda: box.score(20, 0),
        lambda: box.click(),
        lambda: box.slap("a"),
        lambda: box.hold(),  # which removes the second match
    ):
        act()
        shutil.rmtree(after.data_dir, ignore_errors=True)
        card.copy(box.data_dir.stat().st_ino, after.data_dir)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", lambda file: None)
            shown = [after.on().state[key] for key in ("phase", "preset", "games")]
            after.off()
        assert shown == [box.state[key] for key in ("phase", "preset", "games")]


def test_a_change_to_any_byte_before_the_last_line_is_seen(three_shots):
    whole = b"".join(three_shots)
    for place in range(len(whole) - len(three_shots[-1])):
        for byte in {whole[place] ^ 1, 0, ord("\n")} - {whole[place]}:
            with pytest.raises(records.Unreadable):
                fold(whole[:place] + bytes([byte]) + whole[place + 1 :])


DAMAGE = {
    "a changed digit": (
        lambda lines: [lines[0], lines[1].replace(b'"at":', b'"at":1'), *lines[2:]],
        "line 2 is damaged",
    ),
    "a lost line": (lambda lines: [lines[0], *lines[2:]], "line 2 is damaged"),
    "a zeroed line": (lambda lines: [lines[0], b"\0" * len(lines[1]), *lines[2:]], "line 2 is damaged"),
    "no journal at all": (lambda lines: [b"milk, eggs"], "line 1 is damaged"),
    "a newer format": (lambda lines: [records.line({"format": 4, "new": True}, 0)], "format 4, from a newer"),
    "too big": (lambda lines: [*lines, b" " * 2**24], "over the limit of 16 MiB"),
}


@pytest.mark.parametrize(("spoil", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_journal_that_cant_be_read_is_kept_and_told_and_stops_nothing(box, spoil, cause, caplog, capsys):
    box.start(preset="home").score(21, 0).click().slap("b").shots(3).off()
    path = path_of(box.data_dir, 2)
    spoilt = b"".join(spoil(path.read_bytes().splitlines(keepends=True)))
    path.write_bytes(spoilt)

    assert "000002.jsonl" in box.on().text and cause in box.text and cause in caplog.text
    assert box.click().hold().state["games"] == [{"a": 105, "b": 0}]
    assert box.click().slap("b").hold().slap("b").score(0, 23).power_cut().state["winner"] == "b"
    assert path.read_bytes() == spoilt

    caplog.clear()
    cli.main(["history", "--data-dir", str(box.data_dir)])
    listed = capsys.readouterr().out
    assert "105" in listed and "115" in listed and cause in caplog.text
