"""The pause menu's Correct: a round, a time, the starter, the players or a handicap in the match."""

from functools import partial

from crokiclock.app.commands.corrections import (
    CorrectGameClock,
    CorrectPlayer,
    CorrectRound,
    CorrectStarter,
    CorrectTime,
)
from crokiclock.app.commands.handicaps import CorrectHeadStart
from crokiclock.app.commands.undo import Redo
from crokiclock.app.session import Session
from crokiclock.engine.clock import Clock
from crokiclock.engine.rules import LONGEST_MS
from crokiclock.engine.sides import Side
from crokiclock.ui import words
from crokiclock.ui.menus.group import GroupMenu, arrangement
from crokiclock.ui.menus.handicaps import match_handicaps_item
from crokiclock.ui.menus.players import players_menu
from crokiclock.ui.menus.rounds import rounds_menu
from crokiclock.ui.pages import USE_THE_KNOB, Close, Dial, Item, Menu, Move, Page, attempt, opens
from crokiclock.ui.views import DialView, Header, View

GAME_CLOCK_DETENT_MS = 10_000


def corrections_menu(session: Session) -> Page:
    return GroupMenu(arrangement(session).correct, partial(_items, session))


def _items(session: Session) -> list[Item]:
    match, play, now = session.match, session.match.play, session.now
    items = []
    if match.card.games[0].rounds or match.missing_round(0):
        rounds = partial(rounds_menu, match, session.open_journal.number, partial(_correct_round, session))
        items.append(opens("round", "An earlier round", rounds))
    for side in match.left_to_right:
        has_time_to_correct = side is play.turn or not _has_only_shot_time(play.clock, side)
        if has_time_to_correct and not play.clock.off:
            label, time = f"{words.side(match, side)}'s time", words.countdown(play.correctable_ms(side, now))
            items.append(opens(f"time-{side.letter}", label, partial(_time_dial, session, side, label), time))
    if (left_ms := match.game_left_ms(now)) is not None:
        items.append(
            opens("game-clock", "Game clock", partial(_GameClock, session), words.countdown(left_ms))
        )
    items += [
        opens("starter", "Who starts", partial(_starters, session), words.seat(match, play.order[0])),
        opens("players", "Players", partial(players_menu, session, lambda: session.match, CorrectPlayer)),
    ]
    if not match.booking:
        number, correct = session.open_journal.number, partial(_correct_head_start, session)
        items.append(match_handicaps_item(session, lambda: session.match, number, correct))
    if session.open_journal.timeline.redoable:
        items.append(Item("redo", "Redo", partial(_redo, session)))
    return items


def _redo(session: Session) -> Move:
    put_back = session.run(Redo())
    return Close(f"Redid {words.undoable(put_back.event, put_back.match)}")


def _correct_round(session: Session, command: CorrectRound) -> Move:
    game_number_before = session.match.game_number
    match = session.run(command)
    if match.over:
        return Close()
    if match.game_number < game_number_before:
        return Close(f"Game {match.game_number} must go on")
    return Close(f"Corrected: now {words.score(match.card.games[command.game].points, match)}")


def _correct_head_start(session: Session, command: CorrectHeadStart) -> Move:
    match = session.run(command)
    return Close("" if match.over else f"Corrected: now {words.score(match.card.game.points, match)}")


def _has_only_shot_time(clock: Clock, side: Side) -> bool:
    return clock.limits(side) and not clock.has_bank(side)


def _time_dial(session: Session, side: Side, title: str) -> Page:
    play = session.match.play
    present_ms = max(0, min(play.correctable_ms(side, session.now), LONGEST_MS))
    if _has_only_shot_time(play.clock, side):
        round_figures_ms = set(range(0, play.clock.shot_ms[side] + 1, 1000))
    else:
        round_figures_ms = set(range(0, LONGEST_MS + 1, 5000))
    round_figures_ms.discard(1000 * words.seconds_left(present_ms))  # it would look like the present time

    def choose(ms: int) -> Move:
        return attempt(session, CorrectTime(side, ms), Close(f"{title}: {words.countdown(ms)}"))

    return Dial(title, sorted({*round_figures_ms, present_ms}), present_ms, words.countdown, choose)


class _GameClock(Page):
    """The clock runs on while it is dialled, so that it can be matched to the hall's."""

    def __init__(self, session: Session) -> None:
        self._session, self._change_ms = session, 0

    def turn(self, detents: int) -> None:
        change_so_far_ms = self._corrected_ms() - self._left_ms()  # less, if it has met a limit
        self._change_ms = change_so_far_ms + GAME_CLOCK_DETENT_MS * detents

    def click(self) -> Move:
        ms = self._corrected_ms()
        return attempt(self._session, CorrectGameClock(ms), Close(f"Game clock: {words.countdown(ms)}"))

    def slap(self, button: int) -> Move | None:
        return USE_THE_KNOB if self._change_ms else None

    def view(self) -> View:
        return DialView(Header(centre="Game clock"), Dial.HINT, words.countdown(self._corrected_ms()))

    def _left_ms(self) -> int:
        return self._session.match.game_left_ms(self._session.now) or 0

    def _corrected_ms(self) -> int:
        return max(0, min(self._left_ms() + self._change_ms, LONGEST_MS))


def _starters(session: Session) -> Page:
    match = session.match
    items = []
    for side in match.left_to_right:
        for seat in match.rules.seats(side):
            name = words.seat(match, seat)
            choose = partial(attempt, session, CorrectStarter(seat), Close(f"{name} starts"))
            items.append(Item(f"seat-{seat}", name, choose))
    return Menu("Who starts?", lambda: items, start_at=f"seat-{match.play.order[0]}")
