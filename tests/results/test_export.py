import json
import os
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from crokiclock.results.cell_text import as_text
from crokiclock.results.spreadsheet import COLUMNS, PLAYER_COLUMNS, RIVALRY_COLUMNS
from tests.results import totals
from tests.results.journals import FORMULA, MARKUP, redate


@pytest.fixture
def export(folder, run):
    return lambda name, *more: run("export", "--format", name, *more).data


def test_the_totals_in_every_format_equal_the_cards_on_the_box(played, export):
    assert totals.of_csv(export("csv")) == totals.of_json(export("json")) == played.cards
    assert totals.of_cmn(export("cmn")) == played.cards[:-1]  # which is still being played


def test_csv_is_as_excel_wants_it(export):
    data = export("csv")
    assert data.startswith(b"\xef\xbb\xbfmatch,") and data.count(b"\n") == data.count(b"\r\n")
    row = totals.csv_rows(data)[1]
    uuid.UUID(row.pop("id"))
    assert ",".join(row.values()) == (
        "1,2026-01-31 12:01:00,yes,2026-01-31,finished,short,singles,round-points,1,2,yes,no,b,a,"
        f"'{FORMULA},{MARKUP},0,2,5,40,0,2,2,1,4000,2000,0,0,b,draw,draw,no,0,0"
    )


def test_csv_leaves_empty_what_was_not_counted(export):
    rows = [row for row in totals.csv_rows(export("csv")) if row["match"] == "3"]
    columns = ("played", "corrected", "hammer", "b_points", "b_total", "b_twenties", "b_time_ms")
    assert [",".join(row[key] for key in columns) for row in rows[:3]] == [
        "yes,no,b,0,,0,",
        "yes,yes,a,2,,3,",
        "no,no,,1,,,",
    ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "＝1", "007", "1-2", "3/4", "1e5", "True"]
)
def test_what_a_spreadsheet_would_work_out_is_marked_as_text(text):
    assert as_text(text) == "'" + text


@pytest.mark.parametrize(
    "text",
    ["May 5", "5 May", "Jan 1, 2020", "MARCH1", "sept-2", "3. März", "5 pm", "1:30 AM", "¥5", "#N/A", "Wahr"],
)
def test_what_it_would_take_for_a_date_a_time_or_another_value_is_too(text):
    assert as_text(text) == "'" + text


def test_a_player_called_may_5_is_text_in_each_csv(box, run):
    box.start("names: [May 5, June]", "nca-singles").rounds("aaab")
    assert [(row["a_name"], row["b_name"]) for row in totals.csv_rows(run("export").data)] == [
        ("'May 5", "June")
    ] * 4
    assert [row["player"] for row in totals.csv_rows(run("export", "--format", "players").data)] == [
        "'May 5",
        "June",
    ]


def test_other_names_are_left_alone():
    for text in (
        "Mary-Jo",
        "O'Neil",
        "2 Dogs",
        "May",
        "Guest 5",
        "Mark 2",
        "P06",
        "A1",
        "E5",
        "#1 Dad",
        MARKUP,
        'Al, "the" =Ace',
    ):
        assert as_text(text) == text
    assert as_text("Al;=1+1") == "Al;'=1+1"


def test_json_has_the_shots_as_they_stand_after_undo(export):
    matches = json.loads(export("json"))["matches"]
    first, second = matches[0]["games"][0]["rounds"]
    assert [tuple(shot.values()) for shot in first["shots"]] == [
        ("a", FORMULA, 2000, False),
        ("b", MARKUP, 7000, True),
        ("a", FORMULA, 7250, True),
        ("b", MARKUP, 3000, False),
    ]
    assert second["shots"][0]["ms"] is None
    assert matches[5]["games"][0]["rounds"][0]["discs"]["b"] == {"20s": 0, "15s": 0, "10s": 2, "5s": 1}
    assert [it["status"] for it in matches[5:]] == ["finished", "abandoned", "unfinished"]


def test_an_undone_correction_leaves_no_mark(box, run):
    box.start(preset="nca-singles").rounds("a").choose("correct", "round", "game-1-round-1")
    box.score(2, 0, 0).hold()
    (row,) = totals.csv_rows(run("export").data)
    assert (row["a_points"], row["corrected"]) == ("2", "no")


def test_cmn_keeps_to_the_draft(export):
    data = export("cmn")
    batch = json.loads(data)
    assert (batch["cmn"], batch["batch"], batch["source"]["app"]) == ("1.0", True, "crokiclock")
    assert b'"hammer"' not in data
    assert len({uuid.UUID(entry["id"]) for entry in batch["matches"]}) == len(batch["matches"]) == 10
    assert export("cmn") == data
    matches = [entry["match"] for entry in batch["matches"]]
    for match in matches:
        assert match["date"].endswith("Z")
        assert [len(it["players"]) for it in match["teams"]] == [
            {"singles": 1, "doubles": 2}[match["format"]]
        ] * 2
    assert matches[0]["games"][1] == {
        "winner": 1,
        "scores": [5, 40],
        "twenties": [0, 2],
        "points": [0, 2],
        "shotFirst": 1,
    }
    assert [it["winner"] for it in matches] == [None, 0, None, 0, 1, 0, 0, 0, 1, None]
    assert [it["abandoned"] for it in matches] == [False] * 9 + [True]
    assert [matches[n].get("gameFormat") for n in (0, 3, 6)] == [
        {"type": "fixed", "count": 2},
        {"type": "first_to", "target": 5},
        None,  # to 100, which is not in round points
    ]
    assert matches[6]["twoVersusOne"]


def test_a_date_that_was_not_synchronised_is_marked(folder, export):
    redate(folder, 1, "1970-01-01T00:02:00Z", date_synced=False)
    assert [row["date_synced"] for row in totals.csv_rows(export("csv"))[:3]] == ["no", "no", "yes"]
    assert [it["date_synced"] for it in json.loads(export("json"))["matches"][:2]] == [False, True]
    assert [it["match"]["dateSynced"] for it in json.loads(export("cmn"))["matches"][:2]] == [False, True]


def test_an_empty_folder_gives_whole_files_and_a_hint(tmp_path, run):
    (tmp_path / "data").mkdir()
    assert run("export").rows == ["\ufeff" + ",".join(COLUMNS)]
    for name in ("json", "cmn"):
        result = run("export", "--format", name, "--evening", "last")
        assert json.loads(result.data)["matches"] == [] and "there are no matches" in result.said


def test_the_bytes_do_not_depend_on_the_locale_and_a_full_disk_is_told(folder, export):
    command = [sys.executable, "-m", "crokiclock", "export", "--data-dir", folder]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    assert subprocess.check_output(command, env=ascii_only) == export("csv")
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "No space left" in done.stderr


def test_the_manual_names_every_column():
    manual = (Path(__file__).parents[2] / "docs/reference/results.md").read_text()
    assert [
        column for column in (*COLUMNS, *PLAYER_COLUMNS, *RIVALRY_COLUMNS) if f"`{column}`" not in manual
    ] == []
