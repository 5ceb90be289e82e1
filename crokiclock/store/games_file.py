"""games.json: the games and clocks that were made on a phone."""

from typing import Any

from crokiclock.settings.own_games import OwnGames, are_keys
from crokiclock.settings.readers import MAX_OF_YOUR_OWN
from crokiclock.store.small_files import SmallFile


def _own_games_in(document: Any) -> OwnGames:
    own = OwnGames(document["games"], document["clocks"])
    for entries in (own.games, own.clocks):
        is_sound = all(name.isprintable() and are_keys(keys) for name, keys in entries.items())
        if not is_sound or len(entries) > MAX_OF_YOUR_OWN:
            raise ValueError("these are no games and clocks")
    return own


FILE = SmallFile("games.json", format=1, parse=_own_games_in, empty=OwnGames())


def to_bytes(own: OwnGames) -> bytes:
    return FILE.to_bytes(games=own.games, clocks=own.clocks)
