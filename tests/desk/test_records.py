"""Cards count in the players' records beside a box's matches, and none counts twice."""

import csv
import io
import json
import shutil
from pathlib import Path

from crokiclock.archive.questions import Archive
from crokiclock.cli import main
from crokiclock.players.roster import Player, Roster
from crokiclock.results.figures import Standings
from crokiclock.settings.presets import PRESETS
from crokiclock.store import nights
from crokiclock.store.roster_file import NAME, to_bytes
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan
from tests.desk.desks import saved_sheet, take_sheet

FOUR = ["Ann", "Bo", "Cy", "Di"]  # game 1 is Ann v Di, and Cy v Bo or Bo v Cy


def enter(desk, pairing_id, card):
    desk.ask(lambda tournament: requests.enter_card(tournament, pairing_id, card)).result()


def figures(folder, *other_folders):
    """Each player's games, points and 20s."""
    archive = Archive(folder, other_folders=other_folders)
    tables = Standings(match.result for match in archive.matches()).tables()
    return {row.name: (row.games, row.points, row.twenties) for table in tables for row in table.rows}


def test_cards_follow_corrections_renames_and_leaving_out(desks):
    desk = desks.begin(FOUR)
    enter(desk, 1, Card(8, 0))
    desk.ask(lambda tournament: requests.forfeit(tournament, 2, "a")).result()
    assert figures(desks.data_dir) == {"Ann": (1, 8, None), "Di": (1, 0, None)}
    enter(desk, 1, Card(6, 2, 9, 5))
    (desks.data_dir / NAME).write_bytes(to_bytes(Roster((Player("Ann", "Annie"),))))
    assert figures(desks.data_dir) == {"Annie": (1, 6, 9), "Di": (1, 2, 5)}
    desk.leave_out(desk.snapshot.night.origin.id, True).result()
    assert figures(desks.data_dir) == {}


def test_a_copy_of_a_night_and_a_night_begun_from_its_sheet_add_nothing(desks, tmp_path_factory):
    desk = desks.begin(FOUR)
    enter(desk, 1, Card(6, 2))
    copy = shutil.copytree(desks.data_dir, tmp_path_factory.mktemp("copy") / "data")
    enter(desk, 2, Card(4, 4))
    once = figures(desks.data_dir)
    assert figures(copy, desks.data_dir) == once
    take_sheet(desk, saved_sheet(desk))
    assert figures(desks.data_dir) == once
    desk.begin(lambda: requests.begin(FOUR, Plan())).result()
    enter(desk, 1, Card(6, 2))
    assert figures(desks.data_dir)["Ann"] == (2, 12, None)


def test_a_night_of_format_1_that_was_begun_from_another_s_sheet_adds_only_its_later_card(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format1-begun-again"), tmp_path / "data")
    assert figures(folder) == {
        "Ann": (2, 6, None),
        "Bo": (1, 5, None),
        "Cy": (2, 11, None),
        "Di": (1, 2, None),
    }


def test_the_commands_give_a_season_and_name_a_damaged_night(desks, capsys, caplog):
    desk = desks.begin(FOUR, Plan(pairing="partners", preset="doubles", rules=PRESETS["doubles"].rules))
    enter(desk, 1, Card(6, 2, 9, 5))
    nights.path_of(desks.data_dir, "0" * 32).write_text("not a journal\n")

    def output(*arguments):
        assert main([*arguments, f"--data-dir={desks.data_dir}"]) == 0
        return capsys.readouterr().out

    rows = list(csv.DictReader(io.StringIO(output("export", "--format=players", "--from=2000-01-01"))))
    assert sorted((row["points"], row["twenties"]) for row in rows) == [("2", "5")] * 2 + [("6", "9")] * 2
    assert "Ann" not in output("stats", "--to=2000-01-01")
    assert "from a card" in output("history")
    assert json.loads(output("export", "--format=json"))["matches"][0]["from_card"]
    assert json.loads(output("export", "--format=cmn"))["matches"] == []
    assert f"{'0' * 32}.jsonl is skipped" in caplog.text


def test_the_panel_s_standings_follow_the_box_s_own_desk(box):
    box.on()
    desk = box.sim.hall.desk.open()
    desk.begin(lambda: requests.begin(FOUR, Plan())).result()

    def leader():
        box.wait(1)
        session = box.sim.box.session
        session.scorebook.tables(session.roster)
        box.wait(5)
        row = session.scorebook.tables(session.roster).all_time[0].rows[0]
        return row.name, row.points, row.twenties

    enter(desk, 1, Card(6, 2, 9, 5))
    assert leader() == ("Ann", 6, 9)
    enter(desk, 1, Card(0, 8, 1, 3))
    assert leader() == ("Di", 8, 3)
