"""`crokiclock run` on mock pins, with a monotonic clock of its own, as a real box has.

    python -m tests.hall.box_process CLOCK_AHEAD_S DATA_DIR [FLAG ...]

Each order is a JSON list on a line of its standard input, and each answer a line of JSON.
"""

import json
import os
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

true_monotonic, true_time = time.monotonic, time.time


def obey(running, cues, clock_ahead_s):
    from tests.faults.running import until

    until(lambda: running.oled.lit)
    while line := sys.stdin.buffer.raw.readline():
        match json.loads(line):
            case ["press", "knob"]:
                running.press("knob")
            case ["press", name]:
                running.shoot(name)
            case ["turn", detents]:
                running.turn(detents)
            case ["undo"]:
                running.pin("knob").drive_low()
                until(lambda: running.state["phase"] != "over")
                running.pin("knob").drive_high()
            case ["jump the date", seconds]:
                time.time = lambda by_s=seconds: true_time() + by_s
        seen = running.state | {"cues": cues, **_beyond_the_state(running.box, clock_ahead_s)}
        os.write(1, json.dumps(seen).encode() + b"\n")
    os._exit(1)  # the test has gone, and must leave no process behind


def _beyond_the_state(box, clock_ahead_s):
    club, now_s = box.session.club, true_monotonic()
    left_ms = box.snapshot.at(round((now_s + clock_ahead_s) * 1000)).game_left_ms
    return {
        "horn_due_s": left_ms and now_s + left_ms / 1000,  # on the test's own clock
        "warning": box.painter.frame.warning,
        "problem": club.link_problem if club else "",
        "night": club.room.night_id if club and club.room else None,
        "room_game": club.room.game if club and club.room else None,
        "has_time": bool(club and club.time.clock),
        "undelivered": len(box.snapshot.report.results) if box.snapshot.report else 0,
        "is_saved": box.disk.idle,
    }


def main(clock_ahead_s, data_dir, *flags):
    time.monotonic = lambda: true_monotonic() + float(clock_ahead_s)  # before anything imports it by name
    from crokiclock.ui.signals import Buzzer
    from tests.faults.running import Running

    cues, play = [], Buzzer.play

    def note_and_play(buzzer, cue, *more):
        cues.append({"cue": cue, "at_s": true_monotonic()})
        play(buzzer, cue, *more)

    Buzzer.play = note_and_play
    running = Running(Path(data_dir), ExitStack())
    threading.Thread(target=obey, args=(running, cues, float(clock_ahead_s)), daemon=True).start()
    running.main(*flags)
    return running.status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
