"""Who goes through, and who is placed where."""

import pytest

from crokiclock import Refusal
from crokiclock.sheets.reading import read_sheet
from crokiclock.sheets.writing import write_sheet
from crokiclock.tournament import cut_checks, places, requests, tables, views, words
from crokiclock.tournament.cards import Card, Query
from crokiclock.tournament.cuts import Cut
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.requests import Division
from crokiclock.tournament.state import fold
from tests.tournament.night import Night, next_stage_for_all, players, stronger_wins

LAST_FOUR = Plan("knock-out", top=4)


def placed(night):
    return [[place.player for place in division.places] for division in views.places(night.now)]


def sides(night):
    return {"".join(sorted(pairing.entrants)) for pairing in night.pairings}


def upsets(*pairs):
    def score(pairing):
        card = stronger_wins(pairing)
        return card.turned() if "".join(sorted(pairing.entrants)) in pairs else card

    return score


def between(night, *names):
    return next(each for each in night.now.pairings.values() if set(each.entrants) == set(names))


def reverse(night, pairing):
    night.ask(requests.enter_card, pairing.id, night.now.card(pairing).turned())


def overall(text):
    every_table = tables.of_sheet(read_sheet(text).sheet)
    return [(place.rank, place.player) for place in places.overall(every_table, True)[0].places]


def test_each_playoff_reorders_only_the_top_of_its_grade():
    night = Night(12, pools=2).play_stage()
    night.ask(next_stage_for_all, Plan(pools=2))
    night.play_stage()
    cuts = [Cut(Plan("knock-out", top=4, third_place=True), grade="A"), Cut(LAST_FOUR, grade="B")]
    night.ask(requests.next_stage, cuts, "Playoffs")
    night.play_stage(upsets("P1P4", "P1P3", "P10P7"))
    assert placed(night) == [[f"P{number}" for number in (2, 4, 3, 1, 5, 6, 8, 10, 7, 9, 11, 12)]]


def test_a_later_stage_s_pools_may_be_level():
    night = Night(10).play_stage()
    night.ask(requests.next_stage, [Cut(Plan(pools=2, top=8), graded=False)])
    assert [pool.entrants for pool in night.now.stage.pools] == [
        ("P1", "P4", "P5", "P8"),
        ("P2", "P3", "P6", "P7"),
    ]
    ranks = overall(write_sheet(views.sheet(night.play_stage().now)))
    assert [rank for rank, _ in ranks] == [1, 1, 3, 3, 5, 5, 7, 7, 9, 10]


def test_divisions_keep_to_their_own_boards_and_one_may_sit_a_stage_out():
    night = Night(2)
    divisions = [Division("Open", players(10)[:6], Plan()), Division("Juniors", players(10)[6:], Plan())]
    night.now = fold(requests.begin_divisions(divisions))
    boards = {(pairing.division, pairing.board) for pairing in night.pairings}
    assert boards == {("Open", 1), ("Open", 2), ("Open", 3), ("Juniors", 4), ("Juniors", 5)}
    night.play_stage().ask(requests.next_stage, [Cut(LAST_FOUR, "Open")])
    assert views.winners(night.now) == {}
    assert views.winners(night.play_stage().now) == {"Open": "P1"}
    night.ask(requests.finish)
    assert views.winners(night.now) == {"Open": "P1", "Juniors": "P7"}
    assert "Juniors: final places\n1. P7\n2. P8\n3. P9\n4. P10\nMost 20s: P7 15, P8 13, P9 11" in (
        words.places_for_chat(views.places(night.now))
    )


def test_pool_mates_are_kept_apart_though_one_pool_has_the_better_figures():
    def score(pairing):
        card = stronger_wins(pairing)
        return (
            Card(*(8 if points == 6 else 0 for points in (card.a_points, card.b_points)))
            if pairing.pool == "A"
            else card
        )

    night = Night(6, pools=2).play_stage(score)  # A has P1, P4 and P5
    night.ask(next_stage_for_all, LAST_FOUR, anyway=True)
    assert sides(night) == {"P1P3", "P2P4"}


def test_a_tie_across_pools_at_the_cut_is_asked_about():
    night = Night(9, pools=3).play_stage()
    with pytest.raises(Query, match="P6, P5 and P4 are tied"):
        night.ask(next_stage_for_all, LAST_FOUR)
    night.ask(requests.enter_shoot_out, ["P5", "P4", "P6"])
    night.ask(next_stage_for_all, LAST_FOUR)
    assert set(night.now.stage.pools[0].entrants) == {"P1", "P2", "P3", "P5"}


def test_a_correction_after_the_cut_is_shown_and_can_be_drawn_again_until_play_begins():
    night = Night(3).play_stage()
    night.ask(next_stage_for_all, Plan("knock-out", top=2))
    pool_game = between(night, "P2", "P3")
    reverse(night, pool_game)
    [finding] = cut_checks.findings(night.now)
    assert finding.text.startswith("P2 went through") and finding.can_draw_again
    night.ask(requests.draw_again)
    assert sides(night) == {"P1P3"} and cut_checks.findings(night.now) == []
    reverse(night.fill_in(), pool_game)
    [finding] = cut_checks.findings(night.now)
    assert finding.text.startswith("P3 went through") and not finding.can_draw_again
    with pytest.raises(Refusal, match="have been played"):
        night.ask(requests.draw_again)


def test_the_points_overrule_the_winner_of_a_level_game_that_is_retyped():
    night = Night(4, pairing="knock-out")
    semi_final = between(night, "P1", "P4")
    night.ask(requests.enter_card, semi_final.id, Card(4, 4, winner="a"))
    night.ask(requests.enter_card, semi_final.id, Card(2, 6, winner="a"))
    night.fill_in().ask(requests.next_game)
    assert "P2P4" in sides(night)


def test_the_bye_of_a_swiss_game_that_nobody_played_is_worth_nothing():
    night = Night(5, pairing="swiss").fill_in()
    before = {line.player: line.points for line in tables.of_stage(night.now)[0].standings}
    night.ask(requests.next_game)
    night.ask(requests.finish, anyway=True)
    assert {line.player: line.points for line in tables.of_stage(night.now)[0].standings} == before


def test_an_arrival_is_asked_about_if_it_lengthens_the_night_or_brings_no_game():
    night = Night(9).play(2)
    with pytest.raises(Query, match=r"the room plays 1\d games instead of 9"):
        requests.query_arrival(night.now, requests.arrive(night.now, "Late", catches_up=True))
    night = Night(4, pairing="swiss", games=1).fill_in()
    with pytest.raises(Query, match="can have no game"):
        requests.query_arrival(night.now, requests.arrive(night.now, "Late"))


SEMI_FINALS = "game,a,b,a_points,b_points,knock_out,forfeit\n1,Ann,Di,6,2,semi-final,\n"


@pytest.mark.parametrize("round_name", ["third place", ""])
def test_a_game_for_third_in_a_sheet(round_name):
    rows = f"1,Bo,Cy,5,3,semi-final,\n2,Ann,Bo,6,2,final,\n2,Cy,Di,2,6,{round_name},\n"
    assert overall(SEMI_FINALS + rows) == [(1, "Ann"), (2, "Bo"), (3, "Di"), (4, "Cy")]
    [table] = tables.of_sheet(read_sheet(SEMI_FINALS + rows).sheet)
    remarks = [words.remark(line, table) for line in table.standings[2:]]
    assert remarks == ["won the game for third", "lost the game for third"]


def test_a_double_forfeit_leaves_one_winner():
    ranks = overall(SEMI_FINALS + "1,Bo,Cy,0,0,semi-final,both\n2,Ann,bye,,,final,\n")
    assert [player for rank, player in ranks if rank == 1] == ["Ann"]


@pytest.mark.parametrize("teams", [["Ann & Bo", "Kim & Ann"], ["Ann & Ann", "Bo & Cy"], ["Ann & Bo", "ann"]])
def test_nobody_is_in_two_teams(teams):
    with pytest.raises(Refusal, match=r"(?i)ann"):
        requests.begin(teams, Plan())
    with pytest.raises(Refusal, match=r"(?i)ann"):
        requests.begin_from_sheet(
            read_sheet(f"game,a,b,a_points,b_points\n1,{','.join(teams)},,\n").sheet, Plan()
        )


def test_a_box_s_level_game_that_is_given_a_winner_is_no_difference():
    night = Night(2, pairing="knock-out")
    final = night.at(1, 1)
    night.ask(requests.box_card, final.id, "a-match", 0, Card(4, 4))
    night.ask(requests.enter_card, final.id, Card(4, 4, winner="b"))
    assert views.to_check(night.now) == [] and views.winners(night.now) == {"": "P2"}
