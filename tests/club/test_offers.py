"""The box offers its board's next game, and keeps out of the way."""

from contextlib import closing

import pytest

from crokiclock import Refusal
from crokiclock.app.commands.club import ChooseBoard, HearDesk
from crokiclock.app.commands.dial import ChoosePreset
from crokiclock.app.commands.phones import PhoneChange
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from crokiclock.ui.views import OfferView
from tests.club.nights import FIVE, FarNight, HostedNight, plan, run
from tests.phone.caller import Caller
from tests.play.test_menus import costs
from tests.players.edits import adding, renaming


def is_on_offer(box):
    return isinstance(box.frame.view, OfferView)


def test_either_button_begins_the_drawn_game_with_its_rules_and_starter(box, night):
    pairing = night.pairing()
    assert "Board 1 Game 1 1:30" in box.text and f"{pairing.a[0]} starts" in box.text
    for button in "ab":
        box.wait(1).slap(button)
        assert box.both("name") == (*pairing.a, *pairing.b)
        assert (box.match.setup.preset, box.match.play.starter) == ("nca-singles", 0)
        assert pairing.id in night.settle().desk.snapshot.night.tournament.started_ids
        assert is_on_offer(box.hold())


def test_the_next_players_find_their_names_once_their_game_is_called(box, hosted):
    box.slap("a").rounds("aaab")
    hosted.settle().box.wait(30)
    assert box.phase == "over"
    hosted.ask(requests.next_game)
    assert "Game 2" in box.text and hosted.pairing(game=2).a[0] in box.text


def test_a_friendly_game_is_one_detent_away_and_stays_out(box, hosted):
    assert "Friendly" in box.turn(1).text
    assert is_on_offer(box.turn(1).turn(-2))
    box.turn(1).slap("b")
    assert (box.match.setup.preset, box.match.booking) == ("singles", None)
    for _ in range(4):
        box.score(3, 0, 0, 0)
    assert box.phase == "over" and not any(hosted.points.values())
    assert is_on_offer(box.click())


def test_setting_up_a_game_in_the_menu_sets_the_offer_aside_until_the_box_is_left_alone(box, hosted):
    box.choose("toss")
    assert not is_on_offer(box)
    assert is_on_offer(box.wait(61))


def test_a_night_leaves_the_friendly_game_s_players_and_preset_alone(box, hosted):
    before = box.sim.box.session.preferences.next_setup()
    box.slap("a").rounds("aaab").click()
    assert box.sim.box.session.preferences.next_setup() == before


def test_a_night_that_begins_disturbs_neither_a_turn_nor_a_page(box):
    box.start().shots(3).wait(2)
    state = box.state
    night = HostedNight(box).begin()
    assert box.state == state
    box.choose("end", "yes").click().choose("players")
    page = box.text
    night.ask(requests.next_game)
    assert box.text == page


def test_the_board_is_chosen_with_the_knob_and_kept(box, night):
    box.choose("board").turn(1).click()
    night.settle().box.power_cut()
    night.settle()
    assert "Board 2" in box.text and night.pairing(board=2).a[0] in box.text
    box.wait(1).choose("board").turn(-2).click()
    assert not is_on_offer(night.settle().box)
    with pytest.raises(Refusal, match="no board 129"):
        run(box, ChooseBoard(129))


def test_a_box_in_a_hall_claims_no_board_until_it_is_told(box, tmp_path):
    night = FarNight(box.on(), tmp_path / "desk").begin().start()
    night.desk.close()
    assert box.phase == "start" and "choose this board" in box.text
    assert box.click().item == "board"


def test_the_panel_lists_the_pairings_and_follows_the_standings(box, hosted):
    pairing = hosted.pairing(board=2)
    box.choose("pairings")
    assert f"2: {pairing.a[0]} v {pairing.b[0]}" in box.text and "Sits out: " in box.text
    assert "GAME 2 next" in box.turn(3).text
    box.click().choose("night-standings")
    hosted.ask(requests.enter_card, pairing.id, Card(1, 7))
    assert f"1. {pairing.b[0]} 7 2. {pairing.a[0]} 1" in box.text


def test_warnings_are_in_the_corner_and_explained_by_one_click(box, far):
    run(box, HearDesk(far.state(is_contested=True)))
    assert box.frame.warning == "2 boxes at 1"
    assert "Two boxes" in box.click().text
    far.cut().box.hold()
    assert box.frame.warning == "No desk" and "reached" in box.click().text
    assert box.click().item == "night-standings"
    assert far.mend().box.frame.warning == ""


def test_names_go_through_the_roster(box):
    run(box.on(), adding(FIVE))
    night = HostedNight(box).begin()
    [name] = night.pairing().a
    run(box, renaming(name, "Zoë"))
    assert "Zoë starts" in night.settle().box.text
    box.slap("a")
    assert box.state["a"]["name"] == "Zoë"
    assert box.sim.box.session.journal.timeline.match.setup.players[0] == name


def test_partners_take_their_seats(box):
    night = HostedNight(box.on()).begin(plan_=plan("nca-doubles", pairing="partners"))
    pairing = night.pairing()
    box.slap("a").rounds("aaa=")
    assert box.both("name") == (" & ".join(pairing.a), " & ".join(pairing.b))
    assert [night.points[name] for name in pairing.entrants] == [7, 7, 1, 1]


def test_a_box_with_no_night_has_none_of_it(box):
    with pytest.raises(AssertionError, match="no 'board' in the menu"):
        box.on().choose("board")


def test_the_organiser_s_pairing_code_gives_way_to_the_offer(box):
    with closing(Caller(box.on()).serve()) as phone:
        phone.post("/api/pair", code=box.choose("phone", "pair").frame.view.digits)
        HostedNight(box).begin()
    assert is_on_offer(box)


def test_a_game_that_a_phone_sets_up_is_a_friendly(box, hosted):
    run(box, PhoneChange(ChoosePreset("home")))
    assert (box.wait(5).slap("a").match.setup.preset, box.match.booking) == ("home", None)


def test_a_night_s_items_are_within_three_gestures(box, hosted):
    found = costs(box.click())
    assert [found[item] for item in ("pairings", "night-standings", "board")] == [3, 2, 3]
