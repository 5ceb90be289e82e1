"""Lists that are easily misread, workbooks, and files that are too large."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest
import yaml

from crokiclock import Refusal
from crokiclock.players.roster import MAX_PLAYERS
from crokiclock.settings import people
from crokiclock.settings.document import Mistake
from crokiclock.sheets import cells, workbook
from crokiclock.sheets.players import read_players
from crokiclock.sheets.reading import read_sheet

THREE = ["Ann Lee", "Bo Ray", "Cy Young"]
HEADER = ["game", "board", "a", "b", "a_points", "b_points"]


def xlsx(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def with_part(data, name, contents):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for part, held in ({each: old.read(each) for each in old.namelist()} | {name: contents}).items():
            new.writestr(part, held)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("written", "names", "noted"),
    [
        ("When,Name (first and last),Team\n1/2,Ann Lee,Elm\n1/2,Bo Ray,Oak\n1/3,Cy Young,Ash\n", THREE, []),
        (
            "Friday 7pm\n\n1. Ann Lee\n2.Bo Ray\n3. Cy Young\n4.\n\nReserves:\n1. Di\n",
            THREE,
            ["Friday", "4.", "Reserves", "Di"],
        ),
        ("Player 1, Player 2\nAnn, Bo\nCy, Di\n", ["Ann & Bo", "Cy & Di"], []),
        ("Name,Partner\nAnn,Bo\nCy,Di\n", ["Ann & Bo", "Cy & Di"], []),
        ("Big dave\n\nAl\n\nCy\n", ["Big dave", "Al", "Cy"], []),
        ("Ola\nTeam\nPia\n", ["Ola", "Team", "Pia"], []),
        ("Lee, Ann\nRay, Bo\n", ["Lee, Ann", "Ray, Bo"], []),
        ("Ann Lee, Bo Ray, Jr., Cy\n", ["Ann Lee", "Bo Ray, Jr.", "Cy"], []),
        (xlsx(["Lee, Ann"], [], ["Zoë"], [7]), ["Lee, Ann", "Zoë", "7"], []),
    ],
    ids=range(9),
)
def test_no_name_is_dropped_or_invented_unsaid(written, names, noted):
    listed = read_players(written)
    assert listed.names == names
    assert len(listed.notes) == len(noted) and all(map(str.__contains__, listed.notes, noted))


@pytest.mark.parametrize(
    "pasted",
    [
        'Ann Lee <ann@example.org>; "Bo Ray" <b.o+club@mail.example.org>; Cy Young <cy@example.org>',
        '"Ann Lee" <ann@example.org>, "Bo Ray" <bo@example.org>, Cy Young<cy@example.org>,',
        "Ann Lee (ann@example.org)\nBo Ray bo@example.org\nCy Young - cy@example.org\n",
        "> 1. Ann Lee\n> 2. Bo Ray\n>\n> > 3. Cy Young\n",
        "Name, Mail\nAnn Lee, ann@example.org\nBo Ray, bo@example.org\nCy Young,\n",
    ],
)
def test_a_list_from_a_mail_gives_only_the_names(pasted):
    assert read_players(pasted).names == THREE


@pytest.mark.parametrize(
    "written",
    [
        "Open:\nAnn\nBo\n\nJuniors:\nCy\n",
        "Name;Division\nAnn;Open\nBo;open\nCy;Juniors\n",
        xlsx(["Division", "Player"], ["Open", "Ann"], ["Juniors", "Cy"], ["Open", "Bo"]),
    ],
    ids=["headings", "a column", "a workbook"],
)
def test_a_list_with_divisions(written):
    assert read_players(written).by_division() == {"Open": ["Ann", "Bo"], "Juniors": ["Cy"]}


def test_a_workbook_reads_as_its_text_does():
    reading = read_sheet(
        xlsx(["Spring open"], [*HEADER, "date"], [1, 1, "Ann", "Zoë", 6.0, 2, date(2026, 3, 4)])
    )
    assert reading.sheet == read_sheet(f"{','.join(HEADER)}\n1,1,Ann,Zoë,6,2\n").sheet
    assert reading.dates == ("2026-03-04",)


def test_rows_of_zeros_are_warned_of_and_the_real_card_is_not():
    warnings = read_sheet(f"{','.join(HEADER)}\n1,1,Ann,Bo,6,2\n2,1,Cy,Ann,0,0\n3,1,Bo,Cy,0,0\n").warnings
    assert [warning[:11] for warning in warnings] == ["line 3: 0-0", "line 4: 0-0"]


WORKSHEET = "xl/worksheets/sheet1.xml"
TOO_LARGE = {
    "worksheets unpack": lambda: with_part(xlsx(), WORKSHEET, b" " * (workbook.MAX_WORKSHEET_BYTES + 1)),
    "styles unpack": lambda: with_part(xlsx(), "xl/styles.xml", b" " * (workbook.MAX_OTHER_BYTES + 1)),
    "huge row": lambda: with_part(xlsx(), WORKSHEET, b"<row>" + b"<c/>" * workbook.MAX_ROW_BYTES + b"</row>"),
    "rows": lambda: with_part(xlsx(), WORKSHEET, b"<a>" + b"<row/>" * (workbook.MAX_ROWS + 1)),
    "400 kB": lambda: with_part(xlsx(), WORKSHEET, b"<a>" + (b"<row/>" + b"<x/>" * 999) * 110 + b"</a>"),
    "damaged": lambda: xlsx(["Ann"])[:-100],
    "lines": lambda: b"\n" * (cells.MAX_BYTES - 1),
    "a line of": lambda: b"a," * (cells.MAX_BYTES // 2 - 1),
}


@pytest.mark.parametrize("read", [read_players, read_sheet])
@pytest.mark.parametrize("why", TOO_LARGE)
def test_a_file_past_a_limit_is_refused(read, why):
    with pytest.raises(Refusal, match=why):
        read(TOO_LARGE[why]())


@pytest.mark.parametrize("respelt", ["MATINÉE", "Matine\u0301e", "Matinée."])
def test_a_stage_is_one_however_its_name_is_typed(respelt):
    sheet = read_sheet(f"{','.join(HEADER)},stage\n1,1,Ann,Bo,6,2,Matinée\n2,1,Cy,Ann,5,3,{respelt}\n").sheet
    assert [key.stage for key in sheet.pools] == ["Matinée"]


def test_a_club_s_list_may_be_longer_than_a_tournament_s():
    text = "\n".join(f"Player {number}" for number in range(300))
    assert len(read_players(text, most=MAX_PLAYERS).names) == 300
    with pytest.raises(Refusal, match="at most 256"):
        read_players(text)


def test_a_suffix_that_a_comma_cut_off_in_the_settings_is_no_player():
    with pytest.raises(Mistake, match="is no name"):
        people.read_players(yaml.compose("[Ann Lee, Bo Ray, Jr., Cy]"))
