"""Writes the stored night that test_formats.py reads: `python -m tests.desk.make_format2`.

It has every kind of line. Once a release has written this format, the file must never be made again.
"""

import shutil
import tempfile
from pathlib import Path

from crokiclock.store import nights
from crokiclock.tournament import requests, views
from crokiclock.tournament.cards import Card
from crokiclock.tournament.cuts import Cut
from crokiclock.tournament.plan import Plan, Ranking
from crokiclock.tournament.requests import Division
from tests.desk.desks import FIVE, TIMED, Desks, saved_sheet, take_sheet

STORED = Path(__file__).with_name("format2")


def play(desk):
    night_id = desk.snapshot.night.origin.id
    steps = [
        desk.start_clock(),
        desk.show_codes(True),
        desk.begin_pairing(night_id, 1),
        desk.hand_in(night_id, 1, "a-match", 0, Card(6, 2, 9, 5)),
        desk.ask(lambda night: requests.phone_card(night, 2, Card(4, 4))),
        desk.ask(lambda night: requests.enter_shoot_out(night, night.pairings[2].entrants)),
        desk.ask(lambda night: requests.arrive(night, "Zoë", division="Open")),
        desk.ask(requests.next_game),
        desk.ask(lambda night: requests.enter_card(night, requests.pairing_at(night, 2, 1).id, Card(8, 0))),
        desk.ask(
            lambda night: requests.move_card(night, *(requests.pairing_at(night, 2, n).id for n in (1, 2)))
        ),
        desk.ask(lambda night: requests.clear_card(night, 2)),
        desk.ask(requests.undo),
        desk.ask(lambda night: requests.call_off(night, requests.pairing_at(night, 2, 1).id)),
        desk.ask(lambda night: requests.leave(night, "Di")),
        desk.ask(lambda night: requests.change_ranking(night, Ranking(by="average"))),
    ]
    for step in steps:
        step.result()
    play_off(desk)
    take_sheet(desk, saved_sheet(desk).replace(",5,3,", ",7,1,"))
    desk.ask(requests.finish).result()
    desk.leave_out(night_id, False).result()


def play_off(desk):
    def ask(request, *arguments, **options):
        desk.ask(lambda night: request(night, *arguments, **options)).result()

    def fill_in():
        for board in views.boards(desk.snapshot.night.tournament):
            ask(requests.enter_card, board.pairing.id, Card(5, 3))

    cut = Cut(Plan(pairing="knock-out", top=4, third_place=True), "Open")
    ask(requests.next_stage, [cut], "Playoffs", anyway=True)
    fill_in()
    ask(requests.next_game)
    night = desk.snapshot.night.tournament
    ask(requests.enter_card, night.stage_pairings()[0].id, Card(0, 8))
    ask(requests.draw_again)
    fill_in()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        desk = Desks(Path(folder)).open()
        divisions = [Division("Open", FIVE, TIMED), Division("Juniors", ["Flo", "Gus"], TIMED)]
        desk.begin(lambda: requests.begin_divisions(divisions, "Spring open", "Morning")).result()
        play(desk)
        shutil.rmtree(STORED, ignore_errors=True)
        shutil.copytree(Path(folder) / nights.FOLDER, STORED / nights.FOLDER)
