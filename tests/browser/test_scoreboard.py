"""The scoreboard in a real browser, while a match is played on the pins."""

import io
from itertools import pairwise

import pytest
from PIL import Image

from tests.browser.live import until
from tests.practice.drills import practise, shoot

expect = pytest.importorskip("playwright.sync_api").expect
PHONE, TV = (360, 640), (1920, 1080)
NAMES = "names: [Ann, <b>Zoë</b>]\n"


def spills(page):
    """Whatever is off the screen, or too big for its place."""
    return page.evaluate("""() => [...document.querySelectorAll("html, main, .side, .facts, td")]
        .filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 8)
        .map(box => box.outerHTML.slice(0, 60))""")


def test_a_phone_and_a_tv_watch_a_match_across_a_restart(live, visit):
    live.on(NAMES)
    pages = phone, tv = visit(live.url, PHONE), visit(live.url, TV)

    def both_show(selector, text):
        for page in pages:
            expect(page.locator(selector)).to_have_text(text)

    both_show("#status", "Not started")
    both_show(".name", ["Ann", "<b>Zoë</b>"])
    live.slap("b").slap("a")
    both_show("#status", "<b>Zoë</b> to shoot")
    both_show(".active .name", "<b>Zoë</b>")
    both_show(".side:has(.hammer:visible) .name", "<b>Zoë</b>")
    expect(tv.locator("#left .discs i:not(.shot)")).to_have_count(7)

    live.score(2, 1, 1, 1)
    both_show(".points", ["2", "0"])
    both_show(".twenties", ["20s: 2", "20s: 1"])
    both_show("#rounds small", ["45", "25"])
    both_show(".side:has(.hammer:visible) .name", "Ann")

    live.slap("a").off()
    for page in pages:
        expect(page.locator("#lost")).to_be_visible()
    live.on(NAMES)
    both_show("#status", "Paused")
    both_show("#round", "Round 2 of 4")
    expect(phone.locator("#lost")).to_be_hidden()
    assert spills(phone) == spills(tv) == []
    assert tv.locator("#left .points").bounding_box()["height"] > TV[1] / 4

    live.score(0, 1, 1, 0).score(1, 0, 0, 4).score(0, 0, 1, 0)
    both_show("#status", "Won by <b>Zoë</b>")
    both_show(".points", ["3", "5"])
    both_show("#rounds .right b", ["0", "2", "1", "2"])


def test_clocks_run_on_between_messages_and_silence_is_loss(live, visit, monkeypatch):
    monkeypatch.setattr("crokiclock.web.stream.HEARTBEAT_S", 600)
    monkeypatch.setattr("crokiclock.app.alarms.CHECKPOINT_MS", 600_000)
    live.on("presets: {singles: {game_time: 8:00}}\nclocks: {standard: {shot: 2s, bank: 2s}}")
    page = visit(live.url, PHONE, frozen=True)
    expect(page.locator("#status")).to_have_text("Not started")
    live.slap("b")
    expect(page.locator("#status")).to_have_text("Left to shoot")

    seen = []
    for _ in range(11):
        page.clock.run_for(500)
        seen.append(page.locator("#left .time, #right .time, #game-clock").all_text_contents())
    game, left, right = (list(dict.fromkeys(column)) for column in zip(*seen, strict=True))
    assert left[left.index("0:02") - 1 :][:5] == ["1s", "0:02", "0:01", "0s", "+1s"]
    assert right == ["2s"]
    assert game[game.index("7:58") :][:3] == ["7:58", "7:57", "7:56"]
    expect(page.locator("#left .out")).to_be_visible()

    expect(page.locator("#lost")).to_be_hidden()
    page.clock.run_for(600)
    expect(page.locator("#lost")).to_be_visible()
    page.clock.run_for(1000)
    expect(page.locator("#lost")).to_be_hidden()


def test_a_tab_out_of_sight_hangs_up_and_catches_up_later(live, visit):
    page = visit(live.on().url, PHONE)
    show = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    expect(page.locator("#status")).to_have_text("Not started")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/api/events")):
        page.evaluate(show, True)
    live.slap("b")
    page.evaluate(show, False)
    expect(page.locator("#status")).to_have_text("Left to shoot")


def test_swapped_sides_and_what_a_tournament_hides_on_an_overlay(box, live, visit):
    settings = NAMES + "show_hammer: false\nshow_shots_left: false"
    box.start(settings).score(1, 0, 0, 0).choose("swap").off()
    page = visit(live.on(settings).url + "scoreboard?overlay", (960, 540))
    expect(page.locator(".name")).to_have_text(["<b>Zoë</b>", "Ann"])
    expect(page.locator(".points")).to_have_text(["0", "2"])
    expect(page.locator(".hammer:visible, .discs:not([hidden])")).to_have_count(0)
    drawn = until(lambda: Image.open(io.BytesIO(page.screenshot(omit_background=True))).getbbox())
    assert drawn[1] > 400  # all above the strip is clear


def test_a_quinte_shows_its_earlier_games_and_ends_on_the_games_won(box, live, visit):
    box.start(NAMES, "quinte").rounds("aaa aabb bba").off()
    page, overlay = visit(live.on(NAMES).url, PHONE), visit(live.url + "scoreboard?overlay", TV)
    expect(page.locator("#games > span")).to_have_text(["6–0", "4–4"])
    expect(page.locator(".games")).to_have_text(["Games: 1½", "Games: ½"])
    expect(page.locator(".points")).to_have_text(["2", "4"])
    assert spills(page) == []

    live.score(-1, 0, 0)
    for each in (page, overlay):
        expect(each.locator("#status")).to_have_text("Won by Ann")
        expect(each.locator("#round")).to_have_text("Final, in games")
        expect(each.locator(".points")).to_have_text(["2", "1"])
    expect(page.locator("#rounds tr")).to_have_text(["Game123", "Ann644", "<b>Zoë</b>044"])
    expect(overlay.locator("#games > span:visible")).to_have_text(["6–0", "4–4", "4–4"])


def test_a_game_clock_that_is_stopped_says_so(box, live, visit):
    box.start(preset="nca-singles").wait(30).choose("stop-game-clock").off()
    page = visit(live.on().url, PHONE)
    expect(page.locator("#game-clock")).to_have_text("7:30")
    expect(page.get_by_text("Stopped")).to_be_visible()
    assert spills(page) == []
    live.slap("a")
    expect(page.get_by_text("Stopped")).to_be_hidden()


def test_the_overlay_is_clear_before_any_script_has_run(live, visit):
    page = visit(live.on().url + "scoreboard?overlay", (960, 540), java_script_enabled=False)
    picture = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    assert picture.getchannel("A").getextrema() == (0, 0)


@pytest.mark.parametrize("is_offered", [True, False])
def test_the_screen_is_kept_on_where_the_browser_offers_it(live, visit, is_offered):
    page = visit(live.on().url, PHONE)
    lend_locks = """window.locks = [];
        navigator.wakeLock.request = async type => locks[locks.push({type, released: false}) - 1];"""
    page.add_init_script(lend_locks if is_offered else "delete Navigator.prototype.wakeLock")
    page.reload()
    expect(page.locator("#status")).to_have_text("Not started")
    if is_offered:
        assert page.evaluate("locks") == [{"type": "screen", "released": False}]
        page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
        assert page.evaluate("locks.map(lock => lock.released)") == [True, False]


def test_a_practice_takes_the_place_of_the_match(box, live, visit):
    shoot(practise(box.on("players: [Ann]"), "Ann"), "oxoo").off()
    page = visit(live.on("players: [Ann]").url, PHONE)
    expect(page.locator("main:visible")).to_have_text("Annpractises the 203/475% in · 2 in a row")
    live.slap("b")
    expect(page.locator(".fraction")).to_have_text("3/5")
    boxes = [line.bounding_box() for line in page.locator("#practice > *").all()]
    assert all(above["y"] + above["height"] <= below["y"] + 1 for above, below in pairwise(boxes))
    assert spills(page) == []


def test_a_long_game_is_legible_on_a_phone(box, live, visit):
    box.start(preset="home")
    for _ in range(9):
        box.score(2, 1)
    box.off()
    page = visit(live.on().url, PHONE)
    expect(page.locator("#rounds tr").first).to_have_text("Round23456789")
    sizes = page.locator("#rounds :is(th, td)").evaluate_all(
        "cells => cells.map(cell => parseFloat(getComputedStyle(cell).fontSize))"
    )
    assert min(sizes) >= 12 and spills(page) == []


@pytest.mark.parametrize(("size", "query"), [(PHONE, ""), (TV, ""), (TV, "?overlay")])
def test_a_handicap_is_under_its_players_name_and_the_card_adds_up(live, visit, size, query):
    live.on(
        "names: [Margaret, Kit]\nclocks: {kind: {shot: [20s, 0s]}}\n"
        "presets: {family: {like: home, clock: kind, head_start: [0, 30]}}\npreset: family"
    )
    page = visit(live.url + query, size)
    live.slap("b").score(0, 6).slap("b").slap("b")
    expect(page.locator(".handicap")).to_have_text(["", "head start of 30, no time limit"])
    expect(page.locator("#right .points")).to_have_text("60")
    expect(page.locator("#rounds .right b")).to_have_text(["30", "30"])
    expect(page.locator("#right .time")).to_have_text("∞")
    assert spills(page) == []
