"""A sheet begins a night, or mends the night that it came from."""

import csv
import io

import pytest

from crokiclock.archive.evenings import evening_of
from crokiclock.archive.questions import Archive
from crokiclock.questions import Questions
from crokiclock.store import nights
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from tests.desk.desks import saved_sheet, take_sheet
from tests.desk.test_records import FOUR, enter, figures

HEADER = "game,a,b,a_points,b_points,date\n"


@pytest.fixture
def desk(desks):
    desk = desks.begin(FOUR)
    for pairing_id, card in enumerate([Card(6, 2), Card(4, 4), Card(7, 1)], 1):
        enter(desk, pairing_id, card)
    return desk


def without(columns, sheet):
    rows, text = list(csv.DictReader(io.StringIO(sheet))), io.StringIO()
    writer = csv.DictWriter(text, [name for name in rows[0] if name not in columns], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def question_about(desk, sheet):
    with pytest.raises(Questions) as asked:
        take_sheet(desk, sheet, answers={})
    [question] = asked.value.questions
    return question


def night_count(desk):
    return len(nights.latest_first(desk.data_dir))


def test_a_saved_sheet_mends_its_night_once_and_undo_takes_that_back(desk):
    before = figures(desk.data_dir)
    sheet = saved_sheet(desk).replace("Di,6,2", "Di,2,6").replace("Di", "Dinah")
    desk.put_away().result()
    assert "1 card changed" in take_sheet(desk, sheet, answers={}).outcome
    assert "already agrees" in take_sheet(desk, sheet, answers={}).outcome
    after = figures(desk.data_dir)
    assert night_count(desk) == 1 and "Di" not in after
    assert after["Dinah"][:2] == (before["Di"][0], before["Di"][1] + 4)
    desk.ask(requests.undo).result()
    assert figures(desk.data_dir) == before


@pytest.mark.parametrize(("is_that_night", "count"), [(True, 1), (False, 2)])
def test_a_sheet_that_only_looks_like_a_night_is_asked_about(desk, is_that_night, count):
    sheet = without({"night", "date"}, saved_sheet(desk).replace("Di,6,2", "Di,2,6"))
    question = question_about(desk, sheet)
    assert "has the names and most of the cards of “Club night”" in question.text
    take_sheet(desk, sheet, answers={question.key: is_that_night})
    assert night_count(desk) == count


def test_a_command_says_what_it_took_a_look_alike_for(desk):
    intake = take_sheet(desk, without({"night"}, saved_sheet(desk).replace("Di,6,2", "Di,2,6")))
    assert "is taken for that night" in intake.warnings[0] and night_count(desk) == 1


def test_an_old_sheet_clears_no_later_card_unasked(desk):
    sheet = saved_sheet(desk)
    enter(desk, 4, Card(8, 0))
    assert "lacks 1 card" in question_about(desk, sheet).text


def evenings(desk):
    return sorted(evening_of(match.recorded_origin).date for match in Archive(desk.data_dir).matches())


def test_a_sheet_s_games_have_its_dates(desks):
    desk = desks.open()
    take_sheet(desk, HEADER + "1,Ann,Bo,6,2,2025-03-04\n2,Cy,Ann,5,3,\n3,Bo,Cy,8,0,2025-03-11\n")
    assert evenings(desk) == ["2025-03-04", "2025-03-04", "2025-03-11"]


def test_a_date_that_could_be_two_is_asked_about(desks):
    desk, sheet = desks.open(), HEADER + "1,Ann,Bo,6,2,3/4/2025\n"
    question = question_about(desk, sheet)
    assert (question.yes, question.no) == ("3 April 2025", "4 March 2025")
    take_sheet(desk, sheet, answers={question.key: False})
    assert evenings(desk) == ["2025-03-04"]


def test_changing_partners_are_each_credited_though_the_game_is_singles(desks):
    take_sheet(desks.open(), HEADER + "1,Ann + Di,Bo + Cy,6,2,\n2,Ann + Bo,Cy + Di,5,3,\n")
    points = {name: own[:2] for name, own in figures(desks.data_dir).items()}
    assert points == {"Ann": (2, 11), "Di": (2, 9), "Bo": (2, 7), "Cy": (2, 5)}
