"""The Box page's Wi-Fi sheet and version, with the real helper before a stand-in for NetworkManager."""

import threading
from functools import partial

import pytest

from crokiclock import __version__
from crokiclock.app.wifi import Survey
from crokiclock.hal import wifi_country
from crokiclock.hal.wifi_helper import Helper
from crokiclock.runtime import radio
from tests.browser.live import PATIENCE_S
from tests.browser.test_phone import PHONE, open_tab, says, scan, tap
from tests.hotspot.network_manager import installed
from tests.hotspot.pi import Pi

expect = pytest.importorskip("playwright.sync_api").expect
CLUB = "<b>Zoë's</b> crokinole club 5G"


@pytest.fixture
def manager(live, tmp_path_factory, monkeypatch):
    pi = Pi(tmp_path_factory.mktemp("pi"))
    pi.write(wifi_country.AT_START, "00\n")
    monkeypatch.setenv("PATH", str(pi.root / "bin"), prepend=":")
    monkeypatch.setattr(radio, "BEFORE_LEAVING_S", 0)
    with installed(pi, monkeypatch) as manager:
        manager.routers = {"Home": "kitchen table", CLUB: " twenty hole ", "Café": ""}
        live.on(make_radio=partial(radio.Radio, root=pi.root))
        yield manager


def open_wifi(live, visit):
    page = visit(scan(live), **PHONE)
    says(page, "Paired")
    open_tab(page, "Box")
    expect(page.get_by_text(f"crokiclock {__version__}")).to_be_visible()
    tap(page, "Wi-Fi")
    return page


def join(page, password):
    page.get_by_label("password").fill(password)
    page.get_by_role("button", name="Join", exact=True).tap()


def shows(page, words):
    expect(page.locator("dialog").first).to_contain_text(words)


def test_networks_are_picked_typed_corrected_and_forgotten(live, manager, visit):
    page = open_wifi(live, visit)
    tap(page, CLUB)
    join(page, "twenty hole")
    says(page, "Choose the country")
    page.get_by_label("country").select_option(label="Canada")
    manager.gate.clear()
    join(page, "twenty hole")
    shows(page, f"trying {CLUB}")
    manager.gate.set()
    shows(page, "The password is wrong")

    tap(page, CLUB)
    expect(page.get_by_label("country")).to_have_count(0)
    join(page, " twenty hole ")
    shows(page, f"The box is on {CLUB}")

    tap(page, "Type a name")
    page.get_by_label("Its name").fill("Home")
    join(page, "kitchen table")
    shows(page, "The box is on Home")
    tap(page, CLUB)
    join(page, "")
    shows(page, f"The box is on {CLUB}")

    tap(page, "Home")
    tap(page, "Forget")
    tap(page, "Yes, forget it")
    expect(page.locator("section", has_text="Nearby")).to_contain_text("Home")
    assert sorted(name for name, _, mode, _ in manager.profiles.values() if mode != "ap") == [CLUB]


def test_a_box_with_no_radio_says_so(live, visit):
    says(open_wifi(live.on(), visit), "no radio")


def test_double_taps_and_lost_answers(live, manager, users, link):
    user = users(live.url, "phone/box", link).tap("Wi-Fi").tap("Home").has_sheets(2)
    user.fill("Password", "kitchen table").choose("country", "Canada").tap("Join").has_sheets(1)
    user.sees("The box is on Home").tap("Home").tap("Forget").tap("Yes, forget it").has_sheets(1)
    user.sees("no Wi-Fi network").has_made("look", "join", "forget")


def test_a_sheet_that_another_phone_has_overtaken_asks_before_the_box_moves(live, manager, users, link):
    slow = users(live.url, "phone/box", link).tap("Wi-Fi").tap("Café").choose("country", "Canada")
    quick = users(live.url, "phone/box").tap("Wi-Fi").tap("Home").has_sheets(2)
    quick.fill("Password", "kitchen table").choose("country", "Canada").tap("Join").sees("The box is on Home")
    slow.tap("Join").gives_way("The box is now on Home").has_made("look")


def test_a_sheet_opened_during_the_first_look_is_not_stale(live, manager, users, link, monkeypatch):
    may_answer, found = threading.Event(), Survey("Café", [], [])
    monkeypatch.setattr(Helper, "survey", lambda helper: may_answer.wait(PATIENCE_S) and found)
    user = users(live.url, "phone/box", link).tap("Wi-Fi").sees("Looking for networks").tap("Type a name")
    may_answer.set()
    shows(user.page, "The box is on Café")
    user.fill("Its name", "Home").fill("Password", "kitchen table").choose("country", "Canada")
    user.tap("Join").has_sheets(1).has_made("look", "join")
