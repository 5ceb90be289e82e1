"""Correcting a misspelt name at a laptop's desk, and who is offered for the next night."""

import json
from urllib.parse import quote

import pytest

from crokiclock.players.roster import Player, Roster
from tests.desk.desks import take_sheet

CARD = {"game": 1, "board": 1, "a_points": 6, "b_points": 2}
SHEET_WITH_DAVE = b"game,board,a,b,a_points,b_points\n1,1,Dave,Cy,,\n"


def players(laptop):
    return {line["player"]: line["points"] for line in laptop.ask("/api/tournament")["standings"]}


def test_a_corrected_name_keeps_its_cards_through_a_restart(laptop):
    laptop.start().ask("/api/desk/begin", {"names": ["Ann Lea", "Bo"]})
    laptop.ask("/api/tournament/results", CARD)
    before = players(laptop)
    for name, to, why in [
        ("Ann Lea", "bo", "already here"),
        ("Ann Lea", "A & B", "team"),
        ("Cy", "Di", "Nobody"),
    ]:
        status, text = laptop.send("/api/desk/rename", {"name": name, "to": to})
        assert status == 400 and why in text
    rename = {"name": "Ann Lea", "to": "Ann Lee"}
    assert laptop.send("/api/desk/rename", rename, key="wrong")[0] == 401
    assert laptop.send("/api/desk/rename", rename)[0] == 200
    assert players(laptop.start()) == {"Ann Lee": before["Ann Lea"], "Bo": before["Bo"]}


def test_the_days_totals_say_that_they_are_not_the_places(laptop):
    laptop.start().ask("/api/desk/begin", {"names": ["Ann", "Bo"]})
    laptop.ask("/api/tournament/results", CARD)
    assert "not the event's places" in laptop.ask("/api/phone/evening")["chat"]


def test_a_newer_list_of_players_is_left_untouched(laptop):
    contents = '{"format": 2}'
    laptop.start().ask("/api/desk/begin", {"names": ["Ann Lea", "Bo"]})
    newer = laptop.data_dir / "players.json"
    newer.write_text(contents)
    status, text = laptop.send("/api/desk/rename", {"name": "Ann Lea", "to": "Ann Lee"})
    assert status == 400 and "newer" in text
    assert newer.read_text() == contents


def test_someone_who_missed_a_night_is_still_offered_but_not_the_names_of_a_trial(laptop):
    laptop.start()
    for names, boards in [(["Ann", "Bo"], 2), (["Ann", "Cy"], 2), (["Test", "Other test"], 3)]:
        laptop.ask("/api/desk/begin", {"names": names, "boards": boards})
        night_id = laptop.ask("/api/desk")["night"]["id"]
        laptop.ask("/api/desk/put-away", {})
    laptop.ask("/api/desk/leave-out", {"id": night_id, "left_out": True})
    choices = laptop.ask("/api/desk/choices")
    assert choices["people"] == ["Ann", "Bo", "Cy"]
    assert choices["last_plan"]["boards"] == 2


def asked(laptop, path, body):
    """The one question that this raises."""
    status, text = laptop.send(path, body)
    assert status == 409, text
    [question] = json.loads(text)["questions"]
    return question


def games_played(laptop):
    [table] = laptop.ask("/history/figures")["tables"]
    return {name: int(games) for name, games, *_ in table["rows"]}


@pytest.fixture
def dave_s(laptop):
    """A night at which Dave has played, and has then been given an initial."""
    laptop.start().ask("/api/desk/begin", {"names": ["Dave", "Bo"]})
    laptop.ask("/api/tournament/results", CARD)
    assert laptop.send("/api/desk/rename", {"name": "Dave", "to": "Dave S"})[0] == 200
    return laptop


def test_another_dave_arrives_on_the_night_that_the_first_was_renamed(dave_s):
    dave_s.ask("/api/desk/arrive", {"name": "Dave", "anyway": True})
    assert players(dave_s.start()).keys() == {"Dave S", "Dave", "Bo"}
    assert games_played(dave_s) == {"Dave S": 1, "Bo": 1}


@pytest.mark.parametrize(("is_he", "games"), [(True, {"Dave S": 2}), (False, {"Dave S": 1, "Dave": 1})])
@pytest.mark.parametrize("way", ["typed", "sheet"])
def test_a_later_night_asks_who_dave_is(dave_s, way, is_he, games):
    def request(**fields):
        if way == "typed":
            return "/api/desk/begin", {"names": ["Cy"], "typed": "Dave", **fields}
        return f"/api/desk/begin-from-sheet?fields={quote(json.dumps(fields))}", SHEET_WITH_DAVE

    question = asked(dave_s, *request())
    assert "Dave S was once called Dave" in question["text"] and "results" in question["text"]
    dave_s.ask(*request(answers={question["key"]: is_he}))
    dave_s.ask("/api/tournament/results", CARD)
    assert games_played(dave_s) == games | {"Bo": 1, "Cy": 1}


def test_a_command_says_who_it_took_dave_for(desks):
    desk = desks.open(roster=Roster((Player("Dave", "Dave S"),)))
    assert take_sheet(desk, SHEET_WITH_DAVE).warnings == ["Dave is taken for Dave S, who once had that name"]


def test_a_name_is_corrected_to_someone_who_is_on_the_list_and_not_here(laptop):
    laptop.start().ask("/api/phone/players", {"name": "Flo"})
    laptop.ask("/api/desk/begin", {"names": ["Flow", "Bo"]})
    laptop.ask("/api/tournament/results", CARD)
    rename = {"name": "Flow", "to": "Flo"}
    question = asked(laptop, "/api/desk/rename", rename)
    assert "Flow's results will become Flo's" in question["text"]
    assert laptop.send("/api/desk/rename", rename | {"answers": {question["key"]: True}})[0] == 200
    assert players(laptop).keys() == games_played(laptop).keys() == {"Flo", "Bo"}
