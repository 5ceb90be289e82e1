"""A result reaches the standings by itself, and so does whatever becomes of it."""

import shutil
from pathlib import Path

from crokiclock.app.commands.club import TakeReceipt
from crokiclock.app.commands.corrections import CorrectPlayer, CorrectRound, LeaveOut
from crokiclock.protocol.board_state import Receipt
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from tests.browser.live import until
from tests.club.nights import HostedNight, plan, run

FORMAT_1 = Path(__file__).parent / "format1"


def test_rounds_show_as_they_are_scored_and_the_last_puts_the_card_in(box, night):
    pairing = night.pairing()
    box.slap("a").rounds("ab")
    assert night.settle().desk.snapshot.live[pairing.id].rounds == ((2, 0), (0, 2))
    box.rounds("a").score(-1, 3, 1)
    assert night.card() == Card(6, 2, 3, 1)
    assert (night.points[pairing.a[0]], night.points[pairing.b[0]]) == (6, 2)
    assert not box.sim.box.snapshot.report.results and not night.desk.snapshot.live
    assert not (box.click().wait(1).data_dir / "outbox.json").exists()


def test_an_undo_withdraws_the_card(box, night):
    box.slap("a").rounds("aaab")
    assert night.card() == Card(6, 2, 0, 0)
    box.wait(1).hold()
    assert night.card() is None
    box.turn(-2).click(3)
    assert night.card() == Card(8, 0, 0, 0)


def test_a_correction_from_past_results_follows_after_a_power_cut(box, night):
    box.slap("a").rounds("aaab").click()
    night.ask(requests.next_game).box.power_cut()
    night.settle().box.wait(1).choose("past-results", "match-1").click()
    box.choose("round", "game-1-round-1").turn(2).click(3)
    assert night.card() == Card(4, 4, 0, 0)


def test_changing_buttons_or_names_keeps_each_score_with_its_player(box, hosted):
    pairing = hosted.pairing()
    box.slap("a").choose("swap").rounds("aaab")
    assert hosted.card() == Card(6, 2, 0, 0)
    run(box, CorrectPlayer(0, pairing.b[0]))
    assert hosted.card() == Card(2, 6, 0, 0)


def test_a_match_that_is_left_out_or_ended_has_no_card(box, hosted):
    box.slap("a").rounds("a").choose("end", "yes").click()
    assert hosted.card() is None and "Game 1" in box.text
    box.slap("a").rounds("aaab")
    assert hosted.card()
    run(box, LeaveOut(2))
    assert hosted.card() is None


def test_several_games_are_added_up_and_name_their_winner(box):
    night = HostedNight(box.on()).begin(plan_=plan("best-of-3"))
    box.slap("a").rounds("abab a  bbb  abab a")
    assert night.card() == Card(12, 14, 0, 0, winner="a")


def test_the_organiser_s_card_stands_and_the_panel_says_so(box, hosted):
    box.slap("a").rounds("aaab")
    hosted.ask(requests.enter_card, hosted.pairing().id, Card(5, 3))
    assert "desk changed a card" in box.text
    box.power_cut()
    assert hosted.card() == Card(5, 3)
    assert "5-3" in box.wait(1).click().choose("from-the-desk").text


def test_past_results_give_the_score_that_counts(box, night):
    pairing = night.pairing()
    box.slap("a").choose("swap").rounds("aaab").click()
    night.ask(requests.enter_card, pairing.id, Card(3, 5)).box.wait(4)
    assert f"1. {pairing.b[0]} v {pairing.a[0]} desk 5-3" in box.choose("past-results").wait(1).text

    assert "Overruled" in box.click().text and "won" not in box.text
    night.ask(requests.clear_card, pairing.id)
    assert "no card" in box.leave_menus().wait(4).choose("past-results").wait(1).text


def test_a_cleared_card_s_game_is_offered_again(box, night):
    box.slap("a").rounds("aaab").click()
    night.ask(requests.clear_card, night.pairing().id)
    box.wait(4).slap("a").rounds("bbbb")
    assert night.card() == Card(0, 8, 0, 0)


def test_a_box_that_is_cut_off_plays_on_and_delivers_all_after_a_power_cut(box, far):
    far.cut()
    box.slap("a").rounds("aaab").click()
    box.slap("a").rounds("bbb=").click()
    run(box, CorrectRound(0, 0, (0, 0, 0), match_number=1))
    box.power_cut()
    assert far.card() is None
    far.mend()
    assert (far.card(game=1), far.card(game=2)) == (Card(5, 3, 0, 0), Card(1, 7, 0, 0))
    assert not box.sim.box.snapshot.report.results


def test_a_withdrawal_outlives_its_match(box, far):
    box.slap("a").rounds("aaab")
    far.settle().cut()
    while box.phase != "start":
        box.wait(1).hold()
    box.power_cut()
    assert far.card() and far.mend().card() is None


def test_a_journal_that_is_ahead_of_the_outbox_is_believed(box, far):
    far.cut().box.slap("a")
    before = (box.rounds("aaa").data_dir / "outbox.json").read_bytes()
    (box.rounds("b").data_dir / "outbox.json").write_bytes(before)
    box.power_cut()
    assert far.mend().card() == Card(6, 2, 0, 0)


def test_a_receipt_for_an_older_revision_settles_nothing(box, far):
    far.cut().box.slap("a").rounds("aaab")
    [first] = box.wait(1).sim.box.snapshot.report.results
    run(box, CorrectRound(0, 0, (0, 0, 0)))
    run(box, TakeReceipt(Receipt(first.match_id, first.revision)))
    assert far.mend().card() == Card(5, 3, 0, 0)


def test_a_result_waits_for_the_desk_that_has_its_night(box, far):
    far.cut().box.slap("a").rounds("aaab").click()
    nights = far.desk.data_dir / "tournaments"
    nights.rename(nights.with_name("elsewhere"))
    far.open_desk("first", began_ms=5)
    assert not far.mend().box.sim.box.snapshot.report.results
    nights.with_name("elsewhere").rename(nights)
    far.open_desk("first", began_ms=5)
    assert far.card() == Card(6, 2, 0, 0)


def test_a_stored_outbox_opens_and_a_newer_or_damaged_one_stops_nothing(box):
    shutil.copytree(FORMAT_1, box.data_dir)
    [result] = box.on().sim.box.snapshot.report.results
    assert (result.booking.game, result.revision, result.card) == (2, 3, Card(6, 2, 9, 5))
    path = box.data_dir / "outbox.json"
    for text in ('{"format": 1, "matches": [7]}', "{", '{"format": 2}'):
        path.write_text(text)
        assert not box.on().sim.box.snapshot.report.results
    night = HostedNight(box).begin()
    box.slap("a").rounds("aaab")
    assert night.card() and path.read_text() == '{"format": 2}'


def test_a_correction_opens_the_desk_of_a_night_that_was_put_away(box, hosted):
    night_id = hosted.desk.snapshot.night.origin.id
    box.slap("a").rounds("aaab").click()
    hosted.settle().desk.put_away().result()
    box.power_cut().sim.hall.desk.wake()
    run(box, CorrectRound(0, 0, (0, 0, 0), match_number=1))
    until(lambda: not box.wait(0).sim.box.snapshot.report.results)
    hosted.desk.reopen(night_id).result()
    assert hosted.card() == Card(5, 3, 0, 0)
