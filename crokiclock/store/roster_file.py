"""players.json: the roster in the data folder. Each entry is a `Player`."""

import json
import zlib
from typing import Any

from crokiclock.players.roster import Player, Roster, identity
from crokiclock.store.disk import Disk
from crokiclock.store.small_files import Damaged, SmallFile

NAME = "players.json"
FORMAT = 1


def _player(fields: Any) -> Player:
    """Checked by hand, since the first frame needs the roster, and can't wait for cattrs to be imported."""
    player = Player(**fields)
    for flag in (player.guest, player.retired):
        if type(flag) is not bool:
            raise TypeError("true or false was expected")
    for text in (player.recorded_as, player.name, player.merged_into):
        if type(text) is not str:
            raise TypeError("text was expected")
        text.encode()  # JSON can hold half a character, which nothing could print
    if not identity(player.recorded_as) or not identity(player.name):
        raise ValueError("a name is empty")
    return player


def _roster_in(document: Any) -> Roster:
    return Roster(tuple(_player(fields) for fields in document["players"]))


FILE = SmallFile(NAME, FORMAT, _roster_in, Roster(), cure="restore it from a copy, or add the players again")
read_roster = FILE.read_or_refuse
from_bytes = FILE.from_bytes


def to_bytes(roster: Roster) -> bytes:
    """A player a line, with only the fields that say something."""
    lines = [
        json.dumps({key: value for key, value in vars(player).items() if value}) for player in roster.stored
    ]
    players = ",\n".join(lines)
    return f'{{"format": {FORMAT}, "players": [\n{players}\n]}}\n'.encode()


def save_roster(disk: Disk, roster: Roster) -> None:
    disk.replace(disk.folder / NAME, to_bytes(roster))


def keep_copy(disk: Disk, damaged: Damaged) -> str:
    """So that a new roster can take its place. Returns the copy's name, which differs for other contents."""
    name = f"players-damaged-{zlib.crc32(damaged.data):08x}.json"
    disk.replace(disk.folder / name, damaged.data)
    return name
