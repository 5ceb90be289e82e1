"""Practice follows the roster, on the panel and on the history page."""

import json

from crokiclock.web import history
from tests.browser.conftest import serve  # noqa: F401
from tests.browser.live import get
from tests.players.edits import merging, renaming, unmerging
from tests.practice.drills import finish, practise, shoot, shown


def test_renames_and_merges_reach_practice(box, serve):  # noqa: F811
    def after(command):
        """Each player on the page, with their 20s."""
        box.sim.box.ask(command)
        box.wait(1)
        players = json.loads(get(site + "history/practice"))["players"]
        return {player["name"]: player["twenties"] for player in players}

    site = serve(history.routes(box.data_dir))
    finish(shoot(practise(box.on("players: [Ann, Bo]"), "Ann"), "ooo"))
    shoot(practise(box, "Bo"), "o")

    assert after(renaming("Bo", "Robert")) == {"Ann": 3, "Robert": 1} and "Robert" in box.text
    assert after(merging("Ann", into="Bo")) == {"Robert": 4} and shown(box) == ("1/1", "1", "3")
    assert after(unmerging("Ann")) == {"Ann": 3, "Robert": 1} and shown(box) == ("1/1", "1", "1")


def test_one_guest_never_has_anothers_best(box):
    finish(shoot(practise(box.on(), "(guest)"), "ooo"))
    assert shown(shoot(practise(box, "(guest)"), "o")) == ("1/1", "1", "1")
    assert "Guest 2" in box.power_cut().text and "#" not in box.text
