"""A 128 by 64 picture, and the few ways that screens put things on it. All measures are in pixels."""

from typing import Literal

from PIL import Image

from crokiclock.screens.face import SMALL, Face
from crokiclock.screens.short_forms import ShortForms
from crokiclock.screens.shorten import keeps_first_names, shorten, with_whole_names
from crokiclock.ui.views import Header
from crokiclock.ui.words import BETWEEN_PARTNERS

WIDTH, HEIGHT = 128, 64
MIDDLE = WIDTH // 2
HEADER_Y, PROMPT_Y, HINT_Y = 1, 45, 56  # the tops of the three lines that most screens share
LINE_HEIGHT = 9  # of small text, with a row above it
LEFT, RIGHT = 0, 1  # the panel's halves, which are also the places in a view's pairs
CHIP_MARGIN = 2
LIT, DARK = 255, 0

Align = Literal["left", "centre", "right"]


def from_edge(half: int, inset: int = 0) -> tuple[int, Align]:
    """The x and alignment that put something `inset` pixels in from that half's outer edge."""
    return (inset, "left") if half == LEFT else (WIDTH - inset, "right")


def left_edge(x: int, width: int, align: Align) -> int:
    """Where something of this width begins, when it is drawn from, around or up to x."""
    return {"left": x, "centre": x - (width + 1) // 2, "right": x - width}[align]


class Canvas:
    """Layouts draw only through these methods, so that the tests can watch for anything that overlaps."""

    def __init__(self, people: ShortForms) -> None:
        self._people = people
        self.image = Image.new("1", (WIDTH, HEIGHT))

    def fill(self, x: int, y: int, width: int, height: int) -> None:
        self.image.paste(LIT, (x, y, x + width, y + height))

    def stamp(self, shape: Image.Image, x: int, y: int, lit: bool = True) -> None:
        """Lights or darkens the pixels of a mask, whose top left corner goes at x, y."""
        self.image.paste(LIT if lit else DARK, (x, y), shape)

    def fit(self, text: str, room: int, face: Face = SMALL) -> str:
        """The text as it will be written in that much room."""
        return shorten(text, room, face, self._people)

    def keeps_first_names(self, text: str, room: int, face: Face = SMALL) -> bool:
        """Whether the text fits that room without cutting into anyone's first name."""
        return keeps_first_names(shorten(text, room, face, self._people), text, self._people)

    def width(self, text: str, face: Face = SMALL) -> int:
        """The room that the text needs to be written whole."""
        return face.width(with_whole_names(text, self._people))

    def text(
        self,
        text: str,
        x: int,
        y: int,
        align: Align = "left",
        *,
        face: Face = SMALL,
        room: int = WIDTH,
        lit: bool = True,
    ) -> int:
        """Writes from, around or up to x, shortened to the room it has. Returns its width."""
        fitted = self.fit(text, room, face)
        if not fitted:
            return 0
        shape = face.draw(fitted)
        self.stamp(shape, left_edge(x, shape.width, align), y, lit)
        return shape.width

    def chip(self, text: str, x: int, y: int, align: Align = "left", *, room: int = WIDTH) -> int:
        """Dark text on a lit patch, which reaches one row above and below it. Returns the patch's width."""
        fitted = self.fit(text, room - 2 * CHIP_MARGIN)
        width = SMALL.width(fitted) + 2 * CHIP_MARGIN
        left = left_edge(x, width, align)
        self.fill(left, y - 1, width, LINE_HEIGHT)
        self.text(fitted, left + CHIP_MARGIN, y, lit=False)
        return width

    def bar(self, text: str, y: int) -> None:
        """Dark text on a lit bar across the whole panel."""
        self.fill(0, y - 1, WIDTH, LINE_HEIGHT)
        self.text(text, MIDDLE, y, "centre", room=WIDTH - 2, lit=False)

    def line(self, line: Header, y: int, *, chip: int | None = None) -> None:
        """Three texts across the panel, of which the centre has first claim. `chip` is a half to light."""
        if line.centre:
            room = (WIDTH - self.width(line.centre)) // 2 - 4
            shift = self._shift_for_names(line.left, line.right, room)
            self.text(line.centre, MIDDLE + shift, y, "centre")
            rooms = [max(0, room + shift), max(0, room - shift)]
        else:
            rooms = self._share_the_line(line.left, line.right, chip)
        for half, text in enumerate((line.left, line.right)):
            x, align = from_edge(half)
            write = self.chip if half == chip else self.text
            write(text, x, y, align, room=rooms[half])

    def _shift_for_names(self, left: str, right: str, room: int) -> int:
        """How far a line's centre moves aside, if that lets the partners at both ends be named in full."""
        if BETWEEN_PARTNERS not in left + right:
            return 0
        for shift in (0, 3, -3, 6, -6, 9, -9):
            if self.keeps_first_names(left, room + shift) and self.keeps_first_names(right, room - shift):
                return shift
        return 0

    def _share_the_line(self, left: str, right: str, chip: int | None) -> list[int]:
        """Each end may have half of the line, and whatever the other end leaves."""
        shared = WIDTH
        if left and right:
            shared -= 5  # the gap between them
        if chip is not None:
            shared -= 2 * CHIP_MARGIN
        right_room = min(self.width(right), max(shared // 2, shared - self.width(left)))
        rooms = [shared - right_room, right_room]
        if chip is not None:
            rooms[chip] += 2 * CHIP_MARGIN
        return rooms
