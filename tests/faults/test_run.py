"""`crokiclock run` from start to finish, in real time."""

import time
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory

from crokiclock import cli
from crokiclock.screens.draw import draw
from crokiclock.settings import files
from crokiclock.store.folder import LAST_GOOD
from tests.faults.running import until


def panel_shows_the_frame(running):
    return until(lambda: running.oled.image().tobytes() == draw(running.box.painter.frame).tobytes())


def test_a_singles_match_and_then_a_home_game(running, box):
    running.on()
    rounds = [(16, (2, 3, 1, 2)), (1, (0, 4, 1, 0)), (1, (0, 0, 3, 0)), (1, (1, 0, 0, 1))]
    for number, (shots, detents) in enumerate(rounds):
        order = "ba" if number % 2 else "ab"
        running.press(order[1])
        for shot in range(shots):
            running.shoot(order[shot % 2])
        assert running.state["phase"] == ("entry" if shots == 16 else "running")
        running.score(*detents)
    state = running.state
    assert (state["winner"], state["games"]) == ("a", [{"a": 5, "b": 3}])
    assert (state["a"]["twenties_sunk"], state["b"]["twenties_sunk"]) == (3, 5)
    assert panel_shows_the_frame(running)

    time.sleep(0.4)  # a quicker click would be taken for the last one's double
    running.press("knob")
    until(lambda: running.state["phase"] == "start")
    running.turn(2)
    for order, detents in [("ba", (2, 12)), ("ab", (3, 0)), ("ba", (0, 10))]:
        running.press(order[1])
        running.shoot(order[0])
        running.score(*detents)
    state = running.state
    assert (state["preset"], state["winner"], state["games"]) == ("home", "b", [{"a": 15, "b": 100}])
    running.off()
    assert running.status == 0
    assert box.on().state == state


def test_off_a_pi_it_says_in_one_line_what_is_missing(monkeypatch, capsys, tmp_path):
    glob = Path.glob
    monkeypatch.setattr(Path, "glob", lambda it, names: glob(tmp_path if it == Path("/dev") else it, names))
    assert cli.main(["run", "--data-dir", str(tmp_path / "data")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "no GPIO chip" in line and line.endswith("crokiclock sim")
    assert not (tmp_path / "data").exists()


def test_a_bad_settings_file_is_shown_and_play_goes_on_with_the_last_good_one(running, tmp_path):
    config = tmp_path / "crokiclock.yaml"
    config.write_text("preset: home\nnames: [Ann, Bo]\n")
    running.on("--config", config).off()
    config.write_text("preset: doubles\nnames: [Cy, Di]\nbrigthness: 2\n")
    for _ in range(2):  # the bad file must not become the last good one
        running.on("--config", config)
        words = " ".join(row[0] for row in running.box.painter.frame.view.rows)
        assert "Line 3: unknown key 'brigthness'; did you mean brightness?" in words
        assert panel_shows_the_frame(running)
        running.press("b")
        state = running.state
        assert (state["phase"], state["preset"], state["a"]["name"]) == ("running", "home", "Ann")


def test_a_file_that_only_looks_like_settings_is_named_on_the_panel(running):
    path = files.places()[0].with_name("crokiclock.yaml.txt")
    path.parent.mkdir(parents=True)
    path.write_text("preset: home")
    running.on()
    words = " ".join(row[0] for row in running.box.painter.frame.view.rows)
    assert words == "crokiclock.yaml.txt Save it as plain text, named crokiclock.yaml"
    running.press("b")
    assert (running.state["phase"], running.state["preset"]) == ("running", "singles")


@pytest.mark.parametrize("held", ["buzzer", "knob_b"])
def test_a_file_that_names_a_pin_the_system_holds_is_a_bad_file_too(
    running, tmp_path, monkeypatch, caplog, held
):
    def pin(factory, name, *more, real=MockFactory.pin, **options):
        if name in (4, "GPIO4"):
            raise OSError("GPIO busy")
        return real(factory, name, *more, **options)

    monkeypatch.setattr(MockFactory, "pin", pin)
    config = tmp_path / "crokiclock.yaml"
    wiring = "display: {reset_pin: 25}\nweb: 127.0.0.1:0\n"
    running.data_dir.mkdir(exist_ok=True)
    (running.data_dir / LAST_GOOD).write_text(wiring + "preset: home")
    config.write_text(wiring + f"pins: {{{held}: 4}}")
    running.on("--config", config).press("b")
    assert (running.state["phase"], running.state["preset"]) == ("running", "home")
    assert "GPIO4" in caplog.text
    until(lambda: running.box.session.link.url)  # the services claim no pin again


def test_with_no_good_file_yet_play_goes_on_with_the_defaults(running, tmp_path, caplog):
    config = tmp_path / "crokiclock.yaml"
    config.write_bytes(b"PK\3\4\0\0")
    running.on("--config", config).press("b")
    assert (running.state["phase"], running.state["preset"]) == ("running", "singles")
    assert "line 1" in caplog.text and "default settings" in caplog.text
