import gc
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from crokiclock.engine import events
from crokiclock.store.disk import Disk
from crokiclock.store.journal import Journal, fold
from crokiclock.store.match_files import path_of
from crokiclock.store.recorder import Recorder
from tests.store.make_format3 import FORMAT_2

ABANDONED = path_of(FORMAT_2, 4)


@pytest.fixture
def disk(tmp_path):
    """Sixty matches, with gaps between their numbers."""
    (tmp_path / "matches").mkdir()
    for number in range(10, 601, 10):
        shutil.copy(ABANDONED, path_of(tmp_path, number))
    with closing(Disk(tmp_path)) as disk:
        yield disk


def scroll_to_the_end(recorder):
    numbers = []
    journal = recorder.newest()
    while journal:
        numbers.append(journal.number)
        journal = recorder.before(journal.number)
    return numbers


def test_looking_back_keeps_few_journals_in_memory(disk):
    def journals_alive():
        gc.collect()
        return sum(type(each) is Journal for each in gc.get_objects())

    recorder, at_first = Recorder(disk, "", bool), journals_alive()
    assert scroll_to_the_end(recorder) == list(range(600, 0, -10))
    assert journals_alive() - at_first <= 8


def test_a_correction_that_is_not_yet_written_is_not_forgotten(disk):
    recorder = Recorder(disk, "", bool)
    recorder.newest().record(events.PlayersCorrected(0, ("Ann", "", "", "")))
    scroll_to_the_end(recorder)
    gc.collect()
    assert recorder.newest().timeline.match.setup.players[0] == "Ann"
    recorder.newest().record(events.Reopened(0))
    assert disk.flush()
    match = fold(path_of(disk.folder, 600).read_bytes()).timeline.match
    assert (match.setup.players[0], match.dismissed) == ("Ann", False)


def test_starting_up_and_beginning_a_match_or_coming_back_to_a_practice_need_no_cattrs(disk, tmp_path):
    disk.close()
    program = f"""
import sys
from pathlib import Path
from tests.player import Player
assert Player(Path({str(disk.folder)!r})).start().phase == "running"
box = Player(Path({str(tmp_path / "practising")!r})).on().choose("practice", "(nobody)")
assert box.wait(1).slap("a").wait(1).power_cut().sim.box.session.is_practising
assert "cattrs" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=FORMAT_2.parents[2])
