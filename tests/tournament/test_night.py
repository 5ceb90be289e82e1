"""A tournament from its beginning to its end: coming and going, stages, and undo."""

import dataclasses

import pytest

from crokiclock import Refusal
from crokiclock.engine.rules import Rules
from crokiclock.tournament import cut_checks, requests, tables, views
from crokiclock.tournament.cards import Card, Query
from crokiclock.tournament.plan import Plan, Ranking
from crokiclock.tournament.state import fold
from tests.tournament.night import Night, facts, next_stage_for_all

KNOCK_OUT = Plan("knock-out", top=4, preset="race-to-9", rules=Rules(round_count=None, points_to_win=9))


def sides(night, game=None):
    return [board.pairing.entrants for board in views.boards(night.now, game)]


def test_a_latecomer_plays_whoever_sits_out_and_the_ring_goes_on():
    night = Night(9, boards=5)
    before = night.pairings
    night.ask(requests.arrive, "P10")
    assert set(night.at(1, 5).entrants) == {"P9", "P10"}
    assert set(before) <= set(night.pairings)
    assert set(night.games_each.values()) == {9}
    assert len(views.games(night.now)) == 9


def test_a_game_under_way_is_not_added_to():
    night = Night(9, boards=5)
    night.ask(requests.start_game)
    night.ask(requests.arrive, "P10")
    assert views.sitting_out(night.now) == ["P9", "P10"]


def test_the_room_does_not_wait_while_a_very_late_arrival_meets_everyone_unless_asked_to():
    night = Night(9, boards=4).play(6)
    night.ask(requests.arrive, "P10")
    assert (len(views.games(night.now)), night.games_each["P10"]) == (10, 3)
    night.ask(requests.undo)
    night.ask(requests.arrive, "P10", catches_up=True)
    assert set(night.games_each.values()) == {9}


def test_a_leavers_opponent_plays_whoever_sat_out():
    night = Night(5)
    night.ask(requests.leave, "p 1")
    assert [set(two) for two in sides(night)] == [{"P4", "P5"}, {"P2", "P3"}]
    assert night.games_each == {"P2": 3, "P3": 3, "P4": 3, "P5": 3}


def test_a_leaver_keeps_their_cards_and_can_come_back():
    night = Night(6).play(1).fill_in()
    night.ask(requests.leave, "P1")
    assert night.games_each["P1"] == 2
    assert night.ranks[0][0] == (1, "P1")
    night.play(1).ask(requests.arrive, "p1")
    assert night.games_each["P1"] == 5
    with pytest.raises(Refusal, match="P1 is already here"):
        night.ask(requests.arrive, "P1")


def test_a_pairing_that_a_box_began_early_stands():
    night = Night(8)
    early = night.at(2, 1)
    night.ask(requests.start_pairing, early.id)
    night.ask(requests.leave, early.a[0])
    assert early in night.pairings


def test_a_newcomer_joins_the_smallest_pool_and_the_other_is_left_alone():
    night = Night(11, pools=2)
    others = [pairing for pairing in night.pairings if pairing.pool == "B"]
    night.ask(requests.arrive, "P12")
    assert night.now.stage.pool_of("P12").name == "A"
    assert [pairing for pairing in night.pairings if pairing.pool == "B"] == others


def test_in_swiss_a_leavers_opponent_gets_a_bye_that_a_newcomer_can_take_up():
    night = Night(4, pairing="swiss")
    night.ask(requests.leave, "P4")
    assert [pairing.a for pairing in night.now.pairings.values() if pairing.is_bye] == [("P3",)]
    night.ask(requests.arrive, "P5")
    assert [set(two) for two in sides(night)] == [{"P1", "P2"}, {"P3", "P5"}]
    assert {line.points for line in tables.of_tournament(night.now)[0].standings} == {0}


def test_a_players_games_and_what_is_missing():
    night = Night(5)
    night.ask(requests.enter_card, night.at(1, 1).id, Card(6, 2))
    assert len(views.schedule(night.now, "p5")) == 4
    night.ask(requests.next_game)
    assert views.missing(night.now) == [night.at(1, 2), night.at(2, 1), night.at(2, 2)]
    night.ask(requests.call_off, night.at(1, 2).id)
    assert len(views.missing(night.now)) == 2


def test_a_day_of_pools_then_graded_pools_then_a_knock_out():
    night = Night(12, pools=2).play_stage()
    assert views.winners(night.now).get("") is None
    night.ask(next_stage_for_all, Plan(pools=2))
    assert [set(pool.entrants) for pool in night.now.stage.pools] == [
        {f"P{number}" for number in range(1, 7)},
        {f"P{number}" for number in range(7, 13)},
    ]
    assert night.now.game == 6
    assert {line.points for table in tables.of_stage(night.now) for line in table.standings} == {0}
    night.play_stage().ask(next_stage_for_all, KNOCK_OUT)
    assert sides(night) == [("P1", "P4"), ("P2", "P3")]
    assert night.now.stage.pools[0].plan.preset == "race-to-9"
    night.play_stage()
    assert night.ranks == [[(1, "P1"), (2, "P2"), (3, "P3"), (3, "P4")]]
    assert views.winners(night.now).get("") == "P1"
    night.ask(requests.finish)
    with pytest.raises(Refusal, match="finished"):
        night.ask(requests.arrive, "P13")


@pytest.mark.parametrize("count", [2, 3, 5, 6, 8, 13, 33])
@pytest.mark.parametrize("boards", [None, 1, 3])
def test_a_knock_out_of_any_size_keeps_the_best_two_apart_until_the_final(count, boards):
    night = Night(count, pairing="knock-out", boards=boards).play_stage()
    assert len(night.pairings) == count - 1
    assert sides(night) == [("P1", "P2")]


def test_a_drawn_knock_out_game_needs_a_winner():
    night = Night(4, pairing="knock-out").fill_in()
    drawn = night.at(1, 1)
    with pytest.raises(Query, match="needs a winner"):
        night.ask(requests.enter_card, drawn.id, Card(4, 4))
    night.ask(requests.enter_card, drawn.id, Card(4, 4), anyway=True)
    with pytest.raises(Refusal, match="P1 v P4 in game 1 has no winner yet"):
        night.ask(requests.next_game)
    night.ask(requests.enter_card, drawn.id, Card(4, 4, winner="b"))
    night.ask(requests.next_game)
    assert sides(night) == [("P2", "P4")]
    night.ask(requests.enter_card, drawn.id, Card(6, 2))
    [finding] = cut_checks.findings(night.now)
    assert finding.text.startswith("P4 went through")


def test_leaving_a_knock_out_is_a_forfeit_even_after_winning_a_round():
    night = Night(4, pairing="knock-out")
    night.ask(requests.leave, "P2")
    assert night.fixture(night.at(1, 2)).card == Card(0, 8, forfeit="a")
    night.fill_in().ask(requests.leave, "P1")
    night.ask(requests.next_game)
    assert views.winners(night.now).get("") == "P3"


def test_a_tie_for_the_last_place_in_the_next_stage_is_queried_until_a_shoot_out():
    night = Night(3).play_stage(lambda pairing: Card(4, 4))
    final = Plan("knock-out", top=2)
    with pytest.raises(Query, match="P2 and P3 are tied"):
        night.ask(next_stage_for_all, final)
    with pytest.raises(Refusal, match="name all who share it"):
        night.ask(requests.enter_shoot_out, ["P3", "P1"])
    night.ask(requests.enter_shoot_out, ["P3", "P1", "P2"])
    assert night.ranks == [[(1, "P3"), (2, "P1"), (3, "P2")]] and views.winners(night.now) == {}
    night.ask(next_stage_for_all, final)
    assert sides(night) == [("P3", "P1")]


def test_finishing_early_is_queried_and_drops_the_games_that_were_never_called():
    night = Night(4).fill_in()
    with pytest.raises(Query, match="lacks 4 cards, the first for "):
        night.ask(requests.finish)
    night.ask(requests.finish, anyway=True)
    assert len(night.pairings) == 2
    night.ask(requests.undo)
    assert (len(night.pairings), night.now.finished) == (6, False)


def test_every_step_can_be_undone_back_to_the_beginning():
    night = Night(6)
    seen = []

    def step(request, *arguments, **options):
        seen.append(
            (views.sheet(night.now), tables.of_tournament(night.now), night.now.game, night.now.absent)
        )
        assert len(night.ask(request, *arguments, **options)) == 1

    step(requests.enter_card, night.at(1, 1).id, Card(6, 2))
    step(requests.move_card, night.at(1, 1).id, night.at(1, 2).id)
    step(requests.forfeit, night.at(1, 3).id, "b")
    step(requests.clear_card, night.at(1, 3).id)
    step(requests.call_off, night.at(1, 1).id)
    step(requests.arrive, "P7")
    step(requests.next_game)
    step(requests.leave, "P2")
    step(requests.change_ranking, Ranking("average"))
    step(next_stage_for_all, KNOCK_OUT, anyway=True)
    step(requests.finish, anyway=True)
    assert [found.text for found in requests.steps(night.now)][3:6] == [
        "P2 left",
        "Moved on to game 2 of stage 1",
        "P7 arrived",
    ]
    while seen:
        night.ask(requests.undo)
        assert (
            views.sheet(night.now),
            tables.of_tournament(night.now),
            night.now.game,
            night.now.absent,
        ) == seen.pop()
    with pytest.raises(Refusal, match="no such step"):
        night.ask(requests.undo)


def test_an_early_card_is_undone_alone_but_changes_to_the_draw_only_last_first():
    night = Night(4).play(1)
    night.ask(requests.leave, "P4")
    left, moved_on, _, first_card = requests.steps(night.now)
    night.ask(requests.undo, first_card.step)
    assert night.at(1, 1) in views.missing(night.now)
    assert night.ask(requests.undo, first_card.step) == []
    with pytest.raises(Refusal, match=f"first undo: {left.text}"):
        night.ask(requests.undo, moved_on.step)


def test_undo_keeps_what_phones_sent_since_and_never_gives_an_id_twice():
    night = Night(5, boards=3)
    night.ask(requests.arrive, "P6")
    newcomers = night.at(1, 3)
    night.ask(requests.phone_card, night.at(1, 1).id, Card(6, 2))
    night.ask(requests.undo)
    assert night.fixture(night.at(1, 1)).card == Card(6, 2)
    [arrived] = night.ask(requests.arrive, "P7")
    assert min(pairing.id for pairing in arrived.draw.added) > newcomers.id


def test_undo_will_not_lose_a_game_that_was_played():
    night = Night(5, boards=3)
    night.ask(requests.arrive, "P6")
    night.ask(requests.phone_card, night.at(1, 3).id, Card(6, 2))
    with pytest.raises(Refusal, match="has a card; clear or move it first"):
        night.ask(requests.undo)


def test_a_tournament_is_not_changed_by_what_comes_after_and_its_journal_is_plain():
    def is_plain(value):
        if dataclasses.is_dataclass(value):
            return all(map(is_plain, vars(value).values()))
        return (
            all(map(is_plain, value)) if type(value) is tuple else type(value) in (str, int, bool, type(None))
        )

    night = Night(5, pairing="swiss")
    first = night.now
    night.play(1).ask(requests.arrive, "P6")
    assert facts(first) == facts(fold(first.journal))
    assert is_plain(night.now.journal)
