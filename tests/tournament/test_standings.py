"""Ranks, and what is said about them."""

from dataclasses import replace

from crokiclock.sheets.reading import read_sheet
from crokiclock.tournament import words
from crokiclock.tournament.plan import Ranking
from crokiclock.tournament.tables import of_sheet

HEADER = "game,a,b,a_points,b_points,a_twenties,b_twenties,forfeit,shoot_out\n"
# Ann and Bo both have 10 points. Ann won their game, and Bo has more 20s.
LEVEL_AT_THE_TOP = "1,Ann,Bo,6,2,1,5\n2,Ann,Cy,4,4,1,1\n3,Bo,Cy,8,0,5,1\n"


def tables(rows, **ranking):
    sheet = read_sheet(HEADER + rows).sheet
    return of_sheet(replace(sheet, rankings=dict.fromkeys(sheet.pools, Ranking(**ranking))))


def ranked(rows, **ranking):
    [table] = tables(rows, **ranking)
    return [(line.rank, line.player, line.tie) for line in table.standings]


def test_the_order_of_the_tie_breaks_is_a_setting():
    assert ranked(LEVEL_AT_THE_TOP) == [(1, "Bo", "twenties"), (2, "Ann", "twenties"), (3, "Cy", None)]
    assert ranked(LEVEL_AT_THE_TOP, ties=("head-to-head", "twenties"))[:2] == [
        (1, "Ann", "head-to-head"),
        (2, "Bo", "head-to-head"),
    ]


def test_head_to_head_is_among_those_whom_20s_left_level():
    rows = "1,Ann,Bo,2,6,3,3\n2,Bo,Cy,2,6,3,9\n3,Cy,Ann,2,6,9,3\n"
    assert ranked(rows) == [(1, "Cy", "twenties"), (2, "Bo", "head-to-head"), (3, "Ann", "head-to-head")]


def test_head_to_head_is_passed_over_unless_all_the_tied_have_met():
    rows = "1,Ann,Bo,6,2\n2,Bo,Di,4,4\n1,Cy,Ed,6,2\n"
    assert ranked(rows) == [
        (1, "Ann", "shared"),
        (1, "Bo", "shared"),
        (1, "Cy", "shared"),
        (4, "Di", None),
        (5, "Ed", None),
    ]


def test_a_shoot_out_settles_only_a_tie_that_is_left():
    assert ranked("1,Ann,Bo,4,4,,,,Bo > Ann\n") == [(1, "Bo", "shoot-out"), (2, "Ann", "shoot-out")]
    assert ranked("1,Ann,Bo,5,3,,,,Bo > Ann\n") == [(1, "Ann", None), (2, "Bo", None)]


def test_by_average_a_latecomer_is_not_behind_for_missing_games():
    rows = "1,Ann,Bo,5,3\n2,Ann,Cy,2,6\n3,Ann,Di,,\n"
    assert [name for _, name, _ in ranked(rows)] == ["Ann", "Cy", "Bo", "Di"]
    assert [name for _, name, _ in ranked(rows, by="average")] == ["Cy", "Ann", "Bo", "Di"]


def test_partners_are_each_credited_and_a_fixed_team_is_one_entrant():
    [table] = tables("1,Cy + Di,Ed & Flo,6,2,7,3\n2,Cy+Al,flo/ed,4,4,1,1\n")
    assert [(line.player, line.games, line.points, line.twenties) for line in table.standings] == [
        ("Cy", 2, 10, 8),
        ("Di", 1, 6, 7),
        ("Ed & Flo", 2, 6, 4),
        ("Al", 1, 4, 1),
    ]


def test_the_text_for_a_chat_tells_of_ties_forfeits_and_byes():
    assert words.for_chat(tables(LEVEL_AT_THE_TOP + "4,Cy,Di,8,0,,,b\n5,Di,bye,4\n")).splitlines() == [
        "Standings",
        "1. Cy: 12 points in 3 games, 2 × 20 (1 win by forfeit)",
        "2. Bo: 10 points in 2 games, 10 × 20 (tie broken on 20s)",
        "3. Ann: 10 points in 2 games, 2 × 20 (tie broken on 20s)",
        "4. Di: 4 points in 2 games, 0 × 20 (1 game forfeited, 1 bye)",
    ]


def test_a_knock_out_card_that_is_corrected_too_late_makes_no_second_champion():
    games = "1,Ann,Bo,6,2,semi-final\n1,Cy,Di,6,2,semi-final\n2,Bo,Cy,3,5,final\n"
    [table] = of_sheet(read_sheet("game,a,b,a_points,b_points,knock_out\n" + games).sheet)
    assert [(line.rank, line.player, words.remark(line, table)) for line in table.standings] == [
        (1, "Cy", "won the final"),
        (2, "Bo", "lost in the final"),
        (3, "Ann", "lost in the semi-final"),
        (3, "Di", "lost in the semi-final"),
    ]
