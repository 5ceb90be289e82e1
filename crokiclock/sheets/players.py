"""Reads a list of players: one name a line, or a spreadsheet's column of names.

Whatever it passes over, or can't be sure of, is in its notes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

from crokiclock import Refusal
from crokiclock.engine.names import is_only_a_suffix
from crokiclock.sheets.cells import (
    HEADER_WITHIN_ROWS,
    Line,
    Mistakes,
    filled,
    is_remark,
    likeliest_delimiter,
    lines,
    plain_text,
    unguarded,
)
from crokiclock.sheets.list_header import Columns, columns_of, could_be_a_name
from crokiclock.tournament.entrants import check_people, checked_label, checked_name, entrant_key, label_key
from crokiclock.tournament.limits import MAX_ENTRANTS
from crokiclock.tournament.words import counted

_LIST_MARK = re.compile(r"\A(?:[-*–](?: +|\Z)|• *|\d{1,3}[.)](?: +|(?!\d)))")  # "- Ann", "3. Ann", "4."
_FIRST_MARK = re.compile(r"[-*–] |•|1[.)]")
_NO_NAME = re.compile(r"[\W\d_]*|\S+@\S+\.\S+")  # a number, a ruled line or an address
_QUOTED_IN_A_REPLY = re.compile(r"^(?:> ?)+", re.MULTILINE)
# As in "Ann Lee <ann@example.org>". Taken for part of her name, it would be on the TV and be published.
_ADDRESS_AFTER_A_NAME = re.compile(r"(?<=[^\s,;|])(?: *[<(]| +(?:- )?)[\w.+'-]+@[\w-]+\.[\w.-]+[>)]?")
_TITLE_WORD = re.compile(r"\b(?:players|entrants|list|club|night|tournament|crokinole|20\d\d)\b", re.I)
_NOT_PLAYING = re.compile(
    r"(?:reserves?|subs|substitutes|wait(?:ing)? ?list|standby|maybes?|not coming|can.?t come|apologies):?",
    re.I,
)
_SURNAME_FIRST = re.compile(r'[^,;\t|"]+, [^,;\t|"]+')
_LINES_A_NAME = 4  # a form's spare rows, titles and totals are lines too


@dataclass
class ListReading:
    names: list[str] = field(default_factory=list)
    divisions: dict[str, str] = field(default_factory=dict)  # by name; empty unless the list gives them
    notes: list[str] = field(default_factory=list)

    def by_division(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in self.names:
            groups.setdefault(self.divisions.get(name, ""), []).append(name)
        return groups


class _Entry(NamedTuple):
    line: Line
    name: str
    division: str = ""


def read_players(source: bytes | str, most: int = MAX_ENTRANTS) -> ListReading:
    """The names in their order, or a refusal that gives the line of each mistake."""
    text, notes = plain_text(source)
    text = _ADDRESS_AFTER_A_NAME.sub("", _QUOTED_IN_A_REPLY.sub("", text))
    listed, mistakes = ListReading(notes=notes), Mistakes()
    first_lines: dict[tuple[str, ...], int] = {}
    divisions: dict[str, str] = {}  # as each was first written
    for line, written, division in _ListReader(text, most, mistakes, listed.notes).entries():
        try:
            name = checked_name(unguarded(_LIST_MARK.sub("", written)))
            division = checked_label(unguarded(division), "division")
            check_people([name])
        except Refusal as refusal:
            mistakes.add(line, refusal)
            continue
        key = entrant_key(name)
        if key in first_lines:
            mistakes.add(line, f"{name} is also on line {first_lines[key]}; remove one, or add an initial")
            continue
        first_lines[key] = line.number
        listed.names.append(name)
        if division:
            listed.divisions[name] = divisions.setdefault(label_key(division), division)
        if len(listed.names) > most:
            raise _too_long(most)
    mistakes.refuse_any()
    if not listed.names:
        raise Refusal("there are no names; write one on each line")
    return listed


def _too_long(most: int) -> Refusal:
    return Refusal(f"this list takes at most {most:,} entrants; split it in two")


class _ListReader:
    def __init__(self, text: str, most: int, mistakes: Mistakes, notes: list[str]) -> None:
        self._mistakes, self._notes = mistakes, notes
        self._delimiter = likeliest_delimiter(text)
        self._rows = list(islice(lines(text, self._delimiter), _LINES_A_NAME * most + 1))
        if len(self._rows) > _LINES_A_NAME * most:
            raise _too_long(most)
        self._typed = text.split("\n")

    def entries(self) -> Iterator[_Entry]:
        self._pass_over([line for line in self._rows if is_remark(line) and not self._is_layout(line)])
        rows = [line for line in self._rows if not is_remark(line)]
        for index, header in enumerate(rows[:HEADER_WITHIN_ROWS]):
            columns = columns_of(header)
            if columns is None or (could_be_a_name(header) and self._title_length(rows) < index):
                continue
            self._pass_over(rows[:index])
            body = [line for line in rows[index + 1 :] if line.cells != header.cells]
            if (
                len(filled(header.cells)) == 1
                and (self._delimiter == "," or len(header.cells) == 1)
                and header.cells[0]
            ):
                return self._without_header(body, is_one_column=True)
            return self._under_header(header, body, columns)
        title_length = self._title_length(rows)
        self._pass_over([line for line in rows[:title_length] if not self._heads_a_division(line, rows)])
        kept = [line for line in rows[:title_length] if self._heads_a_division(line, rows)]
        return self._without_header(kept + rows[title_length:], is_one_column=False)

    def _as_typed(self, line: Line) -> str:
        return self._typed[line.number - 1].strip()

    def _is_layout(self, line: Line) -> bool:
        return self._as_typed(line).startswith("sep=") or not any(map(str.isalpha, self._as_typed(line)))

    def _note(self, line: Line, doubt: str) -> None:
        self._notes.append(f"line {line.number}: {doubt}")

    def _pass_over(self, rows: list[Line], why: str = "is not taken for a name") -> None:
        for line in rows:
            self._note(line, f"{_text(line)[:60]!r} {why}")

    def _under_header(self, header: Line, body: list[Line], columns: Columns) -> Iterator[_Entry]:
        if columns.is_a_guess:
            self._note(header, f"the names are taken from the column {header.cell(columns.name[0])[:60]!r}")
        for line in body:
            name, partner = (" ".join(filled([line.cell(each) for each in part])) for part in columns[:2])
            may_be_split = self._delimiter == "," and self._as_typed(line).startswith(f"{name}, ")
            if may_be_split and any(line.cells[len(header.cells) :]):
                self._mistakes.add(
                    line, "this row has more cells than the header; put a name with a comma in quotes"
                )
            elif name:
                if may_be_split and " " not in name and ", " not in self._as_typed(header):
                    self._note(
                        line, f"the name is taken to be {name!r}; if the comma is part of it, use quotes"
                    )
                team = f"{name} & {partner}" if not _NO_NAME.fullmatch(partner) else name
                yield _Entry(line, team, line.cell(columns.division))
            elif not all(map(_NO_NAME.fullmatch, line.cells)):  # a form's spare rows are often numbered
                self._mistakes.add(line, "this row has no name; add one, or remove the row")

    def _title_length(self, rows: list[Line]) -> int:
        """A title ends in a colon, stands above a numbered list, or is set apart and reads like no name."""
        texts = [_text(row) for row in rows]
        gaps = [following.number > line.number + 1 for line, following in pairwise(rows)]
        for count in range(1, min(len(rows), 4)):
            if _LIST_MARK.match(texts[count - 1]):
                break
            is_numbered = _FIRST_MARK.match(texts[count]) and all(
                map(_LIST_MARK.match, texts[count : count + 2])
            )
            stands_out = gaps[count - 1] and not (len(gaps) > 1 and all(gaps))
            is_title = (gaps[count - 1] and _TITLE_WORD.search(texts[0])) or (
                stands_out and _is_no_name(texts, count)
            )
            is_colon_first = texts[count - 1].endswith(":") and (count == 1 or _TITLE_WORD.search(texts[0]))
            if is_numbered or is_title or is_colon_first:
                return count
        return 0

    def _heads_a_division(self, line: Line, rows: list[Line]) -> bool:
        """Two headings or more, each with names under it, part a list into divisions."""
        headings = [
            row for row, following in pairwise(rows) if _is_heading(row) and not _is_heading(following)
        ]
        playing = [row for row in headings if not _NOT_PLAYING.fullmatch(_text(row))]
        return len(playing) > 1 and line in playing

    def _without_header(self, rows: list[Line], is_one_column: bool) -> Iterator[_Entry]:
        division, are_playing = "", True
        for line in rows:
            if _is_heading(line):
                are_playing = not _NOT_PLAYING.fullmatch(_text(line))
                if self._heads_a_division(line, rows):
                    division = _text(line).removesuffix(":")
                    self._note(line, f"{division[:60]!r} is taken for a division")
                else:
                    self._pass_over([line])
            elif not _LIST_MARK.sub("", _text(line)):
                self._pass_over([line], "has no name")
            elif not are_playing:
                self._pass_over([line], "is left out, as one who is not down to play")
            else:
                is_whole_list = len(rows) == 1 and not is_one_column
                yield from (_Entry(line, name, division) for name in self._names_on(line, is_whole_list))

    def _names_on(self, line: Line, is_whole_list: bool) -> list[str]:
        cells = filled(line.cells)
        names: list[str] = []
        for cell in cells:
            if names and is_only_a_suffix(cell):
                names[-1] += f", {cell}"
            elif len(cells) == 1 or not _NO_NAME.fullmatch(cell):
                names.append(cell)
        if len(names) == 1:
            return names
        if is_whole_list:  # "Ann, Bo, Cy", as pasted from a chat
            if len(names) == 2:
                self._note(
                    line, f"this is taken for {counted(len(names), 'name')}; if it is one, put it in quotes"
                )
            return names
        if _SURNAME_FIRST.fullmatch(typed := self._as_typed(line).rstrip(",")):
            if all(" " in _LIST_MARK.sub("", name) for name in names):
                self._note(line, f"{typed[:60]!r} is taken for one name; write a team with &")
            return [typed]
        self._mistakes.add(
            line, "can't tell which of these is the name; put one on each line, or head their column Name"
        )
        return []


def _text(line: Line) -> str:
    return " ".join(filled(line.cells))


def _is_heading(line: Line) -> bool:
    return _text(line).endswith(":") or bool(_NOT_PLAYING.fullmatch(_text(line)))


def _is_no_name(texts: list[str], title_length: int) -> bool:
    """`Spring results` is no name above `Ann Lee` and `Bo`, though it could be above `ann lee`."""

    def ends_in_small_word(words: str) -> bool:
        return words.split()[-1].islower()

    title, names = texts[0], texts[title_length:]
    return " " in title and ends_in_small_word(title) and not any(map(ends_in_small_word, names))
