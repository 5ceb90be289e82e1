"""A tournament's journal as it was first written, and as a disk or a newer version may leave it."""

import json
import shutil
from typing import get_args

import pytest

from crokiclock.store import night_file, nights, records
from crokiclock.tournament import requests
from crokiclock.tournament.plan import Plan
from tests.desk.make_format1 import STORED


@pytest.fixture
def path(desks):
    shutil.copytree(STORED, desks.data_dir, dirs_exist_ok=True)
    return nights.path_of(desks.data_dir, nights.open_id(desks.data_dir))


def test_every_kind_of_line_has_a_name_and_is_in_the_stored_night(path):
    assert set(get_args(night_file.Entry)) <= set(night_file.ENTRIES.values())
    _, *lines = path.read_text().splitlines()
    assert {json.loads(line)["event"] for line in lines} == set(night_file.ENTRIES)


def test_the_stored_night_opens_whole(desks, path):
    snapshot = desks.open().snapshot
    tournament = snapshot.night.tournament
    assert tournament.entrants == ("Ann", "Bo", "Cy", "Di", "Ed", "Zoë")
    assert (tournament.finished, tournament.absent, snapshot.shows_codes) == (True, {"Di"}, True)
    assert [tournament.claims[number].card.a_points for number in (1, 2)] == [6, 4]
    assert (snapshot.night.champion,) == snapshot.night.boards[0].pairing.a


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        (lambda data: records.line({"format": 2, "origin": "unknown"}, 0), "newer crokiclock"),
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
