"""format1/players.json is what a box has stored. It must open for ever, so it is never edited."""

from pathlib import Path

import pytest

from crokiclock import Refusal
from crokiclock.store import roster_file, small_files

FORMAT1 = Path(__file__).with_name("format1")


@pytest.mark.parametrize(
    ("recorded", "shown"),
    [
        ("Ann", "Mum"),
        (" a N'N", "Mum"),
        ("Ann #5f0c2a91", "Ann"),
        ("Annie", "Mum"),
        ("Guest 1 #0b7e44d3", "Mum"),
        ("Guest 2 #c81d9e06", "Guest 2"),
        ("MUM", "Mum"),
        ("Rene", "Rene"),
        ("", ""),
    ],
)
def test_format_1_opens(recorded, shown):
    assert roster_file.read_roster(FORMAT1).shown(recorded) == shown


def test_format_1_is_what_is_written():
    assert roster_file.to_bytes(roster_file.read_roster(FORMAT1)) == (FORMAT1 / "players.json").read_bytes()


def test_no_file_is_an_empty_roster(tmp_path):
    assert roster_file.read_roster(tmp_path).everyone == ()


@pytest.mark.parametrize(
    "players",
    [
        "[",
        "7",
        '["Ann"]',
        '[{"name": "Ann"}]',
        '[{"recorded_as": "Ann", "name": 7}]',
        '[{"recorded_as": "Ann", "name": " "}]',
        '[{"recorded_as": "Ann", "name": "\\ud800"}]',
        '[{"recorded_as": "Ann", "name": "Ann", "retired": "no"}]',
        '[{"recorded_as": "Ann", "name": "Ann", "merged_into": "Ann"}]',
        '[{"recorded_as": "Ann", "name": "Ann", "merged_into": "Bo"}]',
        '[{"recorded_as": "Ann", "name": "Ann"}, {"recorded_as": "ann", "name": "Bo"}]',
    ],
)
def test_a_damaged_file_is_refused_whole(players):
    with pytest.raises(small_files.Damaged):
        roster_file.from_bytes(f'{{"format": 1, "players": {players}}}'.encode())


def test_a_newer_file_is_not_taken_for_a_damaged_one():
    with pytest.raises(Refusal, match="newer crokiclock; upgrade"):
        roster_file.from_bytes(b'{"format": 2}')
