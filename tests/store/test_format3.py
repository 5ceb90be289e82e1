"""format2/ and format3/ are data folders in those formats, each with two journals that began in format 1."""

import json
from contextlib import closing

import pytest

from crokiclock.archive.questions import Archive
from crokiclock.engine import events
from crokiclock.engine.clock import Clock
from crokiclock.engine.result import result_of
from crokiclock.store import codec, records, summary_reader
from crokiclock.store.disk import Disk
from crokiclock.store.journal import fold
from crokiclock.store.match_files import path_of
from crokiclock.store.recorder import Recorder
from tests.results.journals import sealed
from tests.store.make_format3 import FORMAT_1, FORMAT_2, FORMAT_3, TIMED, begin, make, play

# The sides, the status, and for each game its points and its 20s.
RESULTS = {
    1: ("Cy", "Dee", "finished", [((5, 3), (3, 5))]),
    2: ("Ann", "Bo", "abandoned", [((5, 3), (3, 1)), ((0, 0), (0, 0))]),
    3: ("Ann", "Zoë", "finished", [((6, 2), (3, 1))]),
    4: ("Left", "Right", "abandoned", [((0, 35), None)]),
    5: ("Ann", "Bo", "unfinished", [((0, 0), (0, 0))]),
}
WITH_A_HEAD_START = ("Ann", "Zoë", "finished", [((6, 3), (3, 1))])
RESULTS_IN = {FORMAT_2: RESULTS, FORMAT_3: RESULTS | {3: WITH_A_HEAD_START}}


def journal(number, folder=FORMAT_3):
    return path_of(folder, number).read_bytes()


def records_of(data):
    parsed = [json.loads(line) for line in records.whole_lines(data)]
    return [{key: value for key, value in record.items() if key != "crc"} for record in parsed]


@pytest.mark.parametrize("folder", RESULTS_IN, ids=["format 2", "format 3"])
@pytest.mark.parametrize("number", RESULTS)
def test_each_match_has_the_result_that_it_had(number, folder):
    result = Archive(folder).match(number).result
    games = [(game.points, game.twenties) for game in result.games]
    assert (*map(result.setup.side_name, events.Side), result.status, games) == RESULTS_IN[folder][number]


@pytest.mark.parametrize("folder", RESULTS_IN, ids=["format 2", "format 3"])
@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_closing_records_give_just_what_a_replay_does(number, folder):
    data = journal(number, folder)
    quickly = summary_reader.read_result(data, with_rounds=False)
    assert quickly.setup.head_start == fold(data).timeline.match.setup.head_start
    assert summary_reader.read_result(data, with_rounds=True) == result_of(fold(data).timeline.match)


def test_they_follow_a_clock_that_was_changed_in_play(tmp_path):
    with closing(Disk(tmp_path)) as disk:
        match = begin(Recorder(disk, "", bool), TIMED, minute=1)
        play(match, [(events.EntryOpened,), (events.RoundScored, (1, 0, 0))])
        play(match, [(events.ClockChanged, "off", Clock(off=True)), (events.MatchAbandoned,)])
        disk.flush()
    result = summary_reader.read_result(journal(1, tmp_path), with_rounds=True)
    assert result == result_of(match.timeline.match) and result.setup.clock_name == "off"


def test_what_is_written_today_is_what_the_fixtures_hold(tmp_path):
    """If this fails, the format has changed. Once it is released, that needs a new number."""
    make(tmp_path / "again")
    for number in RESULTS:
        assert journal(number, tmp_path / "again") == journal(number)


def test_every_kind_of_event_has_a_fixture():
    written = {record.get("event") for number in RESULTS for record in records_of(journal(number))}
    assert written - {None} == set(codec.EVENTS), 'see "Changing the format" in docs/reference/storage.md'


def test_a_journal_of_format_1_is_only_added_to_and_says_where_format_3_begins():
    old, continued = journal(1, FORMAT_1), journal(1)
    assert continued.startswith(old)
    assert continued.removeprefix(old).startswith(b'{"format":3,"event":"PlayersCorrected"')


def test_format_1_has_its_set_up_nested_on_the_way_in():
    old = records_of(journal(1, FORMAT_1))[0]
    new = codec.from_event(codec.to_event(old, written_in=1))
    moved = old.keys() - {"format", "event", "at", "origin"}
    assert {key: new["setup"][key] for key in ("preset", "names", "players", "starter")} == {
        "preset": "singles",
        "names": ["Left", "Right"],
        "players": ["", "", "", ""],
        "starter": "a",
    }
    assert moved <= new["setup"].keys() and not moved & new.keys()


def test_a_field_with_a_default_may_be_missing_and_no_other():
    start = records_of(journal(3))[0]
    del start["setup"]["rules"]["discs"]
    assert codec.to_event(start, written_in=2).setup.rules.discs == 8
    del start["setup"]["names"]
    with pytest.raises(ValueError, match="names"):
        codec.to_event(start, written_in=2)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("names", "ab"),
        ("names", ["Left"]),
        ("preset", 7),
        ("starter", 0),
        ("rules", []),
        ("rules", {"discs": "8"}),
        ("rules", {"discs": 8.0}),
        ("rules", {"twenties": 1}),
        ("rules", {"format": "triples"}),
    ],
)
def test_nothing_is_coerced(key, value):
    start, *rest = records_of(journal(3))
    start["setup"][key] = value
    with pytest.raises(records.Unreadable, match="line 1 makes no sense"):
        fold(sealed([start, *rest]))


def test_a_journal_that_a_newer_version_continued_is_not_read(tmp_path):
    *earlier, last = records_of(journal(3))
    path_of(tmp_path, 1).parent.mkdir()
    path_of(tmp_path, 1).write_bytes(sealed([*earlier, last | {"format": 4}]))
    archive = Archive(tmp_path)
    assert not list(archive.matches())
    assert not summary_reader.says_dismissed(path_of(tmp_path, 1).read_bytes())
    assert "format 4, from a newer crokiclock" in archive.problems[0]


@pytest.mark.parametrize(
    "path",
    [*FORMAT_1.glob("matches/*"), *FORMAT_2.glob("matches/*"), *FORMAT_3.glob("matches/*")],
    ids=lambda path: path.parts[-3] + path.stem,
)
def test_a_journals_end_says_whether_it_was_put_away(path):
    lines = list(records.whole_lines(path.read_bytes()))
    for count in range(1, len(lines) + 1):
        data = b"".join(lines[:count])
        ends_in_summary = b'"summary"' in lines[count - 1]
        if summary_reader.says_dismissed(data) or ends_in_summary:
            assert summary_reader.says_dismissed(data) == fold(data).timeline.match.dismissed
