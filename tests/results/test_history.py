import json
import os
import pty
import re
import sys
import termios

import pytest

from crokiclock.archive.questions import Archive
from crokiclock.cli import past
from crokiclock.store import journal, match_files, summary_reader
from tests.results.journals import SETTINGS, read, redate, write


def listed(result):
    return [int(row.split()[0]) for row in result.rows[1:]]


def test_the_list_has_every_match_in_local_time(folder, run):
    assert run("history").rows[1:] == [
        "1 2026-01-31 07:01 short =1+1 2-2 <b>Zoë</b>",
        "2 2026-01-31 07:02 pairs =1+1 & Ann 4-0 <b>Zoë</b> & Bo",
        "3 2026-01-31 07:03 nca-singles Ann 4-4 Bo",
        "4 2026-01-31 07:04 best-of-3 Left 2-1 Right games 6-0 0-6 5-3",
        "5 2026-01-31 07:05 two-v-one Ann 125-35 Bo & <b>Zoë</b>",
        "6 2026-01-31 07:06 kept =1+1 35-25 Bo",
        "7 2026-01-31 07:07 best-of-3 Ann 0-1 Bo abandoned, games 0-6 2-0",
        "8 2026-01-31 07:08 race-to-9 Ann 2-0 Bo unfinished",
    ]


def test_a_card_marks_what_was_corrected_and_what_was_not_played(folder, run):
    assert run("history", "3").rows[2:] == [
        "Drawn, 4-4",
        "",
        "Round Hammer Ann Bo 20s",
        "1 Bo 2 0 1-0",
        "2 Ann 0 2 0-3 corrected",
        "3 1 1 not played",
        "4 1 1 not played",
        "Total 4 4 1-3",
    ]


def test_a_match_with_no_round_has_a_card(box, run):
    box.start().choose("end", "yes")
    assert run("history", "1").rows[2:] == [
        "Abandoned, 0-0",
        "",
        "Round Left Right 20s",
        "Total 0 0 0-0 not finished",
    ]
    assert run("stats").rows[-1] == "No game has been finished."


def test_only_the_unfinished_match_is_replayed(folder, run, monkeypatch):
    """This is what makes a long list or export quick."""
    folded, fold = [], journal.fold
    monkeypatch.setattr(summary_reader, "fold", lambda data: folded.append(data) or fold(data))
    run("history")
    run("stats")
    run("export")
    assert folded == [match_files.path_of(folder, 8).read_bytes()] * 2  # for the index, and for its rounds


@pytest.mark.parametrize(
    "spoil",
    [
        lambda summary: None,
        lambda summary: {"winner": "a"},
        lambda summary: summary | {"games": []},
        lambda summary: summary | {"games": [[1, "2"]]},
        lambda summary: summary | {"turns": summary["turns"][:2]},
        lambda summary: summary | {"players": ["\ud800", "", "", ""]},
        lambda summary: summary | {"winner": "c"},
    ],
)
def test_the_events_stand_in_for_a_summary_that_is_no_use(folder, run, spoil):
    expected = run("history").rows, run("stats").rows
    for number in range(1, 8):
        *earlier, last = read(folder, number)
        write(folder, number, [*earlier, {"summary": spoil(last["summary"])}])
    assert (run("history").rows, run("stats").rows) == expected


@pytest.mark.parametrize(
    ("good", "bad"),
    [('"rounds"', '"other"'), ("[0, 2000, false]", "[4, 2000, false]"), ("[1, 1, 0, 0, 0, 0, 2, 1]", "[1]")],
)
def test_the_events_stand_in_for_a_detail_that_is_no_use(folder, run, good, bad):
    expected = run("export", "--format", "json").data
    spoilt_count = 0
    for number in range(1, 8):
        *earlier, detail, last = read(folder, number)
        spoilt_count += good in json.dumps(detail)
        write(folder, number, [*earlier, json.loads(json.dumps(detail).replace(good, bad)), last])
    assert spoilt_count and run("export", "--format", "json").data == expected


def test_a_power_cut_may_leave_half_a_summary_or_half_a_first_record(folder, run):
    expected = run("history")
    path = match_files.path_of(folder, 1)
    match_files.path_of(folder, 9).write_bytes(path.read_bytes()[:50])
    path.write_bytes(path.read_bytes()[:-30])
    assert run("history") == expected


def test_undoing_the_last_round_reopens_a_listed_match(box, run):
    box.start(preset="nca-singles").rounds("aaaa")
    assert run("history").rows[1].endswith("8-0 Right")
    box.hold()
    assert run("history").rows[1].endswith("6-0 Right unfinished")


def test_players_corrected_afterwards_get_the_match(box, run):
    box.start(SETTINGS, "nca-singles").rounds("aaab").click()
    box.choose("past-results", "match-1").click().choose("players", "seat-1", "Bo")
    assert run("history").rows[1].endswith("Left 6-2 Bo")
    assert run("stats").rows[5].startswith("Bo 1 0 0 2 ")


@pytest.mark.parametrize("command", ["history", "stats", "export"])
def test_files_that_cannot_be_read_are_named_and_skipped(folder, run, command):
    damaged, newer, odd = (match_files.path_of(folder, number) for number in (1, 2, 3))
    damaged.write_bytes(damaged.read_bytes().replace(b"ShotTaken", b"ShotTakem", 1))
    first, *rest = read(folder, 2)
    write(folder, 2, [first | {"format": 4}, *rest])
    redate(folder, 3, "yesterday")
    match_files.path_of(folder, 20).mkdir()
    result = run(command)
    assert [line[:12] for line in result.said.splitlines()] == [f"{n:06}.jsonl" for n in (1, 2, 3, 20)]
    assert "damaged" in result.said and "newer" in result.said
    for path in (damaged, newer, odd):
        path.unlink()
    assert result.data == run(command).data


def test_a_match_undone_while_the_list_is_read_is_no_damage(folder):
    listed_before = Archive(folder)
    assert listed_before.count() == 8
    match_files.path_of(folder, 8).unlink()
    assert len(list(listed_before.matches(with_rounds=True))) == 7 and not listed_before.problems


def test_an_evening_passes_midnight_or_is_one_power_on(folder, run):
    redate(folder, 1, "2026-01-30T23:00:00Z")
    redate(folder, 2, "2026-02-01T02:00:00Z")  # 21:00 on the 31st
    redate(folder, 3, "2020-01-01T00:00:00Z", date_synced=False, power_on="first")
    redate(folder, 4, "2026-02-01T06:30:00Z")  # 01:30
    redate(folder, 5, "2026-02-01T15:00:00Z")
    redate(folder, 6, "2026-02-01T15:10:00Z", date_synced=False, power_on="second")
    redate(folder, 7, "2026-02-01T15:20:00Z", date_synced=False, power_on="third")
    redate(folder, 8, "2026-02-03T15:30:00Z", date_synced=False, power_on="third")
    evenings = {
        "2026-01-30": [1],
        "2026-01-31": [2, 4],
        "4": [2, 4],
        "3": [3],
        "2026-02-01": [5],
        "last": [7, 8],
    }
    assert {which: listed(run("history", "--evening", which)) for which in evenings} == evenings
    assert run("history").rows[3].endswith("? nca-singles Ann 4-4 Bo date not synchronised, power-on first")
    assert run("stats", "--evening", "3").rows[0] == "The evening of power-on first"


def test_reading_changes_nothing_while_the_box_runs(folder, box, run):
    box.on(SETTINGS)
    run("history")  # it brings the index up to date
    before = {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))}
    for command in ("history", "stats", "export"):
        assert "Ann" in run(command, "--config", "unread.yaml").data.decode()
    assert {path: path.stat().st_mtime_ns for path in (folder, *folder.rglob("*"))} == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["history", "99"], "there is no match 99"),
        (["history", "-1"], "there is no match -1"),
        (["history", "1", "--evening", "last"], "not both"),
        (["stats", "--evening", "Tuesday"], "a date like 2026-01-31"),
        (["stats", "--evening", "1999-01-01"], "no evening began on 1999-01-01"),
        (["stats", "--from", "31/01/2026"], "like 2026-01-31"),
        (["stats", "--to", "2026-02-30"], "is no date"),
        (["stats", "--from", "2026-02-01", "--to", "2026-01-01"], "the earlier date first"),
        (["export", "--evening", "last", "--to", "2026-01-01"], "not both"),
        (["export", "--evening", "99"], "there is no match 99"),
        (["export", "--data-dir", "nowhere"], "there is no folder"),
    ],
)
def test_a_slip_is_refused_before_any_output(folder, run, arguments, cause):
    result = run(*arguments, status=2)
    assert cause in result.said and not result.data


def test_names_line_up_and_cannot_steer_the_terminal(folder, run):
    all_records = read(folder, 8)
    all_records[0]["setup"]["players"] = ["山田", "\x1b[2J", "", ""]
    write(folder, 8, all_records)
    lines = run("history").data.decode().splitlines()
    assert "?[2J" in lines[8]
    assert lines[8].index("2-0") + len("山田") == lines[3].index("4-4")


@pytest.mark.parametrize(("name", "printed"), [("A\u202enn\u2067", "Ann"), ("דן", "\u200eדן\u200e")])
def test_a_name_cannot_reverse_the_score_after_it(folder, run, name, printed):
    *earlier, _ = read(folder, 3)
    write(folder, 3, [*earlier, {"event": "PlayersCorrected", "at": 0, "players": [name, "Bo", "", ""]}])
    assert f"{printed} 4-4 Bo" in run("history").rows[3]
    for command in (["history", "3"], ["stats"]):
        output = run(*command).data.decode()
        assert printed in output and name not in output.replace(printed, "")


def test_progress_is_shown_on_a_terminal_only(folder, run, monkeypatch):
    monkeypatch.setattr(past, "PROGRESS_EVERY_S", 0)
    quiet = run("export")
    assert not quiet.said
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with (
        os.fdopen(screen, "rb", 0) as shown,
        os.fdopen(terminal, "w") as error,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stderr", error)
        assert run("export").data == quiet.data
        print("end", file=error, flush=True)
        text = b""
        while b"end" not in text:
            text += shown.read(4096)
    assert re.search(rb"\r7 of 8 matches.*\r +\rend", text)
