"""Which columns of a list hold the names, the partners and the divisions."""

import re
from typing import NamedTuple

from crokiclock.sheets.cells import Line, filled, heading

_PERSON = (
    "fullname",
    "playername",
    "playernames",
    "name",
    "names",
    "player",
    "players",
    "entrant",
    "entrants",
)
_TEAM = ("teamname", "team", "teams")
_FIRST_NAME = ("firstname", "first", "givenname", "forename", "name")
_LAST_NAME = ("lastname", "last", "familyname", "surname")
_DIVISION = ("division", "divisions", "div")

_ASIDE = re.compile(r"\(.*?\)")  # as in "Name (first and last)"
_ASKS_A_NAME = re.compile(r"\bname\b", re.IGNORECASE)  # as a form does: "What is your name?"
_ANOTHER_NAME = re.compile(r"club|team|partner|user|nick|parent|guardian|contact|event", re.IGNORECASE)
_ONE_OF_TWO = r"(?:player|name|partner|member|person){}(?:first|last|sur|full)?(?:name)?"
_FIRST_OF_TWO = re.compile(_ONE_OF_TWO.format("(?:1|a|one)"))
_SECOND_OF_TWO = re.compile(_ONE_OF_TWO.format("(?:2|b|two)"))
_PARTNER = re.compile(
    r"(?:nameof)?(?:your)?(?:doubles)?(?:partner|teammate)s?(?:first|last|sur|full)?(?:name)?"
)


class Columns(NamedTuple):
    """A name may be in two columns, the first name first."""

    name: list[int]
    partner: list[int]
    division: int | None
    is_a_guess: bool  # "Team" may head the entrants, or only their clubs


def columns_of(line: Line) -> Columns | None:
    """None unless this line is a header."""
    headings = [heading(_ASIDE.sub("", cell)) for cell in line.cells]

    def first_of(wanted: tuple[str, ...]) -> list[int]:
        return [headings.index(name) for name in wanted if name in headings][:1]

    def like(pattern: re.Pattern[str]) -> list[int]:
        return [index for index, each in enumerate(headings) if pattern.fullmatch(each)]

    has_columns = len(filled(line.cells)) > 1
    in_two = first_of(_FIRST_NAME) + first_of(_LAST_NAME)
    questions = [
        index
        for index, cell in enumerate(line.cells)
        if has_columns and _ASKS_A_NAME.search(cell) and not _ANOTHER_NAME.search(cell)
    ]
    partner = like(_SECOND_OF_TWO) or like(_PARTNER)
    if len(in_two) == 2:
        people = in_two
    else:
        people = (like(_FIRST_OF_TWO) if partner else []) or first_of(_PERSON) or in_two or questions[:1]
    if not (names := people or first_of(_TEAM)):
        return None
    asks_division = [
        index for index, each in enumerate(headings) if "division" in each and index not in names
    ]
    division = next(iter(first_of(_DIVISION) + asks_division), None)
    is_a_guess = len(questions) > 1 and names == questions[:1] if people else has_columns and division is None
    return Columns(names, partner, division, is_a_guess)


def could_be_a_name(line: Line) -> bool:
    """Whether a header could as well be an entrant, as `Team` or `Last` alone on its line could."""
    cells = filled(line.cells)
    return len(cells) == 1 and heading(_ASIDE.sub("", cells[0])) not in _PERSON
