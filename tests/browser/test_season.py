"""A season by its pages, held against a table that is worked out here from the cards alone."""

import csv
import io
import re
from random import Random

import pytest

from crokiclock.cli import main
from tests.browser.test_desk import PHONE, closed, tap
from tests.desk.conftest import laptop  # noqa: F401
from tests.desk.laptop import KEY
from tests.season.club import DOUBLES, MEMBERS, Club, mondays
from tests.season.secretary import save_season, send_file

expect = pytest.importorskip("playwright.sync_api").expect
BEST = 20
FIRST_CELLS = "rows => rows.map((row) => [...row.cells].slice(0, 3).map((cell) => cell.textContent.trim()))"


def last_year():
    """As a secretary keeps it: a title, day-first dates, gaps and totals. One member is there as `Maggie`."""
    random, days = Random(2), mondays(30, "2025-03-03")
    points = {
        name: {day: random.randrange(41) for day in days if random.random() < 0.7}
        for name in [*MEMBERS[:12], "Former Member"]
    }
    rows = [["League 2025"], ["Name", *("/".join(day.split("-")[::-1]) for day in days), "Total"]]
    for name, own in points.items():
        written = {MEMBERS[0]: "Maggie", MEMBERS[1]: MEMBERS[1].upper()}.get(name, name)
        rows.append([written, *(own.get(day, "") for day in days), sum(own.values())])
    return points, "\r\n".join(";".join(map(str, row)) for row in rows).encode("cp1252")


def worked_out(*sources):
    totals = {}
    for name in {name for source in sources for name in source}:
        nights = [points for source in sources for points in source.get(name, {}).values()]
        totals[name] = sum(sorted(nights, reverse=True)[:BEST])
    rows = [
        (1 + sum(other > total for other in totals.values()), name, total) for name, total in totals.items()
    ]
    return [[str(rank), name, str(total)] for rank, name, total in sorted(rows)]


def test_a_season_is_the_same_everywhere(laptop, visit, capsysbinary, tmp_path):  # noqa: F811
    club, days = Club(laptop.data_dir), mondays(9)
    club.play_weekly(days[:3])
    night_to_correct = club.night.origin.id
    club.play(days[3], [" & ".join(MEMBERS[at : at + 2]) for at in range(0, 12, 2)], DOUBLES)
    club.play_weekly(days[4:])
    laptop.start()
    (a, points), (b, _) = club.cards[days[2]][1, 1]
    points = (points + 4) % 9
    club.cards[days[2]][1, 1] = [(a, points), (b, 8 - points)]
    laptop.ask("/api/desk/reopen", {"id": night_to_correct})
    laptop.ask("/api/tournament/results", {"game": 1, "board": 1, "a_points": points, "b_points": 8 - points})

    page = visit(f"{laptop.url}/phone/season#code={KEY}", PHONE)
    tap(page, "Set up a season")
    for name, value in {
        "name": "Two years",
        "first": "2025-01-01",
        "best": str(BEST),
        "club": "Elm St",
    }.items():
        page.locator(f"[name={name}]").fill(value)
    tap(page, "Save")
    closed(page)
    earlier, data = last_year()
    page.locator("input[type=file]").set_input_files(
        {"name": "2025.csv", "mimeType": "text/csv", "buffer": data}
    )
    expect(page.locator("dialog")).to_contain_text("30 nights and 13 names")
    assert len(laptop.ask("/api/phone/season")["nights"]) == 9
    with page.expect_response(re.compile("imports/read")):
        page.locator(".taken", has_text=re.compile("^Maggie")).locator("select").select_option(
            label=MEMBERS[0]
        )
    tap(page, "Bring in 30 nights")
    closed(page)
    expect(page.locator("main")).to_contain_text("After 39 nights")

    wanted = worked_out(club.points_by_night(), earlier)
    assert page.locator(".season tbody tr").evaluate_all(FIRST_CELLS) == wanted
    box = page.locator(".season .points").first.bounding_box()
    assert box["x"] + box["width"] <= PHONE[0] and page.locator(".season s").count() > 0

    chat = laptop.ask("/api/phone/season")["chat"]
    assert list(map(list, re.findall(r"^(\d+)\. (.*): (\d+) ", chat, re.M))) == wanted

    assert main(["season", "--data-dir", str(laptop.data_dir), "--format", "csv"]) == 0
    rows = csv.DictReader(io.StringIO(capsysbinary.readouterr().out.decode("utf-8-sig")))
    assert [[row["rank"], row["player"], row["points"]] for row in rows] == wanted

    with page.expect_download() as download:
        page.get_by_role("link", name="Publish").click()
    assert download.value.suggested_filename == "crokiclock-two-years.html"
    download.value.save_as(tmp_path / "published.html")
    published = visit((tmp_path / "published.html").as_uri(), PHONE)
    expect(published.locator("h1")).to_have_text("Elm St")
    assert published.locator(".season tbody tr").evaluate_all(FIRST_CELLS) == wanted
    assert published.evaluate("document.documentElement.scrollWidth") == PHONE[0]

    tap(page, "Take one out")
    tap(page, "2025.csv")
    tap(page, "Take them out")
    expect(page.locator("main")).to_contain_text("After 9 nights")
    assert page.locator(".season tbody tr").evaluate_all(FIRST_CELLS) == worked_out(club.points_by_night())


def test_names_lead_to_a_players_page_with_no_season(laptop, visit):  # noqa: F811
    Club(laptop.data_dir).play_weekly(mondays(3), ["<b>Ann", "Bo", "Cy"], games=2)
    page = visit(f"{laptop.start().url}/history#all", PHONE)
    expect(page.locator(".figures thead")).not_to_contain_text("hammer")
    expect(page.locator(".downloads a")).to_have_text(["Games", "Players", "Head-to-head", "JSON", "Publish"])
    expect(page.locator("#season-tab")).to_be_hidden()
    page.locator(".figures").get_by_role("link", name="<b>Ann").click()
    expect(page.locator("#view h1")).to_have_text("<b>Ann")
    expect(page.locator(".form circle").first).to_be_visible()
    expect(page.locator("aside")).to_be_hidden()  # it has other people's games too
    players = visit(f"{laptop.url}/phone/players#code={KEY}", PHONE).locator("main")
    expect(players).to_contain_text("Known from their results (3)")
    expect(players).not_to_contain_text("Nobody yet")
    laptop.send("/api/phone/players/rename", {"player": "<b>Ann", "name": "Mum"})
    page.reload()
    expect(page.locator("#view h1")).to_have_text("Mum")
    page.locator(".record").get_by_role("link", name="Bo").click()
    expect(page.locator("#view h1")).to_have_text("Bo")


def test_a_night_is_left_out_and_a_stale_form_is_queried(laptop, visit):  # noqa: F811
    Club(laptop.data_dir).play_weekly(mondays(2))
    season = save_season(laptop.start())
    page = visit(f"{laptop.url}/phone/season#code={KEY}", PHONE)
    page.get_by_text("Nights that count").click()
    page.get_by_label("12 January 2026").uncheck()
    expect(page.locator("main")).to_contain_text("After 1 night,")
    tap(page, "Change")
    page.locator("[name=score]").select_option("places")
    page.locator("[name=places]").fill("10-1")
    save_season(laptop, season, best="3")
    tap(page, "Save")
    expect(page.locator("dialog").last).to_contain_text("best 3 nights count")
    tap(page, "Make my change anyway")
    expect(page.locator(".season .points").first).to_have_text("10")


def test_the_tv_has_the_table_between_nights_and_the_next_is_seeded(laptop, visit):  # noqa: F811
    club = Club(laptop.data_dir).play_weekly(mondays(2), MEMBERS[:6], games=3)
    save_season(laptop.start())
    wanted = [name for _, name, _ in worked_out(club.points_by_night())]
    tv = visit(f"{laptop.url}/tv")
    expect(tv.locator("#standings .who")).to_have_text(wanted)
    desk = visit(f"{laptop.url}/desk#code={KEY}", PHONE)
    desk.locator("textarea").fill("\n".join(["Newcomer", wanted[-1], wanted[0]]))
    desk.get_by_text("More choices").click()
    desk.get_by_label("Seed them").check()
    desk.locator("[name=pairing]").select_option("knock-out")
    tap(desk, "Make the draw")
    expect(desk.locator(".row.board .who")).to_have_text([wanted[-1], "Newcomer"])
    expect(tv.locator("#standings")).not_to_contain_text("Winter")
    laptop.ask("/api/desk/finish", {"anyway": True})
    expect(tv.locator("#standings")).to_contain_text("Winter")


def test_the_forms_over_a_rough_link(live, users, link):
    user = users(live.on().url, "phone/season", link)
    user.tap("Set up a season").fill("Name", "Winter").fill("From", "2026-01-01").tap("Save").sees(
        "No night counts"
    )
    data = b"date,a,b,a_points,b_points\n2026-01-05,Ann,Bo,6,2\n"
    user.page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    )
    user.tap("Bring in 1 night").is_told("1 night brought in").sees("After 1 night")
    assert [len(list((live.data_dir / folder).iterdir())) for folder in ("seasons", "imported")] == [1, 1]


@pytest.mark.parametrize("size", [PHONE, (1100, 800)])
def test_a_published_leaders_name_and_points_are_not_broken(laptop, visit, size):  # noqa: F811
    save_season(laptop.start())
    send_file(laptop, "bring-in", "Name,2026-01-05\nAnn,130\nBo,126\nChristopher Reinhardt-Jones,124\n")
    page = visit("about:blank", size)
    page.set_content(laptop.send("/history/publish")[1])
    lines_taken = """(leader, word) => {
        const texts = document.createTreeWalker(leader, NodeFilter.SHOW_TEXT);
        while (texts.nextNode() && !texts.currentNode.data.startsWith(word));
        const range = new Range();
        range.setStart(texts.currentNode, 0);
        range.setEnd(texts.currentNode, word.length);
        return range.getClientRects().length;
    }"""
    third = page.locator(".leaders .rank-3")
    assert [third.evaluate(lines_taken, word) for word in ("Christopher", "124")] == [1, 1]
