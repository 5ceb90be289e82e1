"""A box that runs the last release is upgraded while a clock is running. The scenarios run in order.

The release draws other pictures than the twin, so until the upgrade the disk shows that a gesture counted.
"""

import csv
import json
import time

from crokiclock import __version__
from crokiclock.store import match_files
from tests.system.doings import stored
from tests.system.shell import DATA, SETTINGS, SHORT_MATCHES, install, run, service, until, version


def shoot(bench, count):
    for _ in range(count):
        time.sleep(1)
        bench.shots(1)
    time.sleep(1)
    bench.wait(1)


def exported_rows():
    return list(csv.DictReader(run("crokiclock", "export", user="pi").removeprefix("\ufeff").splitlines()))


def test_the_release_has_a_choice_a_finished_match_and_one_in_play(bench):
    assert version() == "1.0.0"
    bench.on(SETTINGS.read_text(), menus="flat").choose("sound", "off").hold()
    until((DATA / "choices.json").exists, "the choice on the disk")
    bench.slap("b")
    shoot(bench, 4)
    bench.score(1, 3, 0, 2).slap("a")
    shoot(bench, 4)
    bench.score(0, 1, 0, 1)
    until(lambda: stored(1).over, "the result on the disk")

    bench.click().slap("b")
    shoot(bench, 4)
    bench.score(0, 1, 1, 4).slap("a")
    shoot(bench, 3)
    assert stored(2).card.game.points == bench.match.card.game.points == (0, 2)


def test_the_upgrade_loses_nothing(bench, tmp_path):
    journals = {path: path.read_bytes() for path in DATA.glob("matches/*")}
    choices, rows = json.loads((DATA / "choices.json").read_text()), exported_rows()
    shots, used_ms = bench.both("shots"), bench.both("used_ms")
    assert len(journals) == 2 and rows and bench.phase == "running"

    install()

    assert version() == __version__ and service("NRestarts") == "0"
    assert all(path.read_bytes().startswith(before) for path, before in journals.items())
    assert match_files.path_of(DATA, 1).read_bytes() == journals[match_files.path_of(DATA, 1)]
    assert json.loads((DATA / "choices.json").read_text()) == choices
    assert SETTINGS.read_text() == SHORT_MATCHES
    for row, row_now in zip(rows, exported_rows(), strict=True):
        assert row.items() <= row_now.items()

    bench.start_again(tmp_path).agree()
    assert (bench.phase, bench.both("shots"), bench.match.card.game.points) == ("paused", shots, (0, 2))
    assert bench.sim.box.session.sound.value == "off"
    assert all(now >= before for now, before in zip(bench.both("used_ms"), used_ms, strict=True))


def test_the_match_is_played_to_its_end(bench):
    bench.slap("a").agree().shot().score(0, 1, 0, 1).agree()
    until(lambda: stored(2).over, "the result on the disk")
    assert (stored(2).card.outcome, stored(2).card.game.points) == ("b", (1, 3))
    assert "Bo" in run("crokiclock", "history", user="pi")
