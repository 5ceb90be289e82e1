"""Players, results and the date, from a phone."""

import time
from datetime import datetime
from pathlib import Path

import pytest

from crokiclock.archive.evenings import local_start
from crokiclock.engine.setup import Origin
from crokiclock.sim.rig import Rig
from crokiclock.store.dates_file import read_dates
from tests.phone.evening import SETTINGS, play

EVENING = "/api/phone/evening"
PLAYERS = "/api/phone/players"


def correct(caller, number, what, refused=False, **fields):
    route = f"/api/phone/matches/{number}"
    send = caller.refusal if refused else caller.post
    return send(f"{route}/{what}", id=caller.get(route)["id"], **fields)


def standings(caller):
    return caller.get(EVENING)["chat"].splitlines()[2:]


def test_a_saved_column_adds_those_who_are_new_and_a_bad_list_adds_nobody(box, caller):
    box.on(SETTINGS)
    saved = "Club list\r\n\r\nName;Paid\r\nZoë Müller;yes\r\nann;no\r\n".encode("utf-16")
    assert caller.pair().post(f"{PLAYERS}/list", saved) == {
        "added": ["Zoë Müller"],
        "known": ["ann"],
        "notes": ["line 1: 'Club list' is not taken for a name"],
    }
    assert "Line 3" in caller.refusal(f"{PLAYERS}/list", b"Di\nEd\nDi\n")
    assert [each["name"] for each in caller.get(PLAYERS)["listed"]] == ["Ann", "Bo", "Cy", "Zoë Müller"]


def test_corrections_reach_the_standings_and_outlive_the_plug(box, caller):
    play(play(box.on(SETTINGS), "Ann", "Bo"), "Ann", "Cy", "bbb=")
    assert standings(caller.pair()) == [
        "1. Cy: 7 points, won 1 of 1",
        "2. Ann: 6 points, won 1 of 2",
        "3. Bo: 3 points, won 0 of 1",
    ]
    correct(caller, 1, "round", game=0, round=0, values=[1, 0, 2])
    correct(caller, 1, "seat", seat=0, player="Cy")
    correct(caller, 2, "left-out", left_out=True)
    assert box.power_cut().phase == "start"
    assert standings(caller) == ["1. Bo: 5 points, won 1 of 1, 2 × 20", "2. Cy: 3 points, won 0 of 1"]
    assert "from 0 to 8" in correct(caller, 1, "round", refused=True, game=0, round=0, values=[1, 9, 0])
    assert "no longer there" in caller.refusal("/api/phone/matches/1/left-out", id="other", left_out=True)


def test_the_standings_rank_people_and_not_sides_with_no_name(box, caller):
    play(play(box.on(SETTINGS), "", "", "aaaa"), "Ann", "Bo")
    assert standings(caller.pair()) == ["1. Ann: 5 points, won 1 of 1", "2. Bo: 3 points, won 0 of 1"]


def test_the_match_on_the_box_is_corrected_only_between_rounds(box, caller):
    box.on()
    caller.pair().player.slap("b").score(0, 1, 0, 0).slap("a")
    swap = {"game": 0, "round": 0, "values": [0, 0, 0, 5]}
    assert "under way" in correct(caller, 1, "round", refused=True, **swap)
    box.score(0, 0, 0, 0)
    correct(caller, 1, "round", **swap)
    assert box.both("match_points") == (1, 3)


@pytest.fixture
def no_network(monkeypatch):
    """A Pi whose clock stands at a day in 2024, and knows it for a guess."""
    parts = Rig.parts
    monkeypatch.setattr(Rig, "parts", lambda rig: parts(rig)._replace(date_is_synced=lambda: False))
    monkeypatch.setattr(time, "time", lambda: datetime.fromisoformat("2024-06-01T12:00Z").timestamp())


def moment(text):
    when = datetime.fromisoformat(text)
    return {"unix_time_s": int(when.timestamp()), "utc_offset_s": int(when.utcoffset().total_seconds())}


def test_the_phones_date_names_the_whole_evening_through_a_power_cut(box, caller, no_network):
    play(box.on(SETTINGS), "Ann", "Bo")
    journal = (box.data_dir / "matches/000001.jsonl").read_bytes()
    assert not caller.pair().get(EVENING)["has_date"]
    caller.post("/api/phone/date", **moment("2026-03-06T20:30-08:00"))
    caller.post("/api/phone/date", **moment("2031-01-01T00:00Z"))  # a second phone is not believed
    play(play(box, "Ann", "Cy").power_cut(), "Bo", "Cy")
    caller.post("/api/phone/date", **moment("2026-03-07T00:10-08:00"))

    evening = caller.get(EVENING)
    assert evening["evenings"] == [["2026-03-06", "Friday 6 March 2026"]]
    assert [match["began"] for match in evening["matches"]] == ["00:10", "20:30", "20:30"]
    assert (box.data_dir / "matches/000001.jsonl").read_bytes() == journal
    session = box.sim.box.session
    session.scorebook.tables(session.roster)
    box.wait(1)
    (tonight,) = session.scorebook.tables(session.roster).tonight
    assert [row.games for row in tonight.rows] == [2, 2, 2]


def test_a_power_on_that_no_phone_saw_is_dated_afterwards(box, caller, no_network):
    play(play(box.on(SETTINGS), "Ann", "Bo").power_cut(), "Ann", "Cy")
    caller.pair().post("/api/phone/date", **moment("2026-03-06T21:00+01:00"))
    assert len(caller.get(EVENING)["evenings"]) == 2
    caller.post("/api/phone/matches/1/date", **moment("2026-03-06T19:00+01:00"))
    assert len(caller.get(EVENING)["matches"]) == 2


def test_a_wrong_year_is_put_right_and_a_future_one_is_refused(box, caller, no_network):
    play(box.on(SETTINGS), "Ann", "Bo").power_cut()
    caller.pair().post("/api/phone/date", **moment("2026-03-06T21:00+01:00"))
    assert "future" in caller.refusal("/api/phone/matches/1/date", **moment("2027-03-05T19:00+01:00"))
    for year in (2025, 2026):
        caller.post("/api/phone/matches/1/date", **moment(f"{year}-03-05T19:00+01:00"))
        evening = caller.get(EVENING)
        assert (evening["evening"], evening["match_to_date"]) == (f"{year}-03-05", 1)


def test_a_box_that_knows_the_date_keeps_it(box, caller):
    box.on()
    caller.pair().post("/api/phone/date", overrule=True, **moment("2031-01-01T00:00Z"))
    assert not (box.data_dir / "dates.json").exists()


@pytest.mark.parametrize(("synced", "began"), [(False, "2026-03-06 20:00"), (True, "2026-03-05 20:00")])
def test_format_1_of_the_dates_opens(synced, began):
    dates = read_dates(Path(__file__).with_name("format1"))
    origin = dates.dated(Origin("id", "2026-03-06T01:00:00Z", synced, "5d0c7f3e"))
    assert f"{local_start(origin):%Y-%m-%d %H:%M}" == began


def test_the_match_on_the_box_is_not_corrected_under_its_open_menu(box, caller):
    box.on(preset="home")
    caller.pair().player.slap("b").score(1, 0).choose("correct")
    wins = {"game": 0, "round": 0, "values": [100, 0]}
    assert "menu" in correct(caller, 1, "round", refused=True, **wins)
    box.hold(2)
    assert correct(caller, 1, "round", **wins) == {"is_over": True}


def test_a_result_names_who_had_a_handicap(box, caller):
    box.start("names: [Ann, Kit]\npresets: {home: {head_start: [0, 30]}}", "home").score(0, 14).click()
    (match,) = caller.pair().get(EVENING)["matches"]
    assert (match["score"], match["handicaps"]) == ([0, 100], ["Kit: head start of 30"])
