"""Reads a sheet, with any delimiter, capitals and order of columns, and below any title."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from crokiclock import Refusal
from crokiclock.sheets.cells import (
    Line,
    Mistakes,
    heading,
    is_remark,
    lines,
    plain_text,
    unguarded,
)
from crokiclock.sheets.doubts import doubts
from crokiclock.sheets.header import COLUMNS, columns_of, find_header
from crokiclock.sheets.terms import Terms
from crokiclock.sheets.unsaid import filled_in
from crokiclock.tournament import limits
from crokiclock.tournament.cards import Card, Forfeiter, Letter
from crokiclock.tournament.entrants import (
    BYE,
    Lineup,
    check_count,
    checked_label,
    checked_name,
    entrant_key,
    label_key,
    split_partners,
)
from crokiclock.tournament.plan import USUAL_GAME_POINTS
from crokiclock.tournament.sheet import THIRD_PLACE, Pairing, Row, Sheet, ShootOut
from crokiclock.tournament.words import round_name

MAX_GAME_NUMBER = 99_999
MAX_ROWS = limits.MAX_PAIRINGS + limits.MAX_STAGES * limits.MAX_ENTRANTS  # with those that only list someone

_WHOLE_NUMBER = re.compile(r"'?(\d{1,9})(?:[.,]00?)?")  # a spreadsheet may write 6 as 6.0 or 6,00
_NOTHING = ("", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none")
_ROUNDS = {
    heading(round_name(round_of)): round_of for round_of in (THIRD_PLACE, 2, 4, 8, 16, 32, 64, 128, 256)
}
_ROUNDS |= dict.fromkeys(("third", "3rd", "3rdplace", "bronze"), THIRD_PLACE)
_MOST_LABELS = {"stage": limits.MAX_STAGES, "pool": limits.MAX_POOLS, "division": limits.MAX_DIVISIONS}


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    warnings: tuple[str, ...]  # what was taken as written though it looks wrong, each with its line
    nights: tuple[str, ...] = ()  # the ids of the nights that it says it is from
    dates: tuple[str, ...] = ()  # each row's as it is written; a row with none has the one above


def read_sheet(source: bytes | str) -> Reading:
    """The sheet, or a refusal that gives the line of each row that makes no sense."""
    text, notes = plain_text(source)
    delimiter, header = find_header(text)
    return sheet_in(header, lines(text, delimiter), notes)


def sheet_in(header: Line, every_line: Iterable[Line], notes: Sequence[str] = ()) -> Reading:
    reader = _RowReader(header)
    mistakes = Mistakes()
    for line in every_line:
        if line.number <= header.number or line.cells == header.cells or is_remark(line):
            continue
        try:
            reader.read(line)
        except Refusal as refusal:
            mistakes.add(line, refusal)
        check_count(len(reader.spellings))
        if len(reader.rows) > MAX_ROWS:
            raise Refusal(f"a sheet holds at most {limits.MAX_PAIRINGS:,} games; split it in two")
    rows, guesses = filled_in(reader.rows)
    shoot_outs = reader.shoot_outs(mistakes)
    graded = reader.terms.graded(rows, mistakes)
    mistakes.refuse_any()
    if not rows:
        raise Refusal("the sheet has no games; add a row for each under the header")
    sheet = Sheet(tuple(rows.values()), shoot_outs, graded, reader.terms.rankings(rows))
    warnings = (*notes, *guesses, *reader.warnings, *doubts(rows))
    return Reading(sheet, warnings, tuple(reader.terms.nights), reader.terms.dates())


class _RowReader:
    """Reads row after row, and remembers enough to notice one that contradicts an earlier one."""

    def __init__(self, header: Line) -> None:
        self.width = len(header.cells)
        self.columns = columns_of(header)
        self.rows: dict[int, Row] = {}  # by line
        self.spellings: dict[tuple[str, ...], str] = {}  # the first way that each entrant was written
        self.terms = Terms()
        self.warnings: list[str] = []
        self._lineups: dict[str, Lineup] = {}  # by cell, so that each is worked out once
        self._labels: dict[str, dict[str, str]] = {column: {} for column in _MOST_LABELS}
        self._booked: dict[tuple[str, int], dict[str, int]] = {}  # each entrant's line, by stage and game
        self._shoot_out_lines: list[tuple[Line, str]] = []

    def read(self, line: Line) -> None:
        if any(line.cells[self.width :]):
            raise Refusal("this row has more cells than the header; put a name that holds a comma in quotes")
        cells = {column: line.cell(self.columns.get(column)) for column in COLUMNS}
        game = _number(cells, "game", 0, MAX_GAME_NUMBER)
        if game is None:
            raise Refusal("game is empty; give the number of this row's time slot")
        a, b = self._sides(cells)
        pairing = Pairing(
            id=len(self.rows) + 1,
            game=game,
            board=_number(cells, "board", 1, limits.MAX_BOARDS),
            a=a,
            b=b,
            stage=self._label(cells, "stage") or "1",
            pool=self._label(cells, "pool"),
            division=self._label(cells, "division"),
            round_of=_round_of(cells["knock_out"]),
        )
        row = Row(pairing, self._card(cells, pairing, line))
        if not row.only_lists:
            self._book(pairing, line)
        self.terms.read(line, cells)
        self.rows[line.number] = row
        if cells["shoot_out"]:
            self._shoot_out_lines.append((line, pairing.stage))

    def _sides(self, cells: dict[str, str]) -> tuple[Lineup, Lineup]:
        for side in "ab":
            if not cells[side]:
                raise Refusal(f"{side} is empty; write who plays, or for a bye write bye under b")
        if cells["a"].casefold() == BYE:
            raise Refusal("a bye goes under b; swap the two sides")
        return self._lineup(cells["a"]), () if cells["b"].casefold() == BYE else self._lineup(cells["b"])

    def _lineup(self, cell: str) -> Lineup:
        if cell not in self._lineups:
            names = [checked_name(name) for name in split_partners(unguarded(cell))]
            if len(names) > 2:
                raise Refusal(f"{cell[:40]!r} is {len(names)} partners; a side has one or two")
            self._lineups[cell] = tuple(self.spellings.setdefault(entrant_key(name), name) for name in names)
        return self._lineups[cell]

    def _label(self, cells: dict[str, str], column: str) -> str:
        """A stage's, division's or pool's name, as it was first written."""
        if not cells[column]:
            return ""
        number = _WHOLE_NUMBER.fullmatch(cells[column])
        label = (
            number[1]
            if number and cells[column][0] != "'"
            else checked_label(unguarded(cells[column]), column)
        )
        known, limit = self._labels[column], _MOST_LABELS[column]
        if label_key(label) not in known and len(known) == limit:
            raise Refusal(f"a sheet has at most {limit} {column}s; check this row's {column}")
        return known.setdefault(label_key(label), label)

    def _book(self, pairing: Pairing, line: Line) -> None:
        for name in pairing.entrants:
            if pairing.entrants.count(name) > 1:
                raise Refusal(f"{name} is in this row twice; correct one of the names")
        booked = self._booked.setdefault((pairing.stage, pairing.game), {})
        for name in pairing.entrants:
            first_line = booked.setdefault(name, line.number)
            if first_line != line.number:
                raise Refusal(
                    f"{name} also plays game {pairing.game} on line {first_line}; correct or remove one"
                )

    def _card(self, cells: dict[str, str], pairing: Pairing, line: Line) -> Card | None:
        a_points, b_points, a_twenties, b_twenties = (
            _number(cells, column, 0, limits.MAX_ON_A_CARD)
            for column in ("a_points", "b_points", "a_twenties", "b_twenties")
        )
        if pairing.is_bye:
            return None if a_points is None else Card(a_points, 0, a_twenties)
        forfeit: Forfeiter | None = (
            "both" if heading(cells["forfeit"]) == "both" else _side(cells, "forfeit", pairing)
        )
        if a_points is None and b_points is None:
            if a_twenties or b_twenties or forfeit:
                raise Refusal("this row has a result but no points; fill in a_points and b_points")
            return None
        if a_points is None or b_points is None:
            raise Refusal("only one side has points; fill in both, with 0 for none, or leave both empty")
        # People add a winner column of their own, with "draw" and the like. Only a knock-out is strict.
        names_a_side = pairing.round_of or cells["winner"] in ("a", "b")
        winner = _side(cells, "winner", pairing) if names_a_side else None
        card = Card(a_points, b_points, a_twenties, b_twenties, winner, forfeit).plain()
        return self._against_the_points(card, line) if card.winner and a_points != b_points else card

    def _against_the_points(self, card: Card, line: Line) -> Card:
        """A match of several games can be won on fewer points. One game can't: it was retyped."""
        is_one_game = card.a_points + card.b_points <= USUAL_GAME_POINTS
        counts = "the points count" if is_one_game else "the winner counts, as in a match of several games"
        self.warnings.append(
            f"line {line.number}: the winner is {card.winner}, who has fewer points; {counts}"
        )
        return replace(card, winner=None) if is_one_game else card

    def shoot_outs(self, mistakes: Mistakes) -> tuple[ShootOut, ...]:
        found = []
        for line, stage in self._shoot_out_lines:
            written = unguarded(line.cell(self.columns["shoot_out"])).split(" > ")
            order = [self._known(name.replace(">>", ">")) or self._known(name) for name in written]
            if len(set(order)) < max(2, len(order)) or not all(order):
                mistakes.add(
                    line, "shoot_out must list entrants of this sheet, the winner first, as in Ann > Bo"
                )
            found.append(ShootOut(stage, tuple(order)))
        return tuple(found)

    def _known(self, name: str) -> str:
        return self.spellings.get(entrant_key(name.strip()), "")


def _number(cells: dict[str, str], column: str, lowest: int, highest: int) -> int | None:
    cell = cells[column]
    if cell.casefold() in _NOTHING:
        return None
    number = _WHOLE_NUMBER.fullmatch(cell)
    if not number or not lowest <= int(number[1]) <= highest:
        raise Refusal(f"{column} is {cell[:20]!r}; write a whole number from {lowest} to {highest}")
    return int(number[1])


def _side(cells: dict[str, str], column: str, pairing: Pairing) -> Letter | None:
    """A side, written as its letter or as a name on it."""
    cell = cells[column]
    if cell.casefold() in _NOTHING:
        return None
    lineups: dict[Letter, Lineup] = {"a": pairing.a, "b": pairing.b}
    by_letter = [letter for letter in lineups if cell.casefold() == letter]
    by_name = [letter for letter, lineup in lineups.items() if entrant_key(cell) in map(entrant_key, lineup)]
    if not by_letter and not by_name:
        raise Refusal(f"{column} is {cell[:20]!r}; write a or b, or leave it empty")
    return (by_letter or by_name)[0]


def _round_of(cell: str) -> int | None:
    if cell and heading(cell) not in _ROUNDS:
        raise Refusal(f"knock_out is {cell[:20]!r}; write final, third place, semi-final, last 16 and so on")
    return _ROUNDS.get(heading(cell))
