from datetime import date, timedelta

import pytest

from crokiclock.web import history
from tests.practice.drills import store
from tests.results.journals import MARKUP

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = (360, 740)


def test_each_players_progress_is_charted(tmp_path, serve, visit):
    site = serve(history.routes(tmp_path))
    page = visit(site + "history#practice", PHONE)
    expect(page.locator("h1")).to_have_text("No practice yet")

    for day in range(100):
        store(tmp_path, "Ann", date(2025, 1, 1) + timedelta(day), [5])
    store(tmp_path, MARKUP, "2026-01-05", [3, 4])
    store(tmp_path, MARKUP.upper(), "2026-01-05", [5])
    store(tmp_path, MARKUP, "2026-01-06", [10, 8], date_synced=False)
    page.reload()

    expect(page.locator(".practice h2")).to_have_text([MARKUP, "Ann"])
    latest, ann = page.locator(".practice").all()
    expect(latest.locator("dd")).to_have_text(["90%", "60%", "10", "10"])
    expect(latest.locator("circle title")).to_contain_text(["12 of 30, 40%", "Date unknown: 18 of 20, 90%"])
    expect(ann.locator("circle")).to_have_count(50)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
