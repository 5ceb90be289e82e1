import re

import pytest

from crokiclock.secretary.publishing.people import with_an_initial
from tests.players import home
from tests.season.club import MEMBERS, mondays


def test_it_loads_nothing_and_names_stay_text(club, run):
    names = ['<script>alert("x")', "{{ 1 }}", "Ann", *MEMBERS[:7]]
    club.play_with_a_knock_out("2026-01-05", names, "<i>Open")
    page = run("publish", "--club", "<u>Elm").data.decode()
    assert not re.search(r"<(script|i|u|img)\b|src=|url\(|@import|https?:", page)
    assert all(
        text in page for text in ("&lt;script&gt;", "{{ 1 }}", "&lt;i&gt;Open", "Semi-final", "Third place")
    )
    targets = set(re.findall(r'href="([^"]*)"', page)) - {"#top", "data:,"}
    assert targets == {f"#{anchor}" for anchor in re.findall(r' id="([^"]*)"', page)}


def test_no_surname_is_left_once_they_are_cut(club, run):
    club.play_weekly(mondays(2)).play_with_a_knock_out("2026-02-02", MEMBERS, "")
    page = run("publish", "--initials").data.decode()
    assert [name for name in MEMBERS if name.split()[-1][-4:] in re.findall(r"\w{4}\b", page)] == []
    assert "Dave B. (1)" in page and "Dave B. (2)" in page and "Margaret O." in page


@pytest.mark.parametrize(
    ("name", "cut"),
    [
        ("Ann", "Ann"),
        ("Mary Jo van der Berg", "Mary B."),
        ("Lee, Ann", "Ann L."),
        ("Otto Brandt, Jr.", "Otto B."),
        ("Guest 2", "Guest 2"),
    ],
)
def test_initials(name, cut):
    assert with_an_initial(name) == cut


def test_a_household_gets_its_players_records_with_no_night(box, run):
    home.add(box.on(preset="nca-singles"), "Ann", "Bo")
    home.play(box, "aab=").off()
    page = run("publish").data.decode()
    assert 'id="table"' not in page and 'id="nights"' not in page
    assert re.findall(r"<td>(\d–\d–\d)</td>", page) == ["1–0–0", "1–0–0", "0–0–1", "0–0–1"]
