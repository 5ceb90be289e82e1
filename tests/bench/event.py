"""What a card costs a desk as the field grows, and the final places of the largest event."""

import json
import time
from functools import partial
from statistics import median

from crokiclock.tournament import requests, views
from crokiclock.tournament.cuts import Cut
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.state import fold
from crokiclock.web.desk.feed import Feed
from crokiclock.web.desk.results import results
from tests.bench.measuring import line
from tests.desk.desks import Desks
from tests.tournament.night import Night, next_stage_for_all, stronger_wins

SMALL, LARGE = 32, 256
CARDS = 15
PLACES_TARGET_MS = 1000


def card_ms(folder, night):
    """Processor time until a card is on the disk, and the room's message and standings are encoded."""
    desks = Desks(folder)
    desk = desks.open()
    desk.begin(lambda: night.now.journal).result()
    desk.work(lambda: Feed().follow(desk)).result()
    times = []
    for board in views.boards(night.now)[:CARDS]:
        enter = partial(requests.enter_card, pairing_id=board.pairing.id, card=stronger_wins(board.pairing))
        began = time.process_time()
        desk.ask(enter).result()
        json.dumps(results(desk.snapshot.night))
        times.append(1000 * (time.process_time() - began))
    desks.close()
    return median(times)


def half_played(count):
    return Night(count).play(count // 2)


def places_ms():
    """From a journal that has just been read, so that nothing is remembered."""
    night = Night(LARGE).play_stage()
    night.ask(next_stage_for_all, Plan(pools=16))
    playoffs = [
        Cut(Plan("knock-out", top=4, third_place=True), grade=pool.name) for pool in night.now.stage.pools
    ]
    night.play_stage().ask(requests.next_stage, playoffs)
    tournament = fold(night.play_stage().now.journal)
    began = time.process_time()
    [division] = views.places(tournament)
    assert len(division.places) == LARGE
    return 1000 * (time.process_time() - began)


def whole_event(scratch):
    small, large = (card_ms(scratch / f"event-{count}", half_played(count)) for count in (SMALL, LARGE))
    return [
        line(f"A card among {LARGE} players, against {SMALL}", large, small, "ms", LARGE // SMALL),
        line(f"Final places for {LARGE}, against a second", places_ms(), PLACES_TARGET_MS, "ms", 1),
    ]
