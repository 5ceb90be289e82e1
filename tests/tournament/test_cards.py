"""Cards from phones, boxes and the organiser: which counts, and that none counts twice."""

import pytest

from crokiclock import Refusal
from crokiclock.engine.rules import Rules
from crokiclock.tournament import requests, tables, views
from crokiclock.tournament.cards import Card, Query, doubt_about
from tests.tournament.night import Night

WIN, DRAW, LOSS = Card(6, 2, 9, 5), Card(4, 4, 7, 7), Card(1, 7, 2, 8)


@pytest.fixture
def night():
    return Night(6)


@pytest.fixture
def first(night):
    return night.at(1, 1)


def total_points(night):
    return sum(line.points for line in tables.of_tournament(night.now)[0].standings)


def test_a_second_card_from_a_phone_is_shown_beside_the_first_until_the_organiser_chooses(night, first):
    night.ask(requests.phone_card, first.id, WIN)
    assert night.ask(requests.phone_card, first.id, WIN) == []
    night.ask(requests.phone_card, first.id, LOSS)
    [found] = views.to_check(night.now)
    assert (found.card, [rival.card for rival in found.rivals]) == (WIN, [LOSS])
    night.ask(requests.enter_card, first.id, LOSS)
    assert (night.fixture(first).card, views.to_check(night.now)) == (LOSS, [])


def test_a_phone_can_do_nothing_but_fill_an_open_game(night, first):
    night.ask(requests.enter_card, first.id, WIN)
    for pairing_id, card, message in [
        (first.id, LOSS, "is closed"),
        (night.at(2, 1).id, WIN, "not been called"),
        (night.at(1, 2).id, Card(8, 0, forfeit="b"), "only the organiser"),
        (night.at(1, 2).id, Card(6, 2, winner="b"), "already say who won"),
        (999, WIN, "not in the draw"),
    ]:
        with pytest.raises(Refusal, match=message):
            night.ask(requests.phone_card, pairing_id, card)


def test_phones_cannot_pile_up_cards(night, first):
    for points in range(4):
        night.ask(requests.phone_card, first.id, Card(points, 8 - points))
    with pytest.raises(Refusal, match="several different cards"):
        night.ask(requests.phone_card, first.id, WIN)


def test_a_boxs_result_is_resent_revised_and_withdrawn(night, first):
    night.ask(requests.box_card, first.id, "match", 1, WIN)
    assert night.ask(requests.box_card, first.id, "match", 1, WIN) == []
    night.ask(requests.box_card, first.id, "match", 3, DRAW)
    assert night.ask(requests.box_card, first.id, "match", 2, LOSS) == []
    assert (night.fixture(first).card, night.fixture(first).source) == (DRAW, "box")
    night.ask(requests.box_card, first.id, "match", 4, None)
    assert first in views.missing(night.now)


def test_one_match_never_counts_under_two_pairings(night, first):
    night.ask(requests.box_card, first.id, "match", 1, WIN)
    night.ask(requests.box_card, night.at(1, 2).id, "match", 2, WIN)
    assert total_points(night) == 8


def test_two_boxes_for_one_pairing_are_both_shown(night, first):
    night.ask(requests.box_card, first.id, "one", 1, WIN)
    night.ask(requests.box_card, first.id, "other", 1, LOSS)
    assert [rival.match_id for rival in night.fixture(first).rivals] == ["other"]
    assert total_points(night) == 8


def test_the_organisers_correction_stands_over_a_later_revision_and_the_difference_is_shown(night, first):
    night.ask(requests.box_card, first.id, "match", 1, WIN)
    night.ask(requests.enter_card, first.id, DRAW)
    night.ask(requests.box_card, first.id, "match", 2, LOSS)
    [found] = views.to_check(night.now)
    assert (found.card, [claim.card for claim in found.rivals]) == (DRAW, [LOSS])
    night.ask(requests.undo)
    assert night.fixture(first).card == LOSS


def test_a_cleared_match_stays_out_and_the_paper_card_after_it_counts_as_paper(night, first):
    night.ask(requests.box_card, first.id, "friendly", 1, WIN)
    night.ask(requests.clear_card, first.id)
    night.ask(requests.box_card, first.id, "friendly", 2, LOSS)
    assert night.fixture(first).card is None
    night.ask(requests.phone_card, first.id, DRAW)
    assert (night.fixture(first).card, night.fixture(first).source) == (DRAW, "phone")


def test_a_moved_card_keeps_each_players_score_and_its_revisions_follow_it(night, first):
    later = night.at(2, 1)
    assert first.a == later.b
    night.ask(requests.box_card, first.id, "match", 1, WIN)
    night.ask(requests.move_card, first.id, later.id)
    assert (night.fixture(first).card, night.fixture(later).card) == (None, Card(2, 6, 5, 9))
    night.ask(requests.box_card, first.id, "match", 2, LOSS)
    assert (night.fixture(first).card, night.fixture(later).card) == (None, Card(7, 1, 8, 2))


def test_cards_under_each_others_boards_change_places(night, first):
    second = night.at(1, 2)
    night.ask(requests.phone_card, first.id, WIN)
    night.ask(requests.phone_card, second.id, LOSS)
    night.ask(requests.move_card, first.id, second.id)
    assert (night.fixture(first).card, night.fixture(second).card) == (LOSS, WIN)


def test_a_box_that_missed_a_redraw_still_gives_each_player_their_own_score(night):
    before = night.pairings
    night.ask(requests.arrive, "P7")
    dropped = [pairing for pairing in before if pairing not in night.pairings]
    assert dropped
    for pairing in dropped:
        night.ask(requests.box_card, pairing.id, f"match {pairing.id}", 1, Card(8, 0))
    winners = [row.winner for row in views.sheet(night.now).rows if row.card]
    assert sorted(winners) == sorted(pairing.a for pairing in dropped)


def test_a_card_for_a_pairing_that_is_gone_waits_among_the_strays(night, first):
    night.ask(requests.leave, first.a[0])
    night.ask(requests.box_card, first.id, "match", 1, WIN)
    assert ([stray.card for stray in views.strays(night.now)], total_points(night)) == ([WIN], 0)
    night.ask(requests.move_card, first.id, night.at(1, 2).id)
    assert (views.strays(night.now), total_points(night)) == ([], 8)


def test_a_card_that_cannot_be_right_is_queried_and_may_be_kept(night, first):
    with pytest.raises(Query, match="add up to 10, not 8"):
        night.ask(requests.phone_card, first.id, Card(6, 4))
    night.ask(requests.phone_card, first.id, Card(6, 4), anyway=True)
    assert (total_points(night), night.fixture(first).doubt) == (10, "the points add up to 10, not 8")


@pytest.mark.parametrize(
    "card", [Card(-1, 9), Card(6.0, 2), Card("6", 2), Card(True, 7), Card(None, 2), Card(6, 2, 10**6)]
)
def test_what_is_no_card_at_all_is_refused_even_anyway(night, first, card):
    with pytest.raises(Refusal, match=r"whole number|both sides"):
        night.ask(requests.enter_card, first.id, card, anyway=True)


@pytest.mark.parametrize(
    ("rules", "card", "doubt"),
    [
        (Rules(), Card(5, 3, 32, 0), None),
        (Rules(), Card(5, 3, 33, 0), "33 20s are more than a side's 32 shots"),
        (Rules(game_time_ms=1000, unplayed_rounds="void"), Card(4, 2), None),
        (Rules(tiebreak="sudden-death"), Card(6, 4), None),
        (
            Rules(round_count=None, points_to_win=9),
            Card(9, 4),
            "the points add up to 13, but each round is worth 2",
        ),
        (Rules(scoring_mode="differential"), Card(105, 42), "points come in fives"),
    ],
)
def test_doubts_follow_the_preset(rules, card, doubt):
    assert doubt_about(card, rules) == doubt
