"""Finds out who the names are that someone brings to a desk, and asks where that is in doubt."""

import asyncio
from collections.abc import Collection, Sequence

from crokiclock.archive.questions import Archive
from crokiclock.desk.service import Desk
from crokiclock.players import newcomers
from crokiclock.players.roster import Player, Roster, identity
from crokiclock.questions import Answers
from crokiclock.tournament.entrants import checked_name, members, people
from crokiclock.web.keeper import Keeper


async def admit(
    keeper: Keeper, desk: Desk, entrants: Sequence[str], here: Collection[str], answers: Answers
) -> dict[str, str]:
    """Each entrant, and the name to enter them under. `here` are the entrants that the night has already."""
    tidied = {entrant: checked_name(entrant) for entrant in entrants}
    recorded_names = await asyncio.to_thread(_recorded_names, keeper)
    players: dict[str, Player] = {}

    def recognise(roster: Roster) -> Roster:
        welcome = newcomers.admit(
            roster, people(tuple(tidied.values())), people(tuple(here)), recorded_names, answers
        )
        players.update(welcome.players)
        return welcome.roster

    roster = await keeper.roster()
    if await asyncio.to_thread(recognise, roster) is not roster:
        await asyncio.wrap_future(desk.set_roster(await keeper.change_roster(recognise)))
    return {entrant: _entered_as(name, players) for entrant, name in tidied.items()}


def _recorded_names(keeper: Keeper) -> list[str]:
    with Archive(keeper.data_dir) as archive:
        return archive.recorded_names()


def _entered_as(entrant: str, players: dict[str, Player]) -> str:
    names = [players[person].name for person in members(entrant)]
    is_as_typed = list(map(identity, names)) == list(map(identity, members(entrant)))
    return entrant if is_as_typed else " & ".join(names)
