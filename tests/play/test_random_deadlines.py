"""Seeded random play, with gestures just before and after every deadline. SEEDS=200 searches further.

The player looks at the panel, and acts a moment later. What a click then does must be what the panel offered.
"""

import os
import random
from collections import Counter

import pytest

from crokiclock.app import alarms
from crokiclock.ui import controller, words
from crokiclock.ui.pages import Menu
from crokiclock.ui.views import CardView, RowsView, ScoreView, WinnerView
from tests.play.test_random_gestures import check_journal, check_score

SETTINGS = """
players: [Ann, Bo]
presets:
  one-click: {entry: result, twenties: false, discs: 2, game_time: 12s, round_count: 3}
  series: {like: one-click, game_count: 3, round_count: 2}
  long-card: {like: home, points_to_win: 25, discs: 2, game_time: 20s}
clocks:
  warns: {shot: 4s}
  loses: {shot: 2s, on_expiry: lose-shot}
"""
GAMES = [
    ("one-click", "warns"),
    ("one-click", "loses"),
    ("series", "off"),
    ("series", "warns"),
    ("long-card", "loses"),
]
GESTURES = 70
CHANGES_THE_CARD = ("Undo", "Redo", "No more rounds", "Yes, no more rounds")
SWAPS = ("Swap sides", "Undo", "Redo")


class RandomPlayer:
    def __init__(self, box, dice, chosen_labels):
        self.box, self.dice, self.chosen_labels = box, dice, chosen_labels
        self.reached = Counter()

    def act(self):
        box, dice = self.box, self.dice
        roll = dice.random()
        if roll < 0.25:
            self.go_somewhere()
        elif roll < 0.45:
            box.turn(dice.choice((-3, -1, 1, 1, 2, 4)))
        elif roll < 0.65:
            self.click(after_s=0)
        else:
            self.act_at_a_deadline()

    def go_somewhere(self):
        """Straight to a place that blind gestures would seldom reach."""
        box, dice = self.box.wait(0.6), self.dice
        if box.frame.brightness is None:
            box.slap("a")
        elif box.phase == "start" and not box.sim.box.session.recorder.is_empty and dice.random() < 0.6:
            box.choose("past-results").turn(dice.randrange(3)).click().turn(dice.randrange(3)).click()
            box.choose("round").turn(dice.randrange(3)).click()
            self.reached["past results"] += 1
        elif box.phase in ("ready", "running", "paused") and dice.random() < 0.5:
            box.choose("correct").turn(dice.randrange(2)).click()
            self.reached["corrections"] += 1
        elif box.phase in ("ready", "running", "paused") and dice.random() < 0.3:
            box.choose("end", "yes").wait(0.6).click()
        else:
            box.slap(dice.choice("ab"))

    def deadlines(self):
        control = self.box.sim.box.controller
        found = {
            "notice": control.navigator.notice_until,
            "idle": control.alarms.touched_at + alarms.BLANK_MS,
        }
        if control.session.journal:
            match = control.session.match
            found["horn"] = match.game_watch.reaches(match.game_allowed_ms or 0)
            found["expiry"] = match.play.watch.reaches(match.play.allowed_ms or 0)
        return {name: at for name, at in found.items() if at is not None and at > control.session.now + 500}

    def act_at_a_deadline(self):
        box, dice = self.box, self.dice
        if not (deadlines := self.deadlines()):
            return
        name = dice.choice(sorted(deadlines))
        self.reached[name] += 1
        box.wait((deadlines[name] - box.sim.box.session.now) / 1000 - 0.1)
        after_s = dice.choice((0, 0.07, 0.099, 0.101, 0.13, 0.2, 0.4))
        if (roll := dice.random()) < 0.7:
            self.click(after_s)
        elif roll < 0.85:
            box.wait(after_s).slap(dice.choice("ab"))
        else:
            box.wait(after_s).hold()

    def click(self, after_s):
        box, session = self.box, self.box.sim.box.session
        offered, journal = box.frame.view, session.journal
        lit = (
            offered.rows[offered.cursor][0]
            if isinstance(offered, RowsView) and offered.cursor is not None
            else None
        )
        before = journal and journal.timeline.match
        self.chosen_labels.clear()
        box.wait(after_s).press("knob", 0.05).wait(0.05)

        assert self.chosen_labels in ([], [lit]), offered
        if journal is None:
            return
        if session.journal is None:
            assert isinstance(offered, WinnerView | CardView) or lit == "Undo"
            return
        after = session.match
        assert after.swapped == before.swapped or lit in SWAPS
        if after.card != before.card and lit not in CHANGES_THE_CARD:
            assert isinstance(offered, ScoreView) and offered.between, "only entry offers to score"
            old = [each for game in before.written_games for each in game.rounds]
            new = [
                each
                for game in after.written_games
                for each in game.rounds
                if all(each is not kept for kept in old)
            ]
            assert [f"Result: {words.pays(each.score, after)}" for each in new] == [offered.lines[1].centre]
            self.reached["a score"] += 1


@pytest.fixture
def chosen_labels(monkeypatch):
    """Of the menu items that are acted on. Idling is brought forward, to keep the test quick."""
    labels = []
    monkeypatch.setattr(
        Menu, "click", lambda menu, real=Menu.click: labels.append(menu.lit.label) or real(menu)
    )
    monkeypatch.setattr(alarms, "BLANK_MS", 15_000)
    for module in (alarms, controller):
        monkeypatch.setattr(module, "DIM_MS", 5000)
    monkeypatch.setattr(os, "fsync", lambda file: None)
    return labels


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_a_click_does_what_the_panel_offered(box, chosen_labels, seed):
    player = RandomPlayer(box, random.Random(seed), chosen_labels)
    for preset, clock in GAMES:
        box.data_dir = box.data_dir.with_name(f"{preset}-{clock}")
        box.start(SETTINGS, preset, clock)
        for _ in range(GESTURES):
            player.act()
            if box.sim.box.session.journal:
                check_score(box)
        if box.sim.box.session.journal:
            check_journal(box)
    if seed < 2:
        assert set(player.reached) == {
            "past results",
            "corrections",
            "a score",
            "notice",
            "idle",
            "horn",
            "expiry",
        }
