"""`crokiclock desk`, as a script uses it."""

import csv
import io
import json
import re
import socket

import pytest

from crokiclock.cli import main
from crokiclock.web.desk import site
from tests.browser.live import answer_to
from tests.phone.route_table import requests_that_need_a_key

SHEET = """Club night;;;;;;;

Game;Board;A;B;A_points;B_points;A_twenties;B_twenties
1;1;Ann;Bo;;;;
1;2;Cy;Di;;;;
2;1;Cy;Ann;;;;
2;2;Bo;Di;;;;
"""
CARD = {"a_points": 6, "b_points": 2, "a_twenties": 9, "b_twenties": 5}


@pytest.fixture
def flags(tmp_path):
    (tmp_path / "sheet.csv").write_text(SHEET, encoding="utf-16")
    return "--sheet", tmp_path / "sheet.csv", "--preset", "nca-singles"


def messages(laptop):
    with answer_to(laptop.url + "/api/room/events") as stream:
        yield from (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))


def test_a_script_runs_a_sheet_through_a_crash(laptop, flags):
    laptop.start(*flags)
    stream = messages(laptop)
    assert next(stream)["room"]["boards"] == [1, 2]
    laptop.ask("/api/tournament/start", b"")
    assert laptop.ask("/api/tournament/results", {"game": 1, "board": 1, **CARD})["warning"] is None
    news = next(message for message in stream if "board 1" in message)
    assert news["board 1"]["card"]["a_points"] == 6 and "board 2" not in news and "room" not in news
    stream.close()

    now = laptop.start(*flags).ask("/api/tournament", key="")
    assert now["game"] == 1
    assert now["boards"] == [
        {"board": 1, "a": "Ann", "b": "Bo", "box": "none", "result": CARD},
        {"board": 2, "a": "Cy", "b": "Di", "box": "none", "result": None},
    ]
    leader = {"rank": 1, "player": "Ann", "games": 1, "points": 6, "twenties": 9}
    assert leader.items() <= now["standings"][0].items()

    laptop.ask("/api/tournament/horn", b"")
    assert laptop.ask("/api/tournament/next", b"")["game"] == 2
    assert laptop.send("/api/tournament/next", b"")[0] == 400
    slip = laptop.ask("/api/tournament/results", {"game": 1, "board": 1, "a_points": 6, "b_points": 4})
    assert "add up to 10" in slip["warning"]
    rows = list(csv.DictReader(io.StringIO(laptop.send("/api/tournament.csv", key="")[1])))
    assert [row["b_points"] for row in rows] == ["4", "", "", ""]


def test_what_is_refused_changes_nothing(laptop, flags):
    laptop.start(*flags)
    before = laptop.ask("/api/desk")
    for method, path in requests_that_need_a_key(site.routes(lambda: None, None)):
        assert laptop.send(path, {} if method == "POST" else None, key="wrong")[0] in (401, 403), path
    wrong_cards = [{"board": 3}, {"game": "1"}, {"a_points": -1}, {"a_points": None}, {"b_twenties": 1.5}]
    for wrong in [*wrong_cards, {"a_points": True}, {"winner": []}, {"forfeit": {}}]:
        assert laptop.send("/api/tournament/results", {"game": 1, "board": 1, **CARD, **wrong})[0] == 400
    too_many = [f"Player {number}" for number in range(257)]
    wrong_plans = [{"names": too_many}, {"pairing": []}, {"boards": "4"}, {"minutes": 100}, {"preset": "x"}]
    for wrong in [*wrong_plans, {"names": ["Ann"]}, {"typed": "ann"}, {"ties": 3}, {"teams": True}]:
        assert laptop.send("/api/desk/begin", {"names": ["Ann", "Bo", "Cy"], **wrong})[0] == 400, wrong
    assert laptop.send("/api/desk/next", {"night": "an earlier one"})[0] == 400
    assert laptop.send("/api/desk/begin-from-sheet", SHEET.replace("Cy;Di;", "Cy;Di;x").encode())[0] == 400
    assert laptop.send("/api/tournament.csv?night=../players")[0] == 400
    assert laptop.ask("/api/desk") == before


def test_a_board_s_link_fills_its_own_open_game_and_nothing_else(laptop, flags):
    laptop.start(*flags)
    link = laptop.board_link(1).partition("#")[2]
    page = laptop.ask(f"/api/room/card?link={link}", key="")
    card = {"link": link, "night": page["night"], "pairing": page["games"][0]["id"], **CARD}

    def status_of(**changes):
        return laptop.send("/api/room/card", card | changes, key="")[0]

    assert laptop.send("/api/room/board-code?board=1&as=link", key="")[0] == 403
    assert laptop.send("/api/tournament/next", b"", key=link)[0] == 401
    assert status_of(link="2" + link[1:], pairing=2) == 403
    assert [status_of(pairing=2), status_of(pairing=3), status_of(forfeit="b")] == [400, 400, 400]
    assert status_of(b_points=4) == 409
    assert status_of() == 200
    assert status_of(a_points=0, b_points=8) == 200
    assert laptop.ask("/api/tournament")["boards"][0]["result"] == CARD
    assert len(laptop.ask("/api/desk")["night"]["to_check"][0]["rivals"]) == 1

    laptop.ask("/api/desk/show-codes", {"shown": True})
    assert laptop.send("/api/room/board-code?board=1&as=link", key="")[0] == 200
    laptop.ask("/api/desk/new-codes", {})
    assert status_of() == 403


def test_two_hundred_viewers_follow_128_boards(laptop):
    laptop.start().ask(
        "/api/desk/begin", {"names": [f"Player {number}" for number in range(256)], "games": 2}
    )
    viewers = [messages(laptop) for _ in range(200)]
    assert all("board 128" in next(viewer) for viewer in viewers)
    laptop.ask("/api/tournament/results", {"game": 1, "board": 128, **CARD})
    for viewer in viewers:
        news = next(message for message in viewer if "board 128" in message)
        assert set(news) == {"clock", "version", "board 128"}
        viewer.close()


def test_a_key_that_the_desk_makes_is_in_its_link_and_is_kept(laptop):
    link = laptop.start(key="").link
    assert laptop.start(key="").link == link
    assert laptop.ask("/api/desk", key=link.partition("#code=")[2])["night"] is None
    assert laptop.ask("/api/tournament", key="") == {"game": None, "boards": [], "standings": []}


def test_a_busy_port_is_told_and_begins_nothing(tmp_path, flags, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        web = f"--web=127.0.0.1:{busy.getsockname()[1]}"
        assert main(["desk", web, f"--data-dir={tmp_path}", *map(str, flags)]) == 2
    assert "is not free" in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.jsonl"))


def test_a_tie_at_a_cut_is_asked_about_with_its_names_as_written(laptop):
    laptop.start().ask("/api/desk/begin", {"names": ["Ann McKay", "Bo McKay", "Cy McKay"]})
    for game in (1, 2, 3):
        laptop.ask("/api/tournament/results", {"game": game, "board": 1, "a_points": 4, "b_points": 4})
    _, question = laptop.send("/api/desk/next-stage", {"cuts": [{"pairing": "knock-out", "top": 2}]})
    assert re.search(r"Go on anyway with [A-C]\w+ McKay ahead", question)
