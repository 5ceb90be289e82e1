"""Events of every shape, with whatever a day brings. `EVENTS=3000 pytest` on this file is the long run."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from crokiclock import Refusal
from crokiclock.sheets.reading import read_sheet
from crokiclock.sheets.writing import write_sheet
from crokiclock.tournament import brackets, cut_checks, places, requests, tables, ties, views
from crokiclock.tournament.cards import Card
from crokiclock.tournament.cuts import Cut
from crokiclock.tournament.plan import Plan, Ranking
from crokiclock.tournament.requests import Division
from crokiclock.tournament.state import fold
from tests.tournament.night import facts

EVENTS = int(os.environ.get("EVENTS", "25"))
STEPS = 45
AWKWARD_NAMES = ["Zoë", "Vale, Nora", "Al > Bo", "=Sum", "007", 'Big "D"', "O'Neil; Jr"]


class Day:
    def __init__(self, seed):
        self.dice = dice = Random(seed)
        self.names = iter([*dice.sample(AWKWARD_NAMES, 3), *(f"P{number}" for number in range(200))])
        self.boards = dice.choice([None, None, 9, 12])
        divisions = []
        for name in dice.choice([[""], [""], ["Open", "Juniors"], ["1", "2", "Cues"]]):
            plan = self.plan(dice.choice(["round-robin", "round-robin", "swiss", "partners", "knock-out"]))
            size = plan.board_players * plan.pools + dice.randrange(7)
            divisions.append(Division(name, [next(self.names) for _ in range(size)], plan))
        self.now = fold(requests.begin_divisions(divisions, stage_name=dice.choice(["", "Morning"])))

    def plan(self, pairing, top=None, most_pools=3):
        dice = self.dice
        return Plan(
            pairing,
            games=dice.choice([None, 1, 2, 3]),
            boards=self.boards,
            pools=1 if pairing == "knock-out" else dice.randint(1, most_pools),
            top=top,
            third_place=dice.random() < 0.5,
            ranking=dice.choice([Ranking(), Ranking(), Ranking("average", ("head-to-head", "twenties"))]),
        )

    def ask(self, request, *arguments, **options):
        with suppress(Refusal):
            self.now = self.now.after(request(self.now, *arguments, **options))

    def card(self, pairing):
        """With few different scores, so that there are ties."""
        points = self.dice.choice([0, 2, 4, 4, 6, 8])
        winner = self.dice.choice("ab") if pairing.round_of and points == 4 else None
        return Card(points, 8 - points, self.dice.randrange(2), self.dice.randrange(2), winner)

    def any_called_pairing(self):
        called = [each for each in self.now.pairings.values() if each.board and each.game <= self.now.game]
        return self.dice.sample(called, min(1, len(called)))

    def play(self):
        for pairing in views.missing(self.now):
            if self.dice.random() < 0.95:
                self.ask(requests.enter_card, pairing.id, self.card(pairing), anyway=True)
        if views.is_last_game(self.now):
            self.next_stage()
        else:
            self.ask(requests.next_game, anyway=True)

    def next_stage(self):
        dice, cuts = self.dice, []
        for division in views.places(self.now):
            grades = sorted({place.grade for place in division.places} - {""})
            for grade in grades if grades and dice.random() < 0.8 else [None]:
                pairing = dice.choice(["knock-out", "round-robin", "round-robin", "swiss"])
                plan = self.plan(pairing, dice.choice([None, None, 2, 4, 5, 8]), 1 if grade else 3)
                if dice.random() < 0.85:
                    cuts.append(Cut(plan, division.division, grade, graded=dice.random() < 0.7))
        if len(self.now.stages) < 4:
            self.ask(requests.next_stage, cuts, anyway=True)

    def arrive(self):
        name = self.dice.choice([next(self.names), *sorted(self.now.absent)])
        division = self.dice.choice(self.now.divisions)
        self.ask(requests.arrive, name, catches_up=self.dice.random() < 0.3, division=division)

    def leave(self):
        self.ask(requests.leave, self.dice.choice(self.now.entrants))

    def forfeit(self):
        for pairing in self.any_called_pairing():
            self.ask(requests.forfeit, pairing.id, self.dice.choice(["a", "b", "both"]))

    def correct(self):
        for pairing in self.any_called_pairing():
            self.ask(requests.enter_card, pairing.id, self.card(pairing), anyway=True)
        if self.dice.random() < 0.7:
            self.ask(requests.draw_again, anyway=True)

    def clear(self):
        for pairing in self.any_called_pairing():
            self.ask(self.dice.choice([requests.clear_card, requests.call_off]), pairing.id)

    def shoot_out(self):
        for tie in list(ties.unsettled(self.now))[:2]:
            self.ask(requests.enter_shoot_out, self.dice.sample(tie.names, len(tie.names)))

    def undo(self):
        for step in self.dice.sample(steps := requests.steps(self.now, 3), min(1, len(steps))):
            self.ask(requests.undo, step.step)
        if (offered := requests.to_redo(self.now)) and self.dice.random() < 0.3:
            self.ask(requests.redo, offered.step)

    def step(self):
        rare = [self.arrive, self.leave, self.forfeit, self.clear, self.shoot_out, self.next_stage]
        self.dice.choice([*rare, *[self.correct, self.undo] * 2, *[self.play] * 7])()


def check_boards(tournament):
    games = [pairing for pairing in tournament.pairings.values() if not pairing.is_bye]
    seats = Counter((pairing.game, name) for pairing in games for name in pairing.entrants)
    boards = Counter((pairing.game, pairing.board) for pairing in games)
    assert [taken for taken, count in (seats + boards).items() if count > 1] == []


def check_places(tournament):
    divisions = views.places(tournament)
    assert sorted(place.player for each in divisions for place in each.places) == sorted(tournament.entrants)
    for division in divisions:
        ranks = [place.rank for place in division.places]
        assert ranks == [1 + sum(other < rank for other in ranks) for rank in sorted(ranks)]
        finals = [each for each in tournament.pairings.values() if each.round_of == 2]
        winners_of_finals = [tournament.row(final).winner for final in finals]
        assert division.winner is None or tournament.finished or (division.winner,) in winners_of_finals


def told(every_table):
    """Those who share a rank may come in any order."""
    lines = {table.key: {line.player: line for line in table.standings} for table in every_table}
    divisions = places.overall(every_table, finished=True)
    return lines, {each.player: (each.rank, each.grade) for division in divisions for each in division.places}


def check_sheet(tournament):
    sheet = read_sheet(write_sheet(views.sheet(tournament)).encode()).sheet
    assert told(tables.of_sheet(sheet)) == told(tables.of_tournament(tournament))
    return sheet


@pytest.mark.parametrize("seed", range(EVENTS))
def test_nobody_is_at_two_boards_everyone_has_a_place_and_the_sheet_reads_back(seed):
    day = Day(seed)
    for step in range(STEPS):
        day.step()
        check_boards(day.now)
        check_places(day.now)
        brackets.brackets(day.now), cut_checks.findings(day.now)  # what the pages ask must never raise
        if step % 5 == 0:
            check_sheet(day.now)
    day.ask(requests.finish, anyway=True)
    assert facts(fold(day.now.journal)) == facts(day.now)
    sheet, ranked = check_sheet(day.now), told(tables.of_tournament(day.now))
    assert told(tables.of_tournament(fold(requests.begin_from_sheet(sheet, Plan())))) == ranked
    assert requests.mend_from_sheet(day.now, sheet, Plan()) == []
