"""A club's nights, run through a desk's own files, with a plain record of every card beside them."""

import uuid
from collections import Counter, defaultdict
from datetime import date, timedelta
from random import Random

from crokiclock.desk.night import Night
from crokiclock.engine.setup import Origin
from crokiclock.players.roster import Roster
from crokiclock.settings.presets import PRESETS
from crokiclock.store.night_file import on_evening
from crokiclock.tournament import requests, views
from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan
from tests.tournament.night import next_stage_for_all

MEMBERS = [
    *("Margaret Oakeshott", "Dave Brandt", "Dave Bell", "Zoë Lindqvist", "Priya Raghunathan", "Tom O'Neil"),
    *("Jean-Luc Thibodeau", "Ann Lee", "Wei Zhang", "Olu Adeyemi", "Ruth Kuepfer", "Sam Tracey", "Ida Moss"),
    *("Noor Haddad", "Kit Marlow", "Eli Weber", "Bea Santos", "Gus Novak", "Hana Sato"),
]
DOUBLES = Plan(preset="doubles", rules=PRESETS["doubles"].rules)


def mondays(count, first="2026-01-05"):
    return [(date.fromisoformat(first) + timedelta(weeks=week)).isoformat() for week in range(count)]


class Club:
    def __init__(self, data_dir, seed=1):
        data_dir.mkdir(exist_ok=True)
        self.data_dir, self.random = data_dir, Random(seed)
        self.cards = defaultdict(dict)  # by date, then by game and board: each side's names, and its points

    def begin(self, day, entrants, plan=Plan(), title=""):  # noqa: B008
        origin = on_evening(Origin(uuid.UUID(int=self.random.getrandbits(128)).hex, "", True, ""), day)
        self.day = day
        self.night = Night.begin(self.data_dir, origin, requests.begin(entrants, plan, title), Roster())
        return self

    def ask(self, request, *arguments):
        self.night.add(request(self.night.tournament, *arguments))
        return self

    def play_stage(self):
        while True:
            now = self.night.tournament
            waiting = [board.pairing for board in views.boards(now) if board.card is None]
            self.night.add([event for each in waiting for event in self._enter(now, each)])
            if views.is_last_game(self.night.tournament):
                return self
            self.ask(requests.next_game)

    def _enter(self, tournament, pairing):
        points = self.random.choice([0, 2, 3, 5, 6, 8] if pairing.round_of else range(9))
        self.cards[self.day][pairing.game, pairing.board] = [(pairing.a, points), (pairing.b, 8 - points)]
        card = Card(points, 8 - points, self.random.randrange(12), self.random.randrange(12))
        return requests.enter_card(tournament, pairing.id, card, anyway=True)

    def play(self, day, entrants, plan=Plan(), title=""):  # noqa: B008
        return self.begin(day, entrants, plan, title).play_stage().ask(requests.finish, True)

    def play_weekly(self, days, members=MEMBERS, games=5):
        for day in days:
            attendance = self.random.randint(len(members) * 2 // 3, len(members))
            self.play(day, self.random.sample(members, attendance), Plan(games=games))
        return self

    def play_with_a_knock_out(self, day, entrants, title):
        self.begin(day, entrants, Plan(games=4), title).play_stage()
        self.ask(next_stage_for_all, Plan(pairing="knock-out", top=8, third_place=True), True)
        return self.play_stage().ask(requests.finish, True)

    def points_by_night(self):
        """By player and then by date, from the plain record alone."""
        points = defaultdict(Counter)
        for day, cards in self.cards.items():
            for side, scored in (each for card in cards.values() for each in card):
                for name in " & ".join(side).split(" & "):
                    points[name][day] += scored
        return points
