import sys
from pathlib import Path

import pytest

from crokiclock.store import match_files
from tests.results import totals
from tests.results.journals import FORMULA, MARKUP, play_again, play_an_evening, redate

expect = pytest.importorskip("playwright.sync_api").expect
PHONE, TV = (360, 740), (1920, 1080)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("link", name=label, exact=True).click()
    return Path(started.value.path()).read_bytes()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_evening_is_shown_and_taken_home(box, live, visit):
    cards = play_an_evening(box)
    page = visit(live.on().url + "history", TV)

    csv = download(page, "CSV")
    assert totals.of_csv(csv) == totals.of_json(download(page, "JSON")) == cards
    assert totals.of_cmn(download(page, "CMN")) == cards[:-1]  # which is still being played
    assert [totals.csv_rows(csv)[0][key] for key in ("a_name", "b_name")] == ["'" + FORMULA, MARKUP]

    assert f",{MARKUP},2,0,1,2,2" in download(page, "Players").decode()

    expect(page.locator(".figures")).to_have_count(3)
    row = page.locator(".figures").first.locator("tr", has_text=MARKUP)
    expect(row.locator("th, td")).to_have_text(
        [MARKUP, "2", "0", "1", "1", "2", "1.0", "2", "0.50", "0.00", "1.00", "3.5 s", "1"]
    )
    assert fits(page) and page.locator("b").count() == 0

    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert fits(page)
    for number, games in reversed(list(enumerate(cards, 1))):
        page.locator(f'a[href="#match={number}"]').click()
        expect(page.locator(".about")).to_contain_text(f"Match {number} ")
        expect(page.locator("tfoot .points")).to_have_text([str(each) for pair, _ in games for each in pair])
        assert fits(page) and page.locator("b").count() == 0
    expect(page.locator("h1 bdi")).to_have_text([FORMULA, MARKUP])

    expect(page.locator(".chart circle.b title")).to_have_text(["0", "0", "2"])
    bars = page.locator(".chart rect")
    expect(bars).to_have_count(8)
    expect(bars.nth(1)).to_have_text(f"7.0 s: {MARKUP}")
    expect(bars.nth(4)).to_have_text(f"Not timed: {MARKUP}")
    two_s, seven_s = (float(bars.nth(index).get_attribute("height")) for index in (0, 1))
    assert seven_s / two_s == pytest.approx(3.5)


def test_the_page_from_no_match_to_many_with_one_damaged(box, live, visit):
    page = visit(live.on().url + "history", PHONE)
    expect(page.locator("h1")).to_have_text("No matches yet")
    live.off()
    page.get_by_role("link", name="All time").click()
    expect(page.locator("main .problem")).to_contain_text("The box doesn't answer")

    box.start(preset="nca-singles").rounds("aaab").off()
    play_again(box.data_dir, 1, range(2, 46))
    match_files.path_of(box.data_dir, 2).write_text("a shopping list\n")
    page.goto(live.on().url + "history#all")
    page.reload()
    expect(page.locator(".figures tbody tr").first.locator(".ranked")).to_have_text(str(44 * 6))
    expect(page.locator(".match")).to_have_count(40)
    expect(page.get_by_text("Everyone's matches")).to_be_visible()
    expect(page.locator(".match").first).to_contain_text("NCA singles")
    page.get_by_role("button", name="Earlier matches").click()
    expect(page.locator(".match")).to_have_count(44)
    expect(page.locator("#matches .problem")).to_contain_text("000002.jsonl")
    expect(page.locator("#earlier")).to_be_hidden()


def test_back_from_a_match_returns_to_the_same_place_on_a_phone(box, live, visit):
    box.start(preset="nca-singles").rounds("aaab").off()
    play_again(box.data_dir, 1, range(2, 31))
    page = visit(live.on().url + "history", PHONE)
    expect(page.locator(".figures").first).to_be_visible()
    link = page.locator('a[href="#match=10"]')
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    link.click()
    expect(page.locator(".about")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".figures").first).to_be_attached()
    assert link.bounding_box() == pytest.approx(place, abs=1)


def test_one_slap_on_a_new_day_leaves_the_last_evening_on_show(box, live, visit):
    box.start(preset="nca-singles").rounds("aaab").wait(1).click().slap("b").off()
    redate(box.data_dir, 1, "2026-01-30T12:00:00Z")
    redate(box.data_dir, 2, "2026-02-06T12:00:00Z")
    page = visit(live.on().url + "history", PHONE, locale="en-GB")
    expect(page.locator(".match")).to_have_count(2)
    expect(page.locator("h1")).to_contain_text("30 January 2026")
    expect(page.locator(".figures").first.locator("tbody tr")).to_have_count(2)


def test_a_download_fails_if_the_box_stops_during_it(live, visit, monkeypatch):
    never_ends = "import time; print('a,b\\n' * 5000, flush=True); time.sleep(600)"
    monkeypatch.setattr("crokiclock.web.history.COMMAND", [sys.executable, "-c", never_ends])
    page = visit(live.on().url + "history")
    with page.expect_download() as started:
        page.evaluate("location = '/history/export'")
    live.off()
    assert started.value.failure()
