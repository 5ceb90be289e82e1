from crokiclock.engine.rules import Rules
from crokiclock.results.figures import Standings
from crokiclock.results.head_to_head import HeadToHead, Rivalry
from tests.results.made_up import DOUBLES, TO_100, result


def rows(*results):
    (table,) = Standings(results).tables()
    return [(row.name, row.wins, row.draws, row.losses, row.points) for row in table.rows]


def test_games_to_a_target_are_ranked_by_wins():
    games = [result("Mum,Kid", points, TO_100) for points in [(100, 95), (105, 90), (0, 120)]]
    assert rows(*games) == [("Mum", 2, 0, 1, 205), ("Kid", 1, 0, 2, 305)]


def test_games_of_so_many_rounds_are_ranked_by_points():
    games = [result("Ann,Bo", points) for points in [(5, 3), (5, 3), (0, 8), (4, 4)]]
    assert rows(*games) == [("Bo", 1, 1, 2, 18), ("Ann", 2, 1, 1, 14)]
    assert [row.points_a_game for row in Standings(games).tables()[0].rows] == [4.5, 3.5]


def test_one_race_does_not_change_how_a_season_of_rounds_is_ranked():
    games = [result("Ann,Bo", points) for points in [(5, 3), (5, 3), (0, 8)]]
    race = result("Ann,Bo", (9, 7), Rules(round_count=None, points_to_win=9))
    assert [name for name, *_ in rows(*games, race)] == ["Bo", "Ann"]


def test_other_spellings_are_one_person_under_the_latest():
    games = [result("jo oneil,Bo", (6, 2)), result("BO,Jo O’Neil", (2, 6))]
    assert rows(*games) == [("Jo O’Neil", 2, 0, 0, 12), ("BO", 0, 0, 2, 4)]
    assert HeadToHead(games).rivalries() == [Rivalry(("Jo O’Neil", "BO"), (2, 0), 0)]


def test_one_person_in_both_partners_seats_plays_one_game():
    assert rows(result("Ann,Bo,ann,", (6, 2), DOUBLES)) == [("Ann", 1, 0, 0, 6), ("Bo", 0, 0, 1, 2)]


def test_a_match_that_is_left_out_enters_no_figure():
    test_match = result("Ann,Bo", (8, 0))._replace(left_out=True)
    assert Standings([test_match]).tables() == HeadToHead([test_match]).rivalries() == []


def test_the_record_is_the_same_from_either_side_and_over_every_way_of_scoring():
    record = HeadToHead()
    for game in (result("Mum,Kid", (100, 0), TO_100), result("Kid,Mum", (2, 6)), result("Kid,Mum", (4, 4))):
        record.add(game)
    assert record.rivalries("Mum") == [Rivalry(("Mum", "Kid"), (2, 0), 1)]
    assert record.rivalries("kid") == [Rivalry(("Kid", "Mum"), (0, 2), 1)]
    assert record.rivalries("Dad") == []


def test_partners_are_a_side_of_their_own_wherever_they_sit():
    games = [result("Ann,Bo,Cy,Dee", (6, 2), DOUBLES), result("Dee,Cy,Bo,Ann", (3, 5), DOUBLES)]
    record = HeadToHead([*games, result("Ann,Bo", (0, 8))])
    assert [(each.names, each.wins) for each in record.rivalries("ann")] == [
        (("Cy & Ann", "Dee & Bo"), (2, 0)),
        (("Ann", "Bo"), (0, 1)),
    ]
    assert len(record.rivalries()) == 2
