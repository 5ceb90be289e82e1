"""`make bench`: the product beside the baseline. docs/reference/performance.md has the figures."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.bench.archive import many_matches
from tests.bench.clocks import time_charged, while_a_clock_runs
from tests.bench.desk import slaps_at_a_desk
from tests.bench.event import whole_event
from tests.bench.hall import hall
from tests.bench.long_match import long_match
from tests.bench.measuring import HEADINGS, SETTINGS
from tests.bench.old_club import old_club
from tests.bench.phone import phone_saving
from tests.bench.records import records
from tests.bench.season import season
from tests.bench.slaps import slap_to_frame
from tests.bench.start_up import start_up

# Each part takes a scratch folder, and returns its lines. The parts of one stage run side by side: those of
# the last sleep nearly all the time, while the others each need the processor to themselves.
STAGES = (
    [start_up],
    [long_match],
    [records],
    [season],
    [many_matches],
    [old_club],
    [whole_event],
    [hall],
    [slaps_at_a_desk],
    [while_a_clock_runs, slap_to_frame, phone_saving, time_charged],
)


def main(wanted):
    known = [part.__name__ for stage in STAGES for part in stage]
    if unknown := set(wanted) - set(known):
        sys.exit(f"no part is called {unknown.pop()}; the parts are {', '.join(known)}")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(known)) as pool:
        scratch = Path(folder)
        (scratch / "settings.yaml").write_text(SETTINGS)
        print(HEADINGS, flush=True)
        for stage in STAGES:
            runs = [pool.submit(part, scratch) for part in stage if part.__name__ in (wanted or known)]
            for run in runs:
                print(*run.result(), sep="\n", flush=True)


main(sys.argv[1:])
