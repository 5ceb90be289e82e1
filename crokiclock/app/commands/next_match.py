"""Commands that choose what the next match will be. None of them touches a match that has begun."""

import random
from dataclasses import dataclass, replace

from crokiclock import Refusal
from crokiclock.app import seating
from crokiclock.app.command import Command
from crokiclock.app.own_clock import OWN_CLOCK
from crokiclock.app.preferences import HEAD_STARTS, GamePreferences, Number, with_numbers
from crokiclock.app.session import Session
from crokiclock.engine.clock import Clock
from crokiclock.engine.rules import LIMITS, LONGEST_MS, EntryMode, Rules
from crokiclock.engine.sides import A, B, Side, put, with_player


@dataclass(frozen=True)
class ChoosePreset(Command[None]):
    """It is kept only once a match starts with it, so that a nudged knob changes nothing for good."""

    name: str

    def carry_out(self, session: Session) -> None:
        session.preferences.preset.try_out(self.name)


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
        preferences.own_clock.keep(replaced)


@dataclass(frozen=True)
class SetOwnClock(Command[None]):
    """Sets its shot time, bank and increment, and chooses it for the preset on the dial."""

    clock: Clock

    def carry_out(self, session: Session) -> None:
        if self.clock.problem():
            raise Refusal(
                "An increment needs a bank" if any(self.clock.increment_ms) else "That time is too long"
            )
        session.preferences.own_clock.keep(self.clock)
        session.preferences.game.clock_exchanged.keep(False)
        session.preferences.game.clock_name.keep(OWN_CLOCK)


@dataclass(frozen=True)
class TryClock(Command[None]):
    """For every preset, until the box is stopped or another is chosen. It is what --clock does."""

    name: str

    def carry_out(self, session: Session) -> None:
        for game in session.preferences.games.values():
            game.clock_name.try_out(self.name)


@dataclass(frozen=True)
class SetNumber(Command[None]):
    """Changes one number in the rules of the preset on the dial."""

    field: Number
    number: int

    def carry_out(self, session: Session) -> None:
        game = session.preferences.game
        if self.field not in game.numbers:
            raise Refusal(f"This game has no {self.field}; choose another game")
        if problem := _problem(game, with_numbers(game.rules, {self.field: self.number})):
            raise Refusal(problem)
        game.numbers[self.field].keep(self.number)


def numbers_on_offer(game: GamePreferences, field: Number) -> list[int]:
    """Round numbers that `SetNumber` would take, with the preset's own and the present one."""
    rules, choice = game.rules, game.numbers[field]
    if field == "game_time_ms":
        round_numbers = range(0, LONGEST_MS + 1, 60_000)
    elif field == "points_to_win" and rules.scoring_mode != "round-points":
        round_numbers = range(5, LIMITS[field] + 1, 5)  # discs are worth multiples of 5
    else:
        round_numbers = range(1, LIMITS[field] + 1)
    candidates = sorted({*round_numbers, choice.default, getattr(rules, field) or 0})
    return [number for number in candidates if not _problem(game, with_numbers(rules, {field: number}))]


def _problem(game: GamePreferences, changed: Rules) -> str | None:
    return changed.problem() or changed.head_start_problem(game.head_start)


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
class SetHeadStart(Command[None]):
    side: Side
    points: int

    def carry_out(self, session: Session) -> None:
        game = session.preferences.game
        head_start = put(game.head_start, self.side, self.points)
        if problem := game.rules.head_start_problem(head_start):
            raise Refusal(problem)
        game.keep_head_start(head_start)


def head_starts_on_offer(game: GamePreferences, side: Side) -> list[int]:
    rules, present = game.rules, game.head_start
    round_numbers = HEAD_STARTS if rules.scoring_mode == "round-points" else HEAD_STARTS[::5]
    candidates = sorted({*round_numbers, present[side]})
    return [points for points in candidates if not rules.head_start_problem(put(present, side, points))]


@dataclass(frozen=True)
class SeatPlayer(Command[None]):
    """An empty name empties the seat."""

    seat: int
    name: str

    def carry_out(self, session: Session) -> None:
        preferences = session.preferences
        if self.name not in preferences.seats[self.seat].allowed:
            raise Refusal("That player is not listed")
        preferences.keep_players(with_player(preferences.players, self.seat, self.name))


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
