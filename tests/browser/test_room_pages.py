"""What the organiser and a box's phone are told when a box and its room part company."""

import socket

import pytest

from crokiclock.hall import broker, notes
from crokiclock.settings.values import HallAddress
from crokiclock.tournament import requests
from tests.browser.live import until
from tests.browser.test_desk import PHONE, tap
from tests.club.nights import FIVE, plan
from tests.desk.conftest import laptop  # noqa: F401
from tests.desk.laptop import KEY
from tests.hall.conftest import mosquitto  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def host(live, monkeypatch):
    monkeypatch.setenv("CROKICLOCK_KEY", KEY)
    return live


def begin(host):
    desk = host.hall.desk.open()
    desk.begin(lambda: requests.begin(FIVE, plan())).result()
    return desk


def test_a_box_that_is_still_in_a_hall_asks_which_night_it_plays(host, visit):
    closed_hall = HallAddress("127.0.0.1", broker.free_port("127.0.0.1", 0))
    notes.keep_joined(host.data_dir, closed_hall, over=None)
    begin(host.on())
    page = visit(f"{host.url}desk", PHONE, extra_http_headers={"Authorization": f"Bearer {KEY}"})
    expect(page.locator("main")).to_contain_text(f"still in the hall at {closed_hall}")
    tap(page, "This night's")
    expect(page.locator("main")).not_to_contain_text("still in the hall")
    until(lambda: host.session.offer)


def test_the_organiser_is_told_which_board_is_behind(host, visit):
    desk = begin(host.on())
    page = visit(f"{host.url}desk", PHONE, extra_http_headers={"Authorization": f"Bearer {KEY}"})
    until(lambda: host.session.offer)
    until(lambda: host.slap("a").session.journal)
    desk.ask(requests.next_game).result()
    expect(page.locator("main")).to_contain_text("Board 1 is behind: still playing game 1")


def test_the_hall_opens_before_the_draw(mosquitto, laptop, visit):  # noqa: F811
    last_time = HallAddress("127.0.0.1", broker.free_port("127.0.0.1", 0), "hall", "pw4the4tests")
    notes.write(laptop.data_dir, notes.HOSTED, notes.HallNote(last_time))
    page = visit(f"{laptop.start().url}/desk#code={KEY}", PHONE)
    with socket.create_server((last_time.host, last_time.port)):
        tap(page, "The hall")
        expect(page.locator("dialog")).to_contain_text("Open the hall")
        tap(page, "Open the hall")
        expect(page.locator("dialog")).to_contain_text("the address has changed")
    expect(page.locator("dialog")).to_contain_text("The hall is open")
