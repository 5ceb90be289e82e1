"""The Box page's preferences and date."""

from typing import Any

from crokiclock import Refusal, __version__
from crokiclock.app.commands.dates import DatePastEvening, TakeDate
from crokiclock.app.commands.from_phone import LookAtBox
from crokiclock.app.commands.preferences import SetPreference
from crokiclock.app.session import Session
from crokiclock.archive.evenings import evening_of, local_start
from crokiclock.web.fields import with_fields
from crokiclock.web.keeper import ask_archive
from crokiclock.web.phone.box_handler import BoxHandler, until_saved
from crokiclock.web.safe_changes import Seen


class BoxPreferences(BoxHandler):
    async def get(self) -> None:
        box = await self.ask(LookAtBox())
        now = box.dates.dated(box.now)
        time = f"{local_start(now):%Y-%m-%d %H:%M}" if now.date_synced else ""
        self.write(
            {
                "preferences": box.preferences,
                "time": time,
                "knows_date_itself": box.now.date_synced,
                "version": __version__,
            }
        )

    @with_fields
    async def post(self, *, name: str, value: Any) -> None:
        if not isinstance(value, str | int):
            raise Refusal("The request needs value, as text, a whole number, true or false.")
        await self.change(SetPreference(name, value))

    def check_seen(self, seen: Seen, session: Session) -> None:
        for name, value in LookAtBox().carry_out(session).preferences.items():
            seen.check(name, value, f"It is now {_in_words(name, value)}.")


def _in_words(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int) and name.endswith("_ms"):
        return f"{value / 1000:g} seconds" if value else "never"
    return str(value)


class Date(BoxHandler):
    """Every open page says the time now and then, unasked. So this does not wake the panel."""

    @with_fields
    async def post(self, *, unix_time_s: int, utc_offset_s: int, overrule: bool = False) -> None:
        await self.ask(TakeDate(unix_time_s, utc_offset_s, overrule))
        await until_saved(self.box)


class EveningDate(BoxHandler):
    """When a match began, in a power-on in which the box didn't know the date. It can be said again."""

    @with_fields
    async def post(self, number: str, *, unix_time_s: int, utc_offset_s: int) -> None:
        match = await ask_archive(self, self.box.data_dir, lambda archive: archive.match(int(number)))
        origin, evening = match.recorded_origin, evening_of(match.result.origin)
        now_in_words = f"It is now dated {evening.date or 'nothing'}."
        self.seen.check("evening", evening.date or evening.power_on, now_in_words)
        if origin.date_synced:
            raise Refusal("The box knew the date when that match began, so it can't be changed.")
        await self.change(DatePastEvening(origin, unix_time_s, utc_offset_s))
