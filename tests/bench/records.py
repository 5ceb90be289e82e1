"""What the record and the standings cost the loop, with 10,000 matches of 200 players stored.

The measured process is subject.py's, with the scenario below. Its slaps come in blocks, every other one while
the matches are being counted again and again, so that a busy machine weighs on both kinds alike.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections import defaultdict
from statistics import median
from unittest import mock

from tests.bench import subject
from tests.bench.measuring import line, product

MATCHES = int(os.environ.get("MATCHES", 10_000))
PLAYERS = [f"Player {number}" for number in range(200)]
BLOCKS, SLAPS_A_BLOCK = 4, 20  # all within one round of the preset `many`


def records(scratch):
    from tests.bench import archive

    data_dir = scratch / "ten-thousand"
    with mock.patch.object(archive, "PLAYERS", PLAYERS):
        archive.fill(data_dir, MATCHES)
    done = subprocess.run(
        [
            sys.executable,
            "-W",
            "ignore",
            "-m",
            __name__,
            *product(scratch, "--preset", "many", data_dir=data_dir),
        ],
        env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"},
        stdout=subprocess.PIPE,
        check=True,
    )
    found = json.loads(done.stdout.splitlines()[-1])
    turns_ms, starts_ms = (
        [median(found[f"{kind} {state}"]) for state in ("counting", "counted")]
        for kind in ("turns", "starts")
    )
    return [
        line("Slap to frame during a count, against after it", *turns_ms, "ms", 1.1),
        line("  for a slap that starts a clock", *starts_ms, "ms"),
        f"  {MATCHES} matches are counted in {found['count_s']:.1f} s, and take {found['count_mb']:.1f} MB",
        *(f"  on the loop, {job}: {ms:.2f} ms" for job, ms in found["on_the_loop_ms"].items()),
    ]


def resident_mb():
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(row.split()[1]) for row in status if row.startswith("VmRSS")) / 1024


def on_the_loop(box, function):
    from crokiclock.app.command import Command

    class Call(Command):
        def carry_out(self, session):
            return function(session)

    return box.ask(Call()).result()


def wait_for_the_count(box):
    while on_the_loop(box, lambda session: session.scorebook.tables(session.roster)) is None:
        time.sleep(0.1)


def processor_ms(function):
    began_s = time.thread_time()
    function()
    return (time.thread_time() - began_s) * 1000


def jobs_of_the_loop(session):
    from crokiclock.app.commands.corrections import LeaveOut
    from crokiclock.app.commands.next_match import SeatPlayer
    from crokiclock.ui.menus.standings import StandingsPage
    from crokiclock.ui.scenes.record import record_of_next_match
    from tests.players.edits import adding, renaming

    session.run(adding(PLAYERS))
    for seat in range(4):
        session.run(SeatPlayer(seat, PLAYERS[seat]))
    last = session.journal_of(MATCHES)
    return {
        "the record": processor_ms(lambda: record_of_next_match(session)),
        "a result that changes": processor_ms(lambda: session.run(LeaveOut(last.number))),
        "a rename": processor_ms(lambda: session.run(renaming(PLAYERS[0], "Mum"))),
        "opening the standings": processor_ms(lambda: StandingsPage(session).view()),
    }


def slap_in_blocks(box, frames_sent_at):
    """The count waits while a clock runs. So only a slap that starts one can meet it at work."""
    from crokiclock.app.commands.clocks import Pause

    def count_on(session):
        if session.scorebook.tables(session.roster):
            shutil.rmtree(session.disk.folder / "index")
            session.scorebook.forget()
            session.scorebook.tables(session.roster)

    def slap_to_frame_ms(button):
        time.sleep(0.3)
        stamp = subject.press(subject.BUTTON_PINS[button], 0.2)
        return (min(at for at in frames_sent_at if at > stamp) - stamp) * 1000

    subject.press(subject.BUTTON_PINS[1])
    found, shooter = defaultdict(list), 0
    for block in range(BLOCKS):
        state = "counted" if block % 2 else "counting"
        for _ in range(SLAPS_A_BLOCK):
            box.ask(Pause()).result()
            if state == "counting":
                on_the_loop(box, count_on)
            else:
                wait_for_the_count(box)
            found[f"starts {state}"].append(slap_to_frame_ms(shooter))
            found[f"turns {state}"].append(slap_to_frame_ms(shooter))
            shooter = 1 - shooter
    return found


def be_the_subject(command):
    from crokiclock.cli import main
    from crokiclock.hal.panel import Panel
    from crokiclock.runtime.loop import Loop

    boxes, frames_sent_at, real_show, real_init = [], [], Panel.show, Loop.__init__

    def show(*arguments, **options):
        real_show(*arguments, **options)
        frames_sent_at.append(time.monotonic())

    def init(loop, box, *arguments, **options):
        boxes.append(box)
        real_init(loop, box, *arguments, **options)

    def scenario():
        [box], before_mb, began_s = boxes, resident_mb(), time.monotonic()
        wait_for_the_count(box)
        figures = {"count_s": time.monotonic() - began_s, "count_mb": resident_mb() - before_mb}
        figures["on_the_loop_ms"] = on_the_loop(box, jobs_of_the_loop)
        return figures | slap_in_blocks(box, frames_sent_at)

    Panel.show, Loop.__init__ = show, init
    subject.smbus2.SMBus, subject.Wire.khz = subject.Wire, 400
    threading.Thread(target=subject.play, args=(scenario,), daemon=True).start()
    sys.exit(main(command))


if __name__ == "__main__":
    be_the_subject(sys.argv[1:])
