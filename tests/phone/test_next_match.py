"""The next match, preferences, and games and clocks of one's own."""

import shutil
from pathlib import Path

import pytest

from crokiclock.app.commands.lifecycle import PutMatchAway
from crokiclock.ui.pages import Menu
from tests.phone.route_table import requests_that_need_a_key

NEXT = "/api/phone/next"
FORMAT_1 = Path(__file__).with_name("format1")
TO_50 = {"scoring_mode": "differential", "round_count": "none", "points_to_win": "50", "clock": "off"}


def save(caller, kind, name, keys, is_new=True):
    return caller.post(f"/api/phone/{kind}/save", name=name, keys=keys, is_new=is_new)["name"]


def test_choices_show_at_once_and_outlive_the_plug(box, caller):
    box.on("players: [Ann, Bo]")
    caller.pair().post(f"{NEXT}/game", name="home")
    caller.post(f"{NEXT}/clock", name="blitz")
    caller.post(f"{NEXT}/number", name="points_to_win", number=60)
    caller.post(f"{NEXT}/head-start", side="b", points=15)
    caller.post(f"{NEXT}/seat", seat=1, player="Bo")
    caller.post("/api/phone/preferences", name="brightness", value=5)
    caller.post("/api/phone/preferences", name="show_hammer", value=False)
    for _ in range(2):
        assert (box.state["preset"], box.state["clock"], box.both("name")) == (
            "home",
            "blitz",
            ("Left", "Bo"),
        )
        assert "To 60, Bo starts on 15" in box.text
        assert box.frame.brightness == 5 and not box.sim.box.snapshot.settings.show_hammer
        box.power_cut()


def test_a_change_wakes_a_blank_panel_and_takes_a_used_code_away(box, caller, monkeypatch):
    monkeypatch.setattr("crokiclock.app.alarms.BLANK_MS", 60_000)
    box.on()
    caller.post("/api/pair", code=caller.serve().player.choose("phone", "pair").frame.view.digits)
    caller.get(NEXT)
    assert box.phase == "menu"
    caller.post(f"{NEXT}/game", name="home")
    assert box.phase == "start"
    assert box.wait(61).image.getbbox() is None
    caller.post(f"{NEXT}/game", name="doubles")
    assert box.image.getbbox()


def test_a_turn_goes_on_and_the_next_players_keep_their_seats(box, caller):
    box.on("players: [Ann, Bo, Cy]")
    caller.pair().post(f"{NEXT}/seat", seat=0, player="Ann")
    before = box.slap("b").shots(3).wait(2).state
    caller.post(f"{NEXT}/seat", seat=0, player="Cy")
    caller.post(f"{NEXT}/game", name="home")
    assert box.state == before
    for _ in range(4):
        box.score(0, 1, 0, 0)
    box.wait(1).click().power_cut()
    box.sim.box.ask(PutMatchAway())
    assert (box.wait(0).phase, box.state["preset"], box.both("name")) == ("start", "home", ("Cy", "Right"))


def test_every_page_of_the_menu_outlives_the_game_that_it_was_about(box, caller):
    box.on("players: [Ann, Bo]")
    caller.pair()
    navigator = box.sim.box.controller.navigator
    ids = [*box.choose("this-game").state["menu"]["items"], "this-game", "players", "head-start", "sound"]
    for item_id in ids:
        navigator.menus.clear()
        save(caller, "clock", "Quick", {"shot": "5s"})
        caller.post(
            f"{NEXT}/game", name=save(caller, "game", "Mine", {"clock": "quick", "format": "doubles"})
        )
        box.wait(1).choose(item_id)
        page = navigator.page
        lit = page.lit.id if isinstance(page, Menu) else None
        caller.post("/api/phone/game/delete", name="mine")
        caller.post("/api/phone/clock/delete", name="quick")
        assert navigator.page is page
        assert lit in (None, "mine", "quick") or page.lit.id == lit
        if page:
            box.wait(1).turn(1).click()


def test_own_games_and_clocks_join_the_dial_last_and_are_played(box, caller):
    box.on("offer: [home, singles]")
    save(caller.pair(), "clock", "Kids' Clock", {"shot": ["20s", "5s"]})
    assert save(caller, "game", "Fifty Ü 🎯", TO_50 | {"clock": "kids'-clock"}) == "Fifty Ü 🎯"
    for _ in range(2):
        assert box.turn(5).state["preset"] == "Fifty Ü 🎯"
        assert box.both("shot_ms") == (20_000, 5000)
        box.power_cut()
    assert caller.get(NEXT)["clocks"][-1][0] == "Kids' Clock"
    box.turn(5).slap("b")
    assert "Give that game another" in caller.refusal("/api/phone/clock/delete", name="Kids' Clock")
    caller.post("/api/phone/game/delete", name="Fifty Ü 🎯")
    assert box.match.rules.points_to_win == 50
    assert box.power_cut().match.rules.points_to_win == 50
    assert caller.get(NEXT)["game"] == "home"


def test_a_changed_game_loses_what_was_chosen_over_it(box, caller):
    box.on()
    caller.pair().post(f"{NEXT}/game", name=save(caller, "game", "Mine", TO_50))
    caller.post(f"{NEXT}/number", name="points_to_win", number=75)
    save(caller, "game", "mine", TO_50 | {"discs": "5"}, is_new=False)
    assert "To 50, 5 discs" in box.text
    assert "To 50, 5 discs" in box.power_cut().text


@pytest.mark.parametrize(
    ("kind", "name", "keys", "why"),
    [
        ("game", "Singles", {}, "is taken"),
        ("clock", "own-clock", {}, "is taken"),
        ("clock", "none", {}, "means no clock"),
        ("game", " ", {}, "Give it a name"),
        ("game", "Mine", {"round_count": "none"}, "can never end"),
        ("game", "Mine", {"discs": "25"}, "from 1 to 24"),
        ("game", "Mine", {"clock": "missing"}, "Unknown clock"),
        ("game", "Mine", {"discs": 8}, "must be text"),
        ("clock", "Mine", {"on_expiry": "lose-shot"}, "needs a shot time"),
        ("clock", "Mine", {"shot": "soon"}, "is not a time"),
    ],
)
def test_own_games_are_held_to_the_rules_of_the_settings_file(box, caller, kind, name, keys, why):
    box.on()
    assert why in caller.pair().refusal(f"/api/phone/{kind}/save", name=name, keys=keys, is_new=True)
    assert not (box.data_dir / "games.json").exists()


def test_format_1_opens_and_yields_to_the_settings_and_a_newer_one_is_left_alone(box, caller):
    box.data_dir.mkdir()
    stored = Path(shutil.copy(FORMAT_1 / "games.json", box.data_dir))
    assert "To 50" in box.on().turn(7).text
    assert box.both("shot_ms") == (20_000, 5000)
    assert "3 rounds" in box.on("presets: {fifty: {round_count: 3}}").turn(7).text
    assert "Not in use" in caller.pair().get("/api/phone/games")["game"]["own"][0]["about"]
    stored.write_text('{"format": 2}')
    box.power_cut()
    assert "newer" in caller.refusal("/api/phone/game/save", name="Mine", keys={}, is_new=True)
    assert stored.read_text() == '{"format": 2}'


def test_no_route_fails_on_values_that_make_no_sense(box, caller):
    box.start().score(0, 1, 0, 0).choose("end", "yes")
    box.sim.box.ask(PutMatchAway())
    box.wait(1)
    numbers = ("seat", "number", "points", "game", "round", "unix_time_s", "utc_offset_s", "value")
    texts = ("name", "player", "into", "side", "id")
    rest = {"values": [10**30], "keys": {"": []}, "is_new": True, "retired": True, "left_out": True}
    for method, path in requests_that_need_a_key(caller.pair().site.routes):
        if method == "POST" and path.startswith("/api/phone/"):
            for number, text in ((-1, ""), (10**30, "\x00"), (-(10**30), "a"), (-1, "discs")):
                body = dict.fromkeys(numbers, number) | dict.fromkeys(texts, text) | rest
                assert caller.send(method, path, body).status in (200, 400), (path, body)


def test_a_head_start_is_said_under_the_name_that_its_player_has_now(box, caller):
    box.on("players: [Ann, Bo]")
    caller.pair().post(f"{NEXT}/game", name="home")
    caller.post(f"{NEXT}/seat", seat=1, player="Bo")
    caller.post(f"{NEXT}/head-start", side="b", points=15)
    caller.post("/api/phone/players/rename", player="Bo", name="Kit")
    assert caller.get(NEXT)["about_game"] == "To 100, Kit starts on 15"
