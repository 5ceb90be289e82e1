"""Sheets and lists of players as people save them, and the two commands."""

import pytest

from crokiclock import Refusal
from crokiclock.cli import main
from crokiclock.sheets.players import read_players
from crokiclock.sheets.reading import read_sheet
from crokiclock.sheets.writing import write_sheet
from crokiclock.tournament import requests, tables, views
from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.state import fold
from tests.tournament.night import Night, next_stage_for_all

HEADER = "game,board,a,b,a_points,b_points,a_twenties,b_twenties\n"
SHEET = HEADER + "1,1,Ann,Zoë,6,2,9,5\n1,2,Cy + Di,Ed + Flo,4,4,7,7\n2,1,Ann,Cy,,,,\n"


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t").replace("\n", "\r\n"),
        SHEET.replace(",", " , "),
        "sep=;\n" + SHEET.replace(",", ";").replace(";6;", ";6,0;"),
        "Club night, in March,,,\n\n" + SHEET.replace("\n", "\n,,,,,,,\n"),
        SHEET.replace(HEADER, "Game,Table,A,B,A Points,B Points,A 20s,B 20s,Notes\n"),
        SHEET.replace("2,1,Ann,Cy,,,,", HEADER + "2,1,ANN,cy"),
        SHEET.replace(",,,,", ",-,-,n/a,n/a"),
    ],
)
def test_a_sheet_as_people_save_it(saved):
    assert read_sheet(saved).sheet == read_sheet(SHEET).sheet


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,1,Ann,Cy,six,2", "a_points is 'six'"),
        ("3,1,Ann,Cy,5.5,2", "a_points is '5.5'"),
        ("3,1,Ann,Cy,6,-2", "b_points is '-2'"),
        ("3,1,Ann,Cy,6,", "only one side has points"),
        ("3,1,Ann,Cy,,,4,3", "this row has a result but no points"),
        (",1,Ann,Cy,6,2", "game is empty"),
        ("3,1,Ann,,6,2", "b is empty"),
        ("3,1,Ann,ann,6,2", "Ann is in this row twice"),
        ("1,3,Ann,Gus,6,2", "Ann also plays game 1 on line 2"),
        ("3,1,A + B + C,Di,6,2", "'A + B + C' is 3 partners"),
        ("3,1,Lee, Ann,Cy,6,2,1,1", "this row has more cells than the header"),
        ('3,1,"Ann,Cy,6,2\n4,1,Ann,Di,6,2', "a quotation mark"),
        ("3,1,A\x1bnn,Cy,6,2", "'A\\x1bnn' holds a character"),
    ],
)
def test_a_row_that_makes_no_sense_is_named_with_its_line(row, message):
    with pytest.raises(Refusal) as refusal:
        read_sheet(SHEET + "\n" + row)
    assert str(refusal.value).startswith(f"line 6: {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no header"),
        (HEADER, "has no games"),
        ("game,a,b\n1,Ann,Bo\n", "line 1: the header lacks a_points, b_points"),
        ("PK\x03\x04", "save it as CSV"),
        (HEADER + "".join(f"1,,A{n},B{n}\n" for n in range(129)), "at most 256 entrants"),
    ],
    ids=["empty", "header only", "columns", "xlsx", "too many"],
)
def test_what_is_no_sheet(text, message):
    with pytest.raises(Refusal, match=message):
        read_sheet(text)


@pytest.mark.parametrize(
    "saved",
    [
        "Ann Lee\nZoë\nCy & Di",
        "\n  Ann  Lee \r\n\r\nZoë\r\nCy & Di\r\n",
        "1. Ann Lee\n2) Zoë\n- Cy & Di\n",
        "Name\nAnn Lee\nZoë\nCy & Di\n",
        "Spring results\n\nAnn Lee\nZoë\nCy & Di\n",
        "Ann Lee\n\nZoë\nCy & Di\n",
        "Name,Fee\nAnn Lee,2\nZoë,2\nCy & Di,4\nTotal,8\n",
        "Tonight:\nAnn Lee\nZoë\nCy & Di\n",
        "Club night, 4 March\n\nAnn Lee\nZoë\nCy & Di\n",
        "Spring open;;\n;;\nNo;PLAYER;Club\n1;Ann Lee;York\n2;Zoë;\n3;Cy & Di;Hull\n4;;\n",
        "First name,Surname\nAnn,Lee\nZoë,\nCy & Di,\n",
        "1\tAnn Lee\n2\tZoë\n3\tCy & Di\n",
        '"Ann Lee",,\n"Zoë",,\n"Cy & Di",,\n',
        "Ann Lee, Zoë, Cy & Di\n",
    ],
)
def test_a_list_as_people_write_it(saved):
    assert read_players(saved).names == ["Ann Lee", "Zoë", "Cy & Di"]


def test_names_that_differ_only_in_an_accent_or_a_full_stop_get_a_warning():
    assert read_sheet(SHEET + "3,1,Zoe,Ann.,6,2").warnings == (
        "line 5: 'Zoe' is counted apart from 'Zoë'; if they are one, spell them alike",
        "line 5: 'Ann.' is counted apart from 'Ann'; if they are one, spell them alike",
    )


def test_an_entrant_in_two_pools_cannot_begin_a_tournament():
    sheet = read_sheet("game,a,b,a_points,b_points,pool\n1,Ann,Bo,,,A\n2,Ann,Cy,,,B\n").sheet
    with pytest.raises(Refusal, match="Ann is in two pools"):
        requests.begin_from_sheet(sheet, Plan())


def test_a_name_may_hold_a_comma_or_stand_above_an_empty_line():
    assert read_players("Lee, Ann\n\nBo\n").names == ["Lee, Ann", "Bo"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Jo O'Neil\nBo\njo o’neil\n", "line 3: jo o’neil is also on line 1"),
        ("Ann,York\nBo,Hull\n", "line 1: can't tell which of these is the name"),
        ("Name,Club\nAnn,York\n,Hull\n", "line 3: this row has no name"),
        ("Ann\nCy + Di\n", "line 2: .* write a fixed team with &"),
        ("Ann\n" + "x" * 81, "line 2: .* longer than 80"),
        ("\n\n", "there are no names"),
    ],
)
def test_a_list_that_makes_no_sense(text, message):
    with pytest.raises(Refusal, match=message):
        read_players(text)


def test_a_name_that_looks_like_a_formula_is_written_as_text_and_read_back():
    names = ["=1+1", "@Ann", "007", 'Lee, "Bo"']
    written = write_sheet(views.sheet(fold(requests.begin(names, Plan()))))
    assert ",'=1+1," in written and ",'007," in written and ",=" not in written
    assert {name for row in read_sheet(written).sheet.rows for name in row.pairing.entrants} == set(names)


def test_a_players_number_is_a_plain_name(run):
    assert run("draw", "P06\nA1\n")[1] == HEADER + "1,1,P06,A1,,,,\n"


def test_a_whole_day_leaves_as_a_sheet_and_goes_on_from_it():
    night = Night(6, pools=2).play_stage(lambda pairing: Card(4, 4, 1, 1))
    night.ask(requests.enter_shoot_out, ["P5", "P4", "P1"])
    night.ask(requests.forfeit, night.at(1, 2).id, "a")
    night.ask(requests.leave, "P6")
    night.ask(next_stage_for_all, Plan("swiss", games=2), anyway=True)
    night.play_stage().ask(next_stage_for_all, Plan("knock-out"))
    night.ask(requests.enter_card, night.at(6, 1).id, Card(4, 4, winner="b"))
    written = write_sheet(views.sheet(night.now))

    def figures(found):
        return [set(table.standings) for table in found]

    sheet = read_sheet(written).sheet
    assert figures(tables.of_sheet(sheet)) == figures(tables.of_tournament(night.now))
    night.now = fold(requests.begin_from_sheet(sheet, Plan()))
    assert write_sheet(views.sheet(night.now)) == written
    assert views.winners(night.play_stage().now).get("") == "P1"


def test_a_sheet_is_taken_up_at_its_first_open_game_with_boards_filled_in_and_can_be_redrawn():
    night = Night(2)
    rows = "1,,P1,P2,6,2\n1,,P3,P4,6,2\n2,,P1,P3\n2,1,P2,P4\n3,,P1,P4\n3,,P2,P3\n"
    night.now = fold(requests.begin_from_sheet(read_sheet(HEADER + rows).sheet, Plan()))
    assert (night.now.game, night.at(2, 2).entrants) == (2, ("P1", "P3"))
    night.ask(requests.arrive, "P5", catches_up=True)
    assert set(night.games_each.values()) == {4}


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, text, *flags, encoding="utf-8"):
        path = tmp_path / "file.csv"
        path.write_text(text, encoding=encoding)
        status = main([command, str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_draw_prints_a_sheet(run):
    assert run("draw", "Ann\nBo\nCy\n") == (0, HEADER + "1,1,Ann,Bo,,,,\n2,1,Cy,Ann,,,,\n3,1,Bo,Cy,,,,\n", "")


def test_draw_takes_its_flags_and_says_who_has_fewer_games(run, caplog):
    flags = ["--pairing", "partners", "--games", "3", "--boards", "2", "--pools", "2", "--seed", "4"]
    _, printed, _ = run("draw", "\n".join("ABCDEFGHI"), *flags)
    pairings = [row.pairing for row in read_sheet(printed).sheet.rows]
    assert {(pairing.pool, pairing.board, len(pairing.a)) for pairing in pairings} == {
        ("A", 1, 2),
        ("B", 2, 2),
    }
    assert "5 players can't have 3 games each" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_standings_prints_a_table(run, encoding):
    _, printed, _ = run("standings", HEADER + "1,1,Ann,Zoë,4,4,5,9\n", encoding=encoding)
    assert printed.splitlines() == [
        "Standings",
        "Rank  Player  Games  Points  A game  20s",
        "   1  Zoë         1       4    4.00    9  tie broken on 20s",
        "   2  Ann         1       4    4.00    5  tie broken on 20s",
    ]


def test_standings_warns_of_a_slip_in_adding_and_counts_it_as_written(run, caplog):
    status, printed, _ = run("standings", HEADER + "1,1,Ann,Bo,6,4,5,9\n", "--format", "csv")
    assert "line 2: the points add up to 10, not 8" in caplog.text
    assert status == 0
    assert [line.split(",")[:5] for line in printed.splitlines()] == [
        ["rank", "player", "games", "points", "twenties"],
        ["1", "Ann", "1", "6", "5"],
        ["2", "Bo", "1", "4", "9"],
    ]


def test_standings_names_every_bad_line_and_prints_no_table(run):
    status, printed, complaint = run("standings", SHEET + "x,1,Ann,Bo\n4,1,Ann,Bo,6\n")
    assert (status, printed) == (2, "")
    assert "file.csv: line 5:" in complaint and "file.csv: line 6:" in complaint
    assert "--ties has no 'wins'" in run("standings", SHEET, "--ties", "wins")[2]
