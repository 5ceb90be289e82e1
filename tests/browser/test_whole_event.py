"""An event of divisions, pools and playoffs on the pages."""

import csv
import subprocess
import sys
from itertools import product

import pytest

from crokiclock.protocol.box_report import LiveGame
from crokiclock.tournament import requests
from crokiclock.tournament.cards import Card
from crokiclock.tournament.plan import Plan
from crokiclock.web.desk import site
from tests.browser.test_desk import PHONE, closed, enter_at_the_desk, enter_card, open_view, tap
from tests.desk.conftest import desks, laptop  # noqa: F401
from tests.desk.laptop import KEY
from tests.tournament.test_files import xlsx

expect = pytest.importorskip("playwright.sync_api").expect
TV = (1920, 1080)
FIRST_NAMES = ["Ann", "Bartholomew", "Chloé", "Dev", "Eleanor", "Femi", "Gwen", "Hiroshi"]
SURNAMES = ["Lee", "O'Sullivan", "Müller", "Van der Meulen", "Okafor", "Tremblay", "Ray"]
FIELD = [f"{first} {last}" for last, first in product(SURNAMES, FIRST_NAMES)]  # the strongest first
COMPETITIVE, RECREATIONAL = FIELD[:34], FIELD[34:]


def lines(*groups):
    return "\n".join(line for group in groups for line in group)


def twenties(seed):
    return max(0, 32 - seed % len(COMPETITIVE))


def fill_in(laptop, but_for=""):  # noqa: F811
    """The stronger player wins, with more 20s."""
    room = laptop.ask("/api/tournament")
    for board in room["boards"]:
        a, b = (FIELD.index(board[side]) for side in "ab")
        if board["result"] is None and but_for not in (board["a"], board["b"]):
            card = {"a_points": 6 if a < b else 2, "b_points": 2 if a < b else 6}
            card |= {"a_twenties": twenties(a), "b_twenties": twenties(b)}
            laptop.ask("/api/tournament/results", {"game": room["game"], "board": board["board"], **card})


def play_the_stage(laptop):  # noqa: F811
    fill_in(laptop)
    while laptop.send("/api/tournament/next", {})[0] == 200:
        fill_in(laptop)


def division(page, name):
    return page.locator("section.division", has_text=f"{name}:")


def places_on(page, title):
    table = page.locator("table", has_text=f"{title}: final places")
    expect(table).to_be_visible()
    return table.locator("tbody .who").all_inner_texts()


def test_two_divisions_through_pools_and_playoffs_to_their_places(laptop, visit):  # noqa: F811
    laptop.start()
    desk = visit(f"{laptop.url}/desk#code={KEY}", PHONE)
    expect(desk.locator("textarea")).to_be_visible()
    expect(desk.locator("main").get_by_text("division").filter(visible=True)).to_have_count(0)
    desk.locator("textarea").fill(lines(["Competitive:"], COMPETITIVE, ["Recreational:"], RECREATIONAL))
    division(desk, "Competitive").get_by_label("Pools").fill("4")
    division(desk, "Recreational").get_by_label("Pools").fill("2")
    desk.get_by_label("Title").fill("The Maple Open")
    desk.get_by_label("The stage's name").fill("Morning")
    desk.get_by_text("More choices").click()
    desk.get_by_label("don't shuffle").check()
    tap(desk, "Make the draw for 56 players")
    expect(desk.locator("main h1")).to_have_text("Game 1 of 11")
    tv, player = visit(f"{laptop.url}/tv", TV), visit(f"{laptop.url}/me", PHONE)
    expect(tv.locator("#title")).to_have_text("The Maple Open · Morning")
    tap(player, RECREATIONAL[0])
    expect(player.locator(".where")).to_have_text("Recreational, Morning, Pool A")
    paper = desk.context.new_page()
    paper.goto(f"{laptop.url}/print?players")
    expect(paper.locator(".players-card")).to_have_count(56)
    expect(paper.locator(".players-card", has_text="Recreational").first.locator("tbody tr")).to_have_count(
        11
    )
    paper.close()

    # The room moves on without one card, which its player is asked for.
    laptop.ask("/api/desk/show-codes", {"shown": True})
    fill_in(laptop, but_for=RECREATIONAL[0])
    laptop.ask("/api/tournament/next", {})
    fill_in(laptop)
    expect(player.locator(".problem")).to_contain_text("Your card is missing for game 1")
    player.locator(".problem").get_by_role("link", name="Enter the card").click()
    tap(player, "Game 1")
    is_first = RECREATIONAL[0] in player.locator(".entrant").first.inner_text()
    player.locator(f"[name={'a' if is_first else 'b'}_twenties]").fill("32")
    player.locator(f"[name={'b' if is_first else 'a'}_twenties]").fill("20")
    enter_card(player, 6 if is_first else 2)
    player.get_by_role("link", name="Where do I play next?").click()
    expect(player.locator("section", has_text="My games so far").locator(".row b")).to_have_count(2)
    expect(player.locator(".problem")).to_have_count(0)

    play_the_stage(laptop)
    expect(desk.locator(".controls .primary")).to_have_text("Next stage")
    expect(desk.locator(".board-group").last).to_have_text("Recreational, pool B")
    tap(desk, "Next stage")
    expect(tv.locator(".champion")).to_have_count(0)
    desk.get_by_label("The stage's name").fill("Afternoon")
    division(desk, "Competitive").get_by_label("Pools", exact=True).fill("3")
    tap(desk, "Draw the next stage")
    closed(desk)
    expect(desk.locator("main h1")).to_have_text("Game 1 of 11")
    expect(player.locator(".where")).to_have_text("Recreational, Afternoon, Pool A")

    # A has a knock-out with a game for third, B a round robin of four, and C no playoff.
    play_the_stage(laptop)
    tap(desk, "Next stage")
    desk.get_by_label("The stage's name").fill("Playoffs")
    a, b, c = (division(desk, "Competitive").locator(".cut", has_text=f"Grade {each}") for each in "ABC")
    a.get_by_label("How many go on").fill("8")
    a.get_by_label("A game for third").select_option("yes")
    b.get_by_label("Draw").select_option("round-robin")
    c.get_by_label("Draw").select_option(label="Sits out")
    tap(desk, "Draw the next stage")
    closed(desk)
    expect(tv.locator(".bracket").first).to_contain_text("Quarter-final")

    # A quarter-final turns out to be the wrong way round once the semi-finals are drawn.
    quarter_final = laptop.ask("/api/tournament")["boards"][0]
    assert quarter_final["a"] == COMPETITIVE[0]
    enter_at_the_desk(desk, 1, 2)
    fill_in(laptop)
    expect(desk.locator("button.primary", has_text="Next game")).to_be_visible()
    tap(desk, "Next game")
    expect(desk.locator("main h1")).to_have_text("Game 2 of 3")
    tap(desk, "The game before")
    expect(desk.locator(".pager")).to_contain_text("game 1 of Playoffs")
    enter_at_the_desk(desk, 1, 6, 2)
    expect(desk.locator(".problem")).to_contain_text(f"{quarter_final['b']} went through to the semi-final")
    tap(desk, "Draw again")
    expect(desk.locator(".problem")).to_have_count(0)

    play_the_stage(laptop)
    expect(tv.locator("#game")).to_have_text("The Maple Open")
    expect(tv.locator(".champion").first).to_contain_text(COMPETITIVE[0])
    tap(desk, "Finish")
    expect(desk.locator("main h1")).to_have_text("Finished")
    open_view(desk, "Standings")
    competitive = places_on(desk, "Competitive")
    # The last places in grade B went by points a game, which favours the morning's larger pools.
    assert competitive[:20] == COMPETITIVE[:20] and sorted(competitive) == sorted(COMPETITIVE)
    assert places_on(visit(f"{laptop.url}/standings", PHONE), "Recreational") == RECREATIONAL
    command = [sys.executable, "-m", "crokiclock", "standings", "-", "--overall", "--format=csv"]
    printed = subprocess.check_output(command, input=laptop.send("/api/tournament.csv")[1].encode())
    rows = csv.DictReader(printed.decode("utf-8-sig").splitlines())
    assert [(int(row["rank"]), row["player"]) for row in rows] == [
        *enumerate(competitive, 1),
        *enumerate(RECREATIONAL, 1),
    ]


def test_the_tv_has_a_board_s_rounds_and_no_podium_until_third_place_is_won(desks, serve, visit):  # noqa: F811
    desk = desks.begin(FIELD[:4], Plan("knock-out", third_place=True))
    tv = visit(serve(site.routes(lambda: desk, keeper=None)) + "tv", TV)

    def enter(pairing_id, card):
        desk.ask(lambda night: requests.enter_card(night, pairing_id, card)).result()

    desk.report_rounds(desk.snapshot.night.origin.id, 1, LiveGame((3, 1), ((2, 0), (1, 1))))
    expect(tv.locator(".scorecard .line").nth(1)).to_have_text(f"{FIELD[0]}213")
    expect(tv.locator(".meeting").first.locator("b")).to_have_text(["3", "1"])
    enter(1, Card(5, 3))
    enter(2, Card(0, 8))
    expect(tv.locator(".last .who")).to_have_text([FIELD[0], FIELD[2]])
    desk.ask(requests.next_game).result()
    enter(3, Card(2, 6))
    expect(tv.locator(".last .won .who")).to_have_text(FIELD[2])
    expect(tv.locator(".podium")).to_have_count(0)
    enter(4, Card(2, 6))
    expect(tv.locator(".step .who")).to_have_text([FIELD[0], FIELD[2], FIELD[3]])


def test_every_page_tells_the_game_for_third_from_the_final(laptop, visit):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": FIELD[:4], "pairing": "knock-out", "third_place": True})
    beaten = laptop.ask("/api/tournament")["boards"][0]["b"]
    desk = visit(f"{laptop.url}/desk#code={KEY}", PHONE)
    desk.locator(".row.board").first.click()
    desk.get_by_label("who went through").select_option("a")
    enter_card(desk, 4)
    closed(desk)
    fill_in(laptop)
    laptop.ask("/api/tournament/next", {})
    expect(desk.locator(".board-group")).to_have_text(["Final", "Third place"])
    desk.goto(f"{laptop.url}/print?cards")
    expect(desk.locator(".blank-card h2")).to_have_text(["Final, board 1", "Third place, board 2"])
    desk.goto(f"{laptop.url}/print?pairings")
    expect(desk.locator(".game").last.locator("tr").last).to_contain_text("(game for third)")
    expect(visit(f"{laptop.url}/tv", TV).locator(".score.waiting")).to_have_text(["v", "vfor third"])
    player = visit(f"{laptop.url}/me", PHONE)
    tap(player, beaten)
    expect(player.locator(".heading h2")).to_have_text("Now: third place")
    expect(player.locator(".row b")).to_have_text("4–4, lost")


def test_an_opponent_and_a_name_in_a_bracket_lead_to_that_players_record(laptop, visit):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": FIELD[:4], "pairing": "knock-out"})
    board = laptop.ask("/api/tournament")["boards"][0]
    fill_in(laptop)
    player = visit(f"{laptop.url}/me", PHONE)
    tap(player, board["a"])
    standings = visit(f"{laptop.url}/standings", PHONE)
    for page, within in ((player, ".row"), (standings, ".meeting")):
        page.locator(within).get_by_role("link", name=board["b"]).first.click()
        expect(page.get_by_role("heading", name=board["b"])).to_be_visible()


def test_a_new_night_begins_as_the_last_did(laptop, visit):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": FIELD[:8], "pairing": "partners", "preset": "doubles"})
    laptop.ask("/api/desk/put-away", {})
    desk = visit(f"{laptop.url}/desk#code={KEY}", PHONE)
    expect(desk.get_by_label("Playing")).to_have_value("partners")
    tap(desk, "Tick everyone")
    tap(desk, "Make the draw for 8 players")
    open_view(desk, "More")
    tap(desk, "Next stage")
    desk.get_by_label("Draw").select_option("knock-out")
    expect(desk.get_by_label("The game")).to_have_value("singles")


def test_a_workbook_brings_its_divisions_and_a_saved_sheet_mends_the_night(laptop, visit):  # noqa: F811
    def upload(label, name, data):
        desk.get_by_text("More choices").click()
        desk.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    desk = visit(f"{laptop.start().url}/desk#code={KEY}", PHONE)
    desk.locator("textarea").fill("Ed")
    rows = [["Ann", "Open"], ["Cy", "Juniors"], ["Bo", "Open"]]
    upload("Add names from a file", "entries.xlsx", xlsx(["Entries"], ["Name", "Division"], *rows))
    expect(desk.locator("dialog")).to_contain_text("'Entries' is not taken for a name")
    tap(desk, "Close")
    desk.get_by_label("The division of the other 1").select_option("Juniors")
    tap(desk, "Make the draw for 4 players")
    enter_at_the_desk(desk, 2, 6)
    standings = laptop.ask("/api/tournament")["standings"]
    assert {line["player"] for line in standings if line["division"] == "Juniors"} == {"Cy", "Ed"}

    sheet = laptop.send("/api/tournament.csv")[1].replace(",6,2,", ",1,7,")
    laptop.ask("/api/desk/put-away", {})
    upload("Begin from a sheet", "tournament.csv", sheet.encode())
    expect(desk.locator("dialog")).to_contain_text("is mended from this sheet, with 1 card changed")
    expect(desk.locator(".row.board").nth(1).locator(".lineups b")).to_have_text(["1", "7"])
