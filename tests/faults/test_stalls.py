"""Faults of time, with real threads. A stalled thread is held for as long as the test plays: any length."""

import os
import threading
import time

import pytest

from tests.faults.running import PATIENCE_S, OnTheLoop, until


class Stall:
    def __init__(self):
        self.begun, self.over = threading.Event(), threading.Event()

    def __call__(self, *_):
        self.begun.set()
        self.over.wait(2 * PATIENCE_S)


@pytest.fixture
def stall(running):
    it = Stall()
    yield it
    it.over.set()


@pytest.mark.parametrize("what", ["fsync", "frame", "loop"])
def test_no_slap_or_detent_is_lost_or_mistimed_in_a_stall(running, stall, box, monkeypatch, what):
    running.on("--preset", "home")
    if what == "fsync":
        monkeypatch.setattr(os, "fsync", stall)
    elif what == "frame":
        running.oled.on_write = stall
    else:
        running.box.ask(OnTheLoop(stall))
    slaps = [running.press("b")]
    assert stall.begun.wait(PATIENCE_S)
    slaps += [running.shoot(button) for button in "ab"]
    for detents in (1, 30, -13):
        running.turn(detents)
    running.press("knob")
    running.turn(2)
    running.press("knob")
    if what == "loop":
        stall.over.set()
    assert running.state["a"]["match_points"] == (17 - 2) * 5
    stall.over.set()
    running.off()

    shots = box.on().match.card.game.rounds[0].shots
    assert (len(shots), box.both("match_points")) == (2, (75, 0))
    for shot, began, ended in zip(shots, slaps, slaps[1:], strict=False):
        assert ended[0] - began[1] <= shot.ms <= ended[1] - began[0]


def test_stopping_saves_the_match_though_the_bus_has_hung(running, stall):
    running.on().oled.on_write = stall
    running.press("b")
    assert stall.begun.wait(PATIENCE_S)
    running.loop.stop()
    path = running.data_dir / "matches/000001.jsonl"
    assert until(lambda: path.exists() and b"Halted" in path.read_bytes())


@pytest.mark.parametrize("jump_s", [400 * 86400, -400 * 86400])
def test_no_clock_moves_when_the_date_jumps(running, box, monkeypatch, jump_s):
    running.on("--preset", "nca-singles", "--clock", "bank")
    began = running.press("b")
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + jump_s)
    monkeypatch.setattr(time, "time_ns", lambda real=time.time_ns: real() + jump_s * 10**9)
    ended = running.shoot("a")
    state, most_ms = running.state, round(time.monotonic() * 1000) - began[0] + 1
    assert ended[0] - began[1] <= state["a"]["used_ms"] <= ended[1] - began[0]
    assert 0 < state["b"]["used_ms"] < 8 * 60_000 - state["game_time_ms"] <= most_ms
    running.off()
    assert box.on().both("used_ms")[0] == state["a"]["used_ms"]


def test_a_long_read_waits_for_a_break_in_play(running):
    phases = []

    def read(give_way):
        give_way()
        phases.append(running.box.snapshot.match.phase)

    running.on("--preset", "singles").shoot("b")
    assert running.state["phase"] == "running"
    running.box.ask(OnTheLoop(lambda: running.box.disk.read_later(read)))
    running.box.saved().result(PATIENCE_S)
    running.shoot("a")
    running.press("knob")
    assert until(lambda: phases) == ["paused"]


def test_the_buzzer_sounds_before_the_display_or_the_disk_is_woken_and_the_disk_only_once(box):
    woken = []
    for part in (box.on("sound: all").sim.box.painter, box.sim.box.disk):
        part.wake = lambda part=part: woken.append((part, box.sim.rig.hertz > 0))
    box.sim.drive("b", closed=True)
    box.sim.now_us += 2000
    box.sim.step()
    assert woken == [(box.sim.box.painter, True), (box.sim.box.disk, True)]
