"""Commands that keep a match in step with the room. They compare states, so repeating one does no harm."""

from dataclasses import dataclass

from crokiclock.app.command import Command
from crokiclock.app.commands.clocks import Pause, open_entry_if_shots_are_even
from crokiclock.app.commands.lifecycle import BeginOffer
from crokiclock.app.session import News, Session
from crokiclock.engine import events
from crokiclock.engine.match import Match
from crokiclock.protocol.board_state import GameOffer
from crokiclock.tournament.room_clock import RoomClock

CLOSE_ENOUGH_MS = 50  # or every new measure of the desk's clock would add a line to the journal
ON_TIME_MS = 1000


class FollowRoomClock(Command[None]):
    """Sets the game clock to the room's if they differ, as after an undo, a restart or added time."""

    def carry_out(self, session: Session) -> None:
        if session.journal is None:
            return
        match, room_time, now = session.match, session.join_club().time, session.now
        has_own_ending = match.over or match.time_called or match.card.in_tiebreak
        if room_time.clock is None or not room_time.keeps_time_of(match) or has_own_ending:
            return
        reading = _reading(room_time.clock, now)
        if reading and not _agrees(match, reading):
            session.record(reading)


def _reading(clock: RoomClock, now: int) -> events.RoomClockRead | None:
    """None between the calling of time and its horn, when the game clock is left as it is."""
    is_ahead = clock.since_ms is not None and now < clock.since_ms
    if clock.status == "called":
        return None if is_ahead else events.RoomClockRead(now, left_ms=0, running=False, called=True)
    running = clock.status == "running" and not is_ahead
    return events.RoomClockRead(now, clock.left_at(now) or 0, running, called=False)


def _agrees(match: Match, reading: events.RoomClockRead) -> bool:
    if not match.timed_by_room or match.room_called_time != reading.called:
        return False
    left_ms = match.game_left_ms(reading.at)
    if left_ms is None:
        return True
    if reading.left_ms == 0:
        return left_ms == 0
    return abs(left_ms - reading.left_ms) <= CLOSE_ENOUGH_MS and match.game_watch.running == reading.running


@dataclass(frozen=True)
class JoinRoomGame(Command[None]):
    """Begins the offered game because the room has. If that was some time ago, a turn's clock waits."""

    offer: GameOffer
    room_started_at: int

    def carry_out(self, session: Session) -> None:
        BeginOffer(self.offer).carry_out(session)
        FollowRoomClock().carry_out(session)
        if session.now - self.room_started_at <= ON_TIME_MS:
            session.news.append(News("room start", session.now))
        else:
            Pause().carry_out(session)


class SoundRoomHorn(Command[None]):
    """It sounds whatever the box is doing, since it is for the other boards too."""

    def carry_out(self, session: Session) -> None:
        room_time = session.join_club().time
        room_time.note_horn()
        FollowRoomClock().carry_out(session)
        if (
            session.journal
            and room_time.keeps_time_of(session.match)
            and session.match.time_is_up(session.now)
        ):
            open_entry_if_shots_are_even(session)
        session.news.append(News("room horn", session.now))
