"""The Season page: the table, and the form that sets a season up."""

import asyncio
import uuid
from collections.abc import Callable, Mapping
from dataclasses import replace

from crokiclock import Refusal
from crokiclock.archive.questions import Archive
from crokiclock.season import words
from crokiclock.season.seasons import Season
from crokiclock.secretary import gathering
from crokiclock.store import season_files
from crokiclock.web import season_shapes
from crokiclock.web.guarded import Actions
from crokiclock.web.keeper import KeeperHandler
from crokiclock.web.phone import season_form
from crokiclock.web.season_shapes import Json

MAX_SEASONS = 200


class SeasonOverview(KeeperHandler):
    """The season that `?season=` names, or else the current one."""

    async def get(self) -> None:
        self.write(await self.from_archive(self._answer))

    def _answer(self, archive: Archive) -> Json:
        seasons, problems = season_files.read_seasons(archive.folder)
        wanted = (each for each in seasons if each.id == self.get_query_argument("season", ""))
        season = next(wanted, None) or gathering.current(archive, seasons)
        if season is None:
            return {"id": "", "form": season_form.of(Season()), "notes": problems}
        so_far = gathering.gather(archive, season)
        on_later_nights = gathering.notes_on_later_nights(archive, season) if season == seasons[0] else []
        return season_shapes.season_so_far(so_far, seasons, self.give_way) | {
            "form": season_form.of(season),
            "notes": [*problems, *so_far.notes, *on_later_nights],
            "nights": [
                {
                    "key": night.key,
                    "title": words.night_title(night),
                    "is_doubles": night.is_doubles,
                    "counts": night.key not in season.left_out,
                }
                for night in reversed(so_far.nights)
            ],
        }


class SeasonActions(KeeperHandler, Actions):
    turn: asyncio.Lock  # held from reading what a change rests on until it is written

    async def change(self, season_id: str | None, change: Callable[[Season], Season]) -> None:
        """With None it is a new season."""
        async with self.turn:
            self.write({"id": (await asyncio.to_thread(self._change_stored, season_id, change)).id})

    def _change_stored(self, season_id: str | None, change: Callable[[Season], Season]) -> Season:
        data_dir = self.keeper.data_dir
        old = Season(uuid.uuid4().hex) if season_id is None else season_files.read_season(data_dir, season_id)
        if old is None or old.is_deleted:
            raise Refusal("that season has been deleted; make a new one")
        if season_id:
            now = f"{old.name} is now {words.span(old.first, old.last)}. {words.how_counted(old.rule)}"
            self.seen.check("season", season_form.of(old), now)
        if (new := change(old)) != old:
            season_files.write_season(data_dir, replace(new, revision=old.revision + 1))
        return new

    async def do_save(self, *, form: Mapping[str, str], id: str = "") -> None:
        def save(old: Season) -> Season:
            fields = self.seen.edits_over("season", season_form.of(old), form)
            return self._checked(old, season_form.applied(fields, old))

        await self.change(id or None, save)

    def _checked(self, old: Season, new: Season) -> Season:
        others = [each for each in season_files.read_seasons(self.keeper.data_dir)[0] if each.id != old.id]
        if any(each.name.casefold() == new.name.casefold() for each in others):
            raise Refusal(f"there is a season called {new.name} already; give this one another name")
        if len(others) >= MAX_SEASONS:
            raise Refusal(f"there are {MAX_SEASONS} seasons, which is the limit; delete an old one")
        return new

    async def do_delete(self, *, id: str) -> None:
        await self.change(id, lambda season: replace(season, is_deleted=True))

    async def do_leave_out(self, *, id: str, night: str, left_out: bool) -> None:
        def leave_out(season: Season) -> Season:
            nights = {*season.left_out, night} if left_out else set(season.left_out) - {night}
            return replace(season, left_out=tuple(sorted(nights)))

        await self.change(id, leave_out)
