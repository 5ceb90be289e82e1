"""Setting a game up with the knob, and the corrections that reach back furthest."""

from tests.screens.gallery import TWO, used


def head_start(box):
    return used(box, TWO, "home").choose("head-start", "side-b").turn(6)


def both_handicaps(box):
    return head_start(box).click().choose("head-start", "clock-b", "no-limit").leave_menus()


def ordinary_doubles(box):
    box = used(box, "players: [Sarah, Michael, David, Emma]", "doubles").choose("players")
    for seat, name in ((0, "Sarah"), (2, "Michael"), (1, "David"), (3, "Emma")):
        box.choose(f"seat-{seat}", name)
    return box.leave_menus()


def doubles_won(box):
    return (
        ordinary_doubles(box)
        .slap("b")
        .score(4, 1, 0, 0)
        .score(4, 1, 0, 0)
        .score(0, 0, 1, 0)
        .score(1, 0, 0, 0)
    )


def called(box):
    return box.start(TWO, "nca-singles").rounds("ab").choose("time-up").choose("no-more-rounds").click()


SCREENS = {
    "menu-scoring": lambda box: used(box, preset="home").choose("scoring", "result"),
    "menu-own-clock": lambda box: used(box).choose("clock", "own clock"),
    "menu-own-clock-by-side": lambda box: used(box, TWO).choose("clock", "own clock", "by-side").turn(-4),
    "menu-head-start": head_start,
    "start-head-start": lambda box: head_start(box).click().leave_menus(),
    "card-head-start": lambda box: (
        head_start(box).click().leave_menus().slap("b").score(9, 4).score(2, 16).turn(1)
    ),
    "menu-handicaps": lambda box: both_handicaps(box).choose("head-start"),
    "menu-handicap-clock": lambda box: both_handicaps(box).choose("head-start", "clock-b"),
    "start-handicaps": both_handicaps,
    "play-no-limit": lambda box: both_handicaps(box).slap("b").wait(4),
    "ready-handicaps": lambda box: both_handicaps(box).slap("b").score(9, 4).wait(4),
    "card-handicaps": lambda box: both_handicaps(box).slap("b").score(0, 16).wait(4),
    "doubles-start": lambda box: ordinary_doubles(box).choose("toss"),
    "doubles-entry": lambda box: ordinary_doubles(box).slap("b").wait(4).turn(5),
    "doubles-ready": lambda box: ordinary_doubles(box).slap("b").score(9, 1, 4, 0).wait(4),
    "doubles-won": doubles_won,
    "doubles-card": lambda box: doubles_won(box).turn(1),
    "menu-time-up": lambda box: box.start(TWO).score(1, 0, 0, 0).choose("time-up"),
    "menu-edit-result": lambda box: called(box).choose("past-results", "match-1").click(),
    "menu-unplayed-round": lambda box: called(box).choose("past-results", "match-1").click().choose("round"),
    "no-slaps": lambda box: box.start(TWO).wait(80).score(1, 0, 0, 0).slap("a").wait(70),
}
