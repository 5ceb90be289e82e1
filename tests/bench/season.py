"""A season of 40 nights in a club's tenth year against its first, and slaps while it is published.

The club has 30 members and a box at one board, which has played five matches each night.
"""

import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import threading
import time
import uuid
from statistics import median

from crokiclock.archive.questions import Archive
from crokiclock.season.rule import Rule
from crokiclock.season.seasons import Season
from crokiclock.secretary import gathering
from crokiclock.store.season_files import read_seasons, write_season
from crokiclock.web.season_shapes import season_so_far
from tests.bench import archive, subject
from tests.bench.measuring import line, product
from tests.browser.live import get
from tests.season.club import Club, mondays

YEARS, NIGHTS, MATCHES_A_NIGHT = int(os.environ.get("YEARS", 10)), 40, 5
MEMBERS = [f"Firstname{number} Surname{number}" for number in range(30)]
RUNS, BLOCKS, SLAPS_A_BLOCK = 5, 4, 20
MAX_MB = 2


def add_year(data_dir, year):
    days = mondays(NIGHTS, f"{year}-01-05")
    Club(data_dir, seed=year).play_weekly(days, MEMBERS, games=6)
    write_season(data_dir, Season(uuid.uuid4().hex, 1, str(year), days[0], days[-1], Rule(best=30)))


def run(command, data_dir):
    """Its seconds of processor time, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output([sys.executable, "-m", "crokiclock", command, "--data-dir", data_dir])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def asked_again_ms(data_dir):
    """Its nights have been read already, so this is where the length of the folder's list shows most."""
    times_ms = []
    for _ in range(1 + RUNS):
        began_s = time.process_time()
        with Archive(data_dir) as asked:
            seasons, _ = read_seasons(data_dir)
            so_far = gathering.gather(asked, gathering.current(asked, seasons))
            json.dumps(season_so_far(so_far, seasons, asked.give_way))
        times_ms.append((time.process_time() - began_s) * 1000)
    return min(times_ms)


def season(scratch):
    first, tenth = scratch / "first-year", scratch / "tenth-year"
    add_year(first, 2026)
    shutil.copytree(first, tenth)
    for year in range(2027 - YEARS, 2026):
        add_year(tenth, year)
    for folder, years in ((first, 1), (tenth, YEARS)):
        archive.fill(folder, years * NIGHTS * MATCHES_A_NIGHT)
        run("season", folder)  # which makes the index
    lines = []
    for command in ("season", "publish"):
        runs = [[run(command, folder)[0] for folder in (tenth, first)] for _ in range(RUNS)]
        lines.append(
            line(f"{command}, tenth year against first", *map(min, zip(*runs, strict=True)), "s", 1.5)
        )
    lines.append(line("  the file, against its limit", len(run("publish", tenth)[1]) / 1e6, MAX_MB, "MB", 1))
    lines.append(line("  the page's table, asked again", *map(asked_again_ms, (tenth, first)), "ms", 1.5))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = product(scratch, "--preset", "many", "--web", address, data_dir=tenth)
    done = subprocess.run(
        [sys.executable, "-W", "ignore", "-m", __name__, *command],
        env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"},
        timeout=600,
        stdout=subprocess.PIPE,
        check=True,
    )
    found = json.loads(done.stdout.splitlines()[-1])
    return [
        *lines,
        line(
            "Slap to frame while publishing, against after it",
            median(found["busy"]),
            median(found["idle"]),
            "ms",
            1.1,
        ),
        line("  the slowest", max(found["busy"]), max(found["idle"]), "ms"),
    ]


def slaps_while_publishing(frames_sent_at):
    """Another process asks for the season's table and its file, again and again, in every other block."""
    url = f"http://{sys.argv[sys.argv.index('--web') + 1]}/history"
    asking = f"while True: get('{url}/season'); get('{url}/publish?season=2026')"
    time.sleep(3)
    get(f"{url}/matches")
    subject.press(subject.BUTTON_PINS[1])
    found, shooter = {"busy": [], "idle": []}, 0
    for block in range(BLOCKS):
        state = "idle" if block % 2 else "busy"
        job = asking if state == "busy" else "input()"
        program = f"from tests.browser.live import get\nprint(flush=True)\n{job}"
        with subprocess.Popen(
            [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as asker:
            asker.stdout.readline()
            for _ in range(SLAPS_A_BLOCK):
                time.sleep(0.3)
                stamp = subject.press(subject.BUTTON_PINS[shooter], 0.2)
                found[state].append((min(at for at in frames_sent_at if at > stamp) - stamp) * 1000)
                shooter = 1 - shooter
            assert asker.poll() is None
            asker.kill()
    return found


def be_the_subject(command):
    from crokiclock.cli import main
    from crokiclock.hal.panel import Panel

    frames_sent_at, real_show = [], Panel.show

    def show(*arguments, **options):
        real_show(*arguments, **options)
        frames_sent_at.append(time.monotonic())

    Panel.show = show
    subject.smbus2.SMBus, subject.Wire.khz = subject.Wire, 400
    threading.Thread(
        target=subject.play, args=(lambda: slaps_while_publishing(frames_sent_at),), daemon=True
    ).start()
    sys.exit(main(command))


if __name__ == "__main__":
    be_the_subject(sys.argv[1:])
