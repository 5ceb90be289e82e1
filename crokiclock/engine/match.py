"""A match at one moment, and what can be read from it. `transitions` makes the next one."""

from dataclasses import dataclass
from typing import Literal

from crokiclock.engine.card import Scorecard, WrittenGame
from crokiclock.engine.clock import Stopwatch
from crokiclock.engine.play import Play
from crokiclock.engine.rules import Rules
from crokiclock.engine.scoring import Values
from crokiclock.engine.setup import Booking, MatchSetup, Origin
from crokiclock.engine.sides import A, B, Pair, Side

Phase = Literal["ready", "running", "paused", "entry", "over"]


@dataclass(frozen=True)
class Match:
    origin: Origin
    setup: MatchSetup  # with its players as last corrected
    first_seat: int  # who started the first round, as far as later rounds are concerned
    written_games: tuple[WrittenGame, ...]
    card: Scorecard  # always the tally of the written games
    play: Play  # the round on the board
    game_watch: Stopwatch = Stopwatch()
    game_extra_ms: int = 0  # corrections are kept apart from the stopwatch, which undo leaves running
    time_called: bool = False  # "Time's up" was chosen
    pays_unplayed: bool = True  # as it was chosen then
    draft: Values | None = None  # what entry opens with; None unless the round is being scored
    swapped: bool = False
    abandoned: bool = False
    last_round_unslapped: bool = False  # its time ran out, and nobody had ended a turn
    left_out: bool = False  # of the figures
    dismissed: bool = False  # the final card has been put away
    booking: Booking | None = None
    timed_by_room: bool = False  # its game clock has been set to the room's
    room_called_time: bool = False

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def over(self) -> bool:
        return self.abandoned or self.card.current is None

    @property
    def phase(self) -> Phase:
        if self.over:
            return "over"
        if self.draft is not None:
            return "entry"
        if not self.play.begun:
            return "ready"
        return "running" if self.play.watch.running else "paused"

    @property
    def game_number(self) -> int:
        return len(self.card.games)

    @property
    def round_number(self) -> int:
        """The round being played, or the last one of a decided match."""
        scored = len(self.card.game.rounds)
        return scored if self.card.current is None else scored + 1

    @property
    def left_to_right(self) -> Pair[Side]:
        """The side on the left button, then the side on the right."""
        return (B, A) if self.swapped else (A, B)

    @property
    def points_if_called(self) -> Pair[int]:
        """What the current game would end at, or go to a tie-break at, after "No more rounds"."""
        index = len(self.card.finished)
        return self.card.after_call(self.pays_unplayed).games[index].points

    def missing_round(self, index: int) -> int | None:
        """The number of the first round that "No more rounds" left out of a game, if it left any out."""
        called_after = self.written_game(index).called_after
        if called_after is None or index >= len(self.card.games) or not self.card.games[index].called:
            return None
        all_played = self.rules.round_count is not None and called_after >= self.rules.round_count
        return None if all_played else called_after + 1

    @property
    def is_between_rounds(self) -> bool:
        """No shot of the round has been counted, though its first turn may be running."""
        return self.phase not in ("entry", "over") and not self.play.shots

    def written_game(self, index: int) -> WrittenGame:
        """A blank one if nothing has been written for that game."""
        return self.written_games[index] if 0 <= index < len(self.written_games) else WrittenGame()

    @property
    def game_allowed_ms(self) -> int | None:
        """Where the game's stopwatch runs out. None with no game clock, as in a tie-break."""
        if self.rules.game_time_ms is None or self.card.in_tiebreak:
            return None
        return self.rules.game_time_ms + self.game_extra_ms

    @property
    def game_begun(self) -> bool:
        """Whether the game has had its first slap, so that a stopped game clock is only interrupted."""
        return self.game_number == 1 or self.play.begun or self.game_watch != Stopwatch()

    def game_left_ms(self, now: int) -> int | None:
        allowed_ms = self.game_allowed_ms
        if allowed_ms is None:
            return None
        return 0 if self.time_called else max(0, allowed_ms - self.game_watch.read(now))

    def time_is_up(self, now: int) -> bool:
        is_called = self.time_called or self.room_called_time
        return not self.card.in_tiebreak and (is_called or self.game_left_ms(now) == 0)

    def game_clock_runs(self, now: int) -> bool:
        return self.game_watch.running and bool(self.game_left_ms(now))

    def game_clock_waits(self, now: int) -> bool:
        """It has time left, but is stopped."""
        return not self.over and not self.game_watch.running and bool(self.game_left_ms(now))

    def any_clock_runs(self, now: int) -> bool:
        return self.play.watch.running or self.game_clock_runs(now)

    def owed_a_shot(self, now: int) -> Side | None:
        """When time is up, the side that has had one shot fewer may still take it."""
        return self.play.turn if self.time_is_up(now) and not self.play.shots_are_even else None
