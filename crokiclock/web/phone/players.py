"""The Players page. A player goes by `recorded_as`, which no renaming changes."""

import asyncio
from collections.abc import Callable, Sequence

from crokiclock.players import changes, newcomers
from crokiclock.players.newcomers import Welcome
from crokiclock.players.roster import MAX_PLAYERS, Player, PlayerId, Roster, identity
from crokiclock.sheets.players import read_players
from crokiclock.web.fields import with_fields
from crokiclock.web.guarded import Actions
from crokiclock.web.keeper import KeeperHandler


class _PlayersHandler(KeeperHandler):
    def check_seen(self, roster: Roster) -> None:
        for player in (*roster.everyone, *(each for each in roster.stored if each.merged_into)):
            if (thing := f"player {player.recorded_as}") in self.seen.states:
                now = f"merged into {roster.shown(player.merged_into)}" if player.merged_into else player.name
                retired = ", and has retired" if player.retired else ""
                self.seen.check(thing, _as_json(player), f"This player is now {now}{retired}.")

    async def welcome(self, recognise: Callable[[Roster], Welcome], notes: Sequence[str] = ()) -> None:
        welcomes: list[Welcome] = []

        def change(roster: Roster) -> Roster:
            welcomes.append(recognise(roster))
            return welcomes[0].roster

        await self.keeper.change_roster(change)
        _, players, added = welcomes[0]
        known = (
            typed if identity(typed) == identity(player.name) else f"{typed} ({player.name})"
            for typed, player in players.items()
            if player not in added
        )
        self.write({"added": [player.name for player in added], "known": list(known), "notes": notes})


class Players(_PlayersHandler):
    async def get(self) -> None:
        names, roster = await self.recorded_names(), await self.keeper.roster()
        self.write(
            {
                "listed": [_as_json(player) for player in roster.everyone],
                "unlisted": [_as_json(player) for player in roster.only_in_results(names)],
                "merged": [_as_json(player) for player in roster.stored if player.merged_into],
            }
        )

    @with_fields
    async def post(self, *, name: str) -> None:
        names = await self.recorded_names()
        await self.welcome(lambda roster: newcomers.add(roster, name, names, self.answers))


class PastedPlayers(_PlayersHandler):
    """The body is a list as it was pasted or saved. Those on it who are known are passed over."""

    takes_a_file = True
    max_body_bytes = 1_000_000
    extra_body_time_s = 30.0

    async def post(self) -> None:
        listed = await asyncio.to_thread(lambda: read_players(self.request.body, most=MAX_PLAYERS))
        names = await self.recorded_names()
        await self.welcome(
            lambda roster: newcomers.add_list(roster, listed.names, names, self.answers), listed.notes
        )


class PlayerActions(_PlayersHandler, Actions):
    async def player(self, recorded_as: str) -> Player:
        names, roster = await self.recorded_names(), await self.keeper.roster()
        self.check_seen(roster)
        return changes.find(roster, PlayerId.of(recorded_as), names)

    async def do_rename(self, *, player: str, name: str) -> None:
        await self.rename(await self.player(player), name)

    async def do_merge(self, *, player: str, into: str) -> None:
        await self.merge(await self.player(player), await self.player(into))

    async def do_unmerge(self, *, player: str) -> None:
        await self.change_roster(lambda roster: changes.take_merge_back(roster, PlayerId.of(player)))

    async def do_retire(self, *, player: str, retired: bool) -> None:
        found = await self.player(player)
        await self.change_roster(
            lambda roster: changes.set_retired(roster, roster.with_id(found.id), retired)
        )


def _as_json(player: Player) -> dict[str, object]:
    return {
        "player": player.recorded_as,
        "name": player.name,
        "guest": player.guest,
        "retired": player.retired,
        "merged_into": player.merged_into,
    }
