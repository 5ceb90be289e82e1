"""The routes of a box and of the simulator, on the wire."""

import time
from contextlib import ExitStack

from crokiclock.runtime.right_of_way import QUIET_S
from crokiclock.settings.values import Address
from crokiclock.web.service import Scoreboard
from tests.browser.live import state_at, until
from tests.web.wire import messages, status_of, watch

SLAP = b'[["press", "b"], ["release", "b", 0]]'


def test_a_real_box_has_none_of_the_simulators_routes(live):
    site = live.on().url
    assert status_of(site, "POST /sim/input", SLAP) == status_of(site, "GET /sim/events") == 404
    assert status_of(site, "GET /sim/phone") == 404
    assert status_of(site, "GET /static/../site.py") == 404
    for method in ("POST", "PUT", "DELETE"):
        assert status_of(site, f"{method} /api/state", b"{}") == 405
    assert status_of(site, "HEAD /") == status_of(site, "GET /api/state", Host="crokiclock.local") == 200
    assert state_at(site)["phase"] == "start"


def test_viewers_up_to_the_limit_all_see_a_slap_and_one_that_leaves_makes_room(live):
    site = live.on().url
    with ExitStack() as stack:
        viewers = [watch(site, stack) for _ in range(64)]
        assert {next(messages(lines))["phase"] for lines in viewers} == {"start"}
        assert status_of(site, "GET /api/events") == 503
        live.slap("b")
        for lines in viewers:
            assert next(board for board in messages(lines) if board["phase"] == "running")["turn"] == "a"
        viewers[0].close()
        until(lambda: status_of(site, "GET /api/events"), 200)


def test_viewers_and_requests_wait_for_a_slap_to_reach_the_panel(box):
    with Scoreboard(box.on("web: on").sim.box, Address("127.0.0.1", 0), box.sim.hall), ExitStack() as stack:
        site = until(lambda: box.wait(0).sim.box.session.link.url)
        updates = messages(watch(site, stack))
        next(updates)
        for button, look in (
            ("b", lambda: next(board for board in updates if board["turn"])),
            ("a", lambda: state_at(site)),
        ):
            box.wait(1)
            time.sleep(2 * QUIET_S)  # a box that has been busy for long lets the web catch up
            before_s = time.monotonic()
            box.slap(button)
            assert look()["turn"] != button
            assert time.monotonic() - before_s >= QUIET_S


def test_the_simulator_answers_only_its_own_pages(live):
    site = live.on(simulator=True).url
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example:80", ""):
        assert status_of(site, "GET /api/state", Host=host) == 403
        assert status_of(site, "POST /sim/input", SLAP, Host=host) == 403
    for origin in ("http://other.example", "null", "http://localhost:1"):
        assert status_of(site, "POST /sim/input", SLAP, Origin=origin) == 403
    assert state_at(site)["phase"] == "start"
    assert status_of(site, "POST /sim/input", SLAP, Origin="http://localhost") == 200
    until(lambda: state_at(site)["phase"] == "running")


def test_bad_input_to_the_simulator_is_refused_whole(live):
    site = live.on(simulator=True).url
    for bad in (
        '["press", "c"]',
        '["turn", 101]',
        '["turn", 1.5]',
        '["release", "a", 9999]',
        "7",
        "[" * 3000,
    ):
        assert status_of(site, "POST /sim/input", f'[["press", "b"], {bad}]'.encode()) == 400
    assert status_of(site, "POST /sim/input", b"\xff") == status_of(site, "POST /sim/input", b"7") == 400
    assert not live.rig.inputs["b"].grounded


def test_a_press_is_let_go_when_its_page_dies(live, monkeypatch):
    monkeypatch.setattr("crokiclock.sim.hands.LET_GO_AFTER_S", 0.1)
    assert status_of(live.on(simulator=True).url, "POST /sim/input", b'[["press", "b"]]') == 200
    until(lambda: state_at(live.url)["phase"] == "running" and not live.rig.inputs["b"].grounded)
