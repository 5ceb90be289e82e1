"""Pairing, a card and a correction in WebKit, which every browser on an iPhone is built on."""

import json
import os
import shutil
import subprocess

import pytest

from crokiclock.tournament import requests
from tests.browser.live import PATIENCE_S, get, until
from tests.browser.test_phone import scan
from tests.club.nights import FIVE, plan
from tests.phone.evening import SETTINGS, play

webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call
FRONT = "(//main | //dialog[@open])[last()]"
SHIELD_IS_UP = "return !!document.querySelector('#shield:not([hidden]), [data-moved]')"


@pytest.fixture
def display():
    """WebKitGTK needs a screen, so it is given one in memory."""
    if not (shutil.which("Xvfb") and shutil.which("WebKitWebDriver")):
        pytest.skip("there is no WebKit on PATH; on Debian, run: sudo apt install webkit2gtk-driver xvfb")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@pytest.fixture
def phone(display):
    environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    with webdriver.WebKitGTK(service=service) as browser:
        browser.implicitly_wait(PATIENCE_S)
        yield Phone(browser)


class Phone:
    def __init__(self, browser):
        self.browser = browser

    def find(self, path):
        return self.browser.find_element("xpath", path)

    def tap(self, path):
        element = self.find(path)
        until(lambda: not self.browser.execute_script(SHIELD_IS_UP))
        element.click()

    def press(self, label):
        self.tap(f"{FRONT}//button[contains(., '{label}')]")

    def sees(self, words):
        self.find(f"{FRONT}[contains(., '{words}')]")


def test_pairing_a_correction_and_a_card(box, live, phone):
    play(box.on(SETTINGS), "Ann", "Bo").off()
    digits = scan(live.on(SETTINGS)).rpartition("=")[2]
    phone.browser.get(live.url + "phone/results")
    phone.find("//form[not(@hidden)]//input[@name='code']").send_keys(digits)
    phone.tap("//button[.='Pair']")

    phone.press("Ann5Bo3")
    phone.press("Round 1")
    phone.tap("//select[@name='winner']/option[.='Bo']")
    phone.press("Save")
    phone.sees("Ann3Bo5")
    phone.browser.execute_script("window.isSamePage = true; history.back()")
    phone.sees("Copy for chat")
    assert phone.browser.execute_script("return window.isSamePage")

    def board_2():
        result = json.loads(get(live.url + "api/tournament"))["boards"][1]["result"]
        return result["a_points"], result["b_points"]

    live.hall.desk.open().begin(lambda: requests.begin(FIVE, plan())).result()
    phone.browser.get(live.url + "api/desk/board-code?board=2&as=link")
    phone.find("//input[@name='a_points']").send_keys("6")
    phone.press("Save the card")
    phone.sees("Saved")
    assert board_2() == (6, 2)

    phone.browser.get(live.url + "desk")
    phone.tap("(//button[contains(@class, 'board')])[2]")
    for name, points in (("a_points", "3"), ("b_points", "5")):
        field = phone.find(f"//input[@name='{name}']")
        field.clear()
        field.send_keys(points)
    phone.press("Save the card")
    phone.sees("Undo: Entered 3-5")
    assert board_2() == (3, 5)
