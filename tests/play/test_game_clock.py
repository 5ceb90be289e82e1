import pytest

from crokiclock.store.match_files import path_of


def tournament(box, rules="", clock=None):
    return box.start(f"presets: {{t: {{like: nca-singles, {rules}}}}}", "t", clock)


def elapsed_ms(box):
    return 480_000 - box.state["game_time_ms"]


def test_it_runs_through_entry_menu_and_undo(box):
    tournament(box, clock="standard").shots(3).hold().rounds("a").choose("swap").hold(3).wait(60)
    assert elapsed_ms(box) == box.sim.now_us // 1000


def test_the_next_game_waits_for_its_first_slap(box):
    tournament(box, "game_count: 2").doze(100).rounds("aaaa").wait(50).click(2)
    assert elapsed_ms(box) == 0
    assert elapsed_ms(box.slap("a").wait(7)) == 7000
    assert elapsed_ms(box.hold().wait(7)) == 0


def test_undoing_the_last_round_brings_the_game_clock_back_running(box):
    before = elapsed_ms(tournament(box).doze(100).rounds("aaaa").wait(50))
    assert 10_000 < elapsed_ms(box.hold().wait(10)) - before < 10_200


def test_after_a_power_cut_undo_starts_no_clock(box):
    before = elapsed_ms(tournament(box).doze(100).rounds("aaaa").power_cut())
    assert elapsed_ms(box.hold().wait(10)) == before


@pytest.mark.parametrize("resume", [lambda box: box.slap("a"), lambda box: box.choose("resume")])
@pytest.mark.parametrize("clock", ["off", "standard"])
def test_after_a_power_cut_it_waits_for_a_slap_or_resume(box, resume, clock):
    before = elapsed_ms(tournament(box, clock=clock).rounds("a").doze(103).power_cut().wait(60))
    assert 98_000 <= before <= 104_000
    assert 5000 <= elapsed_ms(resume(box).wait(5)) - before <= 5050


def test_undoing_the_slap_that_restarted_it_leaves_it_running(box):
    tournament(box, clock="standard").rounds("a").wait(50).power_cut().slap("a").wait(1).hold()
    before = elapsed_ms(box)
    assert (box.phase, elapsed_ms(box.wait(5)) - before) == ("ready", 5000)


def test_the_menu_stops_and_starts_it(box):
    before = elapsed_ms(tournament(box).wait(9).choose("stop-game-clock"))
    assert elapsed_ms(box.wait(60)) == before
    assert 5000 <= elapsed_ms(box.choose("start-game-clock").wait(5)) - before <= 5050


def test_the_last_minute_is_announced(box):
    assert "One minute" not in tournament(box).doze(419.9).text
    assert "One minute" in box.wait(0.2).text


@pytest.mark.parametrize(
    ("rules", "score", "winner"),
    [
        ("", (5, 3), "a"),
        ("unplayed_rounds: void", (2, 0), "a"),
        ("round_count: none, points_to_win: 9", (2, 0), "a"),
        ("scoring_mode: differential", (5, 0), "a"),
    ],
)
def test_no_more_rounds(box, rules, score, winner):
    tournament(box, rules).doze(481).rounds("a")
    assert (box.phase, box.click().item) == ("ready", "no-more-rounds")
    assert (box.click().both("match_points"), box.state["winner"]) == (score, winner)
    assert box.hold().state["round"] == 2


def test_a_tie_break_is_played_without_the_game_clock(box):
    tournament(box, "tiebreak: sudden-death").rounds("ab").doze(480).click(2)
    assert (box.phase, box.both("match_points"), box.state["game_time_ms"]) == ("ready", (4, 4), None)
    assert box.state["starter"] == "a"  # the start moves only with rounds that were played
    assert box.click().item == "resume"
    assert box.hold().rounds("b").state["winner"] == "b"


def test_the_side_that_is_owed_a_shot_is_named_and_takes_it(box):
    tournament(box, clock="count-up").shots(3).doze(480)
    assert box.phase == "running"
    assert "Right has 1 shot" in box.text
    assert box.shots(1).phase == "entry"
    assert (box.hold().phase, box.both("shots")) == ("paused", (2, 1))


def test_with_even_shots_the_horn_opens_entry(box):
    tournament(box, clock="count-up").shots(2).doze(480)
    assert (box.phase, box.both("used_ms")) == ("entry", (479_000, 1000))
    assert (box.hold().phase, box.both("shots")) == ("paused", (1, 1))


def test_with_no_shots_counted_the_horn_assumes_nothing(box):
    assert tournament(box, clock="count-up").doze(481).phase == "running"
    assert "even the shots" in box.text


def test_the_horn_leaves_a_half_dialled_round_alone(box):
    tournament(box, clock="count-up").shots(2).score(-1, 3).doze(480).click()
    assert box.both("twenties_sunk") == (3, 0)


def test_the_horn_does_not_move_the_menus_cursor_onto_no_more_rounds(box):
    assert tournament(box).doze(470).click().wait(20).item == "resume"


def test_no_more_rounds_asks_before_it_leaves_out_a_round_with_shots(box):
    box.start(preset="nca-singles", clock="count-up").doze(470).shots(1).wait(14)
    assert "Leave round 1 unscored?" in box.click(2).text
    assert box.click().state["winner"] is None
    assert box.choose("no-more-rounds", "yes").state["winner"] == "draw"


def test_once_the_round_at_the_horn_is_scored_the_box_says_to_finish(box):
    assert "even the shots" in tournament(box).rounds("a").doze(485).text
    assert "click to finish" in box.rounds("b").text
    assert "R3 (1) (1)" in box.click(2).turn(1).text


@pytest.mark.parametrize(("preset", "answer"), [("nca-singles", []), ("race-to-9", ["yes"])])
def test_times_up_asks_first_where_there_is_no_game_clock_and_can_be_undone(box, preset, answer):
    box.start(preset=preset).wait(60).choose("time-up", *answer)
    assert (box.state["time_up"], box.state["game_time_ms"] or 0) == (True, 0)
    assert not box.wait(10).hold().state["time_up"]
    assert box.state["game_time_ms"] in (None, 480_000 - box.sim.now_us // 1000)


def test_a_first_shot_after_the_horn_is_answered(box):
    assert tournament(box, clock="count-up").doze(481).shots(1).phase == "running"
    assert box.shots(1).phase == "entry"


def test_a_later_games_clock_is_resumed_too(box):
    tournament(box, "game_count: 2").rounds("aaaa").slap("a").wait(50).choose("stop-game-clock")
    before = elapsed_ms(box)
    assert 5000 <= elapsed_ms(box.choose("resume").wait(5)) - before <= 5050


def test_times_up_does_not_reach_into_the_tie_break(box):
    tournament(box, "tiebreak: sudden-death").rounds("ab").choose("time-up").choose("no-more-rounds")
    assert (box.phase, box.state["time_up"]) == ("ready", False)


def test_nothing_is_stored_for_an_idle_slap_or_once_the_clock_has_run_out(box):
    def stored(box):
        return path_of(box.data_dir, 1).read_bytes()

    assert stored(tournament(box)) == stored(box.wait(1).slap("a"))
    assert stored(box.doze(490)) == stored(box.wait(60))


def test_under_the_large_clock_a_scored_round_is_announced(box):
    assert "Round 1: Right +2" in tournament(box).rounds("b").text


def test_the_horn_is_announced_over_entry_and_menus_and_is_no_step(box):
    tournament(box, clock="count-up").shots(2).doze(470).turn(1).turn(1)
    assert "Time is up" in box.wait(9).text
    assert box.click(3).match.card.game.rounds[0].values == (1, 0, 0)
    assert "Time is up" in tournament(box.choose("end", "yes").click()).click().doze(481).text


def test_undo_into_the_game_before_brings_its_clock_back_running(box):
    tournament(box, "game_count: 2").doze(100).rounds("aaaa").wait(50).hold()
    before = elapsed_ms(box)
    assert elapsed_ms(box.wait(10)) - before == 10_000


def test_undo_within_a_game_leaves_a_stopped_clock_stopped(box):
    before = elapsed_ms(tournament(box).wait(9).rounds("a").choose("stop-game-clock"))
    assert elapsed_ms(box.hold().wait(10)) == before


def test_a_slap_that_only_restarts_it_is_no_step(box):
    tournament(box).rounds("a").power_cut().slap("a").wait(1)
    assert "Undid round 1" in box.hold().text


def test_resume_does_not_start_the_next_games_clock(box):
    assert elapsed_ms(tournament(box, "game_count: 2").rounds("aaaa").choose("resume").wait(9)) == 0


def test_the_horn_leaves_an_undone_rounds_numbers_dialled(box):
    tournament(box, clock="count-up").shots(2).score(-1, 3, 1).hold().doze(480).click(3)
    assert box.both("twenties_sunk") == (3, 1)
