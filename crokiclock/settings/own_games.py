"""Games and clocks that were made on a phone.

Each is held as the keys and texts that a settings file would have for it, and is read by that file's readers.
So whatever is let through here would be let through there.
"""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from yaml import Node

from crokiclock import Refusal
from crokiclock.engine.clock import Clock
from crokiclock.settings import clocks, games, spelling
from crokiclock.settings.document import Mistake, parse
from crokiclock.settings.presets import CLOCKS, PRESETS, Preset
from crokiclock.settings.readers import MAX_OF_YOUR_OWN, defined_name
from crokiclock.settings.values import Settings
from crokiclock.settings.writing import clock_texts, preset_texts

Kind = Literal["game", "clock"]
Keys = Mapping[str, str | list[str]]  # such as {"shot": "10s", "bank": ["1:00", "2:00"]}


@dataclass(frozen=True)
class OwnGames:
    """By name, in the order in which they were made."""

    games: Mapping[str, Keys] = field(default_factory=dict)
    clocks: Mapping[str, Keys] = field(default_factory=dict)

    def of_kind(self, kind: Kind) -> Mapping[str, Keys]:
        return self.games if kind == "game" else self.clocks

    def with_entry(self, kind: Kind, name: str, keys: Keys) -> "OwnGames":
        entries = {**self.of_kind(kind), name: keys}
        if len(entries) > MAX_OF_YOUR_OWN:
            raise Refusal(f"The box holds at most {MAX_OF_YOUR_OWN} {kind}s of your own. Delete one.")
        return self._with_all(kind, entries)

    def without(self, kind: Kind, name: str) -> "OwnGames":
        return self._with_all(kind, {each: keys for each, keys in self.of_kind(kind).items() if each != name})

    def _with_all(self, kind: Kind, entries: Mapping[str, Keys]) -> "OwnGames":
        return replace(self, games=entries) if kind == "game" else replace(self, clocks=entries)


class Playable(NamedTuple):
    """Those of some `OwnGames` that can be played beside the settings, and why the others can't."""

    own: OwnGames
    presets: dict[str, Preset]
    clocks: dict[str, Clock]
    problems: dict[tuple[Kind, str], str]


def are_keys(keys: object) -> bool:
    """Whether JSON from outside has the shape of `Keys`."""

    def is_text_or_texts(value: object) -> bool:
        texts = value if isinstance(value, list) else [value]
        return all(isinstance(text, str) and text.isprintable() for text in texts)

    return isinstance(keys, dict) and all(map(is_text_or_texts, (*keys, *keys.values())))


def new_name(typed: str, taken: Collection[str]) -> str:
    """`Club night` is `club-night`, as in the settings. `McDonald Cup` stays, to keep its capitals."""
    if not typed.strip():
        raise Refusal("Give it a name.")
    if spelling.find(typed, taken):
        raise Refusal(f"The name {typed} is taken. Choose another.")
    as_in_settings, as_typed = defined_name(typed, taken), spelling.name(typed)
    shown = as_in_settings.replace("-", " ")
    return as_in_settings if as_typed in (as_typed.lower(), shown.capitalize()) else as_typed


def playable(own: OwnGames, settings: Settings, give_way: Callable[[], None] = lambda: None) -> Playable:
    """This reads every one of them, so a running box does it away from its loop."""
    found = Playable(own, {}, {}, {})
    for name, keys in own.clocks.items():
        give_way()
        try:
            node = _as_node(name, keys, settings.clocks)
            found.clocks[name] = clocks.read(node, games.BELONGS)[defined_name(name, ())]
        except Refusal as refusal:
            found.problems["clock", name] = _cause(refusal, f"clock {name}: ")
    for name, keys in own.games.items():
        give_way()
        try:
            node = _as_node(name, keys, settings.presets)
            found.presets[name] = games.read(node, [*settings.clocks, *found.clocks])[defined_name(name, ())]
        except Refusal as refusal:
            found.problems["game", name] = _cause(refusal, f"preset {name}: ")
    return found


def _as_node(name: str, keys: Keys, in_settings: Collection[str]) -> Node:
    if spelling.find(name, in_settings):
        raise Refusal("the settings file now has one of this name, which is used instead")
    if name not in (defined_name(name, ()), new_name(name, ())):
        raise Refusal("the box can't use this name; make it again under another")
    return parse(json.dumps({name: keys}, ensure_ascii=False))  # JSON is YAML too


def _cause(refusal: Refusal, opening: str) -> str:
    """Without the number of a line, since there is no file to look in."""
    line = f"line {refusal.line}: " if isinstance(refusal, Mistake) else ""
    return str(refusal).removeprefix(line).removeprefix(opening)


def with_those_of_the_file(own: OwnGames, settings: Settings) -> OwnGames:
    """For a backup: the settings file's own games and clocks, as if they had been made on a phone."""
    in_file = OwnGames(
        {name: preset_texts(preset) for name, preset in settings.presets.items() if name not in PRESETS},
        {name: clock_texts(clock) for name, clock in settings.clocks.items() if name not in CLOCKS},
    )
    return joined(own, in_file, Settings())


def joined(own: OwnGames, other: OwnGames, settings: Settings) -> OwnGames:
    """Adds the other's games and clocks, where the name is free and there is room."""
    in_settings: dict[Kind, Collection[str]] = {"game": settings.presets, "clock": settings.clocks}
    for kind, names in in_settings.items():
        for name, keys in other.of_kind(kind).items():
            has_room = len(own.of_kind(kind)) < MAX_OF_YOUR_OWN
            if has_room and not spelling.find(name, [*names, *own.of_kind(kind)]):
                own = own.with_entry(kind, name, keys)
    return own
