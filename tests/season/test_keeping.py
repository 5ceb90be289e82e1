"""Seasons and imported nights in a data folder: what counts, what is refused, and what a backup carries."""

import json
import shutil
import urllib.request
from pathlib import Path
from urllib.parse import quote

import pytest

from crokiclock.tournament import requests
from tests.browser.live import answer_to
from tests.desk.laptop import KEY, Laptop
from tests.season.club import mondays
from tests.season.secretary import save_season, send_file, table

GRID = "Player,2026-01-05,2026-01-12\nAnn,20,5\nBo,12,30\n"
GAMES = "date,a,b,a_points,b_points\n2026-02-02,Ann,Bo,6,2\n2026-02-02,Cy,Ann,3,5\n2026-02-09,Bo,Ann,8,0\n"


def backup_of(laptop):
    headers = {"Authorization": f"Bearer {KEY}"}
    with answer_to(urllib.request.Request(f"{laptop.url}/api/phone/backup", headers=headers)) as answer:
        return answer.read()


def take_out(laptop, source):
    [batch] = [
        each["batch"] for each in laptop.ask("/api/phone/imports")["imports"] if each["source"] == source
    ]
    laptop.ask("/api/phone/imports/take-out", {"batch": batch})


def test_a_file_counts_once_and_a_corrected_one_replaces_it(laptop):
    save_season(laptop.start())
    assert [send_file(laptop, "bring-in", GRID)["night_count"] for _ in range(2)] == [2, 0]
    corrected = GRID.replace("12,30", "12,3")
    assert [night["fate"] for night in send_file(laptop, "read", corrected)["nights"]] == [
        "here already",
        "replaces",
    ]
    assert table(laptop) == [(1, "Bo", "42"), (2, "Ann", "25")]
    send_file(laptop, "bring-in", corrected)
    assert table(laptop.start()) == [(1, "Ann", "25"), (2, "Bo", "15")]


def test_imported_games_are_in_every_record_until_they_are_taken_out(laptop, run):
    send_file(laptop.start(), "bring-in", GAMES)
    assert "Bo 1-1 Ann 0 2" in run("stats", "--head-to-head").rows
    record = laptop.ask("/history/player?name=ann", key="")
    assert [row["cells"] for row in record["nights"]["rows"]] == [
        ["2nd", "0", "0–0–1"],
        ["1st", "11", "2–0–0"],
    ]
    assert [(row["name"], row["cells"]) for row in record["opponents"]["rows"]] == [
        ("Bo", ["2", "1–0–1"]),
        ("Cy", ["1", "1–0–0"]),
    ]
    assert record["form"]["values"] == [100, 0]
    take_out(laptop, "past.csv")
    assert laptop.ask("/history/matches")["matches"] == []
    assert laptop.ask("/api/phone/players")["unlisted"] == []


def test_the_download_of_games_can_be_brought_in_but_never_counts_twice(laptop, club, run, tmp_path):
    club.play_weekly(mondays(2))
    games = run("export", "--format", "games").data.decode("utf-8-sig")
    assert games.startswith("date,a,b,a_points,b_points,a_twenties,b_twenties,winner,match\r\n")
    assert len(games.splitlines()) == 1 + sum(map(len, club.cards.values()))
    save_season(laptop.start())
    wanted = table(laptop)
    assert {night["fate"] for night in send_file(laptop, "read", games)["nights"]} == {"run here"}
    assert send_file(laptop, "bring-in", games)["night_count"] == 0
    shutil.rmtree(laptop.data_dir / "tournaments")
    send_file(laptop.start(), "bring-in", games)
    assert table(laptop) == wanted


def test_doubtful_names_and_dates_are_asked_about_and_renames_follow(laptop):
    save_season(laptop.start())
    laptop.ask("/api/phone/players", {"name": "Zoë"})
    text, answers = "date,player,points\n3/4/2026,Zoe,5\n3/4/2026,Bob,4\n", {}
    for wanted in ("Which date is 3/4/2026?", "There is a Zoë already."):
        [question] = send_file(laptop, "read", text, answers=answers)["questions"]
        assert question["text"].startswith(wanted)
        answers[question["key"]] = True
    assert "can't be one player" in send_file(laptop, "read", text, answers=answers, taken_for={"Bob": "Zoë"})
    send_file(laptop, "bring-in", text, earlier_answers=answers)
    laptop.send("/api/phone/players/rename", {"player": "Bob", "name": "Robert"})
    assert table(laptop) == [(1, "Zoë", "5"), (2, "Robert", "4")]


def test_a_walkover_pays_but_is_no_attendance_and_a_trial_night_is_in_no_season(club, run):
    club.begin("2026-01-05", ["Ann", "Bo"]).ask(requests.forfeit, 1, "b")
    [winner] = club.night.tournament.pairings[1].a
    club.play("2026-01-12", ["Cy", "Di"]).night.leave_out(True)
    assert run("season", "--format", "csv").rows[1:] == [f"1,{winner},8,1,,8"]


def test_a_night_with_only_places_is_named_under_a_rule_of_points(laptop):
    season = save_season(laptop.start())
    send_file(laptop, "bring-in", "date,player,rank\n2026-01-05,Ann,2\n2026-01-05,Bo,1\n")
    assert "5 January 2026 is not counted" in laptop.ask("/api/phone/season")["notes"][0]
    save_season(laptop, season, score="places", places="3, 1")
    assert table(laptop) == [(1, "Bo", "3"), (2, "Ann", "1")]


def test_the_last_season_stays_up_until_the_next_has_a_night(laptop, club, run):
    club.play_weekly(mondays(1))
    save_season(laptop.start(), last="2026-03-31")
    save_season(laptop, name="Spring", first="2026-04-01")
    assert run("season").rows[0] == laptop.ask("/history/season", key="")["title"] == "Winter"
    club.play_weekly(["2026-04-06"])
    assert [run("season", *flags).rows[0] for flags in ([], ["--season", "winter"])] == ["Spring", "Winter"]
    assert "there is Spring, Winter" in run("season", "--season", "Fall", status=2).said


def test_a_form_that_will_not_do_changes_nothing(laptop):
    save_season(laptop.start())
    for form, why in [
        ({"name": "winter"}, "called winter already"),
        ({"last": "2025-01-01"}, "earlier date first"),
        ({"score": "places"}, "what each place pays"),
        ({"best": "two"}, "from 1 to 1000"),
    ]:
        status, text = laptop.send(
            "/api/phone/season/save", {"form": {"name": "B", "first": "2026-01-01"} | form}
        )
        assert status == 400 and why in text
    assert len(laptop.ask("/api/phone/season")["seasons"]) == 1


def test_a_backup_carries_them_and_an_old_one_undoes_nothing(laptop, tmp_path):
    season = save_season(laptop.start())
    send_file(laptop, "bring-in", GRID)
    send_file(laptop, "bring-in", GAMES, "games.csv")
    old, old_table = backup_of(laptop), table(laptop)
    take_out(laptop, "games.csv")
    save_season(laptop, season, best="1")
    laptop.ask("/api/phone/restore", old)
    assert table(laptop) == [(1, "Bo", "30"), (2, "Ann", "20")] != old_table
    other = Laptop(tmp_path / "other")
    try:
        assert other.start().ask("/api/phone/restore", old)["added"]["imported"] == 4
        assert table(other) == old_table
        other.ask("/api/phone/restore", backup_of(laptop))
        assert table(other) == table(laptop)
    finally:
        other.kill()


def test_format_1_opens_and_a_damaged_file_is_named(run, tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "data")
    assert run("season", "--format", "csv").rows[1:] == [
        "1,Ann,20,3,1,10,10,8",
        "2,Bo,18,3,2,8,6,10",
        "3,Cy,8,1,3,,8,",
    ]
    for path in folder.glob("*/*.json"):
        path.write_text('{"format": 1}')
    assert run("season").said.count("is damaged") == 5


def test_another_event_on_a_date_is_pointed_out_and_everything_can_be_published(laptop):
    send_file(laptop.start(), "bring-in", GRID)
    [night] = send_file(laptop, "read", "date,event,player,points\n2026-01-05,Cup,Ann,3\n")["nights"]
    assert (night["fate"], night["is_wanted"]) == ("second", True)
    save_season(laptop, first="2026-01-10")
    for query, wanted in [
        ("", "After 2 nights"),
        ("season=Winter", "After 1 night"),
        ("to=2026-01-05", "1 night"),
    ]:
        assert wanted in laptop.send(f"/history/publish?{query}", key="")[1]


def test_nights_after_the_last_season_are_not_left_out_unsaid(laptop):
    send_file(laptop.start(), "bring-in", GRID)
    winter = save_season(laptop, last="2026-01-05")
    [note] = laptop.ask("/api/phone/season")["notes"]
    assert "ended on 5 January 2026, which leaves out 1 later night" in note
    save_season(laptop, name="Spring", first="2026-01-06")
    assert laptop.ask(f"/api/phone/season?season={winter}")["notes"] == []


def test_a_players_page_counts_two_nights_of_one_date_as_the_table_does(laptop):
    save_season(laptop.start())
    send_file(laptop, "bring-in", GRID.replace("2026-01-12", "2026-01-05"))
    assert laptop.ask("/api/phone/season")["tables"][0]["rows"][0]["nights"] == 2
    assert laptop.ask("/history/player?name=Bo")["summary"] == [["Nights", "2"]]


JUNIORS = "Player,2026-01-05,2026-01-12\nCy,4,1\nDi,3,9\n"


@pytest.mark.parametrize(("replaces", "names"), [(True, ["Di", "Cy"]), (False, ["Bo", "Ann", "Di", "Cy"])])
def test_another_file_of_the_same_dates_drops_nobody_unasked(laptop, replaces, names):
    save_season(laptop.start())
    send_file(laptop, "bring-in", GRID)
    [question] = send_file(laptop, "bring-in", JUNIORS, "juniors.csv")["questions"]
    assert "past.csv has results for Ann and 1 other, and this file does not" in question["text"]
    send_file(laptop, "bring-in", JUNIORS, "juniors.csv", answers={question["key"]: replaces})
    assert [name for _, name, _ in table(laptop)] == names
    assert send_file(laptop.start(), "bring-in", JUNIORS, "juniors.csv")["night_count"] == 0
    assert send_file(laptop, "bring-in", JUNIORS.replace("4,1", "40,1"), "juniors.csv")["night_count"] == 1
    take_out(laptop, "juniors.csv")
    assert table(laptop) == ([] if replaces else [(1, "Bo", "42"), (2, "Ann", "25")])


def test_a_night_whose_date_is_corrected_is_named_and_can_be_taken_out_alone(laptop):
    save_season(laptop.start())
    send_file(laptop, "bring-in", GRID)
    corrected = GRID.replace("01-12", "01-13")
    [note] = send_file(laptop, "read", corrected, "new.csv")["notes"]
    assert note.startswith("This file lacks 1 night of past.csv, from 12 January 2026")
    send_file(laptop, "bring-in", corrected, "new.csv")
    take_out(laptop, "past.csv")
    assert table(laptop) == [(1, "Bo", "42"), (2, "Ann", "25")]


def test_totals_in_place_of_games_are_pointed_out_and_a_game_knows_where_it_came_from(laptop):
    send_file(laptop.start(), "bring-in", GAMES)
    [night] = send_file(laptop, "read", "Player,2026-02-09\nAnn,0\nBo,8\n")["nights"]
    assert night["fate"] == "drops games"
    [game] = laptop.ask("/api/phone/evening")["matches"]
    assert game["began"] == ""
    assert laptop.ask(f"/api/phone/matches/{game['match']}")["is_imported"]


def merge(laptop, player, into):
    """Returns what was asked."""
    request = {"player": player, "into": into}
    [question] = json.loads(laptop.send("/api/phone/players/merge", request)[1])["questions"]
    laptop.ask("/api/phone/players/merge", request | {"answers": {question["key"]: True}})
    return question["text"]


def test_a_merge_can_be_taken_back_after_the_file_has_come_in_again(laptop):
    save_season(laptop.start())
    text = "Player,2026-01-05,2026-01-12\nBob,20,\nRobert,,30\n"
    send_file(laptop, "bring-in", text)
    assert "Both came" not in merge(laptop, "Bob", "Robert")
    send_file(laptop, "bring-in", text.replace("Bob,20", "Bob,22"))
    assert table(laptop) == [(1, "Robert", "52")]
    laptop.ask("/api/phone/players/unmerge", {"player": "Bob"})
    assert table(laptop) == [(1, "Robert", "30"), (2, "Bob", "22")]


def test_imported_members_are_offered_for_a_night_and_a_merge_of_two_warns(laptop):
    send_file(laptop.start(), "bring-in", GRID)
    assert laptop.ask("/api/desk/choices")["people"] == ["Ann", "Bo"]
    assert "Both came to the same 2 nights" in merge(laptop, "Ann", "Bo")


def test_a_night_that_a_sheet_moves_is_found_under_its_new_date(laptop, club, run):
    club.play_weekly(["2026-01-05", "2026-01-19"])
    laptop.start().ask("/api/desk/reopen", {"id": club.night.origin.id})
    with answer_to(f"{laptop.url}/api/tournament.csv") as answer:
        assert 'filename="tournament-2026-01-19.csv"' in answer.headers["Content-Disposition"]
        sheet = answer.read().replace(b"2026-01-19", b"2026-01-02")
    fields = quote(json.dumps({"answers": {f"mend {club.night.origin.id}": True}}))
    assert (
        "now dated 2 January 2026"
        in laptop.ask(f"/api/desk/begin-from-sheet?fields={fields}", sheet)["outcome"]
    )
    assert [date for date, _ in laptop.ask("/api/phone/evening")["evenings"]] == ["2026-01-05", "2026-01-02"]
    assert run("season", "--to", "2026-01-10", "--format", "csv").rows[0].endswith("2026-01-02,2026-01-05")
    [last_step] = laptop.ask("/api/desk")["night"]["steps"]
    laptop.ask("/api/desk/undo", {"step": last_step["step"]})
    assert [date for date, _ in laptop.start().ask("/api/phone/evening")["evenings"]] == [
        "2026-01-19",
        "2026-01-05",
    ]
