"""The grouped menus are short and shallow, and the flat ones stay as old scripts know them."""

import json

import pytest

from crokiclock import cli
from crokiclock.app.commands.box import ReportLink
from crokiclock.app.commands.hotspot import ReportHotspot
from crokiclock.app.hotspot import NO_NETWORK, HotspotState, Network
from crokiclock.app.session import Link
from crokiclock.settings.presets import PRESETS

MANY = f"players: [{', '.join(f'{letter}na' for letter in 'ABCDEFGHIJKLMNOPQRST')}]"
GROUPS = {"players", "this-game", "results", "box", "phone", "correct", "more"}
FLAT_START = (
    "game clock players toss discs round_count game_count game_time_ms past-results controls sound "
    "brightness scoreboard scoring head-start practice standings phone hotspot hardware-test power-off"
)


def costs(box, spent=1):
    """The fewest detents and clicks that open each item of this menu and of the groups in it."""
    menu, found = box.state["menu"], {}
    assert len(menu["items"]) <= 8, menu
    for place, item in enumerate(menu["items"]):
        cost = spent + abs(place - menu["cursor"]) + 1
        found[item] = min(cost, found.get(item, cost))
        if item in GROUPS:
            found = costs(box.choose(item), cost) | found
            box.hold()
    return found


def played_once(box, settings="", preset=None, menus="grouped"):
    return box.on(settings, preset, menus=menus).slap("b").choose("end", "yes").click()


@pytest.mark.parametrize("preset", PRESETS)
def test_everything_is_within_ten_gestures_in_menus_of_eight(box, preset):
    played_once(box, MANY, preset).choose("players", "seat-0", "Ana").leave_menus()
    box.sim.box.session.key_hashes.keep(("a hash",))
    found = costs(box.click())
    assert max(found.values()) <= 10, found
    assert {"swap", "forget", "pair", *FLAT_START.split()} - {"round_count"} <= found.keys()


def test_so_it_is_on_a_new_box_whose_test_comes_first(box):
    found = costs(box.on().click())
    assert max(found.values()) <= 10 and found["hardware-test"] == 2


def test_the_fullest_menus_of_a_match_have_eight_rows_at_most(box):
    box.data_dir.mkdir()
    (box.data_dir / "matches").touch()
    box.start(MANY, "nca-doubles", "bank").rounds("ab").hold().hold().choose("time-up").wait(4)
    box.hold(box.phase == "entry")
    found = costs(box.click())
    assert {"no-more-rounds", "round", "seat-3", "pair"} <= found.keys()
    assert found["warning"] == 3
    assert "memory card" in box.choose("warning").text


def test_a_warning_on_the_start_screen_is_explained_by_one_click(box):
    box.on().sim.drive("a", True)
    box.wait(1).hold().wait(6)
    assert box.frame.warning == "Left button stuck"
    assert "wires touch" in box.click().text
    assert "power-off" in box.click().state["menu"]["items"]


@pytest.mark.parametrize(("wanted", "path"), [("scoreboard", "/"), ("pair", "/phone")])
def test_with_no_network_clicks_lead_through_the_hotspot_to_the_code_that_was_wanted(box, wanted, path):
    def hear(report):
        box.sim.box.ask(report)
        return box.wait(0)

    box.on("web: on")
    hear(ReportHotspot(False, HotspotState("off")))
    assert "Click: hotspot" in hear(ReportLink(Link(problem=NO_NETWORK))).choose("phone", wanted).text
    assert "Click: turn on" in box.click().text
    box.click()
    assert "1. Join" in hear(ReportHotspot(True, HotspotState("up", Network("Croki1", "mw7kq2xmw9")))).text
    view = hear(ReportLink(Link("http://10.42.0.1:8080/"))).click(2).frame.view
    assert view.url.partition("#")[0] == f"http://10.42.0.1:8080{path}"


def test_the_dial_has_the_everyday_games_first(box):
    box.on("presets: {ours: {}}")
    met = [box.state["preset"], *(box.turn(1).state["preset"] for _ in PRESETS)]
    assert met[:3] == ["singles", "doubles", "home"]
    assert met[-5:] == ["ours", "nca-singles", "nca-doubles", "quinte", "shoot-out"]


def test_the_flat_dial_keeps_its_places(box):
    box.on("presets: {ours: {}}", menus="flat")
    assert [box.state["preset"], *(box.turn(1).state["preset"] for _ in PRESETS)] == [*PRESETS, "ours"]


def items(box):
    return " ".join(box.state["menu"]["items"])


def test_the_flat_start_menu_keeps_its_places(box):
    assert items(box.on(menus="flat").click()).startswith("hardware-test game")
    assert items(played_once(box, MANY, menus="flat").click()) == FLAT_START
    assert items(box.choose("phone")) == "pair forget"
    assert items(box.hold().choose("players")) == "seat-0 seat-1 find-0 find-1 edit"
    assert items(box.choose("seat-0")).startswith("(nobody) Ana Bna")
    assert "players toss swap discs" in items(box.choose("Ana").hold())


def test_the_flat_pause_menu_keeps_its_places(box):
    box.on(preset="nca-singles", clock="bank", menus="flat").slap("b").rounds("a")
    assert items(box.click()) == (
        "resume score undo correct stop-game-clock time-up swap end "
        "controls sound brightness scoreboard clock"
    )
    assert items(box.choose("correct")) == "round time-a time-b game-clock starter players"
    assert items(box.choose("players")) == "seat-0 seat-1 edit"


@pytest.fixture
def play(tmp_path, capsys):
    def run(text):
        (tmp_path / "script.txt").write_text(text.replace(";", "\n"))
        status = cli.main(["play", str(tmp_path / "script.txt"), "--data-dir", str(tmp_path / "played")])
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()] if status == 0 else (status, err)

    return run


def test_a_script_has_the_flat_menus_unless_it_asks(play):
    assert play("click; state")[0]["menu"]["title"] == "Next match"
    before, top, inner = play("menus grouped; 0 state; click; state; choose results; turn +1; state")
    assert before["menu"] is None and "this-game" in top["menu"]["items"]
    assert inner["menu"] == {"title": "Results", "items": ["standings", "past-results"], "cursor": 1}


def test_choose_turns_either_way_and_the_choice_of_menus_outlasts_a_power_cut(play):
    (state,) = play("menus grouped; power-cut; click; choose this-game; choose game; choose home; state")
    assert (state["preset"], state["menu"]["cursor"]) == ("home", 0)


def test_choose_reads_on_down_the_past_results(play):
    (state,) = play(
        "slap b; click; choose end; choose yes; click;" * 12
        + "click; choose past-results; choose match-1; click; state"
    )
    assert state["menu"]["title"] == "Match 1"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("click; menus grouped", "line 2: menus can only be a script's first action"),
        ("menus grupped", "did you mean grouped?"),
        ("choose", "choose needs more"),
        ("choose players", "line 1: no menu is open"),
        ("click; choose player", "line 2: in 'Next match': unknown item 'player'; did you mean players?"),
    ],
)
def test_a_slip_in_a_script_is_named(play, text, said):
    status, message = play(text)
    assert status == 2 and said in message


def test_what_was_played_before_a_failed_choose_is_kept(play):
    assert play("slap b; slap a; choose undo")[0] == 2
    assert play("state")[0]["a"]["shots"] == 1
