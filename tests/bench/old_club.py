"""What a question costs in a club's tenth year, against its first: 500 nights of 80 cards, and 50.

The pages are asked of a real `crokiclock desk`, which has the same routes for them as a box.
"""

import random
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import date, timedelta
from statistics import median

from crokiclock.engine.setup import Origin
from crokiclock.players.roster import Roster
from crokiclock.results.panel_counts import PanelCounts
from crokiclock.store import nights
from crokiclock.store.night_file import NightFile, on_evening
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.state import fold
from tests.bench.measuring import line
from tests.desk.laptop import Laptop

MEMBERS = [f"Member {number}" for number in range(30)]
OLD, YOUNG = 500, 50
LAST_EVENING = date(2026, 1, 31)
TRIES = 21
TARGET = 1.5


def night_origin(weeks_ago):
    return on_evening(
        Origin(f"{weeks_ago:032x}", "", True, ""), str(LAST_EVENING - timedelta(weeks=weeks_ago))
    )


def fill(data_dir, night_count):
    """Twenty of the members play eight games each, once a week."""
    for weeks_ago in range(night_count):
        chance = random.Random(weeks_ago)
        events = list(requests.begin(chance.sample(MEMBERS, 20), Plan(games=8)))
        drawn = fold(events)
        for pairing_id in drawn.pairings:
            points = chance.randrange(9)
            events += requests.enter_card(drawn, pairing_id, Card(points, 8 - points, 3, 5), anyway=True)
        origin = night_origin(weeks_ago)
        NightFile.create(nights.path_of(data_dir, origin.id), origin, events)


def old_club(scratch):
    clubs = [scratch / f"{count}-nights" for count in (OLD, YOUNG)]
    with ExitStack() as stack:
        laptops = []
        for data_dir, night_count in zip(clubs, (OLD, YOUNG), strict=True):
            data_dir.mkdir()
            fill(data_dir, night_count)
            laptops.append(Laptop(data_dir).start())
            stack.callback(laptops[-1].kill)
        began_s = time.monotonic()
        evening_s_figures(clubs[0])
        indexing_s = time.monotonic() - began_s
        counts = [PanelCounts(data_dir, Roster(), night_origin(0), lambda: None, {}) for data_dir in clubs]
        return [
            _compared("An evening's figures, 500 nights against 50", evening_s_figures, clubs),
            _compared("The history's first page", history_s_first_page, laptops),
            _compared("The phone's Results", lambda laptop: laptop.ask("/api/phone/evening"), laptops),
            _compared("A new card, until the panel has counted it", new_card, counts, target=None),
            f"  the index of {OLD} nights is made in {indexing_s:.1f} s",
        ]


def _compared(name, ask, subjects, target=TARGET):
    """Medians, taken by turns, after one time each that is not counted."""

    def milliseconds(subject):
        began_s = time.monotonic()
        ask(subject)
        return (time.monotonic() - began_s) * 1000

    _, *runs = ([milliseconds(subject) for subject in subjects] for _ in range(1 + TRIES))
    return line(name, *map(median, zip(*runs, strict=True)), "ms", target)


def evening_s_figures(data_dir):
    command = [sys.executable, "-m", "crokiclock", "stats", "--evening", "last", f"--data-dir={data_dir}"]
    assert subprocess.check_output(command).count(b"Member") >= 20


def history_s_first_page(laptop):
    newest = laptop.ask("/history/matches")["matches"][0]
    assert laptop.ask(f"/history/figures?evening={newest['number']}")["tables"]


def new_card(counts):
    file = NightFile.read(nights.path_of(counts.folder, counts.now.id))
    card = Card(4, 4, len(file.entries) % 12, 0)
    file.append(requests.enter_card(fold(file.tournament_events), 1, card, anyway=True))
    counts.tables()
