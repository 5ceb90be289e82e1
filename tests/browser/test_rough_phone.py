"""Every form on a box's own pages: with double taps, delay and lost answers, and beside a second phone."""

import pytest

from crokiclock.app.commands.dial import ChoosePreset
from crokiclock.sim.rig import Rig
from tests.browser.live import state_at, until
from tests.browser.test_phone import scan
from tests.phone.evening import SETTINGS, play

expect = pytest.importorskip("playwright.sync_api").expect
PLAYERS = "players: [Ann, Bo, Cy]\n"
READ_HALF_A_SECOND_AFTER_A_TAP = """() => addEventListener("click", () => {
  const later = new Promise((done) => setTimeout(done, 500));
  window.said = later.then(() => document.querySelector("#waiting:not([hidden])")?.textContent);
}, { once: true })"""
LOOK_UNDER_THE_TAP_AS_THE_SHEET_CLOSES = """() => addEventListener("click", ({ clientX, clientY }) => {
  const closed = new Promise((done) => {
    new MutationObserver(done).observe(document.querySelector("dialog"), { attributeFilter: ["open"] });
  });
  window.underTheTap = closed.then(() => document.elementFromPoint(clientX, clientY).id);
}, { capture: true, once: true })"""


def next_setup(live):
    return live.session.preferences.next_setup()


def names(live):
    return [player.name for player in live.session.roster.on_offer]


def test_the_next_match(live, users, link):
    user = users(live.on(PLAYERS).url, "phone", link)
    user.choose("Game", "Home").sees("Points to win")
    user.page.locator("[name=seat-0]").select_option(label="Ann")
    user.sees("Head start, Ann").tap("Swap sides")
    expect(user.page.locator(".side.b select")).to_have_value("Ann")
    user.choose("Clock", "Fischer").fill("Head start, Ann", 20).page.keyboard.press("Enter")
    user.has_made("game", "seat", "swap", "clock", "head-start")
    state = state_at(live.url)
    [ann] = [state[side] for side in "ab" if state[side]["name"] == "Ann"]
    assert (state["preset"], state["clock"], ann["match_points"]) == ("home", "fischer", 20)


def test_a_number_is_typed_while_the_last_is_being_saved(live, users):
    user = users(live.on("preset: home").url, "phone", "rough")
    user.fill("Discs each", 10)
    points = user.top.get_by_label("Points to win")
    points.fill("1")
    user.is_told("Saved").sees("10 discs")
    user.page.keyboard.type("50\n")
    user.has_made("number", "number")
    assert (next_setup(live).rules.discs, next_setup(live).rules.points_to_win) == (10, 150)


def test_a_number_that_is_cleared_is_refused_in_the_pages_words(live, users):
    user = users(live.on("preset: home").url, "phone", "rough")
    user.fill("Discs each", "").page.keyboard.press("Enter")
    user.is_told("“Discs each” can be from 1 to")
    expect(user.top.get_by_label("Discs each")).to_have_value("12")


def test_late_news_of_one_change_does_not_take_away_the_refusal_of_the_next(live, users):
    user = users(live.on("preset: home").url, "phone", "quick").sees("Points to win")
    with user.link.holding("GET"):
        user.fill("Points to win", 150).page.keyboard.press("Enter")
        user.has_made("number").fill("Discs each", 999).page.keyboard.press("Enter")
        user.is_told("“Discs each” can be from 1 to")
    user.sees("150")
    expect(user.page.locator("#waiting")).to_be_hidden()
    user.is_told("“Discs each” can be from 1 to")
    user.fill("Discs each", 10).page.keyboard.press("Enter")
    user.is_told("Saved")


def test_the_match_page_follows_the_box_and_asks_if_it_fell_behind(live, users):
    user = users(live.on("preset: home").url, "phone", "quick").sees("Points to win")
    user.fill("Discs each", 10)
    live.box.ask(ChoosePreset("singles", is_meant=True)).result()
    expect(user.top.get_by_label("Game").first).to_have_value("singles")
    user.page.keyboard.press("Enter")
    user.gives_way("The game is now Singles")
    expect(user.top.get_by_label("Discs each")).to_have_value("8")
    assert next_setup(live).rules.discs == 8


def test_two_phones_seat_and_swap(live, users):
    first, second = users(live.on(PLAYERS).url, "phone", "quick").sees("Swap"), users(live.url, "phone")
    with first.link.holding("GET"):
        second.page.locator("[name=seat-0]").select_option(label="Ann")
        second.sees("Head start, Ann")
        first.tap("Swap sides").gives_way("It is now Ann against nobody")
        first.has_sheets(0).page.locator("[name=seat-0]").select_option(label="Bo")
        first.sees("It is now Ann against nobody").tap("Make my change anyway")
    second.sees("Head start, Bo")
    first.has_made("seat")


def test_a_save_that_hangs_says_so_within_half_a_second(live, users):
    user = users(live.on(PLAYERS).url, "phone", "quick").sees("Swap sides")
    user.page.evaluate(READ_HALF_A_SECOND_AFTER_A_TAP)
    with user.link.holding("POST"):
        assert user.tap("Swap sides").page.evaluate("said") == "Waiting for an answer…"
    user.is_told("Saved").has_made("swap")


@pytest.mark.parametrize("label", ["Close", "Retire"])
def test_a_second_tap_in_the_instant_that_a_sheet_closes_lands_on_nothing(live, users, label):
    user = users(live.on(PLAYERS).url, "phone/players").tap("Ann").has_sheets(1)
    user.page.evaluate(LOOK_UNDER_THE_TAP_AS_THE_SHEET_CLOSES)
    assert user.tap(label).page.evaluate("window.underTheTap") == "shield"


def test_players(live, users, link):
    user = users(live.on(PLAYERS).url, "phone/players", link)
    user.fill("New player", "Di").tap("Add").is_told("Di is added")
    user.tap("Paste a list").fill("One name on each line", "Ed\nFlo").tap("Add them")
    user.is_told("Added 2 players").has_sheets(0)
    user.upload("Upload a list", "Gus\n").is_told("Added 1 player")
    user.tap("Ann").fill("Name", "Anna").tap("Rename").is_told("Renamed").has_sheets(0)
    user.tap("Gus").choose("Is the same person as", "Flo").tap("Merge").tap("Yes, they are one")
    user.is_told("Merged").has_sheets(0)
    user.tap("Flo").tap("Separate").is_told("Separated").has_sheets(0)
    user.tap("Cy").tap("Retire").is_told("Retired").has_sheets(0)
    user.has_made("players", "list", "list", "rename", "merge", "unmerge", "retire")
    assert sorted(names(live)) == ["Anna", "Bo", "Di", "Ed", "Flo", "Gus"]


def test_two_phones_on_players(live, users):
    first, second = users(live.on(PLAYERS).url, "phone/players", "quick"), users(live.url, "phone/players")
    first.fill("New player", "Mar")
    second.fill("New player", "Di").tap("Add")
    first.sees("Playing (4)").page.keyboard.type("garet\n")
    first.is_told("Margaret is added")

    first.tap("Ann").fill("Name", "Anna")
    second.tap("Ann").fill("Name", "Annie").tap("Rename").is_told("Renamed")
    first.tap("Rename").gives_way("This player is now Annie").has_sheets(1)
    first.tap("Retire").gives_way("This player is now Annie").has_sheets(1)
    first.choose("Is the same person as", "Bo").tap("Merge").gives_way("This player is now Annie")
    assert sorted(names(live)) == ["Annie", "Bo", "Cy", "Di", "Margaret"]


def test_corrections(box, live, users, link):
    box.on(SETTINGS)
    play(box, "Ann", "Bo").off()
    user = users(live.on(SETTINGS).url, "phone/results", link)
    user.tap("Ann 5 Bo 3").tap("Round 1").choose("Who won", "Bo").tap("Save").has_sheets(1).sees("Ann3Bo5")
    user.page.locator("[name=seat-0]").select_option(label="Cy")
    user.sees("Cy3Bo5").tick("Leave this match out").has_made("round", "seat", "left-out")
    user.tap("Close").has_sheets(0).sees("Left out")


def test_a_round_that_was_not_played_is_added_once(box, live, users):
    box.start(SETTINGS).rounds("ab").wait(8 * 60 + 5).choose("no-more-rounds").off()
    user = users(live.on(SETTINGS).url, "phone/results", "rough")
    user.tap(user.page.locator("main .row")).tap("Round 3").choose("Who won", "Left").tap("Save")
    user.has_sheets(1).has_made("round")
    expect(user.top.locator(".row .score")).to_have_text(["2–0", "0–2", "2–0", "Not played"])


def test_two_phones_correct_one_match_and_results_follow(box, live, users):
    play(box.on(SETTINGS), "Ann", "Bo").off()
    first, second = users(live.on(SETTINGS).url, "phone/results", "quick"), users(live.url, "phone/results")
    first.tap("Ann 5 Bo 3").tap("Round 1").choose("Who won", "A tie")
    second.tap("Ann 5 Bo 3").tap("Round 1").choose("Who won", "Bo").tap("Save").is_told("Saved")
    expect(first.page.locator("main .result")).to_have_text("Ann3Bo5")
    first.tap("Save").sees("The match is now Ann 3, Bo 5").tap("Make my change anyway")
    second.sees("Ann4Bo4")


def test_a_correction_that_wins_sooner_says_what_it_leaves_out(box, live, users):
    box.start(preset="home").score(9, 1).score(0, 3).score(12, 0).off()
    user = users(live.on().url, "phone/results")
    user.tap(user.page.locator("main .row")).tap("Round 1").fill("Total", 120).tap("Save")
    user.is_told("leaves out 2 later rounds")


def test_dates(box, live, users, monkeypatch):
    def switch_on_with_no_date(power_on):
        changes = {"power_on": power_on, "date_is_synced": lambda: False}
        monkeypatch.setattr(Rig, "parts", lambda rig: parts(rig)._replace(**changes))

    parts = Rig.parts
    switch_on_with_no_date("1")
    play(box.on(SETTINGS), "Ann", "Bo").off()
    switch_on_with_no_date("2")
    user, other = users(live.on(SETTINGS).url, "phone/results", "rough"), users(live.url, "phone/results")
    user.fill("About when", "2026-01-06T19:30")
    with user.link.holding("GET"):
        other.fill("About when", "2026-01-05T19:30").tap("Set the date").sees("5 January 2026")
        user.tap("Set the date").gives_way("is now dated 2026-01-05")
    user.sees("5 January 2026").tap("Set the date").sees("6 January 2026")
    user.has_sheets(0).go("Box").tap("Use this phone's date").is_told("Saved").has_made("date", "date")


def test_games_of_ones_own(live, users, link):
    user = users(live.on().url, "phone/games", link)
    user.tap("New game").fill("Name", "McDonald Cup").tap("Save").has_sheets(0).sees("McDonald Cup")
    user.tap("New clock").fill("Name", "Kids").fill("Each shot, Left", "30s").tap("Save").has_sheets(0)
    user.tap("Kids").tap("Delete").tap("Delete it").is_told("Deleted").has_sheets(0)
    user.has_made("save", "save", "delete")
    user.go("Match").choose("Game", "McDonald Cup").is_told("Saved")
    assert next_setup(live).preset == "McDonald Cup"  # which is what the history shows


def test_two_phones_change_one_game(live, users):
    first, second = users(live.on().url, "phone/games", "quick"), users(live.url, "phone/games")
    second.tap("New game").fill("Name", "Ours").tap("Save").has_sheets(0)
    first.tap("Ours").fill("Discs each", 6)
    second.tap("Ours").fill("Discs each", 10).fill("Rounds", 3).tap("Save").has_sheets(0).sees("10 discs")
    first.tap("Save").gives_way("10 discs").has_sheets(1)
    expect(first.top.get_by_label("Discs each")).to_have_value("6")
    first.has_made()
    first.tap("Save").tap("Make my change anyway").has_sheets(0).sees("6 discs").sees("3 rounds")


def test_preferences(live, users, link):
    user, other = users(live.on().url, "phone/box", link), users(live.url, "phone/box")
    user.choose("Brightness", "2").tick("Reverse the knob").has_made("preferences", "preferences")
    expect(other.top.get_by_label("Reverse the knob")).to_be_checked()
    with user.link.holding("GET"):
        other.choose("Sound", "Off").is_told("Saved")
        user.choose("Sound", "Alerts only").gives_way("It is now off")
    expect(user.top.get_by_label("Sound")).to_have_value("off")
    until(lambda: live.box.painter.frame.brightness, 2)


def test_pairing_and_the_ways_on_and_back(live, users, link):
    digits = scan(live.on()).rpartition("=")[2]
    user = users(live.url, "phone", link, paired=False)
    user.go("history").go("Results")
    user.page.get_by_label("Code").fill(digits)
    user.tap(user.page.get_by_role("button", name="Pair")).sees("No match has been played")
    assert len(live.session.key_hashes.contents) == 1


def test_back_closes_a_sheet_and_nothing_is_hidden(live, users):
    user = users(live.on(PLAYERS).url, "phone/players").sees("Ann")
    page = user.page
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.get_by_role("link", name="Box")).to_be_in_viewport(ratio=1)
    assert len({tab.bounding_box()["y"] for tab in page.locator("#tabs a").all()}) == 1
    user.tap("Ann").fill("Name", "x" * 200).tap("Rename")
    expect(page.locator("#toast.refused")).to_be_visible()
    page.get_by_role("button", name="Close").tap(trial=True, timeout=5000)  # sooner than a refusal goes
    page.go_back()
    user.has_sheets(0).sees("Playing (3)")


def test_a_browser_that_is_too_old_is_told_so(live, users):
    page = users(live.on().url, "phone").page
    page.add_init_script("delete Array.prototype.at")
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()
