import pytest


def running_time(box):
    view = box.frame.view
    return view.halves[view.turn].time


def custom(box, numbers):
    return box.start(f"clocks: {{t: {{{numbers}}}}}", clock="t")


@pytest.mark.parametrize(
    ("clock", "shot_ms", "bank_ms"),
    [
        ("standard", 7000, 60_000),
        ("relaxed", 17_000, 120_000),
        ("blitz", 5000, 0),
        ("bank", 0, 87_000),
        ("fischer", 0, 17_000),
        ("count-up", 0, 0),
    ],
)
def test_each_clock_three_seconds_in(box, clock, shot_ms, bank_ms):
    a = box.start(clock=clock).wait(3).state["a"]
    assert (a["shot_ms"], a["bank_ms"], a["used_ms"], a["expired"]) == (shot_ms, bank_ms, 3000, False)


def test_the_shot_time_runs_before_the_bank_and_is_not_saved_up(box):
    box.start().shots(1, 13.25).shots(1, 2).wait(1)
    assert box.both("bank_ms") == (56_750, 60_000)
    assert box.both("shot_ms") == (9000, 10_000)
    assert box.both("used_ms") == (14_250, 2000)


@pytest.mark.parametrize(("seconds", "bank_ms", "expired"), [(19.999, 5001, False), (20, 0, True)])
def test_only_a_turn_that_ends_in_time_earns_the_increment(box, seconds, bank_ms, expired):
    a = box.start(clock="fischer").shots(1, seconds).state["a"]
    assert (a["bank_ms"], a["expired"]) == (bank_ms, expired)


def test_a_handicap_gives_each_side_its_own_numbers(box):
    custom(box, "shot: [2s, 4s], bank: [30s, 1:00], increment: [1s, 3s]").shots(2, 10)
    assert box.both("bank_ms") == (23_000, 57_000)


@pytest.mark.parametrize(("per", "banks"), [("round", (60_000, 60_000)), ("game", (50_000, 57_000))])
def test_when_banks_refill(box, per, banks):
    box.start(f"clocks: {{t: {{bank: 1:00, bank_per: {per}}}}}", "best-of-3", "t").shots(1, 10).wait(3)
    assert box.rounds("a").both("bank_ms") == banks
    assert box.rounds("aa").both("bank_ms") == (60_000, 60_000)


def test_a_side_that_runs_out_plays_on_and_is_marked_for_the_round(box):
    custom(box, "shot: 5s").wait(8)
    assert (box.phase, running_time(box)) == ("running", "+3")
    assert box.shots(3).both("expired") == (True, False)
    assert box.score(0, 0, 0, 0).both("expired") == (False, False)


def test_a_lost_shot_passes_the_turn_at_that_instant(box):
    state = box.start(clock="blitz").wait(8).state
    assert (state["turn"], state["a"]["shots"], state["a"]["expired"]) == ("b", 1, True)
    assert box.wait(17).both("used_ms") == (16_000, 9000)
    assert box.doze(200).phase == "entry"
    assert box.both("shots") == (8, 8)


def test_under_lose_shot_the_bank_is_spent_first(box):
    custom(box, "shot: 5s, bank: 3s, on_expiry: lose-shot").wait(7.9)
    assert box.both("shots") == (0, 0)
    assert box.wait(0.2).both("shots") == (1, 0)


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(0.999, "10"), (1, "9"), (9.999, "1"), (10, "1:00"), (69.999, "0:01"), (70, "0"), (71, "+1")],
)
def test_a_countdown_is_rounded_up(box, seconds, shown):
    assert running_time(box.start().wait(seconds)) == shown


@pytest.mark.parametrize("clock", ["standard", "fischer", "count-up", "blitz"])
def test_the_loop_wakes_by_itself_for_every_change_of_the_picture(box, clock):
    box.start(preset="nca-singles", clock=clock).shots(2, 2.337).wait(0.1).click().wait(0.41).click()
    for _ in range(250):
        box.sim.run_until(box.sim.now_us + 313_000)
        unprompted = box.frame.view
        assert box.wait(0).frame.view == unprompted


def test_with_the_clock_off_a_round_stays_ready(box):
    box.start(clock="off").wait(5).slap("a").wait(9).slap("b")
    assert (box.phase, box.both("shots")) == ("ready", (0, 0))
    assert box.hold().phase == "start"


def test_a_bank_that_is_only_earned_is_shown(box):
    box.start("clocks: {c: {shot: 5s, increment: 2s}}", clock="c").shots(1)
    assert [half.bank for half in box.frame.view.halves] == ["0:02", "0:00"]


def test_an_empty_bank_marks_nobody_before_the_round_begins(box):
    box.start("clocks: {c: {bank: 5s, bank_per: game}}", clock="c").shots(2, 6).score(0, 0, 0, 0)
    assert (box.both("bank_ms"), box.both("expired")) == ((0, 0), (False, False))
