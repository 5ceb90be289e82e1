"""A head start is on every card and export, but was not scored. A match that is left out is only listed."""

import json

import pytest

from crokiclock.app.commands.corrections import LeaveOut
from tests.results import totals

SETTINGS = "names: [Mum, Kid]\npresets:\n  family: {like: home, head_start: [0, 30]}"


@pytest.fixture
def kid_wins(box):
    """100-90, of which Kid scored 70."""
    return box.start(SETTINGS, "family").score(18, 0).score(0, 14)


def exported(run, name):
    return run("export", "--format", name).data


def test_the_card_and_the_list_show_a_head_start(kid_wins, run):
    assert run("history").rows[1].endswith("Mum 90-100 Kid Kid: head start of 30")
    assert run("history", "1").rows[2:] == [
        "Kid won, 100-90",
        "",
        "Round Hammer Mum Kid Totals",
        "Start 0 30 head start",
        "1 Kid 90 0 90-0",
        "2 Mum 0 70 0-70",
        "Total 90 100",
    ]


def test_it_counts_towards_the_win_but_not_as_points_scored(kid_wins, run):
    rows = totals.csv_rows(exported(run, "players"))
    assert [(row["player"], row["wins"], row["points"], row["points_a_game"]) for row in rows] == [
        ("Kid", "1", "70", "70.0000"),
        ("Mum", "0", "90", "90.0000"),
    ]


def test_every_export_has_it(kid_wins, run):
    rows = totals.csv_rows(exported(run, "csv"))
    assert [(row["b_points"], row["a_head_start"], row["b_head_start"]) for row in rows] == [
        ("0", "0", "30"),
        ("70", "0", "30"),
    ]
    (match,) = json.loads(exported(run, "json"))["matches"]
    assert (match["head_start"], match["games"][0]["points"]) == ({"a": 0, "b": 30}, {"a": 90, "b": 100})
    (entry,) = json.loads(exported(run, "cmn"))["matches"]
    assert [entry["match"][key] for key in ("headStart", "points", "winner")] == [[0, 30], [90, 100], 1]


def test_a_match_that_is_left_out_is_marked_and_enters_no_figure_until_it_is_put_back(kid_wins, run):
    def leave_out(left_out):
        kid_wins.sim.box.session.run(LeaveOut(1, left_out))
        kid_wins.wait(0.1)

    figures = run("stats").rows
    leave_out(True)
    assert "left out of the figures" in run("history").rows[1]
    assert run("history", "1").rows[2] == "Kid won, 100-90, left out of the figures"
    assert run("stats").rows[-1] == run("stats", "--head-to-head").rows[-1] == "No game has been finished."
    assert totals.csv_rows(exported(run, "players")) == totals.csv_rows(exported(run, "head-to-head")) == []
    assert {row["left_out"] for row in totals.csv_rows(exported(run, "csv"))} == {"yes"}
    assert json.loads(exported(run, "json"))["matches"][0]["left_out"] is True
    assert json.loads(exported(run, "cmn"))["matches"][0]["match"]["leftOut"] is True
    leave_out(False)
    assert run("stats").rows == figures
