"""Commands that give the box the date and the time zone, which it takes from a phone."""

from dataclasses import dataclass
from datetime import UTC, datetime

from crokiclock import Refusal
from crokiclock.app.command import Command
from crokiclock.app.session import Session
from crokiclock.engine.setup import Origin
from crokiclock.store.dates_file import MAX_UTC_OFFSET_S, YEARS, Dates, TrueDate

_FIRST_SECOND = datetime(YEARS.start, 1, 1, tzinfo=UTC).timestamp()
_LAST_SECOND = datetime(YEARS.stop, 1, 1, tzinfo=UTC).timestamp()


@dataclass(frozen=True)
class TakeDate(Command[None]):
    """It is now this time. That holds for every match of this power-on, unless the box knew better."""

    unix_time_s: int
    utc_offset_s: int
    overrule: bool = False  # what another phone has said

    def carry_out(self, session: Session) -> None:
        now = session.recorder.origin()
        was_told = now.power_on in session.dates.contents.by_power_on
        if not now.date_synced and (self.overrule or not was_told):
            DateEvening(now, self.unix_time_s, self.utc_offset_s).carry_out(session)


@dataclass(frozen=True)
class DateEvening(Command[None]):
    """This match began at this time, which dates all of its power-on. `origin` is as it was recorded."""

    origin: Origin
    unix_time_s: int
    utc_offset_s: int

    def carry_out(self, session: Session) -> None:
        if not _FIRST_SECOND <= self.unix_time_s < _LAST_SECOND or abs(self.utc_offset_s) > MAX_UTC_OFFSET_S:
            raise Refusal("That date can't be right. Check it, and the phone's time zone.")
        if not session.dates.may_be_saved:
            raise Refusal("dates.json is from a newer crokiclock. Upgrade to set the date.")
        recorded_s = round(datetime.fromisoformat(self.origin.date).timestamp())
        told = Dates({self.origin.power_on: TrueDate(self.unix_time_s - recorded_s, self.utc_offset_s)})
        session.dates.keep(session.dates.contents.joined_with(told))
        session.scorebook.forget()


class DatePastEvening(DateEvening):
    """From someone's memory, so it is checked against today, if the box knows that."""

    def carry_out(self, session: Session) -> None:
        now = session.dated_origin()
        if now.date_synced and self.unix_time_s > datetime.fromisoformat(now.date).timestamp():
            raise Refusal("That is in the future. Check the year, the day and the time.")
        super().carry_out(session)
