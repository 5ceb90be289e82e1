"""Writes the fixtures in format3/: `python -m tests.store.make_format3`.

Run it again only while format 3 is unreleased. After that the folder stands for what boxes have stored.
"""

import shutil
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from crokiclock.engine import events
from crokiclock.engine.clock import Clock
from crokiclock.engine.rules import Rules
from crokiclock.engine.setup import Booking, MatchSetup, Origin
from crokiclock.engine.sides import NOBODY, A, B
from crokiclock.store.disk import Disk
from crokiclock.store.match_files import path_of
from crokiclock.store.recorder import Recorder

FORMAT_1 = Path(__file__).parent / "format1"
FORMAT_2 = Path(__file__).parent / "format2"
FORMAT_3 = Path(__file__).parent / "format3"
TIMED = MatchSetup(
    preset="club",
    rules=Rules(discs=3, entry="result", game_time_ms=480_000),
    clock_name="strict",
    clock=Clock(shot_ms=(10_000, 10_000), on_expiry="lose-shot"),
    names=("Left", "Right"),
    players=("Ann", "Bo", "", ""),
    starter=A,
)
UNTIMED = replace(
    TIMED,
    preset="home",
    rules=Rules(scoring_mode="differential", round_count=None, points_to_win=100, twenties=False),
    clock_name="off",
    clock=Clock(off=True),
    players=NOBODY,
)

# Each kind of event, with its fields after `at`. They happen a second apart.
EVERY_KIND = [
    (events.ShotTaken,),
    (events.Checkpoint,),
    (events.ShotLost,),
    (events.SlapForgotten,),
    (events.Paused,),
    (events.TimeCorrected, A, 5000),
    (events.GameClockCorrected, 300_000),
    (events.RoomClockRead, 290_000, True, False),
    (events.Halted,),
    (events.GameClockStarted,),
    (events.Resumed,),
    (events.EntryOpened,),
    (events.EntryLeft,),
    (events.EntryOpened,),
    (events.RoundScored, (-1, 2, 1)),
    (events.ClockChanged, "bank", Clock(bank_ms=(90_000, 90_000))),
    (events.Undone,),
    (events.StarterCorrected, int(A)),
    (events.SidesSwapped,),
    (events.RoundBegun,),
    (events.ShotTaken,),
    (events.Undone,),
    (events.Redone,),
    (events.Undone,),
    (events.EntryOpened,),
    (events.RoundScored, (1, 0, 0)),
    (events.RoundCorrected, 0, 1, (-1, 1, 0)),
    (events.PlayersCorrected, ("Ann", "Zoë", "", "")),
    (events.HandicapsCorrected, ("Ann", "Zoë", "", ""), (0, 1), replace(TIMED.clock, shot_ms=(10_000, 0))),
    (events.TimeCalled,),
    (events.GameCalled,),
    (events.RoundAdded, 0, (0, 0, 0)),
    (events.Dismissed,),
    (events.LeftOut,),
    (events.PutBack,),
    (events.Reopened,),
    (events.Dismissed,),
]
ABANDONED = [
    (events.EntryOpened,),
    (events.RoundScored, (20, 55)),
    (events.MatchAbandoned,),
    (events.Dismissed,),
]


def play(journal, happenings):
    for kind, *fields in happenings:
        journal.record(kind(journal.timeline.last_at + 1000, *fields))


def begin(recorder, setup, minute, booking=None):
    origin = Origin(f"00000000-0000-4000-8000-{minute:012}", f"2026-12-26T19:{minute:02}:00Z", True, "c0ffee")
    return recorder.create(events.MatchStarted(10_000, origin, setup, booking))


def make(folder):
    shutil.rmtree(folder, ignore_errors=True)
    path_of(folder, 1).parent.mkdir(parents=True)
    shutil.copy(path_of(FORMAT_1, 1), path_of(folder, 1))
    shutil.copy(path_of(FORMAT_1, 7), path_of(folder, 2))
    with closing(Disk(folder)) as disk:
        recorder = Recorder(disk, "c0ffee", lambda: True)
        # 1 and 2 begin in format 1. One is corrected later, and the other was in play at the upgrade.
        play(recorder.numbered(1), [(events.PlayersCorrected, ("Cy", "Dee", "", ""))])
        play(recorder.numbered(2), [(events.MatchAbandoned,), (events.Dismissed,)])
        play(begin(recorder, TIMED, minute=10, booking=Booking("c1ab" * 8, 5, game=2)), EVERY_KIND)
        play(begin(recorder, UNTIMED, minute=20), ABANDONED)
        play(begin(recorder, replace(TIMED, starter=B), minute=30), [(events.ShotTaken,)] * 3)
        assert disk.flush()
    last = path_of(folder, 5)
    last.write_bytes(last.read_bytes()[:-20])  # a torn end


if __name__ == "__main__":
    make(Path(sys.argv[1]) if sys.argv[1:] else FORMAT_3)
