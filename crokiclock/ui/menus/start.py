"""The items before a match: what to play, who plays, past results and the box itself."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crokiclock import Refusal, __version__
from crokiclock.app.commands.box import PowerOff
from crokiclock.app.commands.next_match import SeatPlayer, SwapNextSides, TossCoin
from crokiclock.app.session import Session
from crokiclock.ui.hardware_test import HardwareTest
from crokiclock.ui.menus import game
from crokiclock.ui.menus.arrangements import Group
from crokiclock.ui.menus.box import box_items
from crokiclock.ui.menus.clocks import next_clock_item
from crokiclock.ui.menus.club import club_items
from crokiclock.ui.menus.group import GroupMenu, arrangement
from crokiclock.ui.menus.handicaps import next_handicaps_item
from crokiclock.ui.menus.past_results import past_results
from crokiclock.ui.menus.phone import phone_items
from crokiclock.ui.menus.players import players_menu
from crokiclock.ui.menus.practice import practice_picker
from crokiclock.ui.menus.scoring import scoring_item
from crokiclock.ui.menus.standings import StandingsPage
from crokiclock.ui.pages import Close, Item, Move, Page, Replace, Text, attempt, opens, question
from crokiclock.ui.views import View
from crokiclock.ui.warnings import Trouble

HOW_TO_UPDATE = "To update, power off, copy a newer crokiclock.zip to the card, and start again."


def start_menu(session: Session, warning: Trouble | None) -> Page:
    """A warning's reason comes first, except where an old script would not expect it."""
    if warning and session.preferences.menus == "grouped":
        return _Reason(warning, then=partial(start_menu, session, None))
    return GroupMenu(_group(session), partial(_items, session))


def _group(session: Session) -> Group:
    club, menus = session.club, arrangement(session)
    group = menus.start
    if club and club.room and not club.friendly_wanted:
        group = menus.club_night._replace(start_at=("board",)) if club.needs_a_board else menus.club_night
    if session.offers_test and group.id == "start":  # a new box's test comes first
        others = (row for row in group.rows if row != "hardware-test")
        group = group._replace(rows=("hardware-test", *others))
    return group


class _Reason(Text):
    def __init__(self, warning: Trouble, then: Callable[[], Page]) -> None:
        super().__init__(warning.label, warning.reason)
        self._then = then

    def click(self) -> Move:
        return Replace(self._then())

    def view(self) -> View:
        return replace(super().view(), hint="Click: menu  Hold: back")


def _items(session: Session) -> list[Item]:
    players = partial(players_menu, session, session.next_match, SeatPlayer, partial(_sides_items, session))
    power_off = Item("yes", "Yes, power off", partial(_power_off, session))
    return [
        game.preset_item(session),
        next_clock_item(session),
        *game.number_items(session),
        scoring_item(session),
        opens("players", "Players", players),
        *_sides_items(session),
        opens("standings", "Standings", partial(StandingsPage, session)),
        opens("past-results", "Past results", partial(past_results, session)),
        opens("version", "Version", partial(Text, f"crokiclock {__version__}", HOW_TO_UPDATE)),
        opens("practice", "Practice", partial(practice_picker, session)),
        *box_items(session),
        *phone_items(session),
        *(club_items(session, session.club) if session.club else ()),
        opens("hardware-test", "Hardware test", partial(HardwareTest, session)),
        opens("power-off", "Power off", partial(question, "Switch the box off?", power_off)),
    ]


def _sides_items(session: Session) -> list[Item]:
    items = [Item("toss", "Toss a coin", partial(attempt, session, TossCoin(), Close()))]
    if any(session.preferences.players):
        swap = partial(attempt, session, SwapNextSides(), Close("Sides swapped"))
        items.append(Item("swap", "Swap sides", swap))
    return [*items, next_handicaps_item(session)]


def _power_off(session: Session) -> Move:
    try:
        return attempt(session, PowerOff(), Close("Switching off..."))
    except Refusal as refusal:
        return Replace(Text("Power off", str(refusal)))
