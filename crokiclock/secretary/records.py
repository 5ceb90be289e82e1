"""Each player's own record: their nights, their opponents, and their form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from crokiclock.archive import selection
from crokiclock.archive.evenings import Evening, evening_of
from crokiclock.archive.questions import Archive, StoredMatch
from crokiclock.engine.result import MatchResult
from crokiclock.engine.sides import Side
from crokiclock.players.roster import Player, PlayerId, Roster
from crokiclock.results.people import is_against_oneself, is_somebody, people_of
from crokiclock.season.nights import NightLine, SeasonNight
from crokiclock.secretary.gathering import read_nights
from crokiclock.tournament.entrants import members

LATEST_OUTINGS = 40  # on a player's page, so that ten years are not read for it
FORM_OVER = 4  # outings


@dataclass
class WinsAndLosses:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    twenties: int | None = None  # None if they were never counted

    @classmethod
    def of(cls, result: MatchResult, side: Side) -> "WinsAndLosses":
        winners, twenties = result.counted_winners, None
        if result.from_card:
            twenties = on_card[side] if (on_card := result.games[0].twenties) else None
        elif result.setup.rules.counts_twenties and result.setup.rules.entry != "twenties":
            twenties = result.sums.twenties[side]  # a shoot-out's would swamp those of real rounds
        return cls(winners.count(side), winners.count(None), winners.count(side.other), twenties)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, other: "WinsAndLosses") -> None:
        self.wins += other.wins
        self.draws += other.draws
        self.losses += other.losses
        if other.twenties is not None:
            self.twenties = (self.twenties or 0) + other.twenties


@dataclass
class Outing:
    """One player's night, or their other games of one evening."""

    evening: Evening
    night: SeasonNight | None = None
    line: NightLine | None = None
    tally: WinsAndLosses = field(default_factory=WinsAndLosses)


class Form(NamedTuple):
    """A value for each outing, oldest first, and the mean of the last few at each."""

    what: str
    top: float
    evenings: list[Evening]
    values: list[float]

    @property
    def trend(self) -> list[float]:
        runs = (self.values[max(0, end - FORM_OVER) : end] for end in range(1, len(self.values) + 1))
        return [sum(run) / len(run) for run in runs]

    @property
    def caption(self) -> str:
        return f"{self.what}. Each dot is a night, and the line is the mean of the last {FORM_OVER}."


@dataclass
class Record:
    player: Player
    opponents: dict[PlayerId, WinsAndLosses] = field(default_factory=dict)  # in doubles, each of the two
    by_occasion: dict[tuple[Evening, str], Outing] = field(default_factory=dict)  # with the night's id

    @property
    def outings(self) -> list[Outing]:
        """Oldest first. One whose date the box didn't know stays behind the one before it."""
        dated, date = [], ""
        for outing in self.by_occasion.values():
            date = outing.evening.date or date
            dated.append((date, outing))
        return [outing for _, outing in sorted(dated, key=lambda each: each[0])]

    @property
    def total(self) -> WinsAndLosses:
        total = WinsAndLosses()
        for outing in self.by_occasion.values():
            total.add(outing.tally)
        return total

    def outing(self, evening: Evening, night: SeasonNight | None) -> Outing:
        key = evening, night.id if night else ""
        if key not in self.by_occasion:
            self.by_occasion[key] = Outing(evening, night)
        return self.by_occasion[key]


def form_over(outings: Sequence[Outing]) -> Form | None:
    """Games won can be compared whatever the way of scoring. A spreadsheet may have given only points."""
    played = [each for each in outings if each.tally.games]
    scored = [
        (each.evening, each.line.points) for each in outings if each.line and each.line.points is not None
    ]
    if len(played) > 1:
        shares = [100 * (each.tally.wins + each.tally.draws / 2) / each.tally.games for each in played]
        return Form(
            "Percent of games won, with a draw as half", 100, [each.evening for each in played], shares
        )
    if len(scored) > 1:
        points = [each for _, each in scored]
        return Form("Points", max(1, *points), [evening for evening, _ in scored], points)
    return None


def records(
    matches: Iterable[StoredMatch], nights: Sequence[SeasonNight], roster: Roster
) -> dict[PlayerId, Record]:
    """Of everyone in them. The matches have shown names, as the archive gives them."""
    found: dict[PlayerId, Record] = {}
    nights_by_key = {(night.date, night.id): night for night in nights}

    def record_of(player: Player) -> Record:
        return found.setdefault(player.id, Record(player))

    @cache
    def shown_as(name: str) -> Record | None:
        return record_of(roster.shown_as(name)) if is_somebody(name) else None

    for match in matches:
        result = match.result
        if not result.counted_games or is_against_oneself(result.setup):
            continue
        evening = evening_of(result.origin)
        night = nights_by_key.get((evening.date, match.subject))
        sides = [
            [record for person in people_of(result.setup, side) if (record := shown_as(person.name))]
            for side in Side
        ]
        for side in Side:
            tally = WinsAndLosses.of(result, side)
            for record in sides[side]:
                record.outing(evening, night).tally.add(tally)
                for opponent in sides[side.other]:
                    record.opponents.setdefault(opponent.player.id, WinsAndLosses()).add(tally)
    for night in nights:
        for line in reversed(night.lines):  # so that the better of two merged players' lines stays
            for name in members(line.entrant):
                outing = record_of(roster.player(name)).outing(Evening(night.date, ""), night)
                outing.line = line
                if not outing.tally.games:
                    outing.tally.twenties = line.twenties
    return {player: record for player, record in found.items() if record.by_occasion}


def record_of(archive: Archive, player: Player, which: selection.Selection) -> Record:
    which &= selection.with_any_of(archive.roster.identities_of(player.recorded_as))
    stored = [*archive.nights(which & selection.WITHOUT_GAMES), *archive.nights(which)[-LATEST_OUTINGS:]]
    nights = read_nights(archive, dict.fromkeys(stored))
    return records(archive.matches(which), nights, archive.roster).get(player.id, Record(player))
