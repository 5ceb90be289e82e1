from contextlib import closing
from unittest.mock import Mock

from crokiclock.store.disk import Disk


def test_writes_come_between_a_chores_steps_and_the_loop_hears_of_its_end(tmp_path):
    note, seen = tmp_path / "note.txt", []

    def look_twice():
        seen.append(note.exists())
        yield
        seen.append(note.exists())

    with closing(Disk(tmp_path)) as disk:
        disk.on_change = lambda: seen.append("done")
        disk.wake = Mock()
        disk.chores.add(look_twice())
        assert disk.wake.called and disk.work(5) > 5
        disk.replace(note, b"written")
        disk.work(6)
        assert seen == [False, True, "done"] and disk.work(7) is None


def test_a_fault_in_a_chore_is_logged_and_the_disk_goes_on_writing(tmp_path, caplog):
    disk = Disk(tmp_path)

    def faulty():
        yield 1 / 0

    disk.chores.add(faulty())
    disk.work(0)
    disk.replace(tmp_path / "note", b"kept")
    saved = disk.saved()
    assert not saved.done()
    disk.work(1)
    assert saved.result(0) is True
    assert (tmp_path / "note").read_bytes() == b"kept"
    assert "ZeroDivisionError" in caplog.text
    disk.close()
