"""The items during a match."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crokiclock.app.commands.clocks import CallTime, Resume, StartGameClock, StopGameClock
from crokiclock.app.commands.corrections import SwapSides
from crokiclock.app.commands.lifecycle import AbandonMatch
from crokiclock.app.commands.scoring import CallGame, OpenEntry, would_invent_a_result
from crokiclock.app.session import Session
from crokiclock.ui import words
from crokiclock.ui.match_pages import undo
from crokiclock.ui.menus.box import box_items
from crokiclock.ui.menus.clocks import match_clock_item
from crokiclock.ui.menus.corrections import corrections_menu
from crokiclock.ui.menus.group import GroupMenu, arrangement
from crokiclock.ui.menus.phone import phone_items
from crokiclock.ui.pages import Close, Item, Text, attempt, opens, question
from crokiclock.ui.views import Header, View
from crokiclock.ui.warnings import Trouble


class PauseMenu(GroupMenu):
    """The game clock is not paused, so it stays in view."""

    def __init__(self, session: Session, warning: Callable[[], Trouble | None]) -> None:
        super().__init__(arrangement(session).pause, lambda: _items(session, warning()))
        self._session = session

    def view(self) -> View:
        match, now = self._session.match, self._session.now
        if not match.game_clock_runs(now):
            return super().view()
        left = words.countdown(match.game_left_ms(now) or 0)
        return replace(super().view(), header=Header("Paused", "", f"Game {left}"))


def _items(session: Session, warning: Trouble | None) -> list[Item]:
    match, now = session.match, session.now
    items = []
    if warning:
        items.append(opens("warning", warning.label, partial(Text, warning.label, warning.reason), "Why?"))
    if match.time_is_up(now):
        items.append(_no_more_rounds(session))
    items += [
        Item("resume", "Resume", partial(attempt, session, Resume(), Close())),
        Item("score", "Score the round", partial(attempt, session, OpenEntry(), Close())),
        Item("undo", "Undo", partial(undo, session)),
        opens("correct", "Correct", partial(corrections_menu, session)),
    ]
    if match.game_clock_runs(now):
        items.append(
            Item("stop-game-clock", "Stop game clock", partial(attempt, session, StopGameClock(), Close()))
        )
    elif match.game_clock_waits(now) and not session.room_keeps_time:
        items.append(
            Item("start-game-clock", "Start game clock", partial(attempt, session, StartGameClock(), Close()))
        )
    if not match.time_is_up(now) and not match.card.in_tiebreak:
        items.append(_time_is_up(session))
    end = Item("yes", "Yes, end the match", partial(attempt, session, AbandonMatch(), Close()))
    items += [
        Item("swap", "Swap sides", partial(attempt, session, SwapSides(), Close("Sides swapped"))),
        opens("end", "End the match", partial(question, "End with no winner?", end)),
        *box_items(session),
        *phone_items(session),
    ]
    if match.is_between_rounds:
        items.append(match_clock_item(session))
    return items


def _no_more_rounds(session: Session) -> Item:
    """It asks first if that would leave counted shots unscored."""
    match = session.match
    call_game = partial(attempt, session, CallGame(), Close())
    final_score = "no card" if would_invent_a_result(match) else words.score(match.points_if_called, match)
    if not match.play.shots:
        return Item("no-more-rounds", "No more rounds", call_game, final_score)
    yes = Item("yes", "Yes, no more rounds", call_game)
    ask = partial(question, f"Leave round {match.round_number} unscored?", yes)
    return opens("no-more-rounds", "No more rounds", ask, final_score)


def _time_is_up(session: Session) -> Item:
    """It asks first in a game that nobody expects to be timed."""
    call_time = partial(attempt, session, CallTime(), Close())
    match = session.match
    if match.game_allowed_ms is not None:
        return Item("time-up", "Time's up", call_time)
    answers = [Item("yes", "Yes, time's up", call_time)]
    if match.points_if_called != match.card.game.points:  # the rounds that are left would pay 1-1 each
        as_it_stands = partial(attempt, session, CallTime(pays_unplayed=False), Close())
        answers = [
            Item("yes", "Yes, rest drawn", call_time, words.score(match.points_if_called, match)),
            Item("so-far", "Yes, score so far", as_it_stands, words.score(match.card.game.points, match)),
        ]
    return opens("time-up", "Time's up", partial(question, "Finish the game early?", *answers))
