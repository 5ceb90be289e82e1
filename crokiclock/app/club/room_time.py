"""The room's clock on the box's own time scale. Once it has been heard, nothing here needs the desk."""

from crokiclock.engine.match import Match
from crokiclock.engine.setup import Booking
from crokiclock.protocol.box_report import ClockReading
from crokiclock.tournament.room_clock import RoomClock

LATE_HORN_MS = 1000  # a horn that the box hears of later than this is an old one


class RoomTime:
    def __init__(self) -> None:
        self.clock: RoomClock | None = None
        self.horn_at_ms: int | None = None  # None once it has sounded
        self._night_id = ""
        self._desk_has_lost_it = False
        self._sounded: RoomClock | None = None

    def hear(self, night_id: str, clock: RoomClock, now_ms: int) -> None:
        """Takes in the desk's clock. A horn that has just been missed is still sounded, if it was awaited."""
        before = self.clock
        knew_this_start = before is not None and before.start_id == clock.start_id
        self._desk_has_lost_it = clock.status == "lost"
        if self._desk_has_lost_it:
            if not knew_this_start:
                self.forget()
            return
        awaits_a_horn = self.horn_at_ms is not None or (before is not None and not before.is_over(now_ms))
        earliest_ms = now_ms - LATE_HORN_MS if knew_this_start and awaits_a_horn else now_ms
        horn_at_ms = clock.horn_at_ms
        is_due = horn_at_ms is not None and horn_at_ms >= earliest_ms and not self._has_sounded(clock)
        self._night_id, self.clock = night_id, clock
        self.horn_at_ms = horn_at_ms if is_due else None

    def forget(self) -> None:
        self.clock = self.horn_at_ms = None

    def note_horn(self) -> None:
        self._sounded, self.horn_at_ms = self.clock, None

    def _has_sounded(self, clock: RoomClock) -> bool:
        """Its moment may differ a little each time that the two machines' clocks are compared."""
        last = self._sounded
        if last is None or last.start_id != clock.start_id or last.length_ms != clock.length_ms:
            return False
        was_stopped_before_it = clock.status == "running" and clock.used_ms != last.used_ms
        return not was_stopped_before_it

    def clock_of(self, booking: Booking | None) -> RoomClock | None:
        """None unless the room is on that pairing's game."""
        if booking is None or self.clock is None:
            return None
        return self.clock if (booking.night_id, booking.game) == (self._night_id, self.clock.game) else None

    def keeps_time_of(self, match: Match) -> bool:
        """Whether the match's game clock is the room's. One begun early has its own until then."""
        clock = self.clock_of(match.booking)
        return clock is not None and (clock.status != "ready" or match.timed_by_room)

    def holds(self, match: Match) -> bool:
        """Whether the organiser has stopped the match's game, so that none of its clocks may run."""
        clock = self.clock_of(match.booking)
        return clock is not None and clock.status == "stopped"

    @property
    def reading(self) -> ClockReading | None:
        """For a desk that has lost the time."""
        clock = self.clock
        if not self._desk_has_lost_it or clock is None or clock.status != "running" or clock.since_ms is None:
            return None
        return ClockReading(clock.start_id, clock.since_ms - clock.used_ms)
