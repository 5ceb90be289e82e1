"""Finds out who the names are that someone brings to a desk, and asks where that is in doubt."""

import asyncio
from collections.abc import Collection, Sequence

from crokiclock import Refusal
from crokiclock.players import newcomers
from crokiclock.players.roster import Player, Roster, identity
from crokiclock.tournament.entrants import checked_name, members, people
from crokiclock.web.desk.organiser import OrganiserHandler


class NamesHandler(OrganiserHandler):
    async def recognise(self, entrants: Sequence[str], here: Collection[str] = ()) -> dict[str, str]:
        """Each entrant, and the name to enter them under. `here` are those that the night has already."""
        tidied = {entrant: checked_name(entrant) for entrant in entrants}
        recorded_names = await self.recorded_names()
        players: dict[str, Player] = {}

        def admit(roster: Roster) -> Roster:
            welcome = newcomers.admit(
                roster, people(tuple(tidied.values())), people(tuple(here)), recorded_names, self.answers
            )
            players.update(welcome.players)
            return welcome.roster

        roster = await self.keeper.roster()
        if await asyncio.to_thread(admit, roster) is not roster:
            await asyncio.wrap_future(self.desk.set_roster(await self.keeper.change_roster(admit)))
        return {entrant: _entered_as(name, players) for entrant, name in tidied.items()}


def _entered_as(entrant: str, players: dict[str, Player]) -> str:
    names = [players[person].name for person in members(entrant)]
    is_as_typed = list(map(identity, names)) == list(map(identity, members(entrant)))
    return entrant if is_as_typed else " & ".join(names)


def checked_correction(person: str, typed: str, everyone: tuple[str, ...]) -> str:
    name = checked_name(typed)
    if person not in everyone:
        raise Refusal("nobody of that name is in this night; reload the page")
    if len(members(name)) > 1:
        raise Refusal("that is a team; type one person's name")
    if any(identity(other) == identity(name) for other in everyone if other != person):
        raise Refusal(f"{name} is already here; add an initial to tell them apart")
    return name
