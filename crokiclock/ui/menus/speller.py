"""Spelling a name: the knob picks each letter, the left button deletes and the right one finishes."""

from collections.abc import Callable

from crokiclock import Refusal
from crokiclock.players import spelling
from crokiclock.settings.spelling import LONGEST_NAME
from crokiclock.ui.pages import Back, Move, Page, Stay, Text
from crokiclock.ui.views import Header, SpellerView, View

LEFT_BUTTON = 0
_CAPS = {spelling.SPACE: "_", spelling.ACCENT: "é", spelling.CASE: "Aa"}
_HINTS = {
    spelling.SPACE: "Click: a space",
    spelling.ACCENT: "Click: accent the last",
    spelling.CASE: "Click: capital or small",
}


class Speller(Page):
    """`finish` is given the name. If it refuses, the page says why, and keeps what was spelt."""

    def __init__(self, title: str, finish: Callable[[str], Move], text: str = "") -> None:
        self._title, self._finish, self._text = title, finish, text
        self._lit_key = 0
        self._message: Page | None = None  # shown in place of the keys

    def turn(self, detents: int) -> None:
        if self._message:
            self._message.turn(detents)
        else:
            self._lit_key = (self._lit_key + detents) % len(spelling.KEYS)

    def click(self) -> Move:
        longer = spelling.press(self._text, spelling.KEYS[self._lit_key])
        if self._message:
            self._message = None
        elif len(longer) > LONGEST_NAME:
            self._message = Text(self._title, f"That is too long. A name has at most {LONGEST_NAME} letters.")
        else:
            self._text = longer
        return Stay()

    def hold(self) -> Move:
        return self.click() if self._message else Back()

    def slap(self, button: int) -> Move:
        self._message = None
        if button == LEFT_BUTTON:
            self._text = self._text[:-1]
            return Stay()
        try:
            return self._finish(self._text)
        except Refusal as refusal:
            self._message = Text(self._title, str(refusal))
            return Stay()

    def view(self) -> View:
        if self._message:
            return self._message.view()
        capitals = spelling.wants_capital(self._text)
        return SpellerView(
            Header(centre=self._title),
            _HINTS.get(spelling.KEYS[self._lit_key], "Click: add  Hold: cancel"),
            self._text,
            tuple(_CAPS.get(key, key.upper() if capitals else key) for key in spelling.KEYS),
            self._lit_key,
        )
