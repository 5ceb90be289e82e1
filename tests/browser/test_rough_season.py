"""A season's forms: with double taps, delay and lost answers, and beside a second phone."""

from tests.desk.conftest import laptop  # noqa: F401
from tests.season.secretary import save_season, send_file, table

TWO_NIGHTS = "Name,2026-01-05,2026-01-12\nAnn,20,12\nBo,10,18\n"


def test_nights_are_brought_in_counted_and_taken_out(laptop, users, link):  # noqa: F811
    user = users(laptop.start().url, "phone/season", link)
    user.upload("Bring in a spreadsheet", TWO_NIGHTS).tap("Bring in 2 nights")
    user.sees("A new season").fill("Name", "Winter").tap("Save").has_sheets(0).sees("After 2 nights")
    user.unfold("Nights that count").tick("12 January").sees("After 1 night")
    user.tap("Take one out").tap("chosen.csv").tap("Take them out").has_sheets(1).sees("Nothing has been")
    user.tap("Close").has_sheets(0).tap("Change").tap("Delete").tap("Delete the season").has_sheets(0)
    user.has_made("read", "bring-in", "save", "leave-out", "take-out", "delete")


def test_a_season_that_has_changed_is_not_deleted_unsaid(laptop, users):  # noqa: F811
    season = save_season(laptop.start())
    user = users(laptop.url, "phone/season", "quick").tap("Change")
    save_season(laptop, season, best="3")
    user.tap("Delete").tap("Delete the season").gives_way("best 3 nights count").has_made()


def test_a_stale_form_changes_only_what_was_typed_in_it(laptop, users):  # noqa: F811
    season = save_season(laptop.start(), best="4")
    user = users(laptop.url, "phone/season", "quick").tap("Change").fill("Club's name", "Elm Street")
    save_season(laptop, season, best="6")
    user.tap("Save").tap("Make my change anyway").has_sheets(0)
    form = laptop.ask("/api/phone/season")["form"]
    assert (form["best"], form["club"]) == ("6", "Elm Street")


def test_a_second_file_of_the_same_dates_is_kept_once_though_two_phones_bring_it(laptop, users, link):  # noqa: F811
    juniors = "Name,2026-01-05\nCy,4\nDi,3\n"
    save_season(laptop.start())
    send_file(laptop, "bring-in", TWO_NIGHTS)
    phones = [users(laptop.url, "phone/season", link) for _ in range(2)]
    for phone in phones:
        phone.upload("Bring in a spreadsheet", juniors).tap("Keep both").sees("both will count")
    for phone in phones:
        phone.tap("Bring in 1 night").has_sheets(0).sees("After 3 nights")
    assert table(laptop.start()) == [(1, "Ann", "32"), (2, "Bo", "28"), (3, "Cy", "4"), (4, "Di", "3")]
