"""A journal holds the roster's recorded names, so that a rename or a merge follows into every night.

The tournament in memory holds the shown ones, so that no page, sheet or message has to remember to translate.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from crokiclock import Refusal
from crokiclock.players.roster import Roster
from crokiclock.store.night_file import WithDraw
from crokiclock.tournament import events
from crokiclock.tournament.entrants import checked_name, entrant_key, members
from crokiclock.tournament.events import Event, Stage
from crokiclock.tournament.sheet import Pairing, Row, Sheet, ShootOut

Rename = Callable[[str], str]


class Names:
    """One night's entrants under both names. No two share either, even if the roster has merged them."""

    def __init__(self, roster: Roster, journal: Iterable[Event] = ()) -> None:
        """Of two entrants in the `journal` who are now one person, the one who was merged away is marked."""
        self._roster = roster
        self._shown: dict[str, str] = {}
        self._recorded: dict[str, str] = {}
        self._shown_keys: set[tuple[str, ...]] = set()
        for entrant in _entrants_in(journal):
            if not any(roster.entry(person).merged_into for person in members(entrant)):
                self.shown(entrant)

    def copy(self) -> "Names":
        """For a change that may yet be refused."""
        names = Names(self._roster)
        names._shown, names._recorded = self._shown.copy(), self._recorded.copy()
        names._shown_keys = self._shown_keys.copy()
        return names

    def shown(self, recorded: str) -> str:
        if recorded not in self._shown:
            shown = _each_member(recorded, self._roster.shown)
            if entrant_key(shown) in self._shown_keys:
                shown = f"{shown} (as {recorded})"
            self._link(recorded, shown)
        return self._shown[recorded]

    def recorded(self, shown: str) -> str:
        if shown not in self._recorded:
            recorded = _each_member(shown, self._roster.recorded)
            if recorded in self._shown:
                raise Refusal(f"{shown} and {self._shown[recorded]} are one player; list only one of them")
            self._link(recorded, shown)
        return self._recorded[shown]

    def _link(self, recorded: str, shown: str) -> None:
        self._shown[recorded], self._recorded[shown] = shown, recorded
        self._shown_keys.add(entrant_key(shown))


def _entrants_in(journal: Iterable[Event]) -> Iterator[str]:
    for event in journal:
        if isinstance(event, events.TournamentBegun | events.SheetMended):
            yield from (name for stage in event.stages for pool in stage.pools for name in pool.entrants)
        elif isinstance(event, events.EntrantArrived):
            yield event.name


def _each_member(entrant: str, rename: Rename) -> str:
    """The entrant is left as it is unless the new name is one that an entrant can have."""
    old_members = members(entrant)
    new_members = tuple(map(rename, old_members))
    if new_members == old_members:
        return entrant
    try:
        name = checked_name(" & ".join(new_members))
    except Refusal:
        return entrant
    return name if len(members(name)) == len(old_members) else entrant


def renamed(event: Event, rename: Rename) -> Event:
    """The event with every entrant's name changed."""
    match event:
        case events.TournamentBegun() | events.SheetMended():
            stages = tuple(_renamed_stage(stage, rename) for stage in event.stages)
            shoot_outs = tuple(_renamed_shoot_out(each, rename) for each in event.shoot_outs)
            event = replace(event, stages=stages, shoot_outs=shoot_outs)
        case events.StageBegun() | events.DrawnAgain():
            event = replace(event, stage=_renamed_stage(event.stage, rename))
        case events.EntrantArrived() | events.EntrantLeft():
            event = replace(event, name=rename(event.name))
        case events.ShootOutEntered():
            event = replace(event, shoot_out=_renamed_shoot_out(event.shoot_out, rename))
    if isinstance(event, events.SheetMended):
        event = replace(event, absent=tuple(map(rename, event.absent)))
    if isinstance(event, WithDraw):
        added = tuple(renamed_pairing(pairing, rename) for pairing in event.draw.added)
        event = replace(event, draw=replace(event.draw, added=added))
    return event


def renamed_sheet(sheet: Sheet, rename: Rename) -> Sheet:
    rows = tuple(Row(renamed_pairing(row.pairing, rename), row.card) for row in sheet.rows)
    shoot_outs = tuple(_renamed_shoot_out(each, rename) for each in sheet.shoot_outs)
    return replace(sheet, rows=rows, shoot_outs=shoot_outs)


def renamed_pairing(pairing: Pairing, rename: Rename) -> Pairing:
    a, b = tuple(map(rename, pairing.a)), tuple(map(rename, pairing.b))
    return pairing if (a, b) == (pairing.a, pairing.b) else replace(pairing, a=a, b=b)


def _renamed_stage(stage: Stage, rename: Rename) -> Stage:
    pools = (replace(pool, entrants=tuple(map(rename, pool.entrants))) for pool in stage.pools)
    ties = (tuple(map(rename, tied)) for tied in stage.known_ties)
    return Stage(stage.name, tuple(pools), tuple(map(rename, stage.excused)), tuple(ties))


def _renamed_shoot_out(shoot_out: ShootOut, rename: Rename) -> ShootOut:
    return replace(shoot_out, order=tuple(map(rename, shoot_out.order)))
