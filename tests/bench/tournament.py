"""Times draws and standings for a large field: `python -m tests.bench.tournament [PLAYERS]`.

Each figure is the median of three runs in this process, in processor time. The target for 128 players is 1 s.
"""

import sys
import time
from statistics import median

from crokiclock.sheets.reading import read_sheet
from crokiclock.sheets.writing import write_sheet
from crokiclock.tournament import requests, tables, views
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.state import fold
from tests.tournament.night import Night, players

PLANS = {
    "A whole round robin": {},
    "The same on 13 boards": {"boards": 13},
    "The same on 1 board": {"boards": 1},
    "12 games each": {"games": 12},
    "12 pools": {"pools": 12},
    "Changing partners, whole": {"pairing": "partners"},
}


def milliseconds(work, *arguments):
    times = []
    for _ in range(3):
        began = time.process_time()
        work(*arguments)
        times.append(1000 * (time.process_time() - began))
    return f"{median(times):10.0f}"


def standings_of(text):
    return tables.of_sheet(read_sheet(text).sheet)


def main(count):
    print(f"{f'{count} players, in ms':30}{'Draw':>10}{'Arrival':>10}{'Leaver':>10}")
    for title, plan in PLANS.items():
        under_way = Night(count - 1, **plan).play(3).now
        draw = milliseconds(requests.begin, players(count), Plan(**plan))
        arrival = milliseconds(requests.arrive, under_way, f"P{count}")
        print(f"{title:30}{draw}{arrival}{milliseconds(requests.leave, under_way, 'P3')}")

    swiss = Night(count, pairing="swiss").play(7).fill_in().now
    print(f"{'The eighth round of a Swiss':30}{milliseconds(requests.next_game, swiss)}")

    played = Night(count).play_stage().now
    text = write_sheet(views.sheet(played))
    print(f"With all {len(played.pairings):,} cards of a whole round robin in:")
    print(f"{'The standings':30}{milliseconds(tables.of_tournament, played)}")
    print(f"{'The same, from its sheet':30}{milliseconds(standings_of, text)}")
    print(f"{'Folding its journal':30}{milliseconds(fold, played.journal)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 128)
