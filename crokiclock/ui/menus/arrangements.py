"""Which item goes in which menu. The items are defined elsewhere, once, and these tables hold their ids.

A `*` in an id stands for any letters, and a `?` for one. An item that is not on offer is left out.
"""

from typing import NamedTuple

from crokiclock.app.preferences import Menus


class Group(NamedTuple):
    """A menu. Inside another, it is also the item that opens it."""

    id: str
    title: str
    rows: "tuple[str | Group, ...]"
    start_at: tuple[str, ...] = ()  # the cursor starts on the first of these that is there, or at the top


class Arrangement(NamedTuple):
    start: Group
    club_night: Group  # in place of `start`, while the box is in a night's draw
    pause: Group
    correct: Group
    players: Group  # for the next match, the one on the box, or a past one
    handicaps: Group


_NUMBERS = ("discs", "round_count", "points_to_win", "game_count", "game_time_ms")

# No menu here has more than eight rows, and the long ones come first, so that nothing is over ten gestures
# from the start screen. tests/play/test_menus.py counts them.
_PHONE = Group("phone", "Phone and TV", ("scoreboard", "pair", "hotspot", "forget"))
_MAIN = (
    "players",
    Group("this-game", "This game", ("game", "clock", *_NUMBERS, "scoring"), start_at=("clock",)),
    Group("results", "Results", ("standings", "past-results", "night-standings", "pairings")),
    Group("box", "The box", ("sound", "brightness", "controls", "version", "hardware-test", "board")),
    _PHONE,
    "practice",
    "power-off",
)
GROUPED = Arrangement(
    start=Group("start", "Menu", _MAIN),
    club_night=Group(
        "club-night",
        "Club night",
        ("pairings", "from-the-desk", "night-standings", "board", Group("more", "More", _MAIN)),
        start_at=("from-the-desk", "night-standings"),
    ),
    pause=Group(
        "pause",
        "Paused",
        (
            "warning",
            "no-more-rounds",
            "resume",
            "score",
            "undo",
            "correct",
            Group("this-game", "This game", ("*-game-clock", "time-up", "swap", "clock", "end")),
            Group("box", "Box and phone", ("sound", "brightness", "controls", _PHONE)),
        ),
        start_at=("no-more-rounds", "resume"),
    ),
    correct=Group(
        "correct", "Correct", ("round", "time-*", "game-clock", "starter", "players", "head-start", "redo")
    ),
    players=Group("players", "Players", ("seat-*", "swap", "toss", "head-start", "edit")),
    handicaps=Group("head-start", "Handicaps", ("side-*", "clock-*")),
)

# Old scripts count detents through these, so nothing may be added to them, or moved.
_FLAT_BOX = ("controls", "sound", "brightness", "scoreboard")
_FLAT_START = Group(
    "start",
    "Next match",
    (
        *("game", "clock", "players", "toss", "swap", *_NUMBERS, "past-results", *_FLAT_BOX),
        *("scoring", "head-start", "practice", "standings", Group("phone", "Phone", ("pair", "forget"))),
        *("hotspot", "night-standings", "pairings", "board", "from-the-desk", "hardware-test", "power-off"),
    ),
)
FLAT = Arrangement(
    start=_FLAT_START,
    club_night=_FLAT_START._replace(start_at=("night-standings",)),
    pause=Group(
        "pause",
        "Paused",
        (
            *("no-more-rounds", "resume", "score", "undo", "correct", "*-game-clock", "time-up"),
            *("swap", "end", *_FLAT_BOX, "clock"),
        ),
    ),
    correct=Group("correct", "Correct", ("round", "time-*", "game-clock", "starter", "players", "redo")),
    players=Group("players", "Players", ("seat-*", "find-*", "edit")),
    handicaps=Group("head-start", "Head start", ("side-?",)),
)

ARRANGEMENTS: dict[Menus, Arrangement] = {"grouped": GROUPED, "flat": FLAT}
