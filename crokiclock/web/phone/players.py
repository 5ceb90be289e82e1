"""The Players page. A player goes by `recorded_as`, which no renaming changes."""

from crokiclock.app.commands.from_phone import LookAtBox, LookForUnlistedPlayers
from crokiclock.app.commands.players import (
    AddPlayers,
    MergePlayers,
    RenamePlayer,
    RespellEntrant,
    SetRetired,
    TakeMergeBack,
)
from crokiclock.app.session import Session
from crokiclock.players.roster import MAX_PLAYERS, Player
from crokiclock.runtime.port import Port
from crokiclock.sheets.players import read_players
from crokiclock.web.phone.box_handler import BoxHandler, ask, until_saved
from crokiclock.web.safe_changes import Seen


class Players(BoxHandler):
    async def get(self) -> None:
        roster = (await self.ask(LookAtBox())).roster
        unlisted = await self.ask(LookForUnlistedPlayers())
        merged = [_as_json(player) for player in roster.stored if player.merged_into]
        listed = [_as_json(player) for player in roster.everyone]
        self.write(
            {"listed": listed, "unlisted": [_as_json(player) for player in unlisted], "merged": merged}
        )

    async def post(self) -> None:
        added = await self.change(AddPlayers((self.field("name", str),)))
        self.write({"added": [player.name for player in added]})


class PlayerList(BoxHandler):
    """The body is a list as it was pasted or saved. Those on it whom the box knows are passed over."""

    takes_a_file = True
    max_body_bytes = 1_000_000
    extra_body_time_s = 30.0

    async def post(self) -> None:
        listed = await self.in_background(lambda: read_players(self.request.body, most=MAX_PLAYERS))
        names = listed.names
        roster = (await self.ask(LookAtBox())).roster
        known = [name for name in names if roster.named(name)]
        added = await self.change(AddPlayers(tuple(name for name in names if name not in known)))
        self.write({"added": [player.name for player in added], "known": known, "notes": listed.notes})


class _PlayerChange(BoxHandler):
    def check_seen(self, seen: Seen, session: Session) -> None:
        roster = session.roster
        for player in (*roster.everyone, *(each for each in roster.stored if each.merged_into)):
            if (thing := f"player {player.recorded_as}") in seen.states:
                now = f"merged into {roster.shown(player.merged_into)}" if player.merged_into else player.name
                retired = ", and has retired" if player.retired else ""
                seen.check(thing, _as_json(player), f"This player is now {now}{retired}.")


class Rename(_PlayerChange):
    async def post(self) -> None:
        await self.change(RenamePlayer(self.field("player", str), self.field("name", str)))


class Merge(_PlayerChange):
    async def post(self) -> None:
        await self.change(MergePlayers(self.field("player", str), self.field("into", str)))


class Unmerge(_PlayerChange):
    async def post(self) -> None:
        await self.change(TakeMergeBack(self.field("player", str)))


class Retire(_PlayerChange):
    async def post(self) -> None:
        await self.change(SetRetired(self.field("player", str), self.field("retired", bool)))


async def rename_entrant(box: Port, shown_name: str, name: str) -> None:
    """For the organiser's page."""
    await ask(box, RespellEntrant(shown_name, name))
    await until_saved(box)


def _as_json(player: Player) -> dict[str, object]:
    return {
        "player": player.recorded_as,
        "name": player.name,
        "guest": player.guest,
        "retired": player.retired,
        "merged_into": player.merged_into,
    }
