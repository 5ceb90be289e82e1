"""What the box's panel shows of the archive."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from crokiclock import Refusal
from crokiclock.archive import selection
from crokiclock.archive.evenings import Evening, evening_of
from crokiclock.archive.questions import Archive, StoredMatch
from crokiclock.engine.setup import MatchSetup, Origin
from crokiclock.engine.sides import A, B, Pair, Side, exchanged
from crokiclock.players.roster import Player, Roster
from crokiclock.results.figures import FiguresTable, Standings
from crokiclock.results.head_to_head import HeadToHead, Rivalry, games_between
from crokiclock.results.people import Team, people_of, team_of

LOOKED_BACK = 200  # matches, for the last time that two sides met on this box


# By its id, each match that a desk has overruled: the score that counts in its place, if any does.
Overruled = dict[str, Pair[float] | None]
# Each kind of tally over the evenings before tonight, after what it was counted from.
Earlier = dict[type, tuple[object, Any]]
Tally = TypeVar("Tally", Standings, HeadToHead)


class PanelTables(NamedTuple):
    tonight: list[FiguresTable]
    all_time: list[FiguresTable]


class Meetings(NamedTuple):
    """The finished games between the two sides of a set-up."""

    rivalry: Rivalry | None
    last_starter: Side | None


@dataclass(frozen=True)
class PanelCounts:
    """If the folder can't be read, a count is empty. The panel says why already."""

    folder: Path
    roster: Roster
    now: Origin  # of a match begun now, with its date put right
    give_way: Callable[[], None]
    earlier: Earlier  # it is kept between questions, so that a new result does not have all counted again

    def tables(self) -> PanelTables:
        with suppress(Refusal), self._archive() as archive:
            tonight = _count(Standings(), archive, selection.in_evenings(*self._tonight))
            all_time = self._total(Standings, archive, selection.EVERYTHING)
            return PanelTables(tonight.tables_of_people(self.roster), all_time.tables_of_people(self.roster))
        return PanelTables([], [])

    def meetings(self, recorded: MatchSetup) -> Meetings:
        which = selection.EVERYTHING
        for person in (*people_of(recorded, A), *people_of(recorded, B)):
            which &= selection.with_any_of(self.roster.identities_of(person.name))
        shown = self.roster.shown_setup(recorded)
        teams = (team_of(shown, A), team_of(shown, B))
        with suppress(Refusal), self._archive() as archive:
            head_to_head = self._total(HeadToHead, archive, which)
            return Meetings(head_to_head.between(*teams), _last_starter(archive, which, teams))
        return Meetings(None, None)

    def recorded_names(self) -> list[str]:
        with suppress(Refusal), self._archive() as archive:
            return archive.recorded_names()
        return []

    def games_between(self, player: Player, other: Player) -> int:
        with suppress(Refusal), self._archive() as archive:
            return games_between(archive, player, other)
        return 0

    def overruled(self, night_ids: Sequence[str]) -> Overruled:
        found: Overruled = {}
        with suppress(Refusal), self._archive() as archive:
            for night_id in night_ids:
                found |= _overruled_among(list(archive.matches(selection.about(night_id))))
        return found

    def _archive(self) -> Archive:
        return Archive(self.folder, self.give_way, roster=self.roster)

    @property
    def _tonight(self) -> list[Evening]:
        """It includes what was played since the box was switched on, before it learnt the date."""
        return [evening_of(self.now), evening_of(replace(self.now, date_synced=False))]

    def _total(self, kind: type[Tally], archive: Archive, which: selection.Selection) -> Tally:
        before_tonight = which & selection.outside_evenings(*self._tonight)
        made_from = (before_tonight, archive.edition(before_tonight), self.roster)
        if kind not in self.earlier or self.earlier[kind][0] != made_from:
            self.earlier[kind] = made_from, _count(kind(), archive, before_tonight)
        tally: Tally = deepcopy(self.earlier[kind][1])
        return _count(tally, archive, which & selection.in_evenings(*self._tonight))


def _count(tally: Tally, archive: Archive, which: selection.Selection) -> Tally:
    for match in archive.matches(which):
        tally.add(match.result)
    return tally


def _overruled_among(night: list[StoredMatch]) -> Overruled:
    counted = {match.pairing_id: match.result for match in night if match.result.counted_games}
    found: Overruled = {}
    for match in night:
        if match.result.overruled:
            score = None
            if card := counted.get(match.pairing_id):
                is_turned = card.setup.has_sides_exchanged_from(match.result.setup)
                score = exchanged(card.score) if is_turned else card.score
            found[match.result.origin.id] = score
    return found


def _last_starter(archive: Archive, which: selection.Selection, teams: Pair[Team]) -> Side | None:
    """Who shot first may have been corrected, so it is in the rounds. Own matches are surely in order."""
    own_first = sorted(archive.latest(LOOKED_BACK, which), key=lambda match: not match.is_own)
    for match in own_first:
        met = (team_of(match.result.setup, A), team_of(match.result.setup, B))
        if match.result.counted_games and sorted(met) == sorted(teams):
            result = archive.match(match.number).result
            starters = (each.starter for each in result.games[0].rounds if each.starter is not None)
            starter = next(starters, result.setup.starter)
            return starter if met == teams else starter.other
    return None
