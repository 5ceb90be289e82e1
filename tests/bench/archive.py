"""What `history` and `stats` cost on 10,000 matches, against the first release, which is taken from git.

The journals are real ones, of fully timed singles and doubles with their checkpoints. Each command runs as
a process of its own, start-up included, on a warm page cache.
"""

import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing
from pathlib import Path

from tests.bench.measuring import line
from tests.player import Player
from tests.results.journals import read, write

PLAYERS = ["Ann", "Bo", "Cy", "Dee", "Émile", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Zoë"]
MATCHES_AN_EVENING = 12
ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "5d0462c"
MATCHES = int(os.environ.get("MATCHES", 10_000))
TRIES = 15


def played(folder, chance, preset):
    """The records of one match, played at the pins."""
    box = Player(folder).start(preset=preset)
    with closing(box.sim):
        while box.phase != "over":
            if box.phase == "ready":
                box.wait(5).slap("a" if box.state["turn"] == "b" else "b")
            while box.phase == "running":
                box.shots(1, round(chance.uniform(3, 11), 3))
            box.score(*(chance.randrange(limit) for limit in (4, 10, 4, 10)))
        box.click()
    return read(folder, 1)


def fill(folder, count):
    """Eight matches are played, then copied with other ids, dates and players."""
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        presets = ["singles", "singles", "singles", "doubles"] * 2
        models = [played(Path(scratch, str(n)), chance, preset) for n, preset in enumerate(presets)]
    (folder / "matches").mkdir(parents=True)
    for number in range(1, count + 1):
        model = models[number % len(models)]
        seats = 4 if model[0]["setup"]["rules"]["format"] == "doubles" else 2
        players = [*chance.sample(PLAYERS, seats), "", ""][:4]
        day, place = divmod(number, MATCHES_AN_EVENING)
        date = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1_700_074_800 + day * 86400 + place * 900))
        model[0]["origin"] |= {"id": str(uuid.UUID(int=chance.getrandbits(128), version=4)), "date": date}
        model[0]["setup"]["players"] = players
        for record in model:
            if "summary" in record:
                record["summary"]["players"] = players
            if "detail" in record:
                record["detail"]["setup"]["players"] = players
        write(folder, number, model)


def unpack_first_release(to):
    to.mkdir()
    tar = subprocess.check_output(["git", "archive", FIRST_RELEASE, "crokiclock", "tests"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=tar, cwd=to, check=True)
    compileall.compile_dir(to / "crokiclock", quiet=1)  # as today's is, or each run would pay for it


def fill_in_format_1(release, folder, count):
    program = f"from tests.bench.archive import Path, fill; fill(Path({str(folder)!r}), {count})"
    subprocess.run([sys.executable, "-c", program], cwd=release, check=True)


def cpu_s(source, folder, count, command):
    """One run of the crokiclock whose package is in `source`."""
    arguments = [sys.executable, "-m", "crokiclock", command, "--data-dir", folder]
    process = subprocess.Popen(arguments, stdout=subprocess.PIPE, cwd=source)
    line_count = sum(1 for _ in process.stdout)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0 and line_count > (len(PLAYERS) if command == "stats" else count)
    return usage.ru_utime + usage.ru_stime


def many_matches(scratch):
    release, old, new = scratch / "first-release", scratch / "format-1", scratch / "todays-format"
    unpack_first_release(release)
    fill_in_format_1(release, old, MATCHES)
    fill(new, MATCHES)
    first_s = cpu_s(ROOT, new, MATCHES, "stats")
    lines = []
    for command in ("history", "stats"):
        runs = [
            (cpu_s(ROOT, new, MATCHES, command), cpu_s(release, old, MATCHES, command)) for _ in range(TRIES)
        ]
        name = f"`{command}` of {MATCHES} matches, against {FIRST_RELEASE}"
        lines.append(line(name, *map(min, zip(*runs, strict=True)), "s", 1))
    return [*lines, f"  the first command, which makes the index, takes {first_s:.2f} s"]
