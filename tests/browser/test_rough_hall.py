"""The hall's pages, between a laptop and a box: with double taps, delay, lost answers and a second phone."""

import pytest

from crokiclock.hall import broker, notes
from crokiclock.settings.values import HallAddress
from tests.browser.test_rough_desk import desk  # noqa: F401
from tests.desk.conftest import laptop  # noqa: F401
from tests.hall.conftest import mosquitto  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(autouse=True)
def free_port(mosquitto, laptop):  # noqa: F811
    """As if the hall had been open before, so that tests side by side don't race for one port."""
    last_time = HallAddress("127.0.0.1", broker.free_port("127.0.0.1", 0), "hall", "pw4the4tests")
    notes.write(laptop.data_dir, notes.HOSTED, notes.HallNote(last_time))


def test_a_hall_is_opened_joined_left_and_closed(desk, live, users, link, tmp_path):  # noqa: F811
    organiser = users(desk.url, "desk", link).tap("More").tap("The hall").has_sheets(1)
    address = organiser.tap("Open the hall").sees("The hall is open").top.locator("code").text_content()

    live.data_dir = tmp_path / "box"
    phone, second = users(live.on().url, "phone/box", link), users(live.url, "phone/box")
    second.tap("Join a hall").sees("The hall's address")
    phone.tap("Join a hall").fill("The hall's address", address).tap("Join").sees("In the hall")
    phone.choose("This box is at", "Board 2").is_told("Saved").has_made("hall", "hall")
    expect(second.top.get_by_label("This box is at")).to_have_value("2")
    expect(organiser.page.locator("main")).to_contain_text("Board 2: connected")

    with phone.link.holding("GET"):
        second.choose("This box is at", "Board 3").is_told("Saved")
        phone.choose("This box is at", "Board 1").gives_way("The box is now at board 3")
    phone.has_sheets(1).tap("Leave the hall").sees("The hall's address").has_made("hall")
    second.sees("The hall's address").fill("The hall's address", address).tap("Join").sees("In the hall")

    live.off()
    organiser.tap(organiser.top.locator("header button")).has_sheets(0).tap("out of touch").tap(
        "Take it off"
    ).has_sheets(0)
    organiser.tap("The hall").tap("Close the hall").tap("Yes, close it").has_sheets(1).sees("Open the hall")
    organiser.has_made("hall", "forget-box", "hall")
