"""Commands that stop and start the clocks, and those that follow when one runs out."""

from dataclasses import dataclass, replace

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.session import News, Session
from crokiclock.engine import events


class Pause(Command[None]):
    """Stops the players' clocks. The game clock runs on, as a hall's does."""

    def carry_out(self, session: Session) -> None:
        if session.stage == "running":
            session.record(events.Paused(session.now))


class Resume(Command[None]):
    """Starts whichever clocks were interrupted."""

    def carry_out(self, session: Session) -> None:
        match = session.match
        game_clock_was_stopped = match.game_begun and match.game_clock_waits(session.now)
        if match.phase == "paused" or (game_clock_was_stopped and not session.room_keeps_time):
            session.record(events.Resumed(session.now))


class StopAllClocks(Command[None]):
    def carry_out(self, session: Session) -> None:
        # Asked as of the last record, so that a game clock that has only just run out is written down.
        if session.journal and session.match.any_clock_runs(session.journal.timeline.last_at):
            session.record(events.Halted(session.now))


class StopGameClock(Command[None]):
    """At the players' wish. It stops their clocks too."""

    def carry_out(self, session: Session) -> None:
        take_over_the_time(session)
        StopAllClocks().carry_out(session)


def take_over_the_time(session: Session) -> None:
    """The players may keep a room's game's time themselves only while the desk can't be heard."""
    if session.club and session.room_keeps_time:
        if not session.club.link_problem:
            raise Refusal("The room keeps the time")
        session.club.time.forget()


class StartGameClock(Command[None]):
    def carry_out(self, session: Session) -> None:
        if session.match.game_clock_waits(session.now) and not session.room_keeps_time:
            session.record(events.GameClockStarted(session.now))


@dataclass(frozen=True)
class ChangeClock(Command[None]):
    """For the rest of the match on the box. The name is one of `Preferences.clocks`."""

    name: str

    def carry_out(self, session: Session) -> None:
        clock = session.preferences.clocks.get(self.name)
        if clock is None:
            raise Refusal("There is no such clock")
        if not session.match.is_between_rounds:
            raise Refusal("Only between rounds")
        match = session.open_journal.timeline.match
        setup = match.setup
        if not match.booking:  # anyone's own times still hold
            clock = session.preferences.with_handicaps(
                replace(setup, clock_name=self.name, clock=clock)
            ).clock
        if (self.name, clock) != (setup.clock_name, setup.clock):
            session.record(events.ClockChanged(session.now, self.name, clock))


class GiveUpTiming(Command[None]):
    """Switches the clock off for people who play without slapping."""

    def carry_out(self, session: Session) -> None:
        ChangeClock("off").carry_out(session)
        session.news.append(News("timing given up", session.now))


class SaveClocks(Command[None]):
    """Writes down that the clocks have run until now, in case the power goes."""

    def carry_out(self, session: Session) -> None:
        session.record(events.Checkpoint(session.now))


@dataclass(frozen=True)
class Announce(Command[None]):
    news: News

    def carry_out(self, session: Session) -> None:
        session.news.append(self.news)


class LoseShot(Command[None]):
    """Passes the turn, under a clock that takes the shot from whoever runs out."""

    def carry_out(self, session: Session) -> None:
        match = session.match
        shooter = match.setup.as_seated(match.swapped).seat_name(match.play.seat)
        session.record(events.ShotLost(session.now))
        session.news.append(News("shot lost", session.now, shooter))


class SoundHorn(Command[None]):
    """The game's time is up. In the room's present game the sound is the room's, even with no desk."""

    def carry_out(self, session: Session) -> None:
        open_entry_if_shots_are_even(session)
        match, club = session.match, session.club
        is_behind = club and match.booking and club.has_moved_on_from(match.booking)
        is_the_rooms_horn = match.timed_by_room and not match.time_called and not is_behind
        session.news.append(News("room horn" if is_the_rooms_horn else "horn", session.now))


def open_entry_if_shots_are_even(session: Session) -> None:
    """When time is up, and the shots are counted and even, there is nothing left but to score."""
    match = session.match
    if match.play.shots and match.play.shots_are_even and match.phase not in ("entry", "over"):
        session.record(events.EntryOpened(session.now))


@dataclass(frozen=True)
class CallTime(Command[None]):
    """Time is up now, whatever the game clock says."""

    pays_unplayed: bool = True  # false is for ending the game on the score so far

    def carry_out(self, session: Session) -> None:
        if session.match.time_is_up(session.now):
            raise Refusal("Time is up already")
        if session.match.card.in_tiebreak:
            raise Refusal("A tie-break has no clock")
        session.record(events.TimeCalled(session.now, self.pays_unplayed))
        SoundHorn().carry_out(session)
