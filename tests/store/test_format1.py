"""format1/ is a data folder as version 1 wrote it. Every later version must open it: never rewrite it."""

import json
import re
import shutil
from pathlib import Path

import pytest

from crokiclock import cli
from crokiclock.archive.questions import Archive
from crokiclock.store.journal import fold
from crokiclock.store.match_files import path_of

FOLDER = Path(__file__).parent / "format1"
SETTINGS = FOLDER.with_suffix(".yaml").read_text("utf-8")
# The preset, the winner, and for each game its points and its 20s.
RESULTS = {
    1: ("singles", "a", [((5, 3), (3, 5))]),
    2: ("home", "a", [((105, 15), (0, 0))]),
    3: ("count", None, [((50, 30), (1, 0))]),
    4: ("quinte", "a", [((6, 0), (0, 0)), ((0, 6), (0, 0)), ((4, 4), (0, 0)), ((6, 2), (0, 0))]),
    5: ("shoot-out", "b", [((1, 3), (16, 17))]),
    6: ("two-v-one", "b", [((0, 100), (0, 0))]),
    7: ("club", None, [((5, 3), (3, 1)), ((0, 0), (0, 0))]),
}


@pytest.fixture
def old(box):
    shutil.copytree(FOLDER, box.data_dir)
    return box


@pytest.mark.parametrize("number", RESULTS)
def test_each_match_has_the_result_that_it_had(number):
    match = fold(path_of(FOLDER, number).read_bytes()).timeline.match
    games = [(game.points, game.twenties) for game in match.card.games]
    assert (match.setup.preset, match.card.outcome, games) == RESULTS[number]
    assert match.over == match.dismissed == (number < 7)


@pytest.mark.parametrize("number", RESULTS)
def test_a_summary_gives_what_a_replay_does(number):
    stored = Archive(FOLDER)
    quick, whole = (
        next(each for each in stored.matches() if each.number == number).result,
        stored.match(number).result,
    )
    assert (quick.setup, quick.status, quick.sums) == (whole.setup, whole.status, whole.sums)
    assert [game.outcome for game in quick.games] == [game.outcome for game in whole.games]
    assert quick.score == whole.score


def test_the_unfinished_match_with_the_torn_end_goes_on(old):
    state = old.on().state  # it needs none of the settings that it began under
    assert [state[key] for key in ("phase", "game", "turn", "swapped")] == ["paused", 2, "b", True]
    assert state["game_time_ms"] == 13 * 60_000 - 7000
    assert old.both("name") == ("Ann", "Bo")
    assert (old.both("used_ms"), old.both("bank_ms")) == ((3000, 4000), (52_000, 120_000))
    assert old.hold(3).power_cut().both("bank_ms") == (60_000, 120_000)  # two shots, and a corrected time


def test_the_choices_still_hold(old):
    shutil.rmtree(old.data_dir / "matches")
    old.on(SETTINGS)
    assert (old.state["preset"], old.both("name"), old.frame.brightness) == ("club", ("Ann", "Right"), 4)


def test_the_results_are_listed(old, capsys, caplog):
    assert cli.main(["history", "--data-dir", str(old.data_dir)]) == 0
    assert re.search(r"105\D+15", capsys.readouterr().out) and not caplog.text


def test_choices_from_a_newer_version_are_left_alone(old, caplog):
    newer = json.dumps({"format": 2, "picks": []})
    (old.data_dir / "choices.json").write_text(newer)
    old.on(preset="home").choose("end", "yes").click().slap("b")
    assert (old.data_dir / "choices.json").read_text() == newer and "newer crokiclock" in caplog.text
