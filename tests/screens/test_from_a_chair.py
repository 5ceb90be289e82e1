"""The play screen and the winner's page, measured from the panel's pixels."""

import random

import pytest

from crokiclock.screens.face import SMALL
from crokiclock.screens.layouts.play import TURN_AREA
from crokiclock.ui import words
from crokiclock.ui.views import NO_LIMIT, Frame, GameClockView, Games, Half, Header, PlayView
from tests.screens.fitting import faults
from tests.screens.gallery import TWO, finished, tournament

# Where to look: left, top, right, bottom. Each area holds one thing, with dark rows around it.
LEFT_TIME, RIGHT_TIME = (6, 9, 54, 49), (74, 9, 122, 49)
LEFT_BANK, SCORE, RIGHT_BANK = (0, 48, 28, 64), (46, 49, 82, 64), (100, 48, 128, 64)
GAME_TIME = (46, 0, 82, 15)


def height(box, area):
    """Of whatever is lit in that area."""
    _, top, _, bottom = box.image.crop(area).getbbox()
    return bottom - top


def lit_share(box, area):
    part = box.image.crop(area).convert("L")
    return part.histogram()[255] / (part.width * part.height)


def pixels(box, area):
    return box.image.crop(area).tobytes()


@pytest.mark.parametrize("clock", ["standard", "relaxed", "blitz", "count-up"])
def test_seconds_are_36_pixels_tall_on_the_shooters_own_half(box, clock):
    box.start(TWO, clock=clock).wait(3)
    for running, waiting in ((LEFT_TIME, RIGHT_TIME), (RIGHT_TIME, LEFT_TIME)):
        for _ in range(4):
            running_before, waiting_before = pixels(box, running), pixels(box, waiting)
            assert height(box.wait(1), running) >= 36
            assert pixels(box, running) != running_before
            assert pixels(box, waiting) == waiting_before
        box.shots(1, seconds=0)


@pytest.mark.parametrize("clock", ["{bank: 1:30}", "{shot: 2s, bank: 1:00}", "{bank: 45:00}", "{shot: 5:00}"])
def test_minutes_and_seconds_are_24_pixels_tall(box, clock):
    box.start(f"clocks: {{own: {clock}}}", clock="own")
    assert height(box.wait(5), LEFT_TIME) >= 24
    assert height(box.slap("a").wait(5), RIGHT_TIME) >= 24


def test_banks_the_score_and_a_game_clock_are_14_pixels_tall_all_at_once(box):
    tournament(box, "standard").wait(4)
    assert min(height(box, area) for area in (LEFT_BANK, SCORE, RIGHT_BANK, GAME_TIME)) >= 14


def test_a_game_clock_alone_is_36_pixels_tall_between_points_of_14(box):
    tournament(box).rounds("a").wait(5)
    assert height(box, (20, 9, 108, 55)) >= 36
    assert height(box, (0, 9, 16, 29)) >= 14 and height(box, (112, 9, 128, 29)) >= 14


def test_a_side_with_no_time_left_has_its_half_lit_and_keeps_a_lit_mark(box):
    box.start(TWO).wait(69)
    assert lit_share(box, LEFT_TIME) < 0.35
    box.wait(5)
    assert lit_share(box, LEFT_TIME) > 0.6 and lit_share(box, RIGHT_TIME) < 0.35
    box.slap("a").wait(1)
    assert lit_share(box, LEFT_TIME) < 0.35
    assert lit_share(box, (0, 48, 22, 49)) == 1 and lit_share(box, (100, 48, 128, 49)) == 0


def test_the_times_follow_the_players_when_they_swap_sides(box):
    box.start(TWO, clock="bank").wait(20).slap("a").wait(4)
    before = box.frame.view
    box.choose("swap").wait(4)
    assert [half.time for half in before.halves] == ["1:10", "1:26"]
    assert [half.time for half in box.frame.view.halves] == ["1:26", "1:10"]
    assert (before.turn, box.frame.view.turn) == (1, 0)


def test_the_card_opens_with_the_winner_and_the_score_large(box):
    finished(box).wait(4)
    assert "Ann won" in box.text and "5-3" in box.text
    assert height(box, (0, 10, 128, 29)) >= 2 * (SMALL.height - 1)
    assert height(box, (0, 29, 128, 55)) >= 24


@pytest.mark.parametrize("clock", ["standard", "bank"])
def test_a_slap_sends_the_arrow_first_and_little_else(box, clock):
    oled, arrows, sizes = box.start(TWO, clock=clock).wait(4.5).sim.rig.oled, [], []

    def look(size):
        arrows.append(pixels(box, TURN_AREA))
        sizes.append(size)

    arrow_before, oled.on_write = pixels(box, TURN_AREA), look
    box.slap("a")
    assert arrow_before != arrows[2] == pixels(box, TURN_AREA)
    assert len(sizes) <= 10 and sum(sizes[:3]) <= 70 and sum(sizes) <= 280


@pytest.mark.parametrize("clock", [None, "standard"])
@pytest.mark.parametrize("game_time", ["", ", game_time: 12:00"])
def test_the_games_won_and_their_scores_are_shown_during_play(box, clock, game_time):
    box.start(f"{TWO}\npresets: {{own: {{like: quinte{game_time}}}}}", "own", clock)
    box.rounds("aaa abab a").slap("a").wait(4)
    assert box.frame.view.games == ("1.5-0.5", ("6-0", "4-4"))
    assert faults(box.frame) == []
    shown = box.image.convert("L")
    scores = SMALL.draw("6-0 4-4")
    places = [(x, y) for x in range(128) for y in (35, 41, 47)]
    assert any(shown.crop((x, y, x + scores.width, y + 8)) == scores for x, y in places)


def any_half(dice):
    no_time_left = dice.random() < 0.3
    times = ["0", "+8", "+28", "+9:58"] if no_time_left else ["8", "88", "8:08", "88:08", NO_LIMIT]
    return Half(
        time=dice.choice(times),
        bank="" if no_time_left else dice.choice(["", "8:08", "88:08"]),
        discs=dice.randrange(49),
        hammer=dice.random() < 0.5,
        ran_out=no_time_left or dice.random() < 0.3,
        no_time_left=no_time_left,
    )


def test_nothing_overlaps_whatever_meets_on_a_screen_with_a_clock():
    dice = random.Random(1)
    header = Header(words.name("Wilhelmina Woodward"), "G2 R8", words.name("Wilhelmina Wood"))
    for _ in range(300):
        points = dice.choices(["8", "88", "888", "8888"], k=2)
        score = "-".join(points)
        games = dice.choice([None, Games("1-0", (score,)), Games("4.5-3.5", (score,) * 8)])
        game_time, half = dice.choice(["", "8:08", "88:08"]), dice.randrange(2)
        halves, paused = (any_half(dice), any_half(dice)), dice.random() < 0.3
        for view in (
            PlayView(header, "", halves, half, paused, score, "G2 R8", game_time, games),
            GameClockView(header, "Stopped: slap to resume", game_time, tuple(points), half, games),
        ):
            assert faults(Frame(view)) == [], view
