"""Seeded random play at every preset and every clock. SEEDS=50 tries each with each, and for longer."""

import os
import random
from itertools import cycle, product

import pytest

from crokiclock.settings.presets import CLOCKS, PRESETS
from crokiclock.store.journal import fold
from crokiclock.store.match_files import path_of
from tests.screens.fitting import faults

SETTINGS = """
players: [Ann, Bo, Zoë, WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW]
presets:
  rings: {like: home, entry: discs, scoring_mode: total, discs: 2, game_count: 2, game_time: 30s}
  pairs: {like: nca-doubles, discs: 1, game_time: 70s, game_count: 3, round_count: 2, tiebreak: even-rounds}
clocks:
  odd: {shot: [2s, 3.5s], bank: [4s, 0], increment: [1s, 0], bank_per: game, on_expiry: lose-shot}
"""


def gesture(box, dice):
    roll = dice.random()
    if roll < 0.24:
        box.wait(dice.choice((0.1, 0.4, 1, 7))).slap(dice.choice("ab"))
    elif roll < 0.47:
        box.turn(dice.choice((-9, -2, -1, 1, 1, 2, 3, 12)))
    elif roll < 0.78:
        box.click()
    elif roll < 0.88:
        box.hold()
    elif roll < 0.95 and box.phase in ("ready", "running", "paused"):
        box.choose("correct").turn(dice.randrange(5)).click()
    elif roll < 0.97:
        box.power_cut()
    else:
        box.wait(dice.choice((3, 25)))


def check_score(box):
    match, state = box.match, box.state
    rules = match.rules
    for game in match.card.games:
        for played in game.rounds:
            score, discs = played.score, rules.side_discs
            assert all(0 <= count <= discs for count in score.twenties or ())
            for total, count in zip(score.totals or (), score.twenties or (0, 0), strict=False):
                assert total % 5 == 0
                assert (
                    20 * count
                    <= total
                    <= (20 * count + 15 * (discs - count) if score.twenties else 20 * discs)
                )
        if rules.scoring_mode == "round-points":
            assert sum(game.points) == 2 * len(game.rounds)
    starter, other = (state[side] for side in ("ab" if state["starter"] == "a" else "ba"))
    assert 0 <= starter["shots"] - other["shots"] <= 1
    assert starter["shots"] <= rules.side_discs
    assert min(side[key] for side in (starter, other) for key in ("shot_ms", "bank_ms", "used_ms")) >= 0


def check_journal(box):
    journal = box.sim.box.session.journal
    assert fold(path_of(box.data_dir, journal.number).read_bytes()).timeline.match == journal.timeline.match


def cases():
    presets, clocks = [*PRESETS, "rings", "pairs"], [*CLOCKS, "odd"]
    if "SEEDS" in os.environ:
        return list(product(presets, clocks, range(int(os.environ["SEEDS"]))))
    return [(preset, clock, 0) for preset, clock in zip(presets * 2, cycle(clocks))]


@pytest.mark.parametrize(("preset", "clock", "seed"), cases())
def test_random_gestures(box, preset, clock, seed):
    dice = random.Random(f"{preset} {clock} {seed}")
    box.start(SETTINGS, preset, clock)
    for count in range(1, 61 if seed == 0 else 301):
        gesture(box, dice)
        if box.sim.box.session.journal:
            check_score(box)
            if count % 10 == 0:
                check_journal(box)
        if count % 3 == 0:
            assert faults(box.frame) == []
    # There is a way out of every screen: holds close it, and then the match can be ended.
    for _ in range(20):
        if box.phase in ("menu", "entry"):
            box.hold()
    if box.phase not in ("start", "over"):
        box.choose("end", "yes")
    if box.phase == "over":
        check_journal(box)
        box.click()
    assert box.phase == "start"
