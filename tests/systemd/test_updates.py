"""The clock's side of an update: when it may be restarted, and what its panel is told."""

import pytest

from crokiclock import __version__
from crokiclock.runtime import updates
from systemd.from_card import Report
from tests.faults.running import until


@pytest.fixture
def root(box, tmp_path, monkeypatch):
    monkeypatch.setattr(updates, "LOOK_AGAIN_S", 0.01)
    root = tmp_path / "pi"
    for folder in ("run/crokiclock", "boot/firmware"):
        (root / folder).mkdir(parents=True)
    (root / "boot/firmware/crokiclock.zip").touch()
    with updates.Updates(box.on().sim.box, root):
        yield root


def test_it_is_in_use_in_a_menu_a_match_and_a_practice(box, root):
    is_in_use = (root / updates.IN_USE).exists
    for begin in (box.click, lambda: box.slap("b")):
        begin()
        until(is_in_use)
        assert box.wait(2).hold().phase == "start"
        until(lambda: not is_in_use())
    box.choose("practice").click()
    assert box.sim.box.session.is_practising
    until(is_in_use)


def test_news_waits_for_a_pause_and_is_told_once(box, root):
    box.slap("b")
    until((root / updates.IN_USE).exists)
    Report(root).tell("Not updated", "crokiclock.zip is damaged.")
    assert "damaged" not in box.shots(4).text
    box.click()
    until(lambda: "damaged" in box.wait(0).text)
    Report(root).tell("Updated", "The box has 9.0.0.")
    until(lambda: len(box.wait(0).sim.box.session.notes) > 1)
    assert [note.title for note in box.sim.box.session.notes] == ["Not updated", "Updated"]


def test_the_panel_shows_the_version(box):
    assert f"crokiclock {__version__}" in box.on().choose("version").text
