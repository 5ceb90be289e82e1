"""A box and its room stay together, or else the organiser is told."""

import random
import shutil
from contextlib import closing, suppress
from pathlib import Path

import pytest

from crokiclock import Refusal
from crokiclock.app.club.results import has_a_played_round
from crokiclock.app.commands.club import ChooseBoard, DoubtBoard, booking_in_play
from crokiclock.app.commands.corrections import CorrectRound
from crokiclock.archive.questions import Archive
from crokiclock.desk.boards import state_for
from crokiclock.hall.last_heard import LastHeard
from crokiclock.tournament import requests, views
from crokiclock.tournament.cards import Card
from tests.club.nights import GAME_S, horns_during, run
from tests.hall.simulated import ADDRESS, SimulatedHall

FORMAT_1 = Path(__file__).parent / "format1"
PAPER = Card(6, 2)
QUIET_S = 66  # longer than a box waits for someone in a menu


@pytest.fixture
def room(tmp_path, monkeypatch):
    with closing(SimulatedHall(tmp_path, monkeypatch, box_count=2)) as hall:
        yield hall


def game_on(box):
    booking = booking_in_play(box.sim.box.session)
    return booking and booking.game


def stored_matches(box):
    recorder = box.sim.box.session.recorder
    journal = recorder.newest()
    while journal:
        yield journal.timeline.match
        journal = recorder.before(journal.number)


def counted_on(box):
    """Each game that enters the box's own figures, as its side a's name and its points."""
    with Archive(box.wait(0).data_dir) as archive:
        results = [match.result for match in archive.matches()]
    return [(each.setup.seat_name(0), game.points) for each in results for game in each.counted_games]


@pytest.mark.parametrize("preset", ["nca-singles", "singles"])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_box_that_nobody_touched_joins_the_next_game(room, preset, restarts):
    box = room.begin(preset).start().wait(GAME_S + 5).boxes[0]
    if restarts:
        room.restart(box).wait(15)
    room.next_game()
    assert game_on(box) == 2 and not room.behind
    assert not room.tournament.claims and len(list(stored_matches(box))) == 1


def test_a_game_with_no_round_played_sends_no_card(room):
    box = room.begin().start().wait(GAME_S + 1).boxes[0]
    box.click()
    assert "4-4" not in box.text
    box.choose("no-more-rounds")
    assert box.phase == "over" and box.state["winner"] is None
    assert not room.wait(3).tournament.claims


@pytest.mark.parametrize("then", ["next game", "restart", "new night"])
def test_a_game_that_has_a_paper_card_is_let_go_with_its_rounds_kept(room, then):
    box = room.begin().start().boxes[0].rounds("a")
    room.ask(requests.enter_card, room.pairing().id, PAPER).wait(15)
    assert game_on(box) == 1  # they may still finish it
    if then == "restart":
        room.restart(box).wait(15)
    room.begin().start() if then == "new night" else room.next_game()
    joined, left = stored_matches(box)
    assert joined.booking.night_id == room.desk.snapshot.night.origin.id and not room.behind
    assert (game_on(box), left.abandoned, left.card.game.points) == (room.tournament.game, True, (2, 0))


def test_a_board_that_is_still_playing_is_named_and_keeps_the_hall_s_horn_quiet(room):
    box = room.begin().start().boxes[0].rounds("a")
    room.wait(GAME_S - 20).next_game()
    assert game_on(box) == 1 and list(room.behind) == [1] and "still playing game 1" in room.behind[1]
    assert horns_during(box, 20) == [] and box.state["time_up"]
    box.rounds("aab")
    assert room.wait(15).tournament.card(room.pairing()) == Card(6, 2, 0, 0)
    assert game_on(box) == 2 and not room.behind


def test_a_game_of_another_night_is_named_until_it_is_deserted(room):
    box = room.begin().start().boxes[0].rounds("a")
    assert "another night" in room.begin().wait(200).behind[1]
    assert not room.wait(110).behind and "Game 1" in box.text


def test_a_friendly_game_that_keeps_a_box_from_the_room_is_named(room):
    box = room.begin().boxes[0].turn(1).slap("b")
    assert not room.behind
    assert room.start().behind == {1: "Board 1 is behind: its box has not joined game 1."}
    box.choose("end", "yes").click()
    assert not room.wait(1).behind and game_on(box) == 1


def test_stop_stops_every_clock_on_every_box(room):
    playing, friendly = room.begin("singles").boxes
    friendly.turn(1).slap("b")
    room.start().wait(2).clock("stop_clock")
    stopped = [box.state for box in room.boxes]
    assert [state["phase"] for state in stopped] == ["paused", "paused"]
    assert "Waiting for the room" in playing.wait(5).slap("a").text
    playing.choose("resume")
    assert room.wait(20).boxes[0].both("used_ms") == pytest.approx(
        (stopped[0]["a"]["used_ms"], stopped[0]["b"]["used_ms"]), abs=100
    )
    assert friendly.state == stopped[1] and friendly.slap("a").wait(1).phase == "running"
    assert room.start().boxes[0].slap("a").wait(1).phase == "running"


def test_a_box_s_later_score_stays_on_the_list_until_the_organiser_has_seen_it(room):
    box = room.begin().start().boxes[0].rounds("aaab")
    room.ask(requests.enter_card, room.pairing().id, Card(2, 6)).next_game().next_game()
    run(box, CorrectRound(0, 0, (0, 0, 0), match_number=1))
    [listed] = views.to_check(room.wait(3).tournament)
    assert (listed.card, [rival.card for rival in listed.rivals]) == (Card(2, 6), [Card(5, 3, 0, 0)])
    assert [each.card for each in box.sim.box.session.club.state.overrulings] == [Card(2, 6)]
    [settled] = views.to_check(room.ask(requests.enter_card, listed.pairing.id, Card(2, 6)).tournament)
    assert not settled.rivals


@pytest.mark.parametrize("meanwhile", ["nothing", "restart", "moved", "hall closed"])
def test_a_box_s_own_results_follow_a_card_that_the_organiser_retypes(room, meanwhile):
    box = room.begin().start().boxes[0].rounds("aaab")
    pairing, name = room.pairing(), box.match.setup.seat_name(0)
    assert counted_on(box) == [(name, (6, 2))]
    if meanwhile == "moved":
        run(box, ChooseBoard(3))
    if meanwhile == "hall closed":
        room.close_hall()
    room.ask(requests.enter_card, pairing.id, Card(2, 6)).open_hall().wait(QUIET_S)
    if meanwhile == "restart":
        room.close_hall().restart(box).wait(3)
    assert counted_on(box) == [(name, (2, 6))]

    room.open_hall().ask(requests.undo).wait(QUIET_S)
    assert counted_on(box) == [(name, (6, 2))]


def test_a_cleared_card_counts_on_no_box_and_the_game_played_again_counts_once(room):
    box = room.begin().start().boxes[0].rounds("aaab").click()
    room.ask(requests.clear_card, room.pairing().id).wait(3)
    assert counted_on(box) == []
    box.slap("a").rounds("abbb")
    assert room.wait(3).tournament.card(room.pairing()) == Card(2, 6, 0, 0)
    assert [points for _, points in counted_on(box)] == [(2, 6)]


def test_a_card_for_a_game_that_was_called_off_counts_on_no_box(room):
    box = room.begin().boxes[0]
    room.close_hall().ask(requests.call_off, room.pairing().id).wait(9)
    box.slap("a").rounds("aaab")
    assert len(counted_on(box)) == 1
    assert views.strays(room.open_hall().wait(15).tournament) and counted_on(box) == []


def test_a_board_is_doubted_and_a_moved_box_takes_up_the_new_one(room):
    box = room.begin().start().boxes[0].rounds("a")
    ending = "Game 1 is still on the box, and would end with no card."
    assert [run(box, DoubtBoard(board)) for board in (1, 2, 3, 4)] == [
        "",
        f"Board 2 has a box. {ending}",
        ending,
        f"Board 4 is not drawn. {ending}",
    ]
    run(box.click(), ChooseBoard(3))
    room.wait(3)
    assert box.phase == "ready" and box.match.booking.pairing_id == room.pairing(board=3).id
    assert [match.abandoned for match in stored_matches(box)] == [False, True]


def test_the_knob_asks_before_it_takes_another_box_s_board(room):
    box = room.begin().boxes[0].choose("board").turn(1).click()
    assert "Board 2 has a box" in box.text and box.sim.box.session.club.board == 1
    assert box.choose("yes").sim.box.session.club.board == 2


def test_a_hall_that_is_opened_again_sends_today_s_lists(room):
    room.begin().next_game().wait(3).next_game().wait(3).close_hall().ask(requests.next_game)
    room.open_hall().wait(9)
    assert [box.sim.box.session.club.room.games[0].game for box in room.boxes] == [4, 4]


def test_a_box_that_restarts_with_no_desk_knows_its_next_games(room):
    box = room.begin().start().boxes[0].rounds("aaab").click()
    room.wait(3).close_hall().restart(box).wait(3)
    assert "Game 2" in box.text and "No desk" in box.text
    box.slap("a").rounds("bbbb")
    assert room.open_hall().wait(15).tournament.card(room.pairing(game=2)) == Card(0, 8, 0, 0)


def test_what_was_last_heard_opens_but_only_for_its_own_hall(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    state = LastHeard(tmp_path).recall(ADDRESS)
    assert [offer.booking.game for offer in state.offers] == [1, 2, 3]
    assert LastHeard(tmp_path).recall(type(ADDRESS)("elsewhere")) is None
    (tmp_path / "hall/heard.json").write_text('{"format": 1, "heard": 7}')
    assert LastHeard(tmp_path).recall(ADDRESS) is None


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_whenever_things_are_quiet_each_box_is_in_the_room_s_game_or_is_named(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    with closing(SimulatedHall(tmp_path, monkeypatch)) as room:
        room.begin().start()
        for _ in range(5):
            for _ in range(12):
                with suppress(Refusal):  # as when there is no next game
                    something_happens(room, chance)
                room.wait(chance.choice([0, 1, 12]))
            room.open_hall().wait(QUIET_S)
            for box in room.boxes:
                check_in_step(room, box)


def something_happens(room, chance):
    box, game = chance.choice(room.boxes), room.tournament.game

    def score_rounds():
        for _ in range(chance.choice([1, 4])):
            if box.phase == "ready" and box.match.booking:
                box.rounds(chance.choice("ab="))

    happenings = {
        score_rounds: 8,
        lambda: box.slap(chance.choice("ab")): 2,
        lambda: box.phase == "start" and box.turn(1).slap("a"): 1,  # a friendly game
        lambda: box.phase == "ready" and box.state["time_up"] and box.choose("no-more-rounds"): 3,
        lambda: room.ask(requests.enter_card, room.pairing(game, chance.randint(1, 3)).id, PAPER): 4,
        lambda: room.ask(requests.clear_card, room.pairing(game, chance.randint(1, 3)).id): 1,
        room.next_game: 3,
        room.start: 2,
        lambda: room.clock(chance.choice(["stop_clock", "call_time", "reset_clock"])): 2,
        lambda: room.restart(box): 2,
        lambda: run(box, ChooseBoard(chance.randint(1, 4))): 1,
        lambda: room.close_hall() if room.is_open else room.open_hall(): 2,
        room.restart_desk: 1,
        lambda: room.begin().start(): 1,
    }
    [happen] = chance.choices(list(happenings), list(happenings.values()))
    happen()


def check_in_step(room, box):
    tournament, snapshot, session = room.tournament, room.desk.snapshot, box.sim.box.session
    club, booking = session.club, booking_in_play(session)
    assert club.room == state_for(snapshot, None).room, "it shows the desk's lists"
    assert not club.outbox.undelivered

    due = [
        each
        for each in tournament.pairings.values()
        if each.board == club.board and each.game >= tournament.game
    ]
    if booking:
        is_tonights = booking.night_id == snapshot.night.origin.id
        is_in_step = is_tonights and booking.pairing_id in [each.id for each in due]
        if is_tonights and booking.game < tournament.game:
            assert tournament.is_open(tournament.pairings[booking.pairing_id]), "a game with a card is let go"
    else:
        has_a_game_now = any(each.game == tournament.game and tournament.is_open(each) for each in due)
        is_in_step = not (has_a_game_now and snapshot.clock.is_running(room.desk.now_ms()))
    assert is_in_step or club.board in room.behind

    sent = {
        claim.match_id for claims in tournament.claims.values() for claim in claims.received if claim.card
    }
    assert all(has_a_played_round(match) for match in stored_matches(box) if match.origin.id in sent)

    for match in stored_matches(box):
        if match.origin.id in sent and (card := tournament.claims_on(match.booking.pairing_id).card):
            assert (match.setup.seat_name(0), (card.a_points, card.b_points)) in counted_on(box)
