"""What time alone does: warnings, lost shots, the horn, checkpoints and blanking.

Each happens at its own moment, however late the loop comes to it. A sound belongs to the instant at which
a running clock passes a mark, so neither a pause nor an undo can bring it twice.
"""

from collections.abc import Iterator
from typing import NamedTuple

from crokiclock.app.command import Command
from crokiclock.app.commands import clocks
from crokiclock.app.session import News, Session
from crokiclock.engine.match import Match
from crokiclock.engine.play import Play
from crokiclock.engine.timeline import Timeline

LAST_MINUTE_MS = 60_000
CHECKPOINT_MS = 4000  # with the loop's grace, a power cut gives back less than 5 s
UNUSED_CLOCK_LEAD_MS = 100  # more than the loop's grace
DIM_MS = 5 * 60_000
BLANK_MS = 30 * 60_000


class Alarm(NamedTuple):
    at: int
    command: Command[None]


class Alarms:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._advanced_to = self.touched_at = session.now
        self.blank = False  # nobody has touched the box for so long that the panel is off

    def touch(self, at: int) -> None:
        """Someone is there."""
        self.blank, self.touched_at = False, at

    def due(self) -> int | None:
        return min((alarm.at for alarm in self._ahead()), default=None)

    def advance(self, to: int) -> None:
        """Rings every alarm up to this time, in order. One may bring on the next, as lost shots do."""
        while (now := self.due()) is not None and now <= to:
            self._session.now = now
            goes_blank = now >= self._blanks_at()
            for alarm in self._ahead():
                if alarm.at == now:
                    self._session.do(alarm.command)
            self.blank = self.blank or goes_blank
            self._advanced_to = max(self._advanced_to, now)
        self._advanced_to = max(self._advanced_to, to)

    def _blanks_at(self) -> int:
        """The box is not idle while a clock counts down, nor for some minutes after that has run out."""
        idle_at = self.touched_at + BLANK_MS
        if self._session.journal is None:
            return idle_at
        return max([idle_at, *(at + DIM_MS for at in _runs_out_at(self._session.match))])

    def _ahead(self) -> list[Alarm]:
        """Every alarm that is still to ring. Those that fall together ring in this order."""
        journal = self._session.journal
        ahead = self._ahead_in_match(journal.timeline) if journal else []
        if (club := self._session.club) and club.time.horn_at_ms is not None:
            from crokiclock.app.commands.room_clock import SoundRoomHorn  # only a club night pays for it

            ahead.append(Alarm(club.time.horn_at_ms, SoundRoomHorn()))
        if not self.blank:
            ahead.append(Alarm(self._blanks_at(), clocks.StopAllClocks()))
        return ahead

    def _ahead_in_match(self, timeline: Timeline) -> list[Alarm]:
        match, ahead = timeline.match, []
        if match.any_clock_runs(timeline.last_at):
            ahead.append(Alarm(timeline.last_at + CHECKPOINT_MS, clocks.SaveClocks()))
        # A clock's running out is written down at once, so that no power cut can take it back.
        saves = [Alarm(at, clocks.SaveClocks()) for at in _runs_out_at(match)]
        sounds = _sounds(match, self._session.room_keeps_time)
        ahead += [alarm for alarm in (*saves, *sounds) if alarm.at > self._advanced_to]
        # These two change the match, so they ring even if their moment has passed.
        if (unused_at := _clock_unused_at(match)) is not None:
            ahead.append(Alarm(unused_at, clocks.GiveUpTiming()))
        elif (lost_at := match.play.shot_lost_at) is not None:
            ahead.append(Alarm(lost_at, clocks.LoseShot()))
        return ahead


def short_ms(play: Play) -> int:
    """How little is left when time counts as short. A quick clock would otherwise always be short."""
    whole_turn_ms = play.clock.shot_ms[play.turn] + play.clock.bank_ms[play.turn]
    return 5000 if whole_turn_ms > 10_000 else 3000


def _clock_unused_at(match: Match) -> int | None:
    """When to conclude that nobody is using the buttons: a second round in a row runs out with no slap.

    That is a moment before it does, so that the panel never says that anyone's time is up.
    """
    play = match.play
    if not match.last_round_unslapped or play.shots or play.watch.since is None or play.allowed_ms is None:
        return None
    about_to_run_out_at = play.watch.reaches(play.allowed_ms - UNUSED_CLOCK_LEAD_MS)
    return play.watch.since if about_to_run_out_at is None else about_to_run_out_at


def _runs_out_at(match: Match) -> list[int]:
    """When each running clock that has a limit will reach it."""
    moments = []
    if match.play.allowed_ms is not None:
        moments.append(match.play.watch.reaches(match.play.allowed_ms))
    if match.game_allowed_ms is not None and not match.time_called:
        moments.append(match.game_watch.reaches(match.game_allowed_ms))
    return [at for at in moments if at is not None]


def _sounds(match: Match, room_keeps_time: bool) -> Iterator[Alarm]:
    play = match.play
    if (turn_ms := play.allowed_ms) is not None:
        if (at := play.watch.reaches(turn_ms - short_ms(play))) is not None:
            yield Alarm(at, clocks.Announce(News("time short", at)))
        if play.clock.on_expiry == "warn" and (at := play.watch.reaches(turn_ms)) is not None:
            yield Alarm(at, clocks.Announce(News("time out", at)))
    if (game_ms := match.game_allowed_ms) is not None and not match.time_called:
        if (at := match.game_watch.reaches(game_ms - LAST_MINUTE_MS)) is not None:
            yield Alarm(at, clocks.Announce(News("last minute", at)))
        if not room_keeps_time and (at := match.game_watch.reaches(game_ms)) is not None:
            yield Alarm(at, clocks.SoundHorn())
