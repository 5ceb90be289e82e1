"""The hall's messages are a promise: a box of an earlier release plays beside today's."""

import subprocess

import pytest

from tests.hall.processes import ROOT, until

RELEASE = "dc8d60d"
GAMES = [f"{game},{board},{a},{b}" for game in (1, 2) for board, a, b in [(1, "Ann", "Bo"), (3, "Cy", "Di")]]


@pytest.fixture
def released(tmp_path):
    archive = subprocess.run(
        ["git", "archive", RELEASE, "crokiclock", "tests"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"this copy has no history, and so no release {RELEASE}")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    return tmp_path


def test_a_released_box_starts_with_the_room_is_named_when_behind_and_sends_its_cards(hall, released):
    desk, new = hall.desk, hall.boxes[0]
    old = hall.new_box("released", 3, desk.address, root=released)
    night_id = desk.begin(GAMES, "long")
    for box in (old, new):
        box.until(night=night_id, has_time=True, problem="")
    assert "menu" in new.ask() and "menu" not in old.ask()  # so it really is the older code

    desk.do("start")
    for box in (old, new):
        box.until(phase="ready")
    assert old["horn_due_s"] == pytest.approx(new["horn_due_s"], abs=0.5)
    new.score("a")
    desk.do("next")
    until(lambda: [box["board"] for box in desk.boxes if box["behind"]] == [3])
    old.score("b")
    for box in (old, new):
        box.until(room_game=2, undelivered=0)
        box.begin_by_a_slap()
        box.score("=")
    until(lambda: desk.standings == {"Ann": (2, 3), "Bo": (2, 1), "Cy": (2, 1), "Di": (2, 3)})
    old.kill()
    until(lambda: not any(box["online"] for box in desk.boxes if box["board"] == 3))
    for box in desk.boxes:
        if box["board"] == 3:
            desk.ask("/api/desk/forget-box", {"box": box["box_id"]})
