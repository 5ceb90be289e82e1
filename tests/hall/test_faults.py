"""What goes wrong in a hall, with a real Mosquitto and real processes. Each test begins its own night."""

import json
import shutil
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from crokiclock.archive.questions import Archive
from crokiclock.hall.messages import FROM_BOX, TO_BOX
from tests.hall.processes import is_alive, until
from tests.hall.recorder import Recorder

ONE_GAME = ["1,1,Ann,Bo", "1,2,Cy,Di"]
A_THEN_B_WON = {"Ann": (1, 2), "Bo": (1, 0), "Cy": (1, 0), "Di": (1, 2)}
POOL = ["1,1,Ed,Flo", "1,2,Gus,Hal", "2,1,Gus,Ed", "2,2,Hal,Flo", "3,1,Ed,Hal", "3,2,Flo,Gus"]
TEN_MINUTES_MS = 600_000
NEAR_S = 0.5  # wide, for a busy machine. The boxes' clocks are days apart


def start(hall):
    hall.desk.do("start")
    for box in hall.boxes:
        until(lambda box=box: box["phase"] in ("ready", "entry"))


def score(hall, winners):
    for box, winner in zip(hall.boxes, winners, strict=True):
        box.score(winner)


def call_next_game(hall, game):
    hall.desk.do("next")
    for box in hall.boxes:
        box.until(room_game=game, has_time=True)


def standings_by_the_boxes_own_cards(boxes, players):
    games, points = Counter(), Counter()
    for box in boxes:
        box.until(is_saved=True)
        archive = Archive(box.data_dir)
        for match in archive.matches():
            for side, game_points in enumerate(match.result.finished_games[0].points):
                games[match.result.setup.players[side]] += 1
                points[match.result.setup.players[side]] += game_points
    return {name: (games[name], points[name]) for name in players}


def test_a_pool_is_played_out_though_the_broker_and_the_desk_are_killed_and_a_box_is_cut_off(hall):
    desk, (first, second) = hall.desk, hall.boxes
    horns_before = len(first.moments_of("room horn"))
    hall.begin(POOL, "short")

    start(hall)
    desk.kill_broker()
    for box in hall.boxes:
        box.until(time_up=True)
    score(hall, "ab")
    hall.settles_at({"Ed": (1, 2), "Flo": (1, 0), "Gus": (1, 0), "Hal": (1, 2)})

    call_next_game(hall, 2)
    hall.proxies[1].cut()
    second.until(warning="No desk")
    desk.do("start")
    second.begin_by_a_slap()
    for box in hall.boxes:
        box.until(time_up=True)
    score(hall, "=a")
    until(lambda: [board["box"] for board in desk.ask("/api/tournament")["boards"]] == ["online", "offline"])
    second.until(undelivered=1)
    assert desk.standings["Hal"] == (1, 2)
    hall.proxies[1].mend()
    hall.settles_at({"Ed": (2, 3), "Flo": (2, 0), "Gus": (2, 1), "Hal": (2, 4)})

    call_next_game(hall, 3)
    start(hall)
    broker_pid = desk.broker_pid()
    desk.kill()
    until(lambda: not is_alive(broker_pid))
    desk.start()
    for box in hall.boxes:
        box.until(time_up=True)
    score(hall, "aa")
    standings = {"Ed": (3, 5), "Flo": (3, 2), "Gus": (3, 1), "Hal": (3, 4)}
    hall.settles_at(standings)
    assert standings_by_the_boxes_own_cards(hall.boxes, standings) == standings
    assert len(first.moments_of("room horn")) == horns_before + 3


def test_a_box_that_restarts_has_the_hall_s_time_and_sounds_no_old_horn(hall):
    first, second = hall.boxes
    hall.begin(ONE_GAME, "long")
    first.kill()
    hall.desk.do("start")
    second.until(phase="ready")
    first.start().until(phase="ready", has_time=True)
    assert first["game_time_ms"] < TEN_MINUTES_MS
    assert first["horn_due_s"] == pytest.approx(second["horn_due_s"], abs=NEAR_S)

    first.until(is_saved=True)
    first.kill()
    hall.desk.do("horn")
    second.until(time_up=True)
    first.start().until(time_up=True, has_time=True)
    score(hall, "ab")
    hall.settles_at(A_THEN_B_WON)
    assert first.moments_of("room horn") == first.moments_of("horn") == []
    until(lambda: [(box["board"], box["online"]) for box in hall.desk.boxes] == [(1, True), (2, True)])


def test_stale_and_doubled_messages_and_a_jump_of_the_date_change_nothing(hall):
    first, second = hall.boxes
    with closing(Recorder(hall.desk.address)) as recorder:
        hall.begin([*ONE_GAME, "2,1,Ann,Cy", "2,2,Bo,Di"], "long")
        start(hall)
        hall.desk.do("horn")
        for box in hall.boxes:
            box.until(time_up=True)
        score(hall, "bb")
        until(lambda: hall.desk.standings["Bo"] == (1, 2))
        first.ask("undo")
        first.score("a")
        hall.settles_at(A_THEN_B_WON)
        call_next_game(hall, 2)
        start(hall)
        due_s, horns = second["horn_due_s"], first.moments_of("room horn")

        first.ask("jump the date", 86_400)
        second.ask("jump the date", -3600)
        for topic, payload in reversed(recorder.heard()):
            recorder.send(topic, payload)
        recorder.until_all_is_read(box_count=2)

    for box in hall.boxes:
        assert (box["room_game"], box["time_up"]) == (2, False)
        assert box["horn_due_s"] == pytest.approx(due_s, abs=NEAR_S)
    score(hall, "==")
    hall.settles_at({"Ann": (2, 3), "Bo": (2, 1), "Cy": (2, 1), "Di": (2, 3)})
    assert first.moments_of("room horn") == horns


def test_a_cloned_card_at_the_same_board_is_shown_and_its_result_counts_once(hall, tmp_path):
    first, second = hall.boxes
    hall.begin(ONE_GAME, "untimed")
    start(hall)
    hall.proxies[0].cut()
    first.until(warning="No desk")
    score(hall, "ab")
    first.until(undelivered=1, is_saved=True)
    shutil.copytree(first.data_dir, first.data_dir.with_name("clone"))
    clone = hall.new_box("clone", 1, hall.desk.address)
    hall.proxies[0].mend()

    for box in (first, clone):
        box.until(warning="2 boxes at 1", undelivered=0)
    assert [(box["board"], box["contested"]) for box in hall.desk.boxes] == [(1, True), (1, True), (2, False)]
    assert second["warning"] == ""
    clone.kill()
    first.until(warning="")
    hall.settles_at(A_THEN_B_WON)


def test_the_organiser_s_correction_stands_over_the_box_s_and_both_are_shown(hall):
    first, _ = hall.boxes
    hall.begin(ONE_GAME, "untimed")
    start(hall)
    score(hall, "bb")
    until(lambda: hall.desk.standings["Bo"] == (1, 2))
    hall.desk.do("results", game=1, board=1, a_points=2, b_points=0)
    first.ask("undo")
    first.score("=")

    def rival_points():
        claims = hall.desk.ask("/api/desk")["night"]["boards"][0]["rivals"]
        return [(claim["card"]["a_points"], claim["card"]["b_points"]) for claim in claims]

    until(lambda: rival_points() == [(1, 1)])
    assert hall.desk.standings == A_THEN_B_WON
    hall.desk.do("results", game=1, board=1, a_points=2, b_points=0)
    hall.settles_at(A_THEN_B_WON)


def test_bad_messages_and_a_wrong_password_get_plain_words_and_play_goes_on(hall):
    desk, (first, _) = hall.desk, hall.boxes
    stranger = hall.new_box("stranger", 3, replace(desk.address, password="a-wrong-one"))
    hall.begin(ONE_GAME, "untimed")
    start(hall)
    box_id = desk.boxes[0]["box_id"]
    newer = json.dumps({"format": 2, "anything": "else"})
    with closing(Recorder(desk.address)) as recorder:
        for payload, words in [("{", "can't be read"), (" " * 600_000, "over the limit"), (newer, "newer")]:
            recorder.send(f"{FROM_BOX.prefix}/{box_id}/report", payload)
            recorder.send(f"{TO_BOX.prefix}/{box_id}/state", payload)
            until(lambda words=words: words in desk.boxes[0]["problem"] and words in first.log.read_text())
    assert first["warning"] == ""
    score(hall, "ab")
    hall.settles_at(A_THEN_B_WON)

    assert "Wrong hall password" in stranger.until(warning="No desk")["problem"]
    stranger.begin_by_a_slap()
    stranger.kill()
    for log in (desk.log, first.log, stranger.log):
        text = log.read_text()
        assert "Traceback" not in text and desk.address.password not in text and "a-wrong-one" not in text
