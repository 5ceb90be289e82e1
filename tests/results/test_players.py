"""The roster reaches every past result, and a guest is nobody else."""

import json
import shutil
from dataclasses import replace

import pytest

from crokiclock.archive.questions import Archive
from crokiclock.players.roster import Player, Roster
from crokiclock.results.figures import Standings
from crokiclock.results.head_to_head import HeadToHead
from crokiclock.store import roster_file
from tests.results import totals
from tests.results.journals import FORMULA, read, write
from tests.results.made_up import DOUBLES, result
from tests.store.make_format3 import FORMAT_1

EVERY_OUTPUT = [
    ["history"],
    ["history", "7"],
    ["stats"],
    ["stats", "--head-to-head"],
    *(["export", "--format", name] for name in ("csv", "players", "head-to-head", "json", "cmn")),
]


def save(folder, *players):
    (folder / roster_file.NAME).write_bytes(roster_file.to_bytes(Roster(players)))


def wins_by_player(run, *more):
    rows = totals.csv_rows(run("export", "--format", "players", *more).data)
    return {row["player"]: int(row["wins"]) for row in rows if row["scoring"] == "Round points"}


@pytest.mark.parametrize("command", EVERY_OUTPUT, ids=" ".join)
def test_a_rename_reaches_the_first_releases_matches_everywhere(tmp_path, run, command):
    folder = shutil.copytree(FORMAT_1, tmp_path / "data")
    assert b"Ann" in run(*command).data
    save(folder, Player("ann", "Mum"))
    output = run(*command).data
    assert b"Mum" in output and b"Ann" not in output


def test_a_merge_adds_two_players_up_and_the_journals_keep_their_names(folder, run):
    assert (wins_by_player(run)["Bo"], wins_by_player(run)["Left"]) == (1, 2)
    save(folder, Player("Bo", "Bo"), Player("Left", "Left", merged_into="Bo"))
    assert wins_by_player(run)["Bo"] == 3 and "Left" not in wins_by_player(run)
    assert Archive(folder, roster=Roster()).match(4).result.setup.names == ("Left", "Right")


def test_the_retired_leave_the_tables_but_their_opponents_lose_nothing(folder, run):
    before = wins_by_player(run)
    save(folder, Player("Bo", "Bo", retired=True))
    assert wins_by_player(run) == {name: wins for name, wins in before.items() if name != "Bo"}
    assert not any("Bo" in row for row in run("stats", "--head-to-head").rows)
    assert "Bo 1-0 Ann 1 2" in run("stats", "--head-to-head", "bo").rows
    assert run("history").rows[3].endswith("Ann 4-4 Bo")


def test_a_damaged_roster_is_named_and_the_names_are_shown_as_recorded(folder, run):
    expected = run("stats").data
    (folder / roster_file.NAME).write_text("{")
    spoilt = run("stats")
    assert spoilt.data == expected and "players.json is damaged" in spoilt.said
    assert "players.json" in json.loads(run("export", "--format", "json").data)["skipped"][0]


def test_another_box_has_its_own_renames_and_its_own_guests(folder, tmp_path, run):
    other = tmp_path / "other"
    (other / "matches").mkdir(parents=True)
    for place, guest in ((folder, "Guest 1 #aaaaaaaa"), (other, "Guest 1 #bbbbbbbb")):
        *events, _, _ = read(folder, 1)
        events[0]["origin"]["id"] = guest
        corrected = {"event": "PlayersCorrected", "at": 0, "players": [guest, "Cy", "", ""]}
        write(place, 9, [*events, corrected])
    save(folder, Player("Guest 1 #aaaaaaaa", "Guest 1", guest=True))
    save(other, Player("Guest 1 #bbbbbbbb", "Guest 1", guest=True), Player("Cy", "Cyril"))
    names = wins_by_player(run, "--data-dir", str(other)).keys()
    assert {"Guest 1", "Guest 1 #bbbbbbbb", "Cy", "Cyril", "'" + FORMULA} <= names


def test_someone_only_called_guest_is_a_new_person_in_each_seat_of_each_match():
    first = result("Ann,Guest,,guest", (6, 2), DOUBLES)
    second = result(",Guest", (8, 0))
    second = second._replace(origin=replace(second.origin, id="other"))
    (table,) = Standings([first, second]).tables()
    assert [(row.name, row.games) for row in table.rows] == [
        ("Left", 1),
        ("Ann", 1),
        ("Guest 1 #id", 1),
        ("Guest 2 #id", 1),
        ("Guest 1 #other", 1),
    ]
    assert [rivalry.games for rivalry in HeadToHead([first, second]).rivalries()] == [1, 1]
