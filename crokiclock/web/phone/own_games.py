"""The Games page: games and clocks of one's own."""

import asyncio
from collections.abc import Mapping
from typing import Any

from crokiclock import Refusal
from crokiclock.app.commands.from_phone import LookAtBox, Overview
from crokiclock.app.commands.own_games import KeepOwnGames
from crokiclock.settings.own_games import Keys, Kind, OwnGames, are_keys, new_name, playable
from crokiclock.settings.writing import clock_texts, preset_texts
from crokiclock.ui import words
from crokiclock.web.guarded import Actions
from crokiclock.web.phone.box_handler import BoxHandler
from crokiclock.web.safe_changes import revision


class GameList(BoxHandler):
    """Every game and clock with its keys, since a new one starts as a copy of any other."""

    async def get(self) -> None:
        box = await self.ask(LookAtBox())
        games = {
            name: _entry(name, preset_texts(preset), words.rules(preset.rules))
            for name, preset in box.settings.presets.items()
        }
        clocks = {
            name: _entry(name, clock_texts(clock), words.clock(clock))
            for name, clock in box.settings.clocks.items()
        }
        self.write({"game": _with_own(box, "game", games), "clock": _with_own(box, "clock", clocks)})


def _entry(name: str, keys: Keys, about: str) -> dict[str, object]:
    return {"name": name, "title": words.title(name), "keys": keys, "about": about}


def _with_own(box: Overview, kind: Kind, entries: Mapping[str, dict[str, object]]) -> dict[str, object]:
    own = []
    for name, keys in box.own_games.own.of_kind(kind).items():
        problem = box.own_games.problems.get((kind, name))
        entry = _entry(name, keys, f"Not in use: {problem}") if problem else entries[name]
        own.append(entry | {"revision": revision(keys)})
    return {"all": list(entries.values()), "own": own}


def _about(box: Overview, kind: Kind, name: str) -> str:
    if problem := box.own_games.problems.get((kind, name)):
        return problem
    return words.rules(box.settings.presets[name].rules) if kind == "game" else words.clock(box.clocks[name])


class OwnGameActions(BoxHandler, Actions):
    kind: Kind

    def check_own(self, box: Overview, name: str) -> None:
        keys = box.own_games.own.of_kind(self.kind).get(name)
        if keys is None:
            raise Refusal(f"There is no such {self.kind} of your own. Someone may have deleted it.")
        self.seen.check("keys", revision(keys), f"It is now: {_about(box, self.kind, name)}.")

    async def changed_to(self, box: Overview, own: OwnGames) -> KeepOwnGames:
        after = await asyncio.to_thread(lambda: playable(own, box.written_settings, self.give_way))
        return KeepOwnGames(box.own_games.own, after)

    async def do_save(self, *, name: str, is_new: bool, keys: Mapping[str, Any]) -> None:
        box = await self.ask(LookAtBox())
        if not are_keys(keys):
            raise Refusal('Each of keys must be text, or a pair of texts, such as {"shot": "10s"}.')
        if is_new:
            in_use = box.settings.presets if self.kind == "game" else box.clocks
            name = new_name(name, [*in_use, *box.own_games.own.of_kind(self.kind)])
        else:
            self.check_own(box, name)
            if self.answers:  # it goes over someone else's change, which stays in the other fields
                keys = self.seen.edits_over("form", box.own_games.own.of_kind(self.kind)[name], keys)
        command = await self.changed_to(box, box.own_games.own.with_entry(self.kind, name, keys))
        if problem := command.after.problems.get((self.kind, name)):
            raise Refusal(f"{problem[0].upper()}{problem[1:]}")
        await self.change(command)
        self.write({"name": name})

    async def do_delete(self, *, name: str) -> None:
        box = await self.ask(LookAtBox())
        self.check_own(box, name)
        command = await self.changed_to(box, box.own_games.own.without(self.kind, name))
        for _, game in command.after.problems.keys() - box.own_games.problems.keys():
            raise Refusal(f"{words.title(game)} is played on this clock. Give that game another first.")
        await self.change(command)
