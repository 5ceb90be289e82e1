"""Head starts and clocks of one's own: each player's for the next match, or each side's in a match."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crokiclock.app.commands.handicaps import (
    CorrectHeadStart,
    CorrectOwnTimes,
    SetHeadStart,
    SetOwnTimes,
    head_starts_on_offer,
    holder_at,
)
from crokiclock.app.session import Session
from crokiclock.engine.clock import NO_LIMIT, Times
from crokiclock.engine.match import Match
from crokiclock.engine.sides import Side
from crokiclock.ui import words
from crokiclock.ui.menus.clocks import time_items
from crokiclock.ui.menus.group import GroupMenu, arrangement
from crokiclock.ui.pages import Back, Dial, Item, Menu, Move, Page, attempt, opens


class _Holder(NamedTuple):
    """Someone who can be given a handicap, and the way to give it."""

    id: str  # such as "a", or "a-2" for a second partner
    name: str
    side: Side
    head_start: int
    set_head_start: Callable[[int], Move]
    times: Times | None  # None where no clock can be set
    set_times: Callable[[Times | None], Move]


def next_handicaps_item(session: Session) -> Item:
    return _handicaps_item(session, session.next_match, partial(_next_players, session))


def match_handicaps_item(
    session: Session, match: Callable[[], Match], number: int, correct: Callable[[CorrectHeadStart], Move]
) -> Item:
    """`correct` runs the command, and says where to go then, since the match may have been decided by it."""

    def sides() -> list[_Holder]:
        now = match()
        return [
            _Holder(
                side.letter,
                words.side(now, side),
                side,
                now.setup.head_start[side],
                partial(lambda side, points: correct(CorrectHeadStart(side, points, number)), side),
                None if now.over or now.setup.clock.off else now.setup.clock.times(side),
                partial(lambda side, times: attempt(session, CorrectOwnTimes(side, times), Back()), side),
            )
            for side in now.left_to_right
        ]

    return _handicaps_item(session, match, sides)


def _next_players(session: Session) -> list[_Holder]:
    match, found = session.next_match(), []
    for side in match.left_to_right:
        seats = [seat for seat in match.rules.seats(side) if match.setup.players[seat]] or [int(side)]
        for id, seat in zip((side.letter, f"{side.letter}-2"), seats, strict=False):
            name = words.seat(match, seat) if match.setup.players[seat] else words.side(match, side)
            found.append(_next_player(session, id, name, side, seat))
    return found


def _next_player(session: Session, id: str, name: str, side: Side, seat: int) -> _Holder:
    preferences = session.preferences
    setup, game = preferences.next_setup(), preferences.game
    own = preferences.handicaps.of(setup.preset, holder_at(setup, seat))
    pages_back = 2 if preferences.menus == "flat" else 1  # old scripts count on leaving the menu
    return _Holder(
        id,
        name,
        side,
        game.head_start[side] if own.head_start is None else min(own.head_start, setup.head_start[side]),
        lambda points: attempt(session, SetHeadStart(seat, points), Back(pages=pages_back)),
        None if game.clock.off else own.times or game.clock.times(side),
        lambda times: attempt(session, SetOwnTimes(seat, times), Back()),
    )


def _handicaps_item(
    session: Session, match: Callable[[], Match], holders: Callable[[], list[_Holder]]
) -> Item:
    def items() -> list[Item]:
        found = []
        for holder in holders():
            dial = partial(_head_start_dial, match, holder)
            found.append(
                opens(f"side-{holder.id}", f"{holder.name}'s head start", dial, str(holder.head_start))
            )
            if holder.times:
                menu, value = partial(_times_menu, holders, holder), words.times_in_brief(holder.times)
                found.append(opens(f"clock-{holder.id}", f"{holder.name}'s clock", menu, value))
        return found

    have_one = [words.side(match(), side) for side in Side if match().setup.has_handicap(side)]
    value = "Both" if len(have_one) == 2 else "".join(have_one) or "None"
    return opens("head-start", "Handicaps", partial(GroupMenu, arrangement(session).handicaps, items), value)


def _head_start_dial(match: Callable[[], Match], holder: _Holder) -> Page:
    on_offer = sorted({*head_starts_on_offer(match().setup, holder.side), holder.head_start})
    return Dial(f"{holder.name} starts on", on_offer, holder.head_start, str, holder.set_head_start)


def _times_menu(holders: Callable[[], list[_Holder]], opened_for: _Holder) -> Page:
    def items() -> list[Item]:
        holder = next((each for each in holders() if each.id == opened_for.id), opened_for)
        return [
            Item("no-limit", "No time limit", partial(holder.set_times, NO_LIMIT)),
            *time_items(holder.times or NO_LIMIT, holder.set_times),
            Item("same", "Same as the others", partial(holder.set_times, None)),
        ]

    return Menu(f"{opened_for.name}'s clock", items)
