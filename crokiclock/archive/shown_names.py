"""Gives stored results the names that their players have now, from the data folders' rosters."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from crokiclock import Refusal
from crokiclock.engine.result import MatchResult
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import A, B, as_players
from crokiclock.players.roster import Roster
from crokiclock.store.roster_file import read_roster


class ShownNames:
    """`folder` is the box's own. `roster`, if given, stands in for the one stored there."""

    def __init__(self, folder: Path, roster: Roster | None) -> None:
        self.problems: list[str] = []  # rosters that can't be read, whose names are then shown as recorded
        self._folder = folder
        self._given_roster = roster
        self._other_rosters: dict[Path, Roster] = {}

    @cached_property
    def roster(self) -> Roster:
        return self._read(self._folder) if self._given_roster is None else self._given_roster

    def applied_to(self, result: MatchResult, found_in: Path) -> MatchResult:
        if found_in is not self._folder:
            result = result._replace(setup=self._as_another_box_shows(result.setup, found_in))
        return self.roster.shown_result(result)

    def _as_another_box_shows(self, setup: MatchSetup, folder: Path) -> MatchSetup:
        """Its guests keep their recorded names, which are unique, since its Guest 1 is not ours."""
        if folder not in self._other_rosters:
            self._other_rosters[folder] = self._read(folder)

        def shown(recorded_name: str) -> str:
            player = self._other_rosters[folder].player(recorded_name)
            return player.recorded_as if player.guest else player.name

        side_names = (shown(setup.names[A]), shown(setup.names[B]))
        return replace(setup, players=as_players(map(shown, setup.players)), names=side_names)

    def _read(self, folder: Path) -> Roster:
        try:
            return read_roster(folder)
        except Refusal as why:
            self.problems.append(str(why) if folder is self._folder else f"{folder}: {why}")
            return Roster()
