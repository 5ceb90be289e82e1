"""A new box's first evening, with no computer: all of it at the pins, from an empty data folder."""

from tests.players import home
from tests.practice import drills


def play_to_100(box, slapped, left, right):
    """One round decides it. Points are dialled in fives."""
    box.slap(slapped).score(left // 5, right // 5).wait(1)
    final_score = box.state["games"]
    box.click().wait(4)
    return final_score


def test_two_players_three_games_a_rename_and_a_practice_are_all_there_after_a_power_cut(box):
    assert list(box.data_dir.glob("*")) == []
    box.on().turn(-20)
    while box.state["preset"] != "home":
        box.turn(1)
    home.add(box, "ann", "kit")
    box.choose("head-start", "side-b").turn(6).click().leave_menus().wait(4)
    assert "Kit starts on 30" in box.text and "Their first game" in box.text

    assert play_to_100(box, "b", 100, 0) == [{"a": 100, "b": 30}]
    assert "Ann leads 1-0 Kit starts" in box.text
    assert play_to_100(box, "a", 0, 70) == [{"a": 0, "b": 100}]
    assert "Level at 1-1 Ann starts" in box.text
    assert play_to_100(box, "b", 105, 0) == [{"a": 105, "b": 30}]
    assert "Ann leads 2-1 Kit starts" in box.text

    home.rename(box, "Ann", "mum")
    drills.finish(drills.shoot(drills.practise(box, "Mum"), "ooox oxox xx"))

    box.power_cut().wait(1)
    assert "Kit starts on 30" in box.text and "Mum leads 2-1 Kit starts. Mum: slap" in box.text
    table = ["W L Avg", "1 Mum 2 1 68", "2 Kit 1 2 23"]
    assert home.standings(box) == (table, table)
    assert box.choose("past-results").text.count("Mum v Kit") == 3
    drills.shoot(drills.practise(box.leave_menus(), "Mum"), "x")
    assert drills.shown(box)[-1] == "3", "her best run"
