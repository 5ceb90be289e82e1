"""Who the names at a desk are. The roster holds any correction, so it follows into every night and result."""

import asyncio
from collections.abc import Callable

from crokiclock import Refusal
from crokiclock.desk.service import NO_NIGHT, Desk
from crokiclock.players.roster import identity
from crokiclock.tournament.entrants import checked_name, members, people
from crokiclock.web.desk.base import sentence
from crokiclock.web.fields import with_fields
from crokiclock.web.keeper import Keeper, KeeperHandler


class CorrectName(KeeperHandler):
    def initialize(self, open_desk: Callable[[], Desk], keeper: Keeper) -> None:  # type: ignore[override]
        super().initialize(keeper)
        self._open_desk = open_desk

    @with_fields
    async def post(self, *, name: str, to: str) -> None:
        desk = await asyncio.to_thread(self._open_desk)
        if desk.snapshot.night is None:
            raise Refusal(sentence(NO_NIGHT))
        try:
            corrected = _checked(name, to, people(desk.snapshot.night.tournament.entrants))
        except Refusal as refusal:
            raise Refusal(sentence(str(refusal))) from None
        await self.rename((await self.keeper.roster()).shown_as(name), corrected)
        roster = await self.keeper.roster()
        await asyncio.wrap_future(desk.set_roster(roster))  # so that it is read back at once


def _checked(person: str, typed: str, everyone: tuple[str, ...]) -> str:
    name = checked_name(typed)
    if person not in everyone:
        raise Refusal("nobody of that name is in this night; reload the page")
    if len(members(name)) > 1:
        raise Refusal("that is a team; type one person's name")
    if any(identity(other) == identity(name) for other in everyone if other != person):
        raise Refusal(f"{name} is already here; add an initial to tell them apart")
    return name
