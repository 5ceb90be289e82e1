"""What a slap on a button means, in each phase of a match."""

from dataclasses import dataclass
from enum import Enum, auto

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.commands.clocks import Resume, StartGameClock
from crokiclock.app.commands.lifecycle import BeginOffer, StartMatch
from crokiclock.app.live import BoxPhase
from crokiclock.app.session import ClockStart, Session
from crokiclock.engine import events
from crokiclock.engine.sides import Side

TOO_QUICK_MS = 300  # no shot is this quick, and two hands may land at once
AFTER_RESUME_MS = 500  # both players may answer a pause, or one of them twice


class SlapResult(Enum):
    MATCH_STARTED = auto()
    TURN_STARTED = auto()  # the round's first, or the other side's
    RESUMED = auto()
    FORGOTTEN_SLAP_COUNTED = auto()
    OUT_OF_TURN = auto()
    BEING_SCORED = auto()
    IGNORED = auto()

    @property
    def counted(self) -> bool:
        return self not in (SlapResult.OUT_OF_TURN, SlapResult.BEING_SCORED, SlapResult.IGNORED)


@dataclass(frozen=True)
class Slap(Command[SlapResult]):
    """If entry is open only because a hand brushed the knob, `nudged_in` is the stage that it interrupted."""

    button: int  # 0 for the left
    nudged_in: BoxPhase | None = None

    def carry_out(self, session: Session) -> SlapResult:
        if session.journal is None:
            return self._start_match(session)
        if session.club and session.club.time.holds(session.match) and session.stage in ("ready", "paused"):
            raise Refusal("Waiting for the room")
        side = session.match.left_to_right[self.button]
        match session.match.phase:
            case "ready":
                return _begin_round(session, side)
            case "running":
                return _end_turn(session, side, session.turn_clock_start)
            case "paused":
                Resume().carry_out(session)
                return SlapResult.RESUMED
            case "entry" if self.nudged_in:
                return self._slap_through_nudge(session, side)
            case "entry":
                return SlapResult.BEING_SCORED
            case _:
                return SlapResult.IGNORED

    def _start_match(self, session: Session) -> SlapResult:
        """As on a chess clock, whoever slaps starts the other's time. A draw says who starts."""
        if offer := session.offer:
            BeginOffer(offer).carry_out(session)
            return SlapResult.MATCH_STARTED
        preferences = session.preferences
        preferences.preset.keep(preferences.preset.value)
        slapper = preferences.next_setup().left_to_right[self.button]
        StartMatch(preferences.next_setup(starter=slapper.other)).carry_out(session)
        return SlapResult.MATCH_STARTED

    def _slap_through_nudge(self, session: Session, side: Side) -> SlapResult:
        """Leaves entry, and does what the slap would have done had the knob not moved."""
        session.record(events.EntryLeft(session.now))
        if self.nudged_in != "running":
            return Slap(self.button).carry_out(session)
        clock_start = session.turn_clock_start
        Resume().carry_out(session)
        return _end_turn(session, side, clock_start)


def _begin_round(session: Session, side: Side) -> SlapResult:
    match, now = session.match, session.now
    game_clock_waits = match.game_clock_waits(now) and not session.room_keeps_time
    if game_clock_waits and match.game_begun:
        StartGameClock().carry_out(session)  # an event of its own, so that undo leaves it running
    if not match.play.clock.off:
        # The side that shoots second starts the first one's clock. Or the starter has shot already.
        session.record(events.ShotTaken(now) if side is match.play.starter else events.RoundBegun(now))
        session.turn_clock_start = ClockStart(now, resumed=game_clock_waits and match.game_begun)
        return SlapResult.TURN_STARTED
    if game_clock_waits and not match.game_begun:
        session.record(events.RoundBegun(now))
    return SlapResult.RESUMED if game_clock_waits else SlapResult.IGNORED


def _end_turn(session: Session, side: Side, clock_start: ClockStart) -> SlapResult:
    play, now = session.match.play, session.now
    running_for_ms = now - clock_start.at
    if running_for_ms < (AFTER_RESUME_MS if clock_start.resumed else TOO_QUICK_MS):
        return SlapResult.IGNORED
    if side is play.turn:
        session.record(events.ShotTaken(now))
        return SlapResult.TURN_STARTED
    # The waiting side has slapped. Given long enough, both have shot and the other one forgot.
    enough_ms = session.settings.forgotten_slap_ms
    mending_is_on = enough_ms > 0 and play.clock.on_expiry != "lose-shot"
    if mending_is_on and min(running_for_ms, play.watch.read(now)) >= enough_ms:
        session.record(events.SlapForgotten(now))
        return SlapResult.FORGOTTEN_SLAP_COUNTED
    return SlapResult.OUT_OF_TURN
