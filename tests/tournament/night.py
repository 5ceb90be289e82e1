"""A tournament for tests to play with: each request is made and its events are taken in."""

from collections import Counter

from crokiclock.tournament import requests, tables, views
from crokiclock.tournament.cards import Card
from crokiclock.tournament.cuts import Cut
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.state import fold


def players(count):
    return [f"P{number}" for number in range(1, count + 1)]


def stronger_wins(pairing):
    """P1 beats everyone, and P2 everyone but P1."""
    a, b = (min(int(name[1:]) for name in side) for side in (pairing.a, pairing.b))
    return Card(6, 2, 5, 3) if a < b else Card(2, 6, 3, 5)


def next_stage_for_all(tournament, plan, anyway=False):
    return requests.next_stage(tournament, [Cut(plan, each) for each in tournament.divisions], anyway=anyway)


def facts(tournament):
    """All that a tournament holds, without what it has only worked out from that."""
    return {name: value for name, value in vars(tournament).items() if name not in ("memo", "schedule")}


class Night:
    def __init__(self, count, **plan):
        self.now = fold(requests.begin(players(count), Plan(**plan)))

    def ask(self, request, *arguments, **options):
        events = request(self.now, *arguments, **options)
        self.now = self.now.after(events)
        return events

    def at(self, game, board):
        return requests.pairing_at(self.now, game, board)

    def fixture(self, pairing):
        return views.fixture(self.now, pairing)

    def fill_in(self, score=stronger_wins):
        """Enters every card that the present game lacks."""
        waiting = [board.pairing for board in views.boards(self.now) if board.card is None]
        cards = [requests.enter_card(self.now, pairing.id, score(pairing)) for pairing in waiting]
        self.now = self.now.after(event for events in cards for event in events)
        return self

    def play(self, games):
        for _ in range(games):
            self.fill_in().ask(requests.next_game)
        return self

    def play_stage(self, score=stronger_wins):
        while not views.is_last_game(self.fill_in(score).now):
            self.ask(requests.next_game)
        return self

    @property
    def pairings(self):
        """The present stage's, without byes."""
        return [pairing for pairing in self.now.stage_pairings() if not pairing.is_bye]

    @property
    def games_each(self):
        return Counter(name for pairing in self.pairings for name in pairing.entrants)

    @property
    def ranks(self):
        return [[(line.rank, line.player) for line in table.standings] for table in tables.of_stage(self.now)]
