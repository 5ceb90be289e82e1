"""The roster as the box holds it: the one in force, and the way to keep another."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crokiclock import Refusal
from crokiclock.engine.sides import Players, as_players
from crokiclock.players.roster import Roster
from crokiclock.store import roster_file
from crokiclock.store.disk import Disk
from crokiclock.store.small_files import Damaged

log = logging.getLogger(__name__)


class PlayerList:
    """`problem` is what was wrong with the stored roster, if anything."""

    def __init__(
        self, roster: Roster, save: Callable[[Roster], None] | None = None, problem: str = ""
    ) -> None:
        self.roster, self.problem = roster, problem
        self._save = save  # None if the file must be left alone

    def keep(self, roster: Roster) -> None:
        if self._save is None:
            raise Refusal(self.problem)
        self._save(roster)
        self.roster = roster

    def __contains__(self, recorded_name: object) -> bool:
        """Whether a seat of the next match may hold this. It may always be empty."""
        if not isinstance(recorded_name, str):
            return False
        player = self.roster.named(self.roster.shown(recorded_name))
        return recorded_name == "" or (player is not None and not player.retired)

    def seated(self, players: Players) -> Players:
        """Each as they are recorded today. Anyone retired, unlisted or seated twice leaves a seat empty."""
        seats: list[str] = []
        for name in players:
            player = self.roster.named(self.roster.shown(name))
            if player is None or player.retired or player.recorded_as in seats:
                seats.append("")
            else:
                seats.append(player.recorded_as)
        return as_players(seats)


def open_player_list(disk: Disk, in_settings: tuple[str, ...]) -> PlayerList:
    """Whatever is wrong with the file, its contents are kept, and the settings' players can play."""
    save, settings_alone = partial(roster_file.save_roster, disk), Roster(in_settings=in_settings)
    try:
        return PlayerList(replace(roster_file.read_roster(disk.folder), in_settings=in_settings), save)
    except Damaged as damaged:
        log.warning("%s. It is kept as %s", damaged, roster_file.keep_copy(disk, damaged))
        return PlayerList(settings_alone, save, "The list is damaged. A copy is kept. Add the players again.")
    except Refusal as refusal:
        log.warning("%s", refusal)
        return PlayerList(settings_alone, problem=str(refusal))
