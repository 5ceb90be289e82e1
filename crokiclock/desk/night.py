"""One tournament and its journal. Nothing changes here until it is on the disk."""

from collections.abc import Sequence
from pathlib import Path

from crokiclock.desk.names import Names, renamed
from crokiclock.engine.setup import Origin
from crokiclock.players.roster import Roster
from crokiclock.store import nights
from crokiclock.store.night_file import ClockSeen, CodesShown, NightFile, NightLeftOut
from crokiclock.store.records import Unreadable
from crokiclock.tournament import views
from crokiclock.tournament.events import Event
from crokiclock.tournament.room_clock import RoomClock
from crokiclock.tournament.state import fold


class Night:
    """Each method that stores something raises OSError if it can't, and has then changed nothing."""

    def __init__(self, file: NightFile, roster: Roster) -> None:
        self._file = file
        self.origin = file.origin
        self.left_out = file.left_out
        self.shows_codes = False
        self._clock: RoomClock | None = None
        self._clock_seen: ClockSeen | None = None
        for entry in file.entries:
            if isinstance(entry, CodesShown):
                self.shows_codes = entry.shown
            elif isinstance(entry, ClockSeen):
                self._clock_seen = entry
        self.show_names_of(roster)

    @classmethod
    def begin(cls, data_dir: Path, origin: Origin, events: Sequence[Event], roster: Roster) -> "Night":
        names = Names(roster)
        recorded = [renamed(event, names.recorded) for event in events]
        return cls(NightFile.create(nights.path_of(data_dir, origin.id), origin, recorded), roster)

    @classmethod
    def read(cls, data_dir: Path, night_id: str, roster: Roster) -> "Night":
        """Raises Refusal."""
        path = nights.path_of(data_dir, night_id)
        try:
            return cls(NightFile.read(path), roster)
        except Unreadable as why:
            raise Unreadable(f"{nights.FOLDER}/{path.name} can't be opened: {why}") from None

    def show_names_of(self, roster: Roster) -> None:
        self.names = Names(roster, self._file.tournament_events)
        self.tournament = fold(renamed(event, self.names.shown) for event in self._file.tournament_events)

    def add(self, events: Sequence[Event]) -> None:
        if events:
            names = self.names.copy()
            later = self.tournament.after(events)  # first, so that nothing is stored that can't be folded
            self._file.append([renamed(event, names.recorded) for event in events])
            self.names, self.tournament = names, later

    def leave_out(self, left_out: bool) -> None:
        self._file.append([NightLeftOut(left_out)])
        self.left_out = left_out

    def show_codes(self, shown: bool) -> None:
        self._file.append([CodesShown(shown)])
        self.shows_codes = shown

    @property
    def clock(self) -> RoomClock:
        """The present game's. Moving on to another game leaves the last one's behind."""
        game = self.tournament.game
        if self._clock and self._clock.game == game and not self.tournament.finished:
            return self._clock
        return RoomClock(game, views.game_time_ms(self.tournament))

    def set_clock(self, clock: RoomClock, power_on: str, now_ms: int) -> None:
        self._file.append([ClockSeen(clock, power_on, now_ms)])
        self._clock = clock

    def take_up_clock(self, power_on: str, now_ms: int) -> None:
        """The stored moments hold only if the machine's monotonic clock has run on since they were stored."""
        if seen := self._clock_seen:
            has_run_on = seen.power_on == power_on and seen.at_ms <= now_ms
            self._clock = seen.clock if has_run_on else seen.clock.after_power_cut(seen.at_ms)
