"""The time to the first frame, and the memory used, with an empty data folder and with a crowded one."""

import shutil
from collections import defaultdict
from statistics import median

from crokiclock.store.match_files import path_of
from tests.bench.long_match import play_round
from tests.bench.measuring import BASELINE, line, measure, product
from tests.player import Player

MATCHES_STORED = 10_000
STARTS, STARTS_WITH_MEMORY = 15, 5  # memory takes 2 s to settle, and hardly varies


def crowded_folder(scratch):
    player = Player(scratch / "crowded").start().score(0, 0, 0, 0)
    for _ in range(3):
        play_round(player)
    player.click().off()
    for number in range(2, MATCHES_STORED + 1):
        shutil.copy(path_of(player.data_dir, 1), path_of(player.data_dir, number))
    return player.data_dir


def start_up(scratch):
    crowded = crowded_folder(scratch)
    times_ms, peaks_mb = defaultdict(list), defaultdict(list)
    for attempt in range(STARTS):
        commands = {
            "baseline": BASELINE,
            "empty": product(scratch),
            "crowded": product(scratch, data_dir=crowded),
        }
        for name, command in commands.items():
            figures = measure("start_and_slap" if attempt < STARTS_WITH_MEMORY else "start", command)
            times_ms[name].append(1000 * (figures["first_frame_at"] - figures["launched_at"]))
            if "peak_kb" in figures:
                peaks_mb[name].append(figures["peak_kb"] / 1024)
        path_of(crowded, MATCHES_STORED + 1).unlink(missing_ok=True)  # the match that the slap began
    their_ms, their_mb = median(times_ms["baseline"]), median(peaks_mb["baseline"])
    lines = []
    for name, label in (("empty", ""), ("crowded", f", {MATCHES_STORED:,} matches stored")):
        lines.append(line(f"Start to first frame{label}", median(times_ms[name]), their_ms, "ms", 1.7))
        lines.append(line(f"Peak memory{label}", median(peaks_mb[name]), their_mb, "MB", 1.35))
    return lines
