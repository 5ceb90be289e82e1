"""Columns: games, wins, draws, points, 20s, 20s a round, with hammer, without, mean shot, expiries.

Losses and points a game come after those, and `table` leaves them off.
"""

from crokiclock.store import match_files
from tests.results.journals import redate


def only(folder, *kept):
    for number in set(match_files.list_folder(folder).numbers) - set(kept):
        match_files.path_of(folder, number).unlink()


def table(run):
    return [row.rsplit(" ", 2)[0] for row in run("stats").rows[4:-2]]


def test_the_pace_leaves_out_untimed_and_undone_turns(folder, run):
    only(folder, 1)
    assert table(run) == [
        f"<b>Zoë</b> 1 0 1 2 2 1.00 0.00 2.00 {(7 + 3 + 2) / 3:.1f} s 1",
        f"=1+1 1 0 1 2 1 0.50 0.00 2.00 {(2 + 7.25 + 2 + 2) / 4:.1f} s 1",
    ]


def test_partners_share_the_score_but_not_the_pace(folder, run):
    only(folder, 2)
    assert table(run) == [
        "=1+1 1 1 0 4 2 1.00 2.00 2.00 1.0 s 0",
        "Ann 1 1 0 4 2 1.00 2.00 2.00 3.0 s 0",
        "<b>Zoë</b> 1 0 0 0 0 0.00 0.00 0.00 2.0 s 0",
        "Bo 1 0 0 0 0 0.00 0.00 0.00 4.0 s 0",
    ]


def test_rounds_not_played_pay_points_but_enter_no_average(folder, run):
    only(folder, 3)
    assert table(run) == ["Bo 1 0 1 4 3 1.50 0.00 2.00 - -", "Ann 1 0 1 4 1 0.50 0.00 2.00 - -"]


def test_each_game_of_a_match_counts_and_sides_stand_in_for_players(folder, run):
    only(folder, 4)
    # Left had the hammer in round 2 of the first game, 1 and 3 of the second, and 2 and 4 of the third.
    assert table(run) == ["Left 3 2 0 11 0 0.00 1.00 1.20 - -", "Right 3 1 0 9 0 0.00 0.80 1.00 - -"]


def test_a_game_cut_short_does_not_count(folder, run):
    only(folder, 7, 8)
    assert table(run) == ["Bo 1 1 0 6 0 0.00 2.00 2.00 - -", "Ann 1 0 0 0 0 0.00 0.00 0.00 - -"]


def test_unlike_points_are_never_added(folder, run):
    _, *tables, _ = "\n".join(run("stats").rows).split("\n\n")
    points = {
        title: [row.split()[4] for row in rows if row.startswith("Bo ")]
        for title, _, *rows in map(str.splitlines, tables)
    }
    assert points == {"Round points": ["10"], "Differential": ["35"], "Totals": ["25"]}


def test_twenties_that_were_not_counted_are_not_zero(folder, run):
    only(folder, 5)
    assert table(run)[0] == "Ann 1 1 0 125 - - 125.00 0.00 - -"


def test_a_shoot_out_is_kept_apart(box, run):
    box.start(preset="nca-singles").rounds("aaaa").click()
    box.start(preset="shoot-out").score(9, 8)
    rows = run("stats").rows
    assert rows[rows.index("Round points") + 2].startswith("Left 1 1 0 8 0 0.00 ")
    assert rows[rows.index("Round points, shoot-outs") + 2].startswith("Left 1 1 0 2 9 9.00 ")


def test_two_unnamed_partners_count_once(box, run):
    box.start(preset="nca-doubles").rounds("aaa=")
    assert [row.split()[:5] for row in table(run)] == [
        ["Left", "1", "1", "0", "7"],
        ["Right", "1", "0", "0", "1"],
    ]


def test_the_standings_export_as_whole_numbers_and_text(folder, run):
    only(folder, 1, 5)
    assert run("export", "--format", "players").data.decode().splitlines() == [
        "\ufeffscoring,player,games,wins,draws,points,twenties,losses,points_a_game",
        "Differential,Ann,1,1,0,125,,0,125.0000",
        "Differential,<b>Zoë</b>,1,0,0,35,,1,35.0000",
        "Differential,Bo,1,0,0,35,,1,35.0000",
        "Round points,<b>Zoë</b>,1,0,1,2,2,0,2.0000",
        "Round points,'=1+1,1,0,1,2,1,0,2.0000",
    ]


def test_a_card_gives_the_winners_score_first(box, run):
    box.start(preset="nca-singles").rounds("abb=")
    assert "Right won, 5-3" in run("history", "1").rows


def test_losses_and_points_a_game_come_last_and_the_ranking_is_said(folder, run):
    only(folder, 4)
    *_, headings, left, right, _, key = run("stats").rows
    assert headings.endswith("Expiries Losses Points a game")
    assert (left.split()[-2:], right.split()[-2:]) == (["1", "3.7"], ["2", "3.0"])
    assert key.endswith("Ranked by wins, for games to a target: Round points.")


def test_head_to_head_for_everyone_for_one_player_and_as_csv(folder, run):
    only(folder, 3, 4, 6, 7)
    assert run("stats", "--head-to-head").rows[2:] == [
        "Wins Draws Games",
        "Left 2-1 Right 0 3",
        "Bo 1-0 Ann 1 2",
        "=1+1 1-0 Bo 0 1",
    ]
    assert run("stats", "--head-to-head", "BO").rows[3:] == ["Bo 1-0 Ann 1 2", "Bo 0-1 =1+1 0 1"]
    assert run("stats", "--head-to-head", "Cy").rows[-1].startswith("Nobody called Cy has finished a game")
    assert run("export", "--format", "head-to-head").rows == [
        "\ufeffside,opponent,games,wins,draws,losses",
        "Left,Right,3,2,0,1",
        "Bo,Ann,2,1,1,0",
        "'=1+1,Bo,1,1,0,0",
    ]


def test_a_range_of_dates_takes_whole_evenings_and_says_what_has_no_date(folder, run):
    def listed(*flags):
        return [int(row.split()[0]) for row in run("history", *flags).rows[1:]]

    redate(folder, 1, "2026-01-10T23:00:00Z")
    redate(folder, 2, "2026-01-21T06:30:00Z")  # 01:30, so the evening of the 20th
    redate(folder, 3, "2026-01-21T23:00:00Z")
    redate(folder, 4, "2026-01-21T23:30:00Z", date_synced=False)
    assert listed("--to", "2026-01-20") == [1, 2]
    assert listed("--from", "2026-01-21") == [3, 5, 6, 7, 8]
    figures = run("stats", "--from", "2026-01-21", "--to", "2026-01-21")
    assert figures.rows[0] == "From 2026-01-21 to 2026-01-21"
    assert [row.split()[:2] for row in figures.rows[4:-2]] == [["Bo", "1"], ["Ann", "1"]]
    assert figures.said == "1 match is not counted, because the box didn't know the date"
    assert {row.partition(",")[0] for row in run("export", "--to", "2026-01-10").rows[1:]} == {"1"}
