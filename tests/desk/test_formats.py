"""A tournament's journal in each of its formats, and as a disk or a newer version may leave it."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from crokiclock.store import night_file, nights, records
from crokiclock.tournament import requests, views
from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan


def stored(desks, folder):
    shutil.copytree(Path(__file__).with_name(folder), desks.data_dir, dirs_exist_ok=True)
    return nights.path_of(desks.data_dir, nights.open_id(desks.data_dir))


@pytest.fixture
def path(desks):
    return stored(desks, "format1")


def test_every_kind_of_line_has_a_name_and_is_in_the_stored_night(desks):
    assert set(get_args(night_file.Entry)) <= set(night_file.ENTRIES.values())
    _, *lines = stored(desks, "format2").read_text().splitlines()
    assert {json.loads(line)["event"] for line in lines} == set(night_file.ENTRIES)


def test_format_2_opens_whole(desks):
    stored(desks, "format2")
    tournament = desks.open().snapshot.night.tournament
    assert [stage.name for stage in tournament.stages] == ["Morning", "Playoffs"]
    places = {each.division: [place.player for place in each.places] for each in views.places(tournament)}
    assert places == {"Open": ["Cy", "Ed", "Ann", "Bo", "Di", "Zoë"], "Juniors": ["Flo", "Gus"]}


def test_a_night_of_format_1_goes_on_in_format_2_and_keeps_its_lines(desks, path):
    before = path.read_bytes()
    desk = desks.open()
    desk.ask(lambda night: requests.enter_card(night, 1, Card(8, 0))).result()
    assert path.read_bytes().startswith(before)
    assert desks.open().snapshot.night.tournament.claims[1].card == Card(8, 0)


def test_format_1_opens_whole(desks, path):
    snapshot = desks.open().snapshot
    tournament = snapshot.night.tournament
    assert tournament.entrants == ("Ann", "Bo", "Cy", "Di", "Ed", "Zoë")
    assert (tournament.finished, tournament.absent, snapshot.shows_codes) == (True, {"Di"}, True)
    assert [tournament.claims[number].card.a_points for number in (1, 2)] == [6, 4]
    assert (snapshot.night.champion,) == snapshot.night.boards[0].pairing.a


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        (lambda data: records.line({"format": 3, "origin": "unknown"}, 0), "newer crokiclock"),
        (lambda data: data.replace(b'"format":1', b'"format":7'), "newer crokiclock"),
        (lambda data: data.replace(b"Ann", b"Anx", 1), "line 2 is damaged"),
        (lambda data: b"", "holds no tournament"),
    ],
)
def test_one_that_can_t_be_read_is_told_and_left_alone(desks, path, changed, why):
    data = changed(path.read_bytes())
    path.write_bytes(data)
    desk = desks.open()
    assert desk.snapshot.night is None and why in desk.snapshot.problem
    desk.begin(lambda: requests.begin(["Ann", "Bo"], Plan())).result()
    assert (desk.snapshot.problem, path.read_bytes()) == ("", data)
