"""Adding, finding and editing players, at the pins."""

import random
import shutil
import string
from itertools import pairwise
from pathlib import Path

import pytest

from crokiclock.players.spelling import KEYS
from tests.players import home
from tests.players.edits import adding, renaming

FORMAT1 = Path(__file__).parents[1] / "store" / "format1"


@pytest.fixture
def box(box):
    return box.on(preset="nca-singles")


def ask(box, command):
    answer = box.sim.box.ask(command)
    box.wait(1)
    return answer.result(0)


def test_new_players_are_seated_and_survive_a_power_cut(box):
    home.add(box, "mum", "jo o'neil").power_cut()
    assert box.both("name") == ("Mum", "Jo O'Neil")


def test_the_left_button_deletes_and_a_hold_adds_nobody(box):
    box.choose("players", "seat-0", "(new)").spell("bob").slap("a")
    assert box.frame.view.text == "Bo"
    box.hold()
    assert box.item == "(new)" and not (box.data_dir / "players.json").exists()


@pytest.mark.parametrize(
    ("keys", "message"), [("", "empty"), ("a nn", "Ann is taken"), ("a" * 41, "too long")]
)
def test_a_bad_name_gets_a_message_and_is_still_there_to_mend(box, keys, message):
    box.on("players: [Ann]").choose("players", "seat-0", "(new)").spell(keys)
    if message != "too long":
        box.slap("b").wait(0.2).slap("b")
    assert message in box.text
    assert box.click().frame.view.text.lower() == keys[:40]


def test_the_picker_keeps_the_settings_players_where_scripts_expect_them(box):
    home.add(box, "al").on("players: [Zed, Bo]").choose("players", "seat-1")
    assert [box.item, *(box.turn(1).item for _ in range(5))] == [
        *("(nobody)", "Zed", "Bo", "Al", "(new)", "(guest)")
    ]


def test_each_guest_is_someone_else_until_named(box):
    home.play(home.seat(home.add(box, "ann"), "Ann", "(guest)"), "aaaa")
    home.play(home.seat(box, "Ann", "(guest)"), "bbb=")
    assert home.standings(box)[0] == ["W L Pts", "1 Ann 1 1 9", "2 Guest 2 1 0 7", "3 Guest 1 0 1 0"]
    home.rename(box, "Guest 2", "kit")
    assert "Kit leads 1-0" in box.text


def test_a_guest_who_is_named_under_past_results_keeps_their_seat(box):
    home.play(home.seat(home.add(box, "ann"), "Ann", "(guest)"), "aaaa")
    box.choose("past-results", "match-1").click().choose("players", "seat-1", "(new)").spell("kit").slap("b")
    assert box.leave_menus().power_cut().both("name") == ("Ann", "Kit")
    assert "Ann leads 2-0" in home.play(box, "aaab").text


def test_a_guest_is_never_shown_as_recorded(box):
    home.seat(box, "(guest)", "(guest)").on(preset="singles").slap("b")
    seen = [box.text, box.shots(2).text, box.hold().text, box.choose("correct", "players").text]
    assert all("Guest" in text and "#" not in text for text in seen), seen
    assert box.both("name") == ("Guest 1", "Guest 2")


def test_a_player_can_be_added_in_a_match_and_to_a_past_one(box):
    box.slap("b").choose("correct", "players", "seat-0", "(new)").spell("al").slap("b")
    box.hold(3).rounds("aaab").wait(1).click()
    box.choose("past-results", "match-1").click().choose("players", "seat-1", "(new)").spell("bo").slap("b")
    assert "1. Al v Bo" in box.hold(3).text


def test_a_rename_reaches_the_match_on_the_box_and_past_results_but_no_journal(box):
    home.play(home.add(box, "ann", "bo"), "aaab").slap("b")
    journal = (box.data_dir / "matches" / "000001.jsonl").read_bytes()
    ask(box, renaming("Ann", "Mum"))
    assert box.both("name") == ("Mum", "Bo") and "Mum" in box.text
    assert "1. Mum v Bo" in box.rounds("aaab").wait(1).click().choose("past-results").text
    assert (box.data_dir / "matches" / "000001.jsonl").read_bytes() == journal


def test_a_merge_joins_the_records_and_can_be_taken_back(box):
    box.on("players: [Jon, John, Bo]", "nca-singles")
    home.play(home.seat(box, "John", "Bo"), "aaab")
    home.play(home.seat(box, "Jon", "Bo"), "aaab")
    home.edit(box, "Jon", "merge", "John").wait(1).click().choose("yes").hold(2).power_cut().wait(1)
    assert "John leads 2-0" in box.text
    home.edit(box, "John", "unmerge Jon").hold(2).wait(4)
    assert "John leads 1-0" in box.text
    assert "Jon leads 1-0" in home.seat(box, "Jon").text


def test_a_rename_to_someone_who_is_only_in_results_asks_even_while_they_are_being_counted(box):
    home.play(home.seat(box.on("players: [Mum, Bo]", "nca-singles"), "Mum", "Bo"), "aaab")
    home.edit(box.on("players: [Kit, Bo]"), "Kit", "rename")
    while box.frame.view.text:
        box.wait(0.2).slap("a")
    box.spell("mum").sim.box.session.scorebook.forget()  # as a card does when it comes in
    assert "still reading" in box.slap("b").text
    assert "Are Kit and Mum one person?" in box.wait(4).slap("b").wait(1).text
    assert box.power_cut().sim.box.session.roster.shown("Kit") == "Kit"


def test_a_new_player_who_differs_only_in_an_accent_is_asked_about(box):
    box.on("players: [Zoë]").choose("players", "seat-0", "(new)").spell("zoe").slap("b")
    assert "Is this the same person?" in box.text
    assert box.click().choose("yes").leave_menus().both("name") == ("Zoë", "Right")


def test_the_retired_leave_their_seat_the_picker_and_the_standings_until_brought_back(box):
    home.play(home.add(box, "al", "bo"), "aaab")
    home.edit(box, "Al", "retire").hold(2)
    assert box.both("name") == ("Left", "Bo")
    assert home.standings(box)[1] == ["W L Pts", "1 Bo 0 1 2"]
    assert "Al" not in box.choose("players", "seat-0").text
    home.edit(box.hold(3), "Al", "bring-back").hold(2)
    assert "Al leads 1-0" in home.seat(box, "Al").wait(4).text


def test_a_name_that_only_the_first_releases_journals_hold_can_be_renamed(box):
    box.off()
    shutil.copytree(FORMAT1, box.data_dir, dirs_exist_ok=True)
    box.on().choose("end", "yes").wait(1).click()
    assert "Ann in results" in box.choose("players", "edit").wait(1).text
    box.hold(3)
    home.rename(box, "Ann", "mum")
    assert "Mum" in box.choose("past-results").text and "Ann" not in box.text


def two_hundred_names():
    """A third of them begin with M, which is worse than in any real club."""
    chance, names = random.Random(1), set()
    while len(names) < 200:
        first = "m" if len(names) % 3 == 0 else chance.choice(string.ascii_lowercase)
        names.add((first + chance.choice("aeiou") + "".join(chance.choices("lnrst", k=3))).title())
    return sorted(names, key=lambda name: name[::-1])


def gestures_to_each(menu):
    """The detents and clicks that lead from this menu to each name under it."""
    found, start = {}, menu.lit.id
    ids = [item.id for item in menu._rows()]
    for place, item in enumerate(menu._rows()):
        gestures = abs(place - ids.index(start)) + 1
        if item.id.endswith("…"):
            found |= {name: gestures + more for name, more in gestures_to_each(item.choose().page).items()}
        elif not item.id.startswith("("):
            found[item.id] = gestures
    return found


def test_any_of_two_hundred_players_is_found_by_letter_in_few_gestures(box):
    names = two_hundred_names()
    ask(box, adding(names))
    gestures = gestures_to_each(box.choose("players", "seat-1").sim.box.controller.navigator.page)
    assert gestures.keys() == set(names) and max(gestures.values()) == 37
    wanted = max(name for name in names if name.startswith("A"))
    box.choose("M…").hold().choose("A…", wanted)
    assert box.both("name") == ("Left", wanted) and box.item == "seat-1"
    box.wait(5).on(menus="flat").choose("players", "find-0").hold()
    assert [box.choose("seat-0").turn(1).item, box.turn(1).item] == names[:2]


@pytest.mark.parametrize(("name", "detents"), [("bo", 14), ("mum", 28), ("sarah", 77)])
def test_the_detents_that_the_manual_gives(name, detents):
    places = [0, *map(KEYS.index, name)]
    apart = [abs(here - there) for here, there in pairwise(places)]
    assert sum(min(each, len(KEYS) - each) for each in apart) == detents


def test_a_damaged_roster_is_kept_and_a_new_one_begun(box):
    (box.data_dir / "players.json").write_bytes(b'{"format": 1, "players": [{"recorded_as": "An')
    assert "damaged" in box.power_cut().text
    home.add(box.click(), "al").power_cut()
    [copy] = box.data_dir.glob("players-damaged-*.json")
    assert copy.read_bytes().endswith(b'"An') and box.both("name") == ("Al", "Right")


def test_a_newer_roster_is_left_alone_and_play_goes_on(box):
    (box.data_dir / "players.json").write_bytes(b'{"format": 2}')
    assert "newer" in box.on("players: [Ann]", "nca-singles").text
    assert "newer" in box.click().choose("players", "seat-0", "(guest)").text
    assert home.finish(box.click().choose("Ann").hold(2), "aaab").state["winner"] == "a"
    assert (box.data_dir / "players.json").read_bytes() == b'{"format": 2}'
