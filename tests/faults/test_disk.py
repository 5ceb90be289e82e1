"""The disk is full, read-only or failing."""

import errno
import os
from contextlib import contextmanager

import pytest

from crokiclock import cli
from crokiclock.archive.questions import Archive
from crokiclock.store.match_files import list_folder, path_of
from crokiclock.store.records import is_whole


def refuse(number):
    raise OSError(number, os.strerror(number))


@contextmanager
def full():
    """Each try gets a few bytes in first, as into the rest of a block."""
    room = iter([7, 0] * 10_000)

    def write(file, data, offset, real=os.pwrite):
        return real(file, data[:size], offset) if (size := next(room)) else refuse(errno.ENOSPC)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "pwrite", write)
        yield "No space left on device; free some space"


@contextmanager
def read_only():
    def open_(path, flags, *more, real=os.open):
        return refuse(errno.EROFS) if flags & os.O_WRONLY else real(path, flags, *more)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "open", open_)
        for name in ("mkdir", "unlink", "utime"):
            patch.setattr(os, name, lambda *_: refuse(errno.EROFS))
        yield "Read-only file system; make the disk writable"


@contextmanager
def failing_sync():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda file: refuse(errno.EIO))
        yield "Input/output error; check the disk"


@pytest.mark.parametrize("fault", [full, read_only, failing_sync])
@pytest.mark.parametrize("from_the_start", [False, True])
def test_play_goes_on_under_a_mark_and_all_is_written_later(box, caplog, fault, from_the_start):
    if not from_the_start:
        assert "Not saving" not in box.start(preset="home").text
    with fault() as cause:
        if from_the_start:
            box.start(preset="home")
        assert "Not saving" in box.shots(2).text
        box.score(20, 0).click().slap("b").hold()  # one match won, and one begun by mistake
        box.slap("a").score(0, 7).wait(10)
        assert "Not saving" in box.text
    assert "Not saving" not in box.wait(2.1).text
    assert [cause in message or message for message in caplog.messages] == [
        True,
        "saving again; nothing was lost",
    ]

    paths = sorted(box.data_dir.glob("matches/*"))
    assert [(path.name, is_whole(path.read_bytes())) for path in paths] == [
        ("000001.jsonl", True),
        ("000002.jsonl", True),
    ]
    assert box.on().both("match_points") == (0, 35)
    box.choose("end", "yes").click()
    assert box.state["preset"] == "home"
    assert box.sim.box.session.recorder.numbered(1).timeline.match.card.outcome == "a"


def test_one_file_that_cant_be_written_holds_up_no_other(box):
    (box.data_dir / "choices.new").mkdir(parents=True)
    assert "Not saving" in box.start(preset="home").shots(3).text
    assert box.power_cut().both("shots") == (2, 1)


def test_a_journal_that_is_taken_away_gets_no_hole_and_is_finished_once_it_is_back(box, tmp_path):
    box.start().shots(1)
    away = path_of(box.data_dir, 1).rename(tmp_path / "away")
    assert "Not saving" in box.shots(2).text
    assert not path_of(box.data_dir, 1).exists()
    away.rename(path_of(box.data_dir, 1))
    assert box.wait(2.1).power_cut().both("shots") == (2, 1)


def test_a_match_that_appeared_after_start_up_is_never_written_over(box):
    box.start(preset="home").score(20, 0).click()
    path_of(box.data_dir, 2).write_text("restored from a copy")
    box.slap("b").hold()  # begun by mistake, and taken back
    assert "Not saving" not in box.slap("b").shots(3).text
    assert path_of(box.data_dir, 2).read_text() == "restored from a copy"
    assert list_folder(box.data_dir).numbers == [1, 2, 3]
    assert box.power_cut().both("shots") == (2, 1)


@contextmanager
def unlistable():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "scandir", lambda folder: refuse(errno.EACCES))
        yield


def stored_scores(box):
    archive = Archive(box.data_dir)
    return {match.number: match.result.score for match in archive.matches()}


@pytest.mark.parametrize("first_number", [1, 40])
def test_play_is_saved_once_a_folder_that_could_not_be_listed_is_mended(box, first_number):
    box.start(preset="home").score(20, 0).click().off()
    path_of(box.data_dir, 1).rename(path_of(box.data_dir, first_number))
    with unlistable():
        box.start(preset="home").score(21, 0).click()
        assert "Not saving" in box.slap("b").score(0, 7).text
    assert "Not saving" not in box.wait(2.1).text
    box.score(0, 20).click().slap("b").score(3, 0)
    scores = [(100, 0), (105, 0), (0, 135), (15, 0)]
    assert stored_scores(box) == dict(enumerate(scores, first_number))
    assert box.sim.box.session.recorder.numbered(first_number + 1).timeline.match.card.game.points == (105, 0)
    assert box.power_cut().both("match_points") == (15, 0)


def test_a_folder_that_is_mended_before_play_loses_nothing_either(box):
    box.start(preset="home").score(20, 0).click().off()
    with unlistable():
        box.on(preset="home")
    assert "Not saving" not in box.slap("b").score(21, 0).text
    assert stored_scores(box) == {1: (100, 0), 2: (105, 0)}


def test_a_new_match_does_not_take_the_name_of_one_that_is_still_being_removed(box):
    box.start(preset="home").score(20, 0).click().slap("b")
    with failing_sync():
        box.hold().slap("b").score(3, 0).wait(5)
    box.wait(2.1)
    assert stored_scores(box) == {1: (100, 0), 2: (15, 0)}


def test_stopping_with_play_unsaved_is_a_failure(running, tmp_path, caplog):
    script = tmp_path / "script.txt"
    script.write_text("slap b")
    running.on()
    with full():
        running.press("b")
        running.off()
        assert cli.main(["play", str(script), "--data-dir", str(tmp_path / "other")]) == 1
    assert running.status == 1 and "stopped with play unsaved" in caplog.text
