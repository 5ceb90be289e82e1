"""Choosing a clock, for the next match or between rounds, and setting up one of your own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from crokiclock.app.command import Command
from crokiclock.app.commands.clocks import ChangeClock
from crokiclock.app.commands.handicaps import SetOwnTimes
from crokiclock.app.commands.next_match import ChooseClock, SetOwnClock
from crokiclock.app.own_clock import OWN_CLOCK
from crokiclock.app.session import Session
from crokiclock.engine.clock import Times
from crokiclock.engine.match import Match
from crokiclock.engine.sides import A, Side
from crokiclock.ui import words
from crokiclock.ui.pages import Back, Close, Dial, Item, Menu, Move, Open, Page, Stay, attempt, opens
from crokiclock.ui.views import View


class _Time(NamedTuple):
    """One of a clock's three numbers."""

    field: str
    id: str
    label: str
    dial_s: tuple[int, ...]  # finer where the times are short


_TIMES = (
    _Time("shot_ms", "shot", "shot time", (*range(30), *range(30, 121, 5))),
    _Time("bank_ms", "bank", "spare time", (*range(0, 60, 5), *range(60, 300, 15), *range(300, 3601, 60))),
    _Time("increment_ms", "increment", "bonus per shot", tuple(range(31))),
)


def next_clock_item(session: Session) -> Item:
    def choose(name: str) -> Move:
        return attempt(
            session, ChooseClock(name), Open(_OwnClockMenu(session)) if name == OWN_CLOCK else Back()
        )

    chosen = session.preferences.game.clock_name.value
    return opens("clock", "Clock", partial(_clocks_menu, session, chosen, choose), words.title(chosen))


def match_clock_item(session: Session) -> Item:
    def choose(name: str) -> Move:
        return attempt(session, ChangeClock(name), Close(f"Clock: {words.title(name)}"))

    chosen = session.match.setup.clock_name
    return opens("clock", "Clock", partial(_clocks_menu, session, chosen, choose), words.title(chosen))


def _clocks_menu(session: Session, chosen: str, choose: Callable[[str], Move]) -> Page:
    def items() -> list[Item]:
        return [
            Item(
                name,
                words.title(name),
                partial(choose, name),
                "" if name == OWN_CLOCK else words.clock_numbers(clock),
            )
            for name, clock in session.preferences.clocks.items()
        ]

    return _ClocksMenu(session, items, chosen)


class _ClocksMenu(Menu):
    """The bottom line says in words what the lit clock allows."""

    def __init__(self, session: Session, items: Callable[[], list[Item]], chosen: str) -> None:
        super().__init__("Clock", items, start_at=chosen)
        self._session = session

    def view(self) -> View:
        clock = self._session.preferences.clocks.get(self.lit.id)
        if clock is None or self.lit.id == OWN_CLOCK:
            return super().view()
        return replace(super().view(), hint=words.clock(clock))


def time_items(
    times: Times, choose: Callable[[Times], Move], whose: str = "", id_end: str = ""
) -> list[Item]:
    """An item for each of a clock's three numbers."""

    def item(time: _Time) -> Item:
        label = f"{whose}'s {time.label}" if whose else time.label.capitalize()
        present_ms = getattr(times, time.field)
        dial_ms = sorted({present_ms, *(1000 * seconds for seconds in time.dial_s)})
        dial = partial(
            Dial,
            label,
            dial_ms,
            present_ms,
            _on_the_dial,
            lambda ms: choose(times._replace(**{time.field: ms})),
        )
        return opens(time.id + id_end, label, dial, words.duration(present_ms) if present_ms else "None")

    return [item(time) for time in _TIMES]


class _OwnClockMenu(Menu):
    """Each time holds from the moment it is set. One that is set for a side is its first player's own."""

    def __init__(self, session: Session) -> None:
        self._session = session
        clock = session.next_match().setup.clock
        self._by_side = clock != clock.exchanged()
        super().__init__("Own clock", self._all_items)

    def _all_items(self) -> list[Item]:
        match = self._session.next_match()
        if self._by_side:
            left, right = (self._side_items(match, side) for side in match.left_to_right)
            items = [item for both in zip(left, right, strict=True) for item in both]
        else:
            items = time_items(match.setup.clock.times(A), lambda times: self._run(SetOwnClock(times)))
        return [
            *items,
            Item("by-side", "Each side", self._switch_by_side, "Its own" if self._by_side else "The same"),
            Item("done", "Done", partial(Back, pages=2)),
        ]

    def _side_items(self, match: Match, side: Side) -> list[Item]:
        return time_items(
            match.setup.clock.times(side),
            lambda times: self._run(SetOwnTimes(int(side), times)),
            whose=words.side(match, side),
            id_end=f"-{side.letter}",
        )

    def _run(self, command: Command[None]) -> Move:
        return attempt(self._session, command, Back())

    def _switch_by_side(self) -> Move:
        """Going back to the same times gives both sides the left's."""
        self._by_side = not self._by_side
        if self._by_side:
            return Stay()
        setup = self._session.next_match().setup
        left, _ = setup.left_to_right
        return attempt(self._session, SetOwnClock(setup.clock.times(left)), Stay())


def _on_the_dial(ms: int) -> str:
    return words.countdown(ms) if ms else "None"
