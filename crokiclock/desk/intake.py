"""What a sheet is to a desk: a new night, or a correction of one that the desk holds.

A sheet that names a night mends it. One that doesn't may still look like a night, and then the organiser is
asked. A command can't ask, so it takes the likelier answer and says so.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.desk.names import renamed_sheet
from crokiclock.desk.night import Night
from crokiclock.players.roster import Roster, identity
from crokiclock.questions import Answers, Question, require_answers
from crokiclock.season.words import long_date
from crokiclock.settings.values import Settings
from crokiclock.sheets.dates import column_readings
from crokiclock.sheets.reading import Reading
from crokiclock.tournament import cut_checks, requests, views
from crokiclock.tournament.entrants import entrant_key, members, people
from crokiclock.tournament.events import Event, SheetMended, TournamentBegun
from crokiclock.tournament.plan import Plan
from crokiclock.tournament.requests.mending import digest_of
from crokiclock.tournament.sheet import Row, Sheet
from crokiclock.tournament.state import Tournament, fold
from crokiclock.tournament.words import counted

NAMES_IN_COMMON = 0.75  # of a sheet and its night, since a name or two may have been corrected
FEWEST_CARDS_ALIKE = 2  # one may be chance


@dataclass(frozen=True)
class Upload:
    reading: Reading
    plan: Plan
    title: str = ""
    answers: Answers | None = None  # None where there is nobody to ask

    def with_names(self, entered_as: Mapping[str, str]) -> "Upload":
        return replace(self, reading=replace(self.reading, sheet=_with_names(self.reading.sheet, entered_as)))

    def for_its_sides(self, settings: Settings) -> "Upload":
        """With a game of doubles in place of singles, if the sheet has sides of two."""
        is_doubles = any(len(people(row.pairing.a)) > 1 for row in self.reading.sheet.rows)
        if not is_doubles or self.plan.rules.format != "singles":
            return self
        counterpart = self.plan.preset.replace("singles", "doubles")
        preset = (
            counterpart if counterpart != self.plan.preset and counterpart in settings.presets else "doubles"
        )
        note = f"its sides are pairs, so the game is {preset} and not {self.plan.preset}"
        reading = replace(self.reading, warnings=(*self.reading.warnings, note))
        return replace(
            self,
            reading=reading,
            plan=replace(self.plan, preset=preset, rules=settings.presets[preset].rules),
        )


class Held(NamedTuple):
    night: Night
    evening: str  # "" if the box didn't know the date


@dataclass
class Intake:
    """The events for `night`, or with None the beginning of a new night."""

    night: Night | None = None
    events: Sequence[Event] = ()
    new_id: str = ""  # where the sheet gives one
    evening: str = ""  # likewise
    outcome: str = ""  # in words
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Shelf:
    """The nights that a desk holds."""

    roster: Roster
    open_night: Held | None
    find: Callable[[str], Held | None]
    latest_first: Callable[[], Iterable[Held]]


def take_in(upload: Upload, shelf: Shelf) -> Intake:
    """Changes nothing. Raises Questions."""
    return _Deciding(upload, shelf).decide()


class _Deciding:
    def __init__(self, upload: Upload, shelf: Shelf) -> None:
        self.upload, self.shelf = upload, shelf
        self.sheet = upload.reading.sheet
        self.warnings = list(upload.reading.warnings)
        if len(upload.reading.nights) > 1:
            raise Refusal(
                "the column night names two nights; give each a sheet of its own, or empty the column"
            )
        self.night_id = next(iter(upload.reading.nights), "")

    def decide(self) -> Intake:
        named = self.shelf.find(self.night_id) if self.night_id else None
        dates = self._dates(named.evening if named else "")
        evening = min(dates, default="")
        dated = _dated(self.sheet, dates, evening)
        [begun] = requests.begin_from_sheet(dated, self.upload.plan, self.upload.title)
        current = self.shelf.open_night
        if self.upload.answers is None and current and self._began(current, begun, evening):
            return Intake(
                current.night, outcome="going on with the night that this sheet began", warnings=self.warnings
            )
        held = named or (None if self.night_id else self._look_alike())
        if held and self._is_meant(held, dates, is_named=named is not None):
            return self._mending(held, dates)
        self._warn_of_cuts(begun)
        self._warn_of_former_names()
        return Intake(None, [begun], "" if named else self.night_id, evening, "", self.warnings)

    def _ask(self, question: Question, unasked: bool) -> bool:
        if self.upload.answers is None:
            return unasked
        require_answers([question], self.upload.answers)
        return self.upload.answers[question.key]

    def _dates(self, own_evening: str) -> list[str]:
        """Each row's, or none. A spreadsheet may have written the desk's own date its local way."""
        written = self.upload.reading.dates
        readings = [
            {text: day.isoformat() for text, day in reading.items()}
            for reading in column_readings(set(written))
        ]
        readings = [each for each in readings if own_evening in each.values()] or readings
        if len(readings) == 2 and self.upload.answers is not None:
            day_first, month_first = readings
            text = next(text for text in written if day_first[text] != month_first[text])
            question = Question(
                "day first", f"Which date is {text}?", *(long_date(each[text]) for each in readings)
            )
            readings = [day_first if self._ask(question, unasked=True) else month_first]
        if len(readings) != 1:
            self.warnings.append(
                f"the dates, such as {written[0][:30]!r}, can't be read for sure and are passed over;"
                " write them as 2026-01-31"
            )
            return []
        return [readings[0][text] for text in written]

    def _began(self, held: Held, begun: TournamentBegun, evening: str) -> bool:
        first = held.night.tournament.beginning
        return (
            evening in ("", held.evening) and first.draw == begun.draw and _presets(first) == _presets(begun)
        )

    def _look_alike(self) -> Held | None:
        if not any(row.card for row in self.sheet.rows):
            return None
        others = (held for held in self.shelf.latest_first() if not held.night.left_out)
        return next(
            (held for held in others if _looks_like(self._in_names_of(held), held.night.tournament)), None
        )

    def _in_names_of(self, held: Held) -> Sheet:
        """The sheet may have been saved before someone was renamed."""
        roster = self.shelf.roster
        entrants = {entrant_key(name): name for name in held.night.tournament.entrants}
        names = {}
        for name in self.sheet.entrants:
            today = " & ".join(roster.shown(person) for person in members(name))
            names[name] = entrants.get(entrant_key(name)) or entrants.get(entrant_key(today)) or name
        return _with_names(self.sheet, names)

    def _is_meant(self, held: Held, dates: Sequence[str], is_named: bool) -> bool:
        """Last week's sheet may have been filled in afresh for this week, with only its date changed."""
        tournament = held.night.tournament
        own_dates = {pairing.date or held.evening for pairing in tournament.pairings.values()}
        is_another_day = bool(dates and held.evening) and own_dates.isdisjoint(dates)
        if is_named and not is_another_day:
            return True
        likeness = "was saved from" if is_named else "has the names and most of the cards of"
        text = f"This sheet {likeness} {_night_name(held)}"
        if is_another_day:
            text += f", but is dated {long_date(min(dates))}"
        question = Question(
            f"mend {held.night.origin.id}", f"{text}.", "Mend that night", "Begin a new night"
        )
        is_meant = self._ask(question, unasked=_looks_like(self._in_names_of(held), tournament))
        if self.upload.answers is None:
            self.warnings.append(f"{text}, and is taken for {'that' if is_meant else 'a new'} night")
        return is_meant

    def _mending(self, held: Held, dates: Sequence[str]) -> Intake:
        tournament, name = held.night.tournament, _night_name(held)
        sheet = self._in_names_of(held)
        sheet = _dated(sheet, dates, held.evening) if dates else _dated_as(sheet, tournament)
        digest = digest_of(_dated(self.sheet, dates, ""))
        events = requests.mend_from_sheet(tournament, sheet, self.upload.plan, digest)
        if not events:
            return Intake(
                held.night, outcome=f"{name} already agrees with this sheet", warnings=self.warnings
            )
        [mended] = events
        if digest in _digests(tournament) or _began_from(tournament, sheet, self.upload.plan):
            text = f"This sheet was taken in before, and {name} has changed since"
            question = Question("again", f"{text}.", "Put it back as the sheet has it", "Keep it as it is")
            if not self._ask(question, unasked=False):
                return Intake(held.night, outcome=f"{text}; it is kept as it is", warnings=self.warnings)
        elif mended.cleared:
            lacking = counted(len(mended.cleared), "card")
            text = f"This sheet lacks {lacking} of {name}, which mending would clear."
            self._ask(Question("clear", text, "Mend it anyway"), unasked=True)
        changes = f"{counted(len(mended.draw.cards), 'card')} changed and {len(mended.cleared)} cleared"
        if dates and min(dates) != min(each.date or held.evening for each in tournament.pairings.values()):
            changes += f", and is now dated {long_date(min(dates))}"
        outcome = f"{name} is mended from this sheet, with {changes}; Undo takes that back"
        return Intake(held.night, events, outcome=outcome, warnings=self.warnings)

    def _warn_of_former_names(self) -> None:
        """A page has asked about these already, and gives the sheet under the names that were settled."""
        for person in people(tuple(self.sheet.entrants)):
            today = self.shelf.roster.shown_as(person).name
            if identity(today) != identity(person):
                self.warnings.append(f"{person} is taken for {today}, who once had that name")

    def _warn_of_cuts(self, begun: TournamentBegun) -> None:
        """What the desk will take on trust from now on is said once."""
        if any(stage.excused for stage in begun.stages):
            stages = tuple(replace(stage, excused=()) for stage in begun.stages)
            findings = cut_checks.findings(fold([replace(begun, stages=stages)]))
            self.warnings += [f"{finding.text} The draw stands as it is written" for finding in findings]


def _with_names(sheet: Sheet, names: Mapping[str, str]) -> Sheet:
    """It is left as it is if two of its entrants would become one."""
    return renamed_sheet(sheet, names.__getitem__) if len(set(names.values())) == len(names) else sheet


def _presets(begun: TournamentBegun) -> list[str]:
    return [pool.plan.preset for stage in begun.stages for pool in stage.pools]


def _began_from(tournament: Tournament, sheet: Sheet, plan: Plan) -> bool:
    first, [begun] = tournament.beginning, requests.begin_from_sheet(sheet, plan)
    return first.draw == begun.draw and first.shoot_outs == begun.shoot_outs


def _digests(tournament: Tournament) -> set[str]:
    live = (event for step, event in enumerate(tournament.journal) if step not in tournament.undone)
    return {event.digest for event in live if isinstance(event, SheetMended)}


def _night_name(held: Held) -> str:
    title = held.night.tournament.title
    return " of ".join(
        filter(None, [f"“{title}”" if title else "the night", held.evening and long_date(held.evening)])
    )


def _dated(sheet: Sheet, dates: Sequence[str], evening: str) -> Sheet:
    """Only a row of another evening than the night's own carries its date."""
    if set(dates) <= {evening}:
        return sheet
    rows = (
        Row(replace(row.pairing, date="" if own == evening else own), row.card)
        for row, own in zip(sheet.rows, dates, strict=True)
    )
    return replace(sheet, rows=tuple(rows))


def _dated_as(sheet: Sheet, tournament: Tournament) -> Sheet:
    """A sheet with no dates leaves each game's as it is."""
    dates = {pairing.game: pairing.date for pairing in tournament.pairings.values()}
    return _dated(sheet, [dates.get(row.pairing.game, "") for row in sheet.rows], "")


def _looks_like(sheet: Sheet, tournament: Tournament) -> bool:
    """Whether the two have the same names, and most of the cards of whichever has fewer."""
    names, entrants = set(sheet.entrants), set(tournament.entrants)
    if len(names & entrants) < NAMES_IN_COMMON * min(len(names), len(entrants)):
        return False
    known = names & entrants

    def cards(rows: Iterable[Row]) -> Counter[object]:
        return Counter(
            (
                row.pairing.game,
                tuple(name if name in known else "" for name in row.pairing.entrants),
                (row.card.a_points, row.card.b_points, row.card.a_twenties, row.card.b_twenties),
            )
            for row in rows
            if row.card and not row.pairing.is_bye
        )

    ours, theirs = cards(views.sheet(tournament).rows), cards(sheet.rows)
    alike = (ours & theirs).total()
    is_enough = alike >= FEWEST_CARDS_ALIKE or ours == theirs
    return is_enough and 2 * alike > min(ours.total(), theirs.total())
