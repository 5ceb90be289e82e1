"""The box starts with a match in play, a newer zip on its card, and no packages in reach."""

from crokiclock import __version__
from tests.system.doings import read_the_note, stored
from tests.system.shell import SETTINGS, SHORT_MATCHES, ZIP, card_status, service, until, version


def test_the_clock_comes_up_first(bench):
    assert bench.agree().phase == "paused"
    clock_us = int(service("ActiveEnterTimestampMonotonic"))
    assert clock_us < int(service("ExecMainStartTimestampMonotonic", "crokiclock-card"))


def test_the_update_waits_for_the_match(bench):
    pid = service("MainPID")
    until(lambda: "Waiting until nobody" in card_status(), "the new version to be ready", 1200)
    bench.slap("b").agree()
    for shots_left, dialled, next_slap in ((3, (1, 3, 0, 2), "a"), (4, (0, 1, 0, 1), None)):
        for _ in range(shots_left):
            bench.shot()
        bench.score(*dialled).agree()
        if next_slap:
            bench.slap(next_slap).agree()
    assert (bench.phase, service("MainPID"), version()) == ("over", pid, __version__)


def test_then_it_is_installed_and_nothing_is_lost(bench):
    bench.click()
    until(lambda: not ZIP.exists(), "the update", 300)
    assert (version(), service("NRestarts")) == ("9.0.1", "0")
    read_the_note(bench, "Updated", "The box has crokiclock 9.0.1.")
    assert (stored(1).card.outcome, stored(1).card.game.points) == ("a", (3, 1))
    assert SETTINGS.read_text() == SHORT_MATCHES
