"""A phone's pages in Chromium, at a phone's size. It pairs by the code in the panel's pixels."""

import pytest
from PIL import Image

from crokiclock.sim.rig import Rig
from tests.browser.live import LiveBox, state_at, until
from tests.phone.evening import SETTINGS, play

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = {"size": (360, 740), "has_touch": True}


def choose(live, *item_ids):
    navigator = live.box.controller.navigator
    live.click()
    for wanted in item_ids:
        while navigator.page.lit.id != wanted:
            live.turn(1)
        live.click()


def scan(live):
    """Shows the pairing code, and reads it as a camera would."""
    zxing = pytest.importorskip("zxingcpp")
    assert live.url
    choose(live, "phone", "pair")

    def photograph():
        photo = Image.new("L", (700, 450))
        photo.paste(live.rig.oled.image().convert("L").resize((512, 256), Image.Resampling.NEAREST), (90, 90))
        return zxing.read_barcodes(photo)

    return until(photograph)[0].text


def tap(page, label):
    page.get_by_role("button", name=label).last.tap()


def open_tab(page, title):
    page.get_by_role("link", name=title, exact=True).tap()


def says(page, words):
    expect(page.locator("#toast")).to_contain_text(words)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_players_games_and_the_next_match(live, visit):
    page = visit(scan(live.on()), **PHONE)
    says(page, "Paired")
    assert "code" not in page.url

    open_tab(page, "Players")
    page.get_by_label("New player").fill("<b>Ann</b>")
    tap(page, "Add")
    says(page, "<b>Ann</b> is added")
    tap(page, "Paste a list")
    page.get_by_label("One name on each line").fill("1. Bo\n2. Bob\n")
    tap(page, "Add them")
    says(page, "Added 2 players")
    column = {"name": "club.csv", "mimeType": "text/csv", "buffer": "Name;Paid\nZoë;yes\n".encode("cp1252")}
    page.locator("input[type=file]").set_input_files(column)
    says(page, "Added 1 player")
    tap(page, "<b>Ann</b>")
    page.get_by_label("Name", exact=True).fill("bo")
    tap(page, "Rename")
    expect(page.get_by_text("Are <b>Ann</b> and Bo one person?")).to_be_visible()
    tap(page, "Cancel")
    page.get_by_label("Name", exact=True).fill("Ann")
    tap(page, "Rename")
    says(page, "Renamed")
    tap(page, "Bob")
    page.get_by_label("Is the same person as").select_option(label="Bo")
    tap(page, "Merge")
    tap(page, "Yes, they are one person")
    says(page, "Merged")
    tap(page, "Zoë")
    tap(page, "Retire")
    says(page, "Retired")

    open_tab(page, "Games")
    tap(page, "New clock")
    page.get_by_label("Name").fill("Kids")
    page.get_by_label("Each shot, Left").fill("30s")
    tap(page, "Save")
    expect(page.locator("main")).to_contain_text("30 sec a shot")
    tap(page, "New game")
    page.get_by_label("Name").fill("Fifty")
    page.get_by_label("Start from").select_option(label="Home")
    page.get_by_label("Points to win").fill("")
    tap(page, "Save")
    says(page, "give “Rounds”, “Points to win” or")
    page.get_by_label("Points to win").fill("50")
    tap(page, "Save")
    expect(page.locator("main")).to_contain_text("To 50, 12 discs")

    open_tab(page, "Match")
    expect(page.locator("[name=seat-0] option")).to_have_text(["Nobody", "Ann", "Bo"])
    page.locator("[name=game]").select_option(label="Fifty")
    expect(page.locator("main")).to_contain_text("To 50")
    page.locator("[name=clock]").select_option(label="Kids")
    expect(page.locator("main")).to_contain_text("30 sec a shot")
    page.locator("[name=seat-1]").select_option(label="Ann")
    until(lambda: state_at(live.url)["b"]["name"], "Ann")
    expect(page.get_by_label("Head start, Ann")).to_be_visible()
    assert {"phase": "start", "preset": "fifty", "clock": "kids"}.items() <= state_at(live.url).items()

    open_tab(page, "Box")
    page.get_by_label("Brightness").select_option("5")
    until(lambda: live.box.painter.frame.brightness, 5)


def test_the_date_results_and_a_backup(box, live, visit, tmp_path, monkeypatch):
    parts = Rig.parts
    monkeypatch.setattr(
        Rig, "parts", lambda rig: parts(rig)._replace(power_on="1", date_is_synced=lambda: False)
    )
    play(play(box.on(SETTINGS), "Ann", "Bo"), "Ann", "Cy").off()
    page = visit(scan(live.on(SETTINGS)), timezone_id="Pacific/Auckland", **PHONE)
    open_tab(page, "Results")
    expect(page.get_by_label("Evening")).not_to_contain_text("unknown")
    assert live.session.dates.contents.by_power_on["1"].utc_offset_s in (12 * 3600, 13 * 3600)

    tap(page, "Ann 5 Bo 3")
    tap(page, "Round 1")
    page.get_by_label("Who won").select_option(label="Bo")
    page.get_by_label("20s").last.fill("2")
    tap(page, "Save")
    expect(page.locator("dialog .result")).to_have_text("Ann3Bo5")
    expect(page.locator("dialog")).to_have_count(1)
    expect(page.locator("dialog #toast")).to_have_text("Saved")  # outside the sheet, it would be dimmed
    page.locator("[name=seat-0]").select_option(label="Cy")
    expect(page.locator("dialog .result")).to_have_text("Cy3Bo5")
    tap(page, "Close")
    tap(page, "Ann 5 Cy 3")
    page.get_by_label("Leave this match out").tap()
    expect(page.locator("main")).to_contain_text("Left out")
    tap(page, "Close")

    page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP, anywhere but on loopback
    tap(page, "Copy for chat")
    says(page, "Copied")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("Control+V")
    pasted = page.locator("textarea").input_value().splitlines()
    assert pasted[2:] == ["1. Bo: 5 points, won 1 of 1, 2 × 20", "2. Cy: 3 points, won 0 of 1"]

    open_tab(page, "Box")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").tap()
    new_box = LiveBox(tmp_path / "new").on(simulator=True)
    try:
        laptop = visit(new_box.url + "sim/phone")
        laptop.get_by_role("link", name="Box").click()
        laptop.locator("input[type=file]").set_input_files(download.value.path())
        expect(laptop.locator("dialog")).to_contain_text("Restored 2 matches, 3 players.")
    finally:
        new_box.off()


def test_a_typed_code_pairs_until_phones_are_forgotten(live, visit):
    digits = scan(live.on()).rpartition("=")[2]
    page = visit(live.url + "phone/players", **PHONE)
    page.get_by_label("Code").fill("wrong")
    tap(page, "Pair")
    says(page, "not the code")
    page.get_by_label("Code").fill(digits)
    tap(page, "Pair")
    expect(page.get_by_label("New player")).to_be_visible()
    live.click().turn(2).click().turn(1).click()  # back, Forget phones, yes
    page.reload()
    expect(page.get_by_role("heading", name="Pair this phone")).to_be_visible()
