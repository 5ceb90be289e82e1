"""What the box's panel shows of the archive. Each count goes in short steps, between the disk's writes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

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
from crokiclock.results.running_count import Counting, RunningCount, count

LOOKED_BACK = 200  # matches, for the last time that two sides met on this box


# By its id, each match that a desk has overruled: the score that counts in its place, if any does.
Overruled = dict[str, Pair[float] | None]


class PanelTables(NamedTuple):
    tonight: list[FiguresTable]
    all_time: list[FiguresTable]


class Meetings(NamedTuple):
    """The finished games between the two sides of a set-up."""

    rivalry: Rivalry | None
    last_starter: Side | None


class PanelCounts:
    """`now` is always the origin of a match begun now, with its date put right."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._standings = RunningCount(Standings)
        self._head_to_head = RunningCount(HeadToHead)

    def tables(self, roster: Roster, now: Origin) -> Counting[PanelTables]:
        with self._archive(roster) as archive:
            yield from archive.update()
            tonight = yield from count(Standings(), archive, selection.in_evenings(*_tonight(now)))
            all_time = yield from self._standings.total(archive, _tonight(now))
            return PanelTables(tonight.tables_of_people(roster), all_time.tables_of_people(roster))
        return PanelTables([], [])

    def meetings(self, roster: Roster, now: Origin, recorded: MatchSetup) -> Counting[Meetings]:
        which = selection.EVERYTHING
        for person in (*people_of(recorded, A), *people_of(recorded, B)):
            which &= selection.with_any_of(roster.identities_of(person.name))
        shown = roster.shown_setup(recorded)
        teams = (team_of(shown, A), team_of(shown, B))
        with self._archive(roster) as archive:
            yield from archive.update()
            head_to_head = yield from self._head_to_head.total(archive, _tonight(now), which)
            return Meetings(head_to_head.between(*teams), _last_starter(archive, which, teams))
        return Meetings(None, None)

    def recorded_names(self, roster: Roster) -> Counting[list[str]]:
        with self._archive(roster) as archive:
            yield from archive.update()
            return archive.recorded_names()
        return []

    def games_between(self, roster: Roster, player: Player, other: Player) -> Counting[int]:
        with self._archive(roster) as archive:
            yield from archive.update()
            return games_between(archive, player, other)
        return 0

    def overruled(self, roster: Roster, night_ids: Sequence[str]) -> Counting[Overruled]:
        found: Overruled = {}
        with self._archive(roster) as archive:
            yield from archive.update()
            for night_id in night_ids:
                found |= _overruled_among(list(archive.matches(selection.about(night_id))))
                yield
        return found

    @contextmanager
    def _archive(self, roster: Roster) -> Iterator[Archive]:
        """If the folder can't be read, the count is passed over. The panel says so already."""
        with suppress(Refusal), Archive(self._folder, roster=roster) as archive:
            yield archive


def _tonight(now: Origin) -> list[Evening]:
    """It includes what was played since the box was switched on, before it learnt the date."""
    return [evening_of(now), evening_of(replace(now, date_synced=False))]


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
