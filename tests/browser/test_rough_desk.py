"""Every form at a desk: with double taps, delay and lost answers, and beside a second organiser."""

import pytest

from tests.desk.conftest import laptop  # noqa: F401
from tests.desk.laptop import KEY

expect = pytest.importorskip("playwright.sync_api").expect
SIX = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
AS_AN_IPHONE = """() => {
  Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } });
  window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
}"""


@pytest.fixture
def desk(laptop):  # noqa: F811
    """A laptop at game 1 of 5, on three boards."""
    laptop.start().ask("/api/desk/begin", {"names": SIX, "preset": "nca-singles"})
    return laptop


def cards(desk):
    """Side a's points at each board."""
    return [(board["result"] or {}).get("a_points") for board in desk.ask("/api/tournament")["boards"]]


BROKEN_SURNAMES = """() => [...document.querySelectorAll("#boards .side .who")].flatMap((who) => {
  const text = document.createTreeWalker(who, NodeFilter.SHOW_TEXT).nextNode(), surname = new Range();
  surname.setStart(text, text.data.indexOf(" ") + 1);
  surname.setEnd(text, text.length);
  return surname.getClientRects().length > 1 || who.scrollWidth > who.clientWidth + 1 ? [text.data] : [];
})"""


def enter(desk, board, a_points, game=1):
    card = {"a_points": a_points, "b_points": 8 - a_points}
    desk.ask("/api/tournament/results", {"game": game, "board": board, **card})


def open_board(user, board):
    return user.tap(user.top.locator(".row.board").nth(board - 1))


def more_of_card(user, board):
    return open_board(user, board).unfold("Forfeit, move")


def save_card(user, a_points):
    user.top.locator("[name=a_points]").fill(str(a_points))
    user.top.locator("[name=b_points]").fill(str(8 - a_points))
    return user.tap("Save the card")


def test_a_night_is_begun_finished_put_away_and_opened_again(laptop, users, link):  # noqa: F811
    user = users(laptop.start().url, "desk", link)
    user.fill("Type or paste", "Ann\nBo").tap("Make the draw for 2").sees("Game 1 of 1")
    enter(laptop, 1, 6)
    user.sees("Undo: Entered").tap("Finish").sees("Finished").tap("Begin a new night").sees("Who is here?")
    user.tap("Earlier nights").tap("2 entrants").tap("Leave it out").has_sheets(0)
    user.tap("Earlier nights").tap("left out of the records").tap("Open it again").has_sheets(0)
    user.sees("Finished").has_made("begin", "finish", "put-away", "leave-out", "reopen")


def test_an_earlier_night_is_opened_during_play_with_a_way_back(laptop, users, link):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": ["Ann", "Bo"], "title": "Last week"})
    laptop.ask("/api/desk/begin", {"names": ["Cy", "Di", "Ed"], "title": "Tonight"})
    user = (
        users(laptop.url, "desk", link)
        .tap("More")
        .tap("Earlier nights")
        .tap("Last week")
        .tap("Open it again")
    )
    user.sees("Tonight is not finished").tap("Open it for now").has_sheets(0).sees("left unfinished")
    expect(user.page.get_by_text("left unfinished")).to_be_in_viewport(ratio=1)
    user.tap("Go back to it").sees("Game 1 of 3").no_longer_sees("left unfinished").has_made(
        "reopen", "reopen"
    )


def test_the_standings_say_who_has_left(laptop, users):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": ["Ann", "Bo", "Cy"]})
    enter(laptop, 1, 6)
    user = users(laptop.url, "standings", "quick").sees("Ann").no_longer_sees("has left")
    laptop.ask("/api/desk/leave", {"name": "Ann", "plays_this_game": True})
    user.sees("Annhas left")


def test_the_tv_makes_its_letters_smaller_and_breaks_no_surname(laptop, visit):  # noqa: F811
    surnames = [
        "O'Callaghan",
        "Hutchinson",
        "Vaillancourt",
        "Beierling",
        "Slater",
        "Conrad",
        "Reinman",
        "Tracey",
    ]
    names = [f"Kim {surname}" for surname in surnames]
    laptop.start().ask("/api/desk/begin", {"names": names, "pairing": "knock-out"})
    tv = visit(f"{laptop.url}/tv", size=(1920, 1080))
    expect(tv.locator("#boards .side .who")).to_have_count(8)
    assert tv.evaluate(BROKEN_SURNAMES) == []


def test_a_finalist_who_comes_back_is_told_of_the_forfeit(laptop, users):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": ["Ann", "Bo"], "pairing": "knock-out"})
    user = (
        users(laptop.url, "desk", "quick").tap("People").tap("Ann").sees("They forfeit this knock-out game")
    )
    user.tap("Leaves now").has_sheets(0).tap("Tap if they are back").tap("Add to the draw")
    user.sees("unless you clear the card of the game that they forfeited")


def test_a_night_is_begun_from_a_sheet(laptop, users):  # noqa: F811
    user = users(laptop.start().url, "desk", "rough")
    user.upload("Begin from a sheet", "game,board,a,b,a_points,b_points\n1,1,Ann,Bo,6,2\n1,2,Cy,Di,,\n")
    expect(user.page.locator("main h1")).to_have_text("Game 1 of 1")
    user.has_made("begin-from-sheet")
    assert cards(laptop) == [6, None]


def test_ticks_and_typing_outlive_another_tab_and_another_organiser(laptop, users):  # noqa: F811
    laptop.start().ask("/api/phone/players/list", b"Ann\nBo\nCy\n")
    user = users(laptop.url, "desk", "rough").tick("Ann").tick("Cy").fill("Anyone else", "Di")
    user.go("Players").sees("Playing (3)").go("Event").sees("Make the draw for 3 players")
    with user.link.holding("GET"):
        laptop.ask("/api/desk/begin", {"names": SIX})
        user.tap("Make the draw").gives_way("is open now, with 6 entrants")
    user.sees("Game 1 of 5").has_made()


def test_the_clock(desk, users, link):
    user = users(desk.url, "desk", link)
    user.tap("Start the game").tap("Stop").tap("+1 min").has_made("start", "stop", "add-time")
    user.tap("Call time").tap("Sound the horn").has_sheets(0).has_made("horn").no_longer_sees("Resume")
    user.tap("Reset").tap("Reset it").has_sheets(0).sees("Start the game").has_made("reset")
    for board in (1, 2, 3):
        enter(desk, board, 4)
    user.tap(user.top.locator("button.primary", has_text="Next game")).sees("Game 2 of 5")
    user.sees("Start the game").has_made("next")


def test_cards_undo_and_redo(desk, users, link):
    user = users(desk.url, "desk", link)
    save_card(open_board(user, 1), 6).is_told("Saved").has_sheets(0)
    save_card(open_board(user, 2), 5).has_sheets(0)
    user.tap("Undo: Entered 5-3").is_told("Undone").has_made("card", "card", "undo")
    assert cards(desk) == [6, None, None]
    user.tap("Redo: Entered 5-3").is_told("Done again").has_made("redo")
    assert cards(desk) == [6, 5, None]

    open_board(more_of_card(user, 2).tap("Move this card").has_sheets(2), 2).has_sheets(0)
    more_of_card(user, 1).tap("Clear this card").has_sheets(0)
    more_of_card(user, 1).tap("did not play").has_sheets(0)
    open_board(user, 1).tap("Save the card").has_sheets(0).sees("Forfeit")
    assert cards(desk) == [0, None, 5] and desk.ask("/api/desk")["night"]["boards"][0]["card"]["forfeit"]
    more_of_card(user, 2).tap("Call this game off").has_sheets(0)
    user.has_made("move", "clear", "forfeit", "card", "call-off")


def test_new_codes_are_not_made_over_another_organisers_unasked(desk, users):
    first, second = users(desk.url, "desk", "quick"), users(desk.url, "desk")
    first.tap("More").tap("Make new codes").has_sheets(1)
    second.tap("More").tap("Make new codes").tap("Make new codes").is_told("no longer work")
    first.tap("Make new codes").gives_way("may have been printed").has_made()


def test_codes_are_not_shown_on_another_night_unasked(desk, users):
    user = users(desk.url, "desk", "quick").tap("More")
    with user.link.holding("GET"):
        desk.ask("/api/desk/begin", {"names": SIX[:2]})
        user.tick("Let players enter cards").gives_way("with 2 entrants").has_made()


def test_two_organisers_at_one_card_and_one_move(desk, users):
    first, second = users(desk.url, "desk", "quick"), users(desk.url, "desk")
    open_board(first, 1)
    save_card(open_board(second, 1), 6).has_sheets(0)
    save_card(first, 3).gives_way("is now 6-2").has_sheets(1)
    expect(first.top.locator("[name=a_points]")).to_have_value("3")
    first.page.go_back()
    first.has_sheets(0).sees("Undo: Entered 6-2")

    for user in (first, second):
        more_of_card(user, 1).tap("Move this card").has_sheets(2)
    open_board(second, 1).has_sheets(0)
    open_board(first, 1).gives_way("is now empty")
    assert cards(desk) == [None, 6, None]


def test_two_organisers_send_the_next_stage(desk, users):
    first, second = users(desk.url, "desk", "rough"), users(desk.url, "desk", "quick")
    for game in range(1, 6):
        for board in (1, 2, 3):
            enter(desk, board, (game * board) % 9, game)
    for user in (first, second):
        user.tap("More").tap("Next stage").fill("How many go on", 6).choose("Draw", "Round robin")
    first.tap("Draw the next stage").has_sheets(0).has_made("next-stage")
    second.tap("Draw the next stage").gives_way("is being played").has_made()


def test_a_playoff_is_drawn_again_after_a_correction(laptop, users):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": SIX[:4], "games": 1})
    enter(laptop, 1, 8)
    enter(laptop, 2, 6)
    laptop.ask("/api/desk/next-stage", {"pairing": "knock-out", "top": 2})
    enter(laptop, 2, 2)
    users(laptop.url, "desk", "rough").tap("Draw again").is_told("Drawn again").has_made("draw-again")


def test_people(desk, users, link):
    user = users(desk.url, "desk", link).tap("People")
    user.tap("Flo").tap("Leaves now").has_sheets(0)
    user.tap("Someone has arrived").fill("Name", "Guss").tap("Add to the draw").has_sheets(0)
    user.tap("Guss").tap("Correct the spelling").fill("Name", "Gus").tap("Save").has_sheets(0)
    assert "Gus" in [line["player"] for line in desk.ask("/api/tournament")["standings"]]
    user.has_made("leave", "arrive", "rename")


def test_the_ranking_a_shoot_out_and_the_codes(laptop, users, link):  # noqa: F811
    laptop.start().ask("/api/desk/begin", {"names": SIX[:2]})
    enter(laptop, 1, 4)
    user, other = users(laptop.url, "desk", link), users(laptop.url, "desk")
    other.tap("Standings").tap("Tied")
    user.tap("Standings").tap("Tied").tap("Bo").has_sheets(0)
    other.tap("Ann").gives_way("Another shoot-out")
    user.tap("Change the ranking").top.get_by_label("Rank by").select_option("average")
    user.tap("Save").has_sheets(0).tap("More").tick("Let players enter cards")
    user.has_made("shoot-out", "ranking", "show-codes")
    user.tap("Make new codes").tap("Make new codes").is_told("no longer work")
    user.tap("Undo a step").tap("Entered a shoot-out").has_sheets(0).has_made("new-codes", "undo")


def test_a_players_card(desk, users, link):
    path = desk.board_link(1).removeprefix(f"{desk.url}/")
    player, opponent = users(desk.url, path, link, paired=False), users(desk.url, path, paired=False)
    organiser = open_board(users(desk.url, "desk"), 1)
    save_card(player, 6).sees("Saved").has_made("card")
    opponent.sees("This game's card is already in")
    save_card(organiser, 2).gives_way("is now 6-2")
    assert cards(desk) == [6, None, None]


def test_a_laptops_players_results_and_backup(desk, users, link):
    user = users(desk.url, f"phone/results#code={KEY}", link, paired=False).sees("No match has been played")
    enter(desk, 1, 6)
    user.sees("Copy for chat")
    with user.page.expect_download() as download:
        user.page.get_by_text("Download a backup").tap()
    user.upload("Upload a backup", download.value.path().read_bytes()).sees("There was nothing new in it")
    user.tap("Close").has_sheets(0).go("Players")
    user.tap("Ann").fill("Name", "Anna").tap("Rename").has_sheets(0).sees("Anna")
    user.has_made("restore", "rename").go("Event").sees("Anna")


def test_the_organisers_page_comes_back_after_the_simulator_restarts(live, users):
    user = users(live.on(simulator=True).url, "sim/phone", paired=False).go("Event").sees("A new night")
    live.off()
    expect(user.page.locator("#lost")).to_be_visible()
    live.on(simulator=True)
    user.fill("Type or paste", "Ann\nBo").tap("Make the draw for 2").sees("Game 1 of 1")


def test_sound_is_asked_for_as_playback_and_its_switch_tells_the_truth(desk, visit):
    tv = visit(f"{desk.url}/tv")
    tv.evaluate(AS_AN_IPHONE)
    tv.get_by_text("Turn sound on").click()
    expect(tv.locator(".sound")).to_have_text("Sound is on")
    assert tv.evaluate("navigator.audioSession.type") == "playback"
    tv.evaluate("audio.suspend()")
    expect(tv.locator(".sound")).to_have_text("Turn sound on")


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720)])
def test_the_bar_for_a_lost_desk_hides_none_of_the_tvs_clock(desk, visit, size):
    tv = visit(f"{desk.url}/tv", size)
    expect(tv.locator(".digits")).to_have_text("8:00")
    desk.kill()
    expect(tv.locator("#lost")).to_be_visible()
    bar, clock = tv.locator("#lost").bounding_box(), tv.locator(".digits").bounding_box()
    assert bar["y"] + bar["height"] <= clock["y"]
