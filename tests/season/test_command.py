"""`crokiclock season FILE`: the rules, and files as people keep them."""

import csv
import io

import openpyxl
import pytest

from crokiclock.cli import main

TOTALS = """date,player,points,games,twenties
2026-01-05,Ann,20,4,9
2026-01-05,Bo,12,4,3
2026-01-05,Cy,12,3,5
2026-01-12,Bo,30,5,1
2026-01-12,Cy,10,5,1
2026-01-19,Ann,7,3,2
2026-01-19,Bo,7,3,2
2026-01-19,Di,0,3,0
"""
BY_POINTS = "1 Bo 49, 2 Ann 27, 3 Cy 22, 4 Di 0"
GRID = "Player,2026-01-05,2026-01-12,2026-01-19,Total\nAnn,20,,7,27\nBo,12,30,7,49\nCy,12,10,,22\nDi,,,0,0\n"


@pytest.fixture
def season(tmp_path, capsysbinary):
    def command(data, *flags, status=0):
        (tmp_path / "results").write_bytes(data if isinstance(data, bytes) else data.encode())
        assert main(["season", str(tmp_path / "results"), "--format", "csv", *flags]) == status
        out, error = capsysbinary.readouterr()
        if status or "--format" in flags:
            return (error or out).decode()
        rows = csv.DictReader(io.StringIO(out.decode("utf-8-sig")))
        return ", ".join(f"{row['rank']} {row['player']} {row['points']}" for row in rows)

    return command


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        ("", BY_POINTS),
        ("--best 1", "1 Bo 30, 2 Ann 20, 3 Cy 12, 4 Di 0"),
        ("--score average", "1 Bo 11.33, 2 Ann 7.33, 3 Cy 6, 4 Di 0"),
        ("--score places --places 10,6-5", "1 Bo 25, 2 Ann 20, 3 Cy 12, 4 Di 5"),
        ("--places 3,1 --best 1", "1 Ann 3, 1 Bo 3, 3 Cy 1, 3 Di 1"),
        ("--from 2026-01-12 --to 2026-01-12", "1 Bo 30, 2 Cy 10"),
    ],
)
def test_rules(season, flags, wanted):
    assert season(TOTALS, *flags.split()) == wanted


def test_the_text_marks_dropped_nights_and_moves(season):
    assert [
        " ".join(line.split()) for line in season(TOTALS, "--best", "2", "--format", "text").splitlines()
    ] == [
        *("All nights", "", "After 3 nights, to 19 January 2026"),
        "Rank Player Points Nights Move 5 Jan 12 Jan 19 Jan",
        *("1 Bo 42 3 12 30 (7)", "2 Ann 27 2 ▲1 20 - 7", "3 Cy 22 2 ▼1 12 10 -", "4 Di 0 1 new - - 0", ""),
        "A night is worth the points won, and each player's best 2 nights count."
        " A night in brackets is dropped.",
    ]


@pytest.mark.parametrize("ranks", ["1 2 3 4 5", "1 2 1 2 3", "1st 2nd T3 4. =5"])
def test_lower_grades_get_their_bonus_whether_places_run_on_or_begin_again(season, ranks):
    rows = zip(["Ann", "Bo", "Cy", "Di", "Ed"], ranks.split(), "AABBB", strict=True)
    text = "date,player,rank,pool\n" + "".join(f"2026-01-05,{','.join(row)}\n" for row in rows)
    wanted = "1 Ann 50, 2 Bo 40, 3 Cy 32, 4 Di 21, 5 Ed 10"
    assert season(text, "--places", "50,40,30,20,10", "--pool-bonus", "2,1") == wanted


def test_partners_each_get_the_teams_points_together_or_apart(season):
    text = "date,event,player,points\n2026-01-05,am,Ann,5\n2026-01-05,pm,Ann & Bo,9\n2026-01-05,pm,Cy/Di,3\n"
    assert season(text) == "1 Ann 14, 2 Bo 9, 3 Cy 3, 3 Di 3"
    assert season(text, "--doubles", "apart") == "1 Ann 5, 1 Ann 9, 1 Bo 9, 3 Cy 3, 3 Di 3"


def test_divisions_are_ranked_apart(season):
    text = "date,player,points,division\n2026-01-05,Ann,5,Open\n2026-01-05,Bo,9,Rec\n2026-01-05,Cy,7,Open\n"
    assert season(text) == "1 Cy 7, 2 Ann 5, 1 Bo 9"


def workbook(text):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        GRID,
        GRID.replace("Player", "").replace(",,", ",-,") + "Average,14.67,20,4.67,\n",
        "Club league,1/1/2026,31/3/2026\n\n" + GRID.replace("2026-01-19", "19 Jan 2026"),
        TOTALS.replace(",", ";").replace("\n", "\r\n").encode("utf-16"),
        TOTALS.replace("date,player,points", "Night,Name,Score").replace("19,Bo", "19, bo "),
        TOTALS.replace("2026-01-05", "5/1/26")
        .replace("2026-01-12", "12/1/26")
        .replace("2026-01-19", "19/1/26"),
        TOTALS.replace("2026-01-05,Bo", ",Bo") + "2026-01-19,Ed,,,\nTotal,,98,,\n",
        workbook(GRID),
        GRID + "No. of players,3,2,3,\n",
    ],
    ids=[
        "grid",
        "sums",
        "title",
        "utf-16",
        "headings",
        "day first",
        "merged cells",
        "workbook",
        "head count",
    ],
)
def test_files_as_people_keep_them(season, data):
    assert season(data) == BY_POINTS


def test_its_own_csv_can_be_read_again(season):
    assert season(season(TOTALS, "--format", "csv")) == BY_POINTS


def test_a_list_of_games_needs_no_numbers_and_may_change_partners(season):
    games = [
        "5,Ann,Bo,6,2",
        "5,Ann,Cy,3,5",
        "5,Ann & Bo,Cy & Di,8,0",
        "5,Ann & Cy,Bo & Di,1,7",
        "6,Bo,Ann,4,4",
    ]
    text = "Date,Player 1,Player 2,Score 1,Score 2\n" + "".join(f"2026-01-0{game}\n" for game in games)
    assert season(text) == "1 Ann 22, 2 Bo 21, 3 Di 7, 4 Cy 6"
    assert season(text, "--best", "1") == "1 Bo 15, 2 Ann 9, 3 Di 7, 4 Cy 5"


def test_a_date_that_could_be_either_is_asked_about(season):
    text = "date,player,points\n3/4/2026,Ann,5\n"
    assert "3 April 2026 or 4 March 2026; give --dates" in season(text, status=2)
    assert "3 April" in season(text, "--dates", "day-first", "--format", "chat")
    assert "4 March" in season(text, "--dates", "month-first", "--format", "chat")


@pytest.mark.parametrize(
    ("text", "flags", "why"),
    [
        ("Ann,5\nBo,3\n", "", "there is no header"),
        ("date,player\n2026-01-05,Ann\n", "", "line 1: the header lacks rank or points"),
        (TOTALS + "2026-01-19,ann,1,1,1\n", "", "line 10: ann also has a result for 2026-01-19 on line 7"),
        (TOTALS.replace(",30,", ",3o,"), "", "line 5: points is '3o'"),
        (TOTALS.replace(",30,", ",1.200,"), "", "may be thousands"),
        (TOTALS.replace("2026-01-12,Cy", "2026-02-30,Cy"), "", "line 6: '2026-02-30' is no date"),
        (GRID.replace("2026-01-12", "12 Jan"), "", "line 1: '12 Jan' is no date; write it with its year"),
        ("Name,Sep 8,Sep 15,Oct 6\nAnn,1,2,3\n", "", "'Sep 8' is no date; write it and the 2 more on that"),
        ("date,player,rank\n2026-01-05,Ann,1\n", "", "needs everyone's points"),
        (GRID, "--score average", "needs everyone's points and games"),
        (TOTALS, "--score places", "needs --places"),
        (TOTALS, "--places 1-5", "counts up"),
        (TOTALS, "--places 99999-1", "more than 1000 places"),
        (TOTALS, "--best 0", "from 1 to 1000"),
    ],
)
def test_what_is_refused(season, text, flags, why):
    assert why in season(text, *flags.split(), status=2)


def test_an_event_spelt_two_ways_is_one_and_a_player_spelt_two_ways_is_named(season, caplog):
    text = "date,event,player,points\n2026-01-05,Cup,Zoë,5\n2026-01-05,cup.,Bo,3\n2026-01-12,Cup,Zoe,1\n"
    assert season(text, "--places", "2,1") == "1 Zoe 2, 1 Zoë 2, 3 Bo 1"
    assert "'Zoe' looks like 'Zoë'" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "First name,Surname,2026-01-05\nDavid,Smith,5\nDavid,Stone,3\n",
        "Last name,Name,2026-01-05\nSmith,David,5\nStone,David,3\n",
        "Date,Forename,Surname,Points\n2026-01-05,David,Smith,5\n2026-01-05,David,Stone,3\n",
    ],
)
def test_a_name_may_be_in_two_columns(season, text):
    assert season(text) == "1 David Smith 5, 2 David Stone 3"


def test_a_date_that_is_filled_with_zeros_is_no_night(season, caplog):
    assert season("Name,2026-01-05,2026-01-12\nAnn,5,0\nBo,0,0\n", "--places", "2,1") == "1 Ann 2, 2 Bo 1"
    assert "2026-01-12 is passed over" in caplog.text


def test_a_workbook_that_is_open_at_another_worksheet_says_so(season):
    book, data = openpyxl.load_workbook(io.BytesIO(workbook("Members\nAnn\n"))), io.BytesIO()
    book.create_sheet("Scores").append(["Player", "2026-01-05"])
    book.save(data)
    assert "only the worksheet 'Sheet' was read" in season(data.getvalue(), status=2)


def test_max_is_a_player_and_no_row_of_sums(season):
    assert season("Name,2026-01-05\nAnn,5\nMax,3\nMaximum,5\n") == "1 Ann 5, 2 Max 3"
