"""Faults of the process: kills, signals, dying threads and a second copy."""

import json
import signal

import pytest

from crokiclock import cli
from crokiclock.store.records import is_whole

ALL_OFF = {"panel": False, "lamps": [False, False], "buzzer": False}


def journal(box):
    return (box.data_dir / "matches/000001.jsonl").read_bytes()


def last_event(box):
    return json.loads(journal(box).splitlines()[-1])["event"]


def in_play(child):
    child.ask("slap b")
    assert child.ask("slap a")["turn"] == "b"
    return child


def test_after_each_kill_every_synced_event_is_there_and_the_match_goes_on(spawn, box):
    child = in_play(spawn())
    for syncs in (1, 4):
        child.tell("fidget")
        sizes = [child.hear() for _ in range(syncs)]
        synced = journal(box)[: max([*sizes, *map(int, child.kill().split())])]
        assert is_whole(synced)
        child = spawn()
        assert child.ask("slap a")["a"]["shots"] == 1
        assert journal(box).startswith(synced)
    child.kill()
    assert (box.on().phase, box.both("shots")) == ("paused", (1, 0))
    assert box.slap("a").shots(1).power_cut().both("shots") == (1, 1)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_saves_the_match_and_switches_everything_off(spawn, box, number):
    child = in_play(spawn())
    assert child.ask("parts") == {"panel": True, "lamps": [False, True], "buzzer": True}
    child.process.send_signal(number)
    assert child.end() == (0, ALL_OFF, "")
    assert last_event(box) == "Halted"  # so that the running clock gets nothing back
    assert (box.on().phase, box.both("shots")) == ("paused", (1, 0))


def test_a_signal_that_the_kernel_gives_to_another_thread_wakes_an_idle_box(spawn):
    child = spawn()
    child.ask("parts")
    child.tell("signal-this-thread")
    assert child.end() == (0, ALL_OFF, "")


def test_under_nohup_it_outlives_the_terminal(spawn):
    child = in_play(spawn("nohup"))
    child.process.send_signal(signal.SIGHUP)
    assert child.ask("slap b")["b"]["shots"] == 1


@pytest.mark.parametrize("thread", ["display", "disk", "loop", "pins"])
def test_a_thread_that_dies_ends_the_process_with_the_match_saved_and_the_cause_kept(spawn, box, thread):
    child = in_play(spawn())
    child.tell(f"break {thread}")
    status, parts, log = child.end()
    assert (status, parts) == (1, ALL_OFF)
    assert "crash.txt" in log and "Traceback" not in log
    assert f"RuntimeError: a bug in the {thread}" in (box.data_dir / "crash.txt").read_text()
    assert last_event(box) == ("Paused" if thread == "disk" else "Halted")
    assert (box.on().phase, box.both("shots")) == ("paused", (1, 0))


def test_a_second_copy_is_refused_but_reading_works(spawn, box, running, tmp_path, capsys):
    box.start(preset="home").score(21, 0).click().off()
    child = in_play(spawn())
    script, data_dir = tmp_path / "script.txt", ["--data-dir", str(box.data_dir)]
    script.write_text("slap a")
    for command in (["run"], ["play", str(script)], ["sim", "--no-browser", "--port", "0"]):
        assert cli.main([*command, *data_dir]) == 2
        assert f"another crokiclock is using {box.data_dir}; stop it" in capsys.readouterr().err
    for command, shown in [("history", "105"), ("export", "home"), ("check-config", "singles")]:
        assert cli.main([command, *data_dir]) == 0
        assert shown in capsys.readouterr().out
    assert cli.main(["stats", *data_dir]) == 0
    assert child.ask("slap b")["turn"] == "a"
