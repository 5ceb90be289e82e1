"""Text that is safe to print, and tables that line up whatever the script of a name.

tabulate would do, but it takes six times as long over a list of 10,000 matches.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

LEFT, CENTRE, RIGHT = "<", "^", ">"  # as `format` spells them

# Unicode's names for kinds of character.
_CONTROLS = ("Cc", "Cs", "Zl", "Zp")  # with halves of a character, and breaks of line and paragraph
_CHANGES_OF_DIRECTION = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_LEFT_TO_RIGHT_MARK = "\u200e"


class Column(NamedTuple):
    heading: str
    align: str = LEFT


def printable(text: str) -> str:
    """The text with nothing that a terminal would obey, and no effect on what is printed after it.

    U+202E, which can't be seen, would turn a score of 5-3 after it into 3-5. So would a name in Hebrew or
    Arabic, unless it is followed by a mark that writing goes from left to right again.
    """
    if text.isascii() and text.isprintable():
        return text
    letters = [
        "?" if unicodedata.category(letter) in _CONTROLS else letter
        for letter in text
        if unicodedata.bidirectional(letter) not in _CHANGES_OF_DIRECTION
    ]
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in letters):
        return _LEFT_TO_RIGHT_MARK + "".join(letters) + _LEFT_TO_RIGHT_MARK
    return "".join(letters)


def table(columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The line of headings, then a line for each row."""
    cells_by_column = zip([column.heading for column in columns], *rows, strict=True)
    padded_columns = [
        _padded(cells, column.align) for cells, column in zip(cells_by_column, columns, strict=True)
    ]
    return ("  ".join(cells).rstrip() for cells in zip(*padded_columns, strict=True))


def _padded(cells: Sequence[str], align: str) -> list[str]:
    """Each cell, as wide as the widest. A long column repeats itself, so each text is measured once."""
    texts = {cell: printable(cell) for cell in set(cells)}
    widths = {cell: _width(text) for cell, text in texts.items()}
    column_width = max(widths.values())
    padded = {}
    for cell, text in texts.items():
        spaces = column_width - widths[cell]
        padded[cell] = format(text, f"{align}{len(text) + spaces}") if spaces else text
    return [padded[cell] for cell in cells]


def _width(text: str) -> int:
    """In a terminal's columns: 山 takes two, and an accent that follows its letter takes none."""
    if text.isascii():
        return len(text)
    visible = [letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf")]
    wide = [letter for letter in visible if unicodedata.east_asian_width(letter) in ("W", "F")]
    return len(visible) + len(wide)
