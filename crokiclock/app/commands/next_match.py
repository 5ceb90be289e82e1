"""Commands that choose what the next match will be. None of them touches a match that has begun."""

import random
from dataclasses import dataclass, replace

from crokiclock import Refusal
from crokiclock.app import seating
from crokiclock.app.command import Command
from crokiclock.app.commands.handicaps import SetOwnTimes, refuse_unplayable
from crokiclock.app.own_clock import OWN_CLOCK
from crokiclock.app.preferences import GamePreferences, Number, Preferences, with_numbers
from crokiclock.app.session import Session
from crokiclock.engine.clock import Clock, Times
from crokiclock.engine.rules import LIMITS, LONGEST_MS, EntryMode, Rules
from crokiclock.engine.sides import A, B, Pair, Side


@dataclass(frozen=True)
class ChooseClock(Command[None]):
    """For the preset on the dial."""

    name: str

    def carry_out(self, session: Session) -> None:
        game = session.preferences.game
        if self.name == OWN_CLOCK:
            _begin_own_clock(session)
        if self.name != game.clock_name.value:
            game.clock_exchanged.keep(False)
        game.clock_name.keep(self.name)


def _begin_own_clock(session: Session) -> None:
    """A new own clock has the times of the one it replaces, so that changing one time changes no other."""
    preferences = session.preferences
    is_in_use = any(game.clock_name.value == OWN_CLOCK for game in preferences.games.values())
    is_new = not (is_in_use or preferences.own_clock.has_been_set)
    replaced = preferences.game.clock
    if is_new and any((*replaced.shot_ms, *replaced.bank_ms)):
        preferences.keep_own_clock(replaced, users={preferences.preset.value: replaced})


@dataclass(frozen=True)
class SetOwnClock(Command[None]):
    """Gives both sides these times, and chooses the own clock for the preset on the dial."""

    times: Times

    def carry_out(self, session: Session) -> None:
        preferences = session.preferences
        refuse_unplayable(Clock().with_times(A, self.times))
        preferences.own_clock.keep(self.times)
        preferences.game.clock_exchanged.keep(False)
        preferences.game.clock_name.keep(OWN_CLOCK)
        for seat in preferences.game.rules.used_seats:
            SetOwnTimes(seat, None).carry_out(session)


@dataclass(frozen=True)
class SetNumber(Command[None]):
    """Changes one number in the rules of the preset on the dial."""

    field: Number
    number: int

    def carry_out(self, session: Session) -> None:
        game = session.preferences.game
        if self.field not in game.numbers:
            raise Refusal(f"This game has no {self.field}; choose another game")
        changed = with_numbers(game.rules, {self.field: self.number})
        if problem := _problem(changed, session.preferences.next_setup().head_start):
            raise Refusal(problem)
        game.numbers[self.field].keep(self.number)


def numbers_on_offer(preferences: Preferences, field: Number) -> list[int]:
    """Round numbers that `SetNumber` would take, with the preset's own and the present one."""
    rules, choice = preferences.game.rules, preferences.game.numbers[field]
    if field == "game_time_ms":
        round_numbers = range(0, LONGEST_MS + 1, 60_000)
    elif field == "points_to_win" and rules.scoring_mode != "round-points":
        round_numbers = range(5, LIMITS[field] + 1, 5)  # discs are worth multiples of 5
    else:
        round_numbers = range(1, LIMITS[field] + 1)
    candidates = sorted({*round_numbers, choice.default, getattr(rules, field) or 0})
    head_start = preferences.next_setup().head_start
    return [number for number in candidates if not _problem(with_numbers(rules, {field: number}), head_start)]


def _problem(changed: Rules, head_start: Pair[int]) -> str | None:
    return changed.problem() or changed.head_start_problem(head_start)


@dataclass(frozen=True)
class ChooseEntry(Command[None]):
    """What is dialled for a round of the preset on the dial."""

    entry: EntryMode

    def carry_out(self, session: Session) -> None:
        game = session.preferences.game
        if self.entry not in entries_on_offer(game):
            raise Refusal("Not for this game")
        game.entry.keep(self.entry)


def entries_on_offer(game: GamePreferences) -> list[EntryMode]:
    """Counting only the 20s makes another game of it, so that is left to the presets."""
    entries: list[EntryMode] = ["totals", "result", "discs"]
    if game.preset.rules.entry == "twenties":
        entries.append("twenties")
    return [entry for entry in entries if not replace(game.rules, entry=entry).problem()]


@dataclass(frozen=True)
class CountTwenties(Command[None]):
    counted: bool

    def carry_out(self, session: Session) -> None:
        game = session.preferences.game
        if replace(game.rules, twenties=self.counted).counts_twenties != self.counted:
            raise Refusal("This way needs the 20s")
        game.twenties.keep(self.counted)


@dataclass(frozen=True)
class SeatPlayer(Command[None]):
    """An empty name empties the seat."""

    seat: int
    name: str

    def carry_out(self, session: Session) -> None:
        preferences = session.preferences
        if self.name not in preferences.seats[self.seat].allowed:
            raise Refusal("That player is not listed")
        seating.seat_player(preferences, self.seat, self.name)


class SwapNextSides(Command[None]):
    def carry_out(self, session: Session) -> None:
        seating.change_places(session.preferences)
        if session.tossed is not None and not session.preferences.game.has_lone_player:
            session.tossed = session.tossed.other


class TossCoin(Command[Side]):
    """Gives the side that is to start."""

    def carry_out(self, session: Session) -> Side:
        session.tossed = random.choice((A, B))
        return session.tossed
