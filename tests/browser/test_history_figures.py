"""Dates, head-to-head, head starts and matches that are left out, on the history page."""

from pathlib import Path

import pytest

from crokiclock.web import history
from tests.results import totals
from tests.results.journals import read, redate, write

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = (360, 740)
SETTINGS = "names: [Mum, Kid]\npresets:\n  family: {like: home, head_start: [0, 30]}"


@pytest.fixture
def page(box, serve, visit):
    """Mum wins twice, Kid once with far more points, and the fourth match is left out."""
    box.on(SETTINGS, "family")
    for rounds in ([(0, 13), (20, 0)], [(0, 13), (20, 0)], [(0, 30)], [(0, 20)]):
        box.slap("b")
        for detents in rounds:
            box.score(*detents)
        box.wait(1).click()
    box.off()
    write(box.data_dir, 4, [*read(box.data_dir, 4), {"event": "LeftOut", "at": 0}])
    for number in range(1, 5):
        redate(box.data_dir, number, f"2026-0{number}-15T17:00:00Z")
    site = serve([*history.routes(box.data_dir)])
    return visit(site + "history#all", PHONE, locale="en-GB")


def test_the_figures_rank_by_wins_and_say_who_beats_whom(page):
    expect(page.get_by_role("heading", name="Differential, by wins")).to_be_visible()
    rows = page.locator(".figures tbody tr")
    expect(rows).to_contain_text(["Mum320120066.7", "Kid310228093.3"])
    expect(page.locator(".ranked")).to_have_text(["2", "1"])
    expect(page.locator(".rivalry")).to_have_text("Mum2–1Kid")
    page.get_by_label("Whose games").select_option("Kid")
    expect(page.locator(".rivalry")).to_have_text("Kid1–2Mum")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_long_heading_does_not_narrow_its_table(page):
    width = page.locator(".scroll").first.bounding_box()["width"]
    page.locator("h2").first.evaluate("heading => heading.append(', and shoot-outs too')")
    assert page.locator(".scroll").first.bounding_box()["width"] == width


def test_a_range_of_dates_narrows_the_figures_and_the_downloads(page):
    def show(first, last):
        page.get_by_label("From").fill(first)
        page.get_by_label("To", exact=True).fill(last)
        page.get_by_role("button", name="Show").click()

    show("2026-03-31", "2026-02-01")
    expect(page.locator("main .problem")).to_contain_text("give the earlier date first")
    show("2027-01-01", "")
    expect(page.locator("main")).to_contain_text("No match was played then")
    show("2026-02-01", "2026-03-31")
    expect(page.locator("h1")).to_have_text("1 Feb 2026 to 31 Mar 2026")
    expect(page.locator(".rivalry .score")).to_have_text("1–1")
    with page.expect_download() as started:
        page.get_by_role("link", name="CSV", exact=True).click()
    assert started.value.suggested_filename == "crokiclock-from-2026-02-01-to-2026-03-31.csv"
    assert {row["match"] for row in totals.csv_rows(Path(started.value.path()).read_bytes())} == {"2", "3"}


def test_a_head_start_and_a_match_left_out_are_marked(page):
    expect(page.locator(".match.left-out")).to_contain_text("Kid: head start of 30 · left out of the figures")
    page.locator('a[href="#match=1"]').click()
    expect(page.locator(".card .points")).to_have_text(["0", "30", "0", "65", "100", "0", "100", "95"])
    expect(page.locator(".chart circle.b title")).to_have_text(["30", "95", "95"])
