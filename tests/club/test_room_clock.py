"""One start and one horn. A horn is heard at the buzzer's pin, 50 ms after its moment."""

import pytest

from crokiclock.app.commands.club import ChooseBoard, HearDesk
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from tests.club.nights import GAME_S, HostedNight, horns_during, plan, run


def near(seconds):
    return [pytest.approx(seconds, abs=0.15)]


def room_left_ms(night):
    return night.desk.snapshot.clock.left_at(night.desk.now_ms())


def test_the_game_starts_with_the_room_and_a_silent_preset_lets_the_horn_by(box, night):
    night.clock("start_clock")
    assert "starts in 2" in box.wait(1.1).text
    assert box.wait(1.89).phase == "start"
    assert box.wait(0.07).phase == "ready" and box.sim.rig.hertz
    assert night.left_ms == room_left_ms(night) == GAME_S * 1000 - 60
    assert box.wait(GAME_S - 60).sim.rig.hertz == 0  # the preset keeps the last minute quiet
    assert horns_during(box.wait(57), 8) == near(3)
    assert box.state["time_up"]


def test_a_box_with_its_sound_off_has_no_horn(box):
    HostedNight(box.on("sound: off")).begin().start().clock("call_time")
    assert horns_during(box, 2) == []


def test_stop_restart_and_added_time(box, far):
    far.start().box.wait(20)
    stopped_ms = far.clock("stop_clock").left_ms
    assert "Waiting for the room" in box.wait(20).slap("a").wait(5).text
    assert far.left_ms == stopped_ms == room_left_ms(far)
    far.start().clock("add_time", 20_000).box.wait(10)
    assert far.left_ms == room_left_ms(far) == stopped_ms + 9950
    assert horns_during(box.wait(far.left_ms / 1000 - 1), 4) == near(1)
    far.clock("add_time", 5000)
    assert not box.state["time_up"] and horns_during(box, 8) == near(5)


@pytest.mark.parametrize("preset", ["nca-singles", "singles"])
def test_time_is_called(box, preset):
    night = HostedNight(box.on()).begin(plan_=plan(preset)).start()
    if preset == "singles":
        box.shots(2)
    night.clock("call_time")
    assert not box.state["time_up"]
    assert horns_during(box, 4) == near(0.6)
    assert box.state["time_up"] and box.phase == ("entry" if preset == "singles" else "ready")


def test_neither_an_undo_nor_the_menu_takes_the_game_clock_from_the_room(box, far):
    far.start().box.wait(1).rounds("a")
    far.clock("add_time", 20_000).box.hold().hold()
    assert "room keeps the time" in box.choose("stop-game-clock").text
    assert far.left_ms == room_left_ms(far)


def test_a_game_that_was_begun_early_takes_the_room_s_clock(box, far):
    box.slap("a").wait(50).rounds("a")
    far.start()
    assert far.left_ms == room_left_ms(far) and box.match.card.game.points == (2, 0)


def test_the_horn_sounds_for_the_room_when_the_box_has_finished_or_has_no_board(box, far):
    far.start().box.wait(1).rounds("aaab")
    assert horns_during(far.clock("call_time").box, 3) == near(0.6)
    run(box, ChooseBoard(None))
    far.ask(requests.next_game).start()
    assert horns_during(box.wait(GAME_S - 1), 3) == near(1)


def test_a_finished_card_and_the_standings_give_way_to_the_start(box, far):
    far.start().box.wait(1).rounds("aaab")
    far.ask(requests.next_game).start()
    assert box.match.booking.game == 2
    box.wait(1).rounds("aaab").click().choose("night-standings")
    far.ask(requests.next_game).start()
    assert (box.phase, box.match.booking.game) == ("ready", 3)


def test_a_new_start_leaves_an_unfinished_game_to_its_own_clock_and_then_joins(box, far):
    far.start().box.wait(1).rounds("aa").wait(50)
    left_ms = far.left_ms
    far.ask(requests.next_game).start()
    assert box.match.card.game.points == (4, 0) and "Game 2 has started" in box.text
    assert horns_during(box.wait(left_ms / 1000 - 5), 4) == [] and box.state["time_up"]
    assert box.rounds("ab").wait(5).phase == "over"
    assert far.card() == Card(6, 2, 0, 0)
    assert box.wait(6).match.booking.game == 2 and far.left_ms == room_left_ms(far)


def test_a_start_waits_for_a_friendly_game_and_for_a_menu(box, far):
    box.turn(1).slap("b").shots(1)
    far.start()
    assert (box.phase, box.match.booking) == ("running", None)
    box.choose("end", "yes").click().wait(1)
    assert box.match.booking.game == 1 and far.left_ms == room_left_ms(far)

    box.rounds("aaab").click().choose("players")
    far.ask(requests.next_game).start()
    assert box.wait(20).phase == "menu"
    assert box.leave_menus().wait(0.1).match.booking.game == 2 and far.left_ms == room_left_ms(far)


def test_a_start_that_is_undone_stays_undone(box, far):
    far.start().box.wait(1).hold().wait(30)
    assert far.settle().box.phase == "start"
    box.slap("a")
    assert far.left_ms == room_left_ms(far)


def test_a_game_that_nobody_came_to_goes_with_a_false_start_or_a_paper_card(box, night):
    assert night.start().clock("reset_clock").box.phase == "start"
    assert night.start().box.phase == "ready"
    night.ask(requests.enter_card, night.pairing().id, Card(6, 2))
    assert box.phase == "start" and box.sim.box.session.recorder.is_empty


def test_a_power_cut_of_the_host_keeps_the_game_and_the_organiser_goes_on_with_it(box, hosted):
    hosted.start().box.wait(1).rounds("a").wait(20)
    hosted.settle().box.power_cut()
    hosted.start()
    assert box.match.card.game.points == (2, 0) and hosted.left_ms == room_left_ms(hosted) < 75_000


def test_the_start_and_the_horn_need_no_link(box, far):
    far.clock("start_clock").cut()
    assert box.wait(3.05).phase == "ready"
    assert horns_during(box.wait(GAME_S - 2), 6) == near(2)
    assert horns_during(far.mend().box, 3) == []


def test_with_no_link_the_players_may_keep_the_time_until_it_is_back(box, far):
    far.start().cut().box.wait(1).choose("stop-game-clock").wait(30)
    assert far.left_ms > room_left_ms(far) + 29_000
    assert far.mend().left_ms == room_left_ms(far)
    far.clock("stop_clock").cut().box.slap("a")
    assert horns_during(box.wait(far.left_ms / 1000 - 1), 4) == near(1)


def test_a_box_that_restarts_has_the_time_left_and_no_old_horn(box, far):
    far.start().box.wait(1).rounds("a").wait(20)
    box.power_cut().wait(40)
    assert far.settle().left_ms == room_left_ms(far)
    box.power_cut().wait(room_left_ms(far) / 1000 + 0.2)
    assert horns_during(far.settle().box, 3) == [] and box.state["time_up"]


def test_a_box_that_joins_late_leaves_the_turn_s_clock_for_a_slap(box, far):
    far.cut().begin(plan_=plan("singles")).start().box.wait(20)
    assert far.mend().box.phase == "paused" and box.sim.rig.hertz == 0


def test_a_call_that_comes_a_little_late_sounds_and_a_very_late_one_is_only_obeyed(box, far):
    far.start().cut().clock("call_time").box.wait(1)
    assert horns_during(far.mend().box, 3) == near(0)
    far.clock("add_time", 20_000).cut().clock("call_time").box.wait(5)
    assert horns_during(far.mend().box, 3) == [] and box.state["time_up"]


def test_doubled_and_stale_states_mistime_nothing(box, far):
    ready = far.state()
    running = far.start().state()
    far.clock("add_time", 20_000)
    for stale in (running, ready):
        run(box, HearDesk(stale))
    assert far.left_ms == room_left_ms(far)
    last = far.state()
    run(box, HearDesk(last))
    assert horns_during(box.wait(far.left_ms / 1000 - 1), 4) == near(1)
    run(box, HearDesk(last.shifted(3200)))
    assert horns_during(box, 3) == []


def test_a_desk_that_lost_its_clock_gets_it_back_and_its_old_run_is_not_believed(box, far):
    far.start().box.wait(20)
    old = far.state(serial=10**9).shifted(-30_000)
    far.open_desk("second", began_ms=5)
    left_ms = far.left_ms
    assert far.settle().left_ms == room_left_ms(far) == left_ms
    run(box, HearDesk(old))
    assert far.left_ms == left_ms
