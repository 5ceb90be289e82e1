"""What a running clock costs, and whether stalls change the time that it charges."""

from concurrent.futures import ThreadPoolExecutor

from crokiclock.store.journal import fold
from crokiclock.store.match_files import path_of
from tests.bench.measuring import BASELINE, CLOCKS, line, measure, product


def while_a_clock_runs(scratch):
    with ThreadPoolExecutor(4) as pool:
        runs = {
            clock: pool.submit(measure, "running", product(scratch, "--clock", clock)) for clock in CLOCKS
        }
        baseline = pool.submit(measure, "running", BASELINE)
        blank = pool.submit(measure, "blank", product(scratch))
    lines, theirs = [], baseline.result()
    for clock, run in runs.items():
        ours = run.result()
        lines += [
            line(
                f"Bus bytes while the {clock} clock runs", ours["bytes_a_s"], theirs["bytes_a_s"], "B/s", 0.25
            ),
            line(f"CPU while the {clock} clock runs", ours["cpu_ms_a_s"], theirs["cpu_ms_a_s"], "ms/s", 1),
        ]
    idle = "Blank for 60 s, watchdog fed every 10 s: {wakes} wakes, {writes} bus writes"
    return [*lines, idle.format(**blank.result())]


def errors_under_stalls_ms(scratch, name):
    """For each turn of one match, the time in the journal less the time between the pin's stamps."""
    data_dir = scratch / name
    stamped_ms = measure("stalls", product(scratch, "--preset", "many", data_dir=data_dir))["lengths_ms"]
    match = fold(path_of(data_dir, 1).read_bytes()).timeline.match
    charged_ms = [shot.ms for played in match.card.game.rounds for shot in played.shots]
    return [charged - stamped for charged, stamped in zip(charged_ms, stamped_ms, strict=True)]


def time_charged(scratch):
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(errors_under_stalls_ms, scratch, name) for name in ("stalls-1", "stalls-2")]
    errors_ms = [error for run in runs for error in run.result()]
    worst_ms = max(map(abs, errors_ms))
    return [
        f"Under stalls, {len(errors_ms)} turns: worst error {worst_ms:.3f} ms, sum {sum(errors_ms):+.3f} ms"
    ]
