"""Pages: whatever takes the knob for a while. A page answers a gesture with a move, or raises Refusal."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from crokiclock.app.command import Command
from crokiclock.app.live import Listing
from crokiclock.app.session import Session
from crokiclock.engine.sides import Pair
from crokiclock.ui import words
from crokiclock.ui.views import DialView, Header, RowsView, View

T = TypeVar("T")
ROWS = 5


class Stay(NamedTuple):
    """Keeps the page."""

    notice: str = ""


class Open(NamedTuple):
    """Goes to another page, from which a hold comes back."""

    page: "Page"


class Replace(NamedTuple):
    """Goes to another page, in place of this one, or of the last few."""

    page: "Page"
    pages: int = 1


class Back(NamedTuple):
    """Returns to the page before, or goes back by several."""

    notice: str = ""
    pages: int = 1


class Close(NamedTuple):
    """Leaves the menus altogether."""

    notice: str = ""


Move = Stay | Open | Replace | Back | Close


def one_page_deeper(move: Move) -> Move:
    """The same move from a page that was opened on the way, which it closes too."""
    match move:
        case Back(notice, pages):
            return Back(notice, pages + 1)
        case Replace(page, pages):
            return Replace(page, pages + 1)
    return move


USE_THE_KNOB = Stay("Click the knob. Hold: back")  # for a slap that would throw away what was dialled


def attempt(session: Session, command: Command[object], then: Move) -> Move:
    session.run(command)
    return then


def clamp(place: int, length: int) -> int:
    """The nearest place in a list of this length. Lists stop at their ends."""
    return max(0, min(place, length - 1))


class Page(ABC):
    """It has a method for each gesture, and `view` for what the panel is to show."""

    shows_pairing_code = False

    @property
    def listing(self) -> Listing | None:
        """None unless it is a menu."""
        return None

    def turn(self, detents: int) -> None:  # noqa: B027 (a page need not use the dial)
        """Positive is clockwise."""

    @abstractmethod
    def click(self) -> Move: ...

    def hold(self) -> Move:
        return Back()

    def slap(self, button: int) -> Move | None:
        """None leaves the slap to the match, and the menus close."""
        return None

    @abstractmethod
    def view(self) -> View: ...


class Item(NamedTuple):
    """A row of a menu."""

    id: str  # stays the same however the label is worded; the cursor and scripts go by it
    label: str
    choose: Callable[[], Move]
    value: str = ""  # shown at the right


def opens(id: str, label: str, page: Callable[[], Page], value: str = "") -> Item:
    """An item that leads to a page, which is made only when it is chosen."""
    return Item(id, label, lambda: Open(page()), value)


class Menu(Page):
    """Rows to choose from. `items` is asked each time, so that they follow the match."""

    def __init__(self, title: str, items: Callable[[], Sequence[Item]], start_at: str = "") -> None:
        """The cursor starts on the item with the id `start_at`, or else on the first."""
        self._title, self._items = title, items
        rows = items()
        self._cursor = (_place_of(start_at, rows) or 0) if start_at else 0
        self._light(rows)

    @property
    def listing(self) -> Listing:
        ids = tuple(item.id for item in self._rows())
        return Listing(words.plain(self._title), ids, self._cursor)

    @property
    def lit(self) -> Item:
        self._rows()
        return self._lit

    def _rows(self) -> Sequence[Item]:
        """When rows come or go, as at the horn, the cursor stays on its item and not on its row.

        If the lit item itself has gone, it stays on show until the cursor leaves it. A click is then for
        that item, whose command will say no, and never for one that slid into its place.
        """
        rows = self._items()
        if self._cursor >= len(rows) or rows[self._cursor].id != self._lit.id:
            place = _place_of(self._lit.id, rows)
            if place is None:
                self._cursor = self._place_of_gone_item(rows)
                return [*rows[: self._cursor], self._lit, *rows[self._cursor :]]
            self._cursor = place
        self._light(rows)
        return rows

    def _place_of_gone_item(self, rows: Sequence[Item]) -> int:
        """Above the item that was below it, if that is still there."""
        place = _place_of(self._id_below, rows)
        return min(self._cursor, len(rows)) if place is None else place

    def _light(self, rows: Sequence[Item]) -> None:
        self._lit = rows[self._cursor]
        self._id_below = rows[self._cursor + 1].id if self._cursor + 1 < len(rows) else ""

    def turn(self, detents: int) -> None:
        rows = self._rows()
        self._cursor = clamp(self._cursor + detents, len(rows))
        self._light(rows)

    def click(self) -> Move:
        return self.lit.choose()

    def view(self) -> View:
        rows = self._rows()
        top = clamp(self._cursor - ROWS // 2, len(rows) - ROWS + 1)  # the cursor keeps to the middle
        return RowsView(
            Header(centre=self._title),
            "Click: choose  Hold: back",
            tuple((item.label, item.value) for item in rows[top : top + ROWS]),
            self._cursor - top,
            (top, len(rows)) if len(rows) > ROWS else None,
        )


def _place_of(id: str, rows: Sequence[Item]) -> int | None:
    return next((place for place, item in enumerate(rows) if item.id == id), None)


def question(title: str, *answers: Item) -> Menu:
    """The first answer is always no, so that a double click does no harm."""
    return Menu(title, lambda: [Item("no", "No, go back", Back), *answers])


class Dial(Page, Generic[T]):
    """One value out of many, shown large."""

    HINT = "Click: set  Hold: back"

    def __init__(
        self, title: str, values: Sequence[T], value: T, show: Callable[[T], str], choose: Callable[[T], Move]
    ) -> None:
        self._title, self._values, self._show, self._choose = title, values, show, choose
        self._place = self._first_place = values.index(value)

    def turn(self, detents: int) -> None:
        self._place = clamp(self._place + detents, len(self._values))

    def click(self) -> Move:
        return self._choose(self._values[self._place])

    def slap(self, button: int) -> Move | None:
        return None if self._place == self._first_place else USE_THE_KNOB

    def view(self) -> View:
        return DialView(
            Header(centre=self._title),
            self.HINT,
            self._show(self._values[self._place]),
            can_go_down=self._place > 0,
            can_go_up=self._place < len(self._values) - 1,
        )


class Text(Page):
    """Words to read. Long ones scroll."""

    def __init__(self, title: str, text: str, hint: str = "") -> None:
        self._title, self._hint, self._top = title, hint, 0
        self._lines = [line for paragraph in text.split("\n") for line in _wrap(paragraph)]

    def turn(self, detents: int) -> None:
        self._top = clamp(self._top + detents, len(self._lines) - ROWS + 1)

    def click(self) -> Move:
        return Back()

    def view(self) -> View:
        return rows_to_read(self._title, [(line, "") for line in self._lines], self._top, self._hint)


def rows_to_read(title: str, rows: Sequence[Pair[str]], top: int, hint: str = "") -> View:
    """As many as fit, from the row at `top` on, with no cursor."""
    scrolls = len(rows) > ROWS
    return RowsView(
        Header(centre=title),
        hint or ("Dial: more  Click: close" if scrolls else "Click: close"),
        tuple(rows[top : top + ROWS]),
        scroll=(top, len(rows)) if scrolls else None,
    )


def _wrap(paragraph: str) -> list[str]:
    """A row is 124 pixels, which holds 24 ordinary letters but only 20 of the widest."""
    lines = textwrap.wrap(paragraph, 24)
    if all(sum(map(_pixels_at_most, line)) <= 124 for line in lines):
        return lines
    return textwrap.wrap(paragraph, 20)


def _pixels_at_most(letter: str) -> int:
    if letter in " .,:;'filrtj":
        return 4
    return 5 if letter in "abcdeghknopqsuyz" else 6
