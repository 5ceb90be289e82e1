"""Each match counts once, whichever box it came from."""

import json
import os
import shutil

import pytest

from crokiclock.store.match_files import path_of
from tests.results import totals
from tests.results.journals import play_again, read, redate, sealed, write

EIGHT = list(range(1, 9))


def listed(result):
    return [int(row.split()[0]) for row in result.rows[1:]]


@pytest.fixture
def second_box(folder, tmp_path):
    """Another data folder, with two matches of its own: one played before ours, and one in their midst."""
    other = shutil.copytree(folder, tmp_path / "other")
    for number in EIGHT[2:]:
        path_of(other, number).unlink()
    redate(other, 1, "2026-01-24T12:00:00Z", id="second box, first match")
    redate(other, 2, "2026-01-31T12:04:30Z", id="second box, second match")
    return other


@pytest.mark.parametrize("name", ["box2-000002.jsonl", "000002 (2).jsonl", "2.JSONL", "000002.jsonl.txt"])
def test_a_journal_under_any_name_is_read_by_every_command(folder, second_box, run, name):
    shutil.copy(path_of(second_box, 2), folder / "matches" / name)
    assert listed(run("history")) == [1, 2, 3, 4, 100_001, 5, 6, 7, 8]
    assert run("history", "100001").rows[2:] == run("history", "2").rows[2:]
    assert len(listed(run("history", "--evening", "100001"))) == 9
    assert "100001" in {row["match"] for row in totals.csv_rows(run("export").data)}
    assert any(row.startswith("Ann 4 2 1 ") for row in run("stats").rows)  # a win more than in ours alone


def test_its_number_stays_as_more_is_played_and_the_box_resumes_only_its_own(folder, second_box, box, run):
    shutil.copy(path_of(second_box, 1), folder / "matches" / "zz.jsonl")
    assert box.on().state["preset"] == "race-to-9"
    play_again(folder, 1, [9])
    assert listed(run("history")) == [100_001, *EIGHT, 9]


def test_data_folders_are_read_together(folder, second_box, run):
    both = ("--data-dir", str(second_box))
    assert listed(run("history", *both)) == [200_001, 1, 2, 3, 4, 200_002, 5, 6, 7, 8]
    assert listed(run("history", *both, "--evening", "2026-01-24")) == [200_001]
    assert len(listed(run("history", *both, "--evening", "last"))) == 9
    assert run("history", "200002", *both).rows[0].startswith("Match 200002: =1+1 & Ann v ")
    assert len(json.loads(run("export", "--format", "json", *both).data)["matches"]) == 10


def test_a_match_counts_once_however_often_it_is_there(folder, tmp_path, run):
    expected = [run(command) for command in ("history", "stats", "export")]
    shutil.copy(path_of(folder, 2), path_of(folder, 20))
    shutil.copy(path_of(folder, 3), folder / "matches" / "000003 (2).jsonl")
    backup = shutil.copytree(folder, tmp_path / "backup")
    more = ("--data-dir", str(backup), "--data-dir", str(folder))
    assert [run(command, *more) for command in ("history", "stats", "export")] == expected


def test_of_two_copies_the_one_with_more_play_counts(folder, run):
    whole = read(folder, 4)
    write(folder, 20, whole)
    idling = [{"event": "Checkpoint", "at": whole[5]["at"]}] * 500  # longer, but with less play in it
    write(folder, 4, [*whole[:6], *idling])
    result = run("history")
    assert listed(result) == [1, 2, 3, 5, 6, 7, 8, 20] and not result.said
    assert result.rows[-1].endswith("Left 2-1 Right games 6-0 0-6 5-3")


def test_a_sound_copy_stands_in_for_a_damaged_one_which_is_named(folder, run):
    whole = read(folder, 4)
    write(folder, 20, whole[:-3])
    path_of(folder, 4).write_bytes(sealed(whole).replace(b"RoundScored", b"RoundScorex", 1))
    result = run("history")
    assert listed(result) == [1, 2, 3, 5, 6, 7, 8, 20]
    assert result.said.startswith("000004.jsonl is skipped: line ")


def test_a_dates_matches_need_not_be_next_to_each_other(folder, run):
    for number in (2, 5, 6):
        redate(folder, number, "2026-01-24T19:00:00Z")
    for which in ("2026-01-31", "1", "last"):
        assert listed(run("history", "--evening", which)) == [1, 3, 4, 7, 8]
    assert listed(run("history", "--evening", "2")) == [2, 5, 6]


def test_what_is_no_journal_is_named_and_hidden_files_are_not(folder, run):
    matches = folder / "matches"
    os.mkfifo(path_of(folder, 9))
    (matches / "box2").mkdir()
    (matches / "notes\x1b[2J.json").write_text("milk, eggs")
    (matches / "._000001.jsonl").write_bytes(b"\0\5\26\7")
    (matches / "Thumbs.db").write_bytes(b"\xd0\xcf")
    result = run("history")
    assert listed(result) == EIGHT
    assert [line.partition(";")[0] for line in result.said.splitlines()] == [
        "000009.jsonl is skipped: it is not an ordinary file",
        "box2 is skipped: it is not an ordinary file",
        "notes?[2J.json is skipped: line 1 is damaged",
    ]


def test_named_pipes_do_not_hang_the_box(box, caplog):
    path_of(box.data_dir, 1).parent.mkdir(parents=True)
    for path in (path_of(box.data_dir, 1), box.data_dir / "choices.json"):
        os.mkfifo(path)
    assert "000001.jsonl" in box.on().text and "not an ordinary file" in caplog.text
    assert box.click().slap("b").shots(3).power_cut().both("shots") == (2, 1)


def test_a_command_that_takes_one_folder_names_the_one_that_it_does_not_use(folder, tmp_path, run):
    said = run("check-config", "--data-dir", str(tmp_path)).said
    assert f"takes one --data-dir, so {folder} is not used" in said
