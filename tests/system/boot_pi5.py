"""The card is moved to a Pi 5 after a power cut. The scenarios run in order, and the last powers off."""

import csv
import json
import time
import urllib.request
from pathlib import Path

from crokiclock.app.commands.box import ReportLink, Tell
from crokiclock.app.session import Link
from crokiclock.hal import board
from crokiclock.hal.pins import Outputs
from tests.system.bench import holding, is_high, line
from tests.system.doings import power_off_from_the_menu
from tests.system.shell import SETTINGS, log, run, until


def test_the_match_resumes_after_the_power_cut(bench):
    canary = Path("/root/canary")
    assert not canary.exists() or not canary.read_text(), "the cut should have lost what was not synced"
    bench.agree()
    assert (bench.phase, bench.both("shots")) == ("paused", (2, 1))
    used_ms = json.loads(Path("/mnt/before-the-cut.json").read_text())["used_ms"]
    assert bench.both("used_ms")[1] > used_ms - 5000


def test_the_header_is_found_on_another_chip(bench):
    assert line(0).parent.name == "gpiochip2"
    assert "gpiochip2" in run("crokiclock", "doctor")
    bench.slap("a").agree().shot()
    assert bench.phase == "entry"


def test_someone_logged_in_finds_the_matches():
    assert "Zoë" in run("crokiclock", "history", user="pi")
    rows = list(csv.reader(run("crokiclock", "export", user="pi").splitlines()))
    assert any("Zoë" in row for row in rows[1:])


def test_the_match_is_finished(bench):
    while bench.phase != "over":
        if bench.phase == "ready":
            bench.turn(-1).agree()
        bench.turn(1).click().agree()
    assert bench.click().agree().phase == "start"


def test_the_scoreboard_answers_from_inside_the_unit(bench):
    """The interface is a dummy that leads nowhere: it only gives the box an address to find."""
    run(
        "sh",
        "-ec",
        "ip link add wlan0 type dummy; ip address add 10.9.8.7/24 dev wlan0; ip link set wlan0 up",
    )
    bench.choose("scoreboard").agree()
    bench.sim.box.ask(ReportLink(Link("http://10.9.8.7:8080/")))
    bench.click().agree().leave_menus().agree()
    with urllib.request.urlopen("http://127.0.0.1:8080/api/state", timeout=60) as answer:
        state = json.load(answer)
    assert (state["phase"], state["a"]["name"]) == ("start", "Zoë")
    with urllib.request.urlopen("http://127.0.0.1:8080/", timeout=60) as answer:
        assert b"<html" in answer.read()


def test_settings_that_name_a_busy_pin_leave_the_controls_working(bench, tmp_path, monkeypatch):
    """The inputs are claimed, let go and claimed again, and gpiozero can lose their edges on the way."""
    run("systemctl", "stop", "crokiclock")
    bench.start_again(tmp_path)
    monkeypatch.chdir("/run")  # for lgpio's FIFO
    good = SETTINGS.read_text()
    SETTINGS.write_text(good + "pins: {buzzer: 4}\n")
    with holding(4):
        run("systemctl", "start", "crokiclock")
        until(lambda: "GPIO4 can't be used" in log(), "the complaint")
    SETTINGS.write_text(good)
    bench.sim.box.ask(Tell("Settings not used", ""))
    bench.wait(0).wait(1)  # a click is ignored until the message can have been seen
    time.sleep(2)
    bench.click().agree().turn(-1).agree().turn(1).agree()
    bench.slap("b").agree().hold().agree()
    assert bench.phase == "start"


def test_no_tone_leaves_the_buzzer_high(bench):
    """Stopping lgpio's PWM leaves the pin as it happens to be."""
    run("systemctl", "stop", "crokiclock")
    assert not bench.panel.getbbox()
    factory = board.open_factory()
    outputs, levels = Outputs(factory, bench.pins), []
    for count in range(100):
        for hertz in (1400, 1000):
            outputs.sound(hertz)
            time.sleep(0.002 + count * 0.00001)
        outputs.sound(0)
        time.sleep(0.003)
        levels.append(is_high(bench.pins.buzzer))
    outputs.close()
    factory.close()
    assert levels.count(True) == 0


def test_an_spi_panel_works_inside_the_unit(bench, tmp_path):
    with SETTINGS.open("a") as file:
        file.write("display: {driver: ssd1309, bus: spi, reset_pin: 25}\n")
    Path("/sys/module/display_tap/parameters/address").write_text("0")  # so it can't have come by I2C
    run("systemctl", "start", "crokiclock")
    bench.start_again(tmp_path).agree()
    assert is_high(25)
    assert "/dev/spidev0.0" in run("crokiclock", "doctor")


def test_the_menu_powers_off_through_polkit(bench):
    power_off_from_the_menu(bench)
