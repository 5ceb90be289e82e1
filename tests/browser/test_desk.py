"""A night on `crokiclock desk`, by its pages alone."""

import pytest

from tests.browser.live import until
from tests.desk.conftest import laptop  # noqa: F401
from tests.desk.laptop import KEY

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = (360, 740)
COUNT_HORNS = """() => {
  window.horns = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function () {
    if (this.frequency.value === 233) window.horns += 1;
    start.call(this);
  };
}"""


def tap(page, label):
    within = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
    within.get_by_role("button", name=label).first.click()


def open_view(page, name):
    """A button that a redraw has just moved takes no tap, so it may need another."""
    view_button = page.locator("nav.views").get_by_role("button", name=name)
    until(lambda: view_button.click() or view_button.get_attribute("aria-current"), "page")


def enter_card(page, a_points, b_points=None):
    page.locator("[name=a_points]").fill(str(a_points))
    if b_points is not None:
        page.locator("[name=b_points]").fill(str(b_points))
    tap(page, "Save the card")


def closed(page):
    expect(page.locator("dialog")).to_have_count(0)


def enter_at_the_desk(desk, board, a_points, b_points=None):
    desk.locator(".row.board").nth(board - 1).click()
    enter_card(desk, a_points, b_points)
    closed(desk)


def test_a_night_to_its_champion_through_a_crash(laptop, visit):  # noqa: F811
    laptop.start()
    desk = visit(f"{laptop.url}/desk#code={KEY}", PHONE)
    desk.locator("textarea").fill("Ann\n<b>Bo\nCy\nDi")
    desk.get_by_text("More choices").click()
    desk.get_by_label("don't shuffle").check()
    tap(desk, "Make the draw for 4 players")
    expect(desk.locator("main h1")).to_have_text("Game 1 of 3")
    tv, player = visit(f"{laptop.url}/tv", (1920, 1080)), visit(f"{laptop.url}/me", PHONE)
    tap(player, "<b>Bo")
    expect(player.locator(".go-here")).to_contain_text("Board 2")

    first, second = (visit(laptop.board_link(1), PHONE) for _ in range(2))
    second.locator("[name=a_points]").fill("6")
    enter_card(first, 6, 4)
    tap(first, "Keep it as written")
    expect(first.locator("main h1")).to_have_text("Saved")
    laptop.start()
    expect(second.locator("main")).to_contain_text("A card for this game has come in: 6–4")
    tap(second, "Save the card")
    expect(second.locator("dialog")).to_contain_text("is now 6-4")
    tap(second, "Make my change anyway")
    expect(second.locator("main h1")).to_have_text("Sent to the organiser")
    tap(desk, "different cards, 6–4 and 6–2")
    tap(desk, "Use 6–2")
    closed(desk)
    expect(tv.locator(".score.final")).to_have_text("6–2")

    tap(desk, "Next game")
    tap(desk, "Move on")
    expect(tv.locator("#notes")).to_contain_text("game 1, board 2")
    closed(desk)
    tap(desk, "Game 1, board 2")
    enter_card(desk, 4)
    closed(desk)
    open_view(desk, "People")
    tap(desk, "Someone has arrived")
    desk.locator("[name=name]").fill("Ed")
    tap(desk, "Add to the draw")
    expect(desk.locator(".question")).to_contain_text("instead of 3")
    tap(desk, "Add them anyway")
    closed(desk)
    tap(desk, "<b>Bo")
    tap(desk, "Leaves now")
    expect(player.locator("main")).to_contain_text("You are marked as gone")
    closed(desk)

    open_view(desk, "More")
    tap(desk, "Next stage")
    desk.get_by_label("How many go on").fill("2")
    desk.get_by_label("The game").select_option("race-to-9")
    tap(desk, "Draw the next stage")
    expect(desk.locator("dialog")).to_have_count(2)
    tap(desk, "Go on anyway")
    closed(desk)
    expect(tv.locator("#game")).to_have_text("Final")
    enter_at_the_desk(desk, 1, 3, 9)
    expect(tv.locator(".champion")).to_be_visible()
    open_view(desk, "More")
    tap(desk, "Undo a step")
    expect(desk.locator("dialog")).to_contain_text("Ed arrived")
    tap(desk, "Entered 3-9")
    closed(desk)
    desk.get_by_role("button", name="Game", exact=True).click()
    expect(tv.locator(".champion")).to_be_hidden()
    enter_at_the_desk(desk, 1, 9, 3)
    expect(tv.locator(".champion")).to_contain_text("Ann")

    tap(desk, "Finish")
    tap(desk, "Begin a new night")
    expect(desk.locator(".people .tick")).to_have_count(5)
    tap(desk, "Earlier nights")
    expect(desk.locator("dialog")).to_contain_text("5 entrants, won by Ann")


PASTED_FROM_A_MAIL = """Hello, here is who has signed up:

1. Ann Lee
2. Bo Ray

3. Ann Lee
4. Cy Young
"""


def test_a_pasted_list_makes_a_night_that_the_next_one_starts_from(laptop, visit):  # noqa: F811
    laptop.start()
    desk = visit(f"{laptop.url}/desk#code={KEY}", PHONE)
    desk.locator("textarea").fill(PASTED_FROM_A_MAIL)
    desk.get_by_label("Boards").fill("1")
    desk.get_by_label("Games each").fill("1")
    desk.get_by_label("The game").select_option("nca-singles")
    tap(desk, "Make the draw")
    expect(desk.locator("form .problem")).to_contain_text("Ann Lee is also on line 3")
    tap(desk, "Remove “3. Ann Lee”")
    expect(desk.locator("main")).to_contain_text("Read as: Ann Lee; Bo Ray; Cy Young")
    tap(desk, "Make the draw for 3 players")

    # Three can't all play once, and the standings say so when the last card is in.
    enter_at_the_desk(desk, 1, 4)
    open_view(desk, "Standings")
    expect(desk.locator(".problem")).to_contain_text("fewer games than others")
    tap(desk, "Change the ranking")
    desk.get_by_label("Rank by").select_option("average")
    tap(desk, "Save")
    closed(desk)
    expect(desk.locator(".problem")).to_have_count(0)

    open_view(desk, "More")
    tap(desk, "Begin a new night")
    tap(desk, "Put it away")
    closed(desk)
    tap(desk, "Tick everyone")
    expect(desk.locator("main button.primary")).to_have_text("Make the draw for 3 players")
    expect(desk.get_by_label("Boards")).to_have_value("1")
    expect(desk.get_by_label("Games each")).to_have_value("1")
    expect(desk.get_by_label("The game")).to_have_value("nca-singles")


def test_a_tv_turns_its_lists_and_sounds_its_own_horn_but_never_late(laptop, visit):  # noqa: F811
    names = [f"Player {number}" for number in range(64)]
    laptop.start().ask("/api/desk/begin", {"names": names, "games": 2, "minutes": 1})
    laptop.ask("/api/tournament/start", {})
    tv, sleeping_phone = visit(f"{laptop.url}/tv", frozen=True), visit(f"{laptop.url}/tv", PHONE, frozen=True)
    for page in (tv, sleeping_phone):
        page.evaluate(COUNT_HORNS)
        expect(page.locator("#game")).to_have_text("Game 1 of 2")
        page.locator(".sound").dispatch_event("click")
    expect(tv.locator("#standings .counter")).to_contain_text("1 of")
    laptop.kill()
    tv.clock.fast_forward(8000)
    expect(tv.locator("#standings .counter")).to_contain_text("2 of")
    tv.clock.run_for(56_000)
    sleeping_phone.clock.fast_forward(70_000)
    expect(sleeping_phone.locator(".digits")).to_have_text("Time")
    assert (tv.evaluate("horns"), sleeping_phone.evaluate("horns")) == (1, 0)
