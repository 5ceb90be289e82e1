"""The typefaces, drawn as text art in glyphs/, so that every Pillow gives the same pixels.

A glyph file has blocks of glyphs side by side, each under its character or its code, such as U+0301.
The small face has no accented letters: they are composed from the letter and its marks. Other alphabets are
written in Latin letters.
"""

import unicodedata
from functools import cached_property, lru_cache
from pathlib import Path

from PIL import Image

Glyph = tuple[str, ...]  # its rows from the top, with "#" for a lit pixel and "." for a dark one

MISSING = "□"
_LIGATURES = {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe"}
_LOOKALIKES = {"Ð": "Đ", "’": "'", "‘": "'", "ʻ": "'", "“": '"', "”": '"', "–": "-", "—": "-"}
_STAND_INS = str.maketrans(_LIGATURES | _LOOKALIKES)
_INVISIBLE = ("Cc", "Cf", "Me", "Mn")  # Unicode's categories of controls and marks
_INK = bytes.maketrans(b"#.", b"\xff\0")


def mask_from_art(rows: list[str]) -> Image.Image:
    return Image.frombytes("L", (len(rows[0]), len(rows)), "".join(rows).encode().translate(_INK))


class Face:
    """One typeface, which is read from its file when first used. `gap` is the pixels between letters."""

    def __init__(self, name: str, gap: int, scale: int = 1) -> None:
        self._path = Path(__file__).with_name("glyphs") / f"{name}.txt"
        self._gap, self._scale = gap, scale
        self.draw = lru_cache(256)(self._draw)
        self.width = lru_cache(1024)(self._width)

    @cached_property
    def _glyphs(self) -> dict[str, Glyph]:
        glyphs = {}
        for block in self._path.read_text("utf-8").split("\n\n"):
            labels, *rows = (line.split() for line in block.splitlines())
            for label, *glyph in zip(labels, *rows, strict=True):
                character = chr(int(label[2:], 16)) if label.startswith("U+") else label
                glyphs[character] = tuple(glyph)
        glyphs[" "] = ("..",) * len(rows)
        return glyphs

    @property
    def height(self) -> int:
        return len(self._glyphs[" "]) * self._scale

    def has(self, text: str) -> bool:
        return all(letter in self._glyphs for letter in text)

    def _width(self, text: str) -> int:
        """With nothing drawn, since fitting a name tries many forms of it."""
        widths = [len(glyph[0]) for glyph in self._glyphs_for(text)]
        return (sum(widths) + self._gap * (len(widths) - 1)) * self._scale if text else 0

    def spell(self, text: str) -> str:
        """The text in letters that this face can draw: "Zoë" as it is, and "Зоя" as "Zoya"."""
        characters = unicodedata.normalize("NFC", text).translate(_STAND_INS)
        return "".join(self._spell_character(character) for character in characters)

    def _spell_character(self, character: str) -> str:
        letter_without_accents = unicodedata.normalize("NFD", character)[0]
        if letter_without_accents in self._glyphs:
            return character
        from anyascii import anyascii  # only a box with such a name pays for it

        latin = "".join(letter for letter in anyascii(character) if letter in self._glyphs)
        return latin if latin or unicodedata.category(character) in _INVISIBLE else MISSING

    def _draw(self, text: str) -> Image.Image:
        glyphs = self._glyphs_for(text)
        gap = "." * self._gap
        mask = mask_from_art([gap.join(row) for row in zip(*glyphs, strict=True)])
        return mask.resize((mask.width * self._scale, mask.height * self._scale), Image.Resampling.NEAREST)

    def _glyphs_for(self, text: str) -> list[Glyph]:
        glyphs: list[Glyph] = []
        for character in unicodedata.normalize("NFD", self.spell(text)):
            if not unicodedata.combining(character):
                glyphs.append(self._glyphs[character])
            elif glyphs and character in self._glyphs:
                glyphs[-1] = self._with_accent(glyphs[-1], self._glyphs[character])
        return glyphs or [self._glyphs[" "]]

    def _with_accent(self, letter: Glyph, accent: Glyph) -> Glyph:
        if _reaches_the_top(accent):
            if letter == self._glyphs["i"]:
                letter = self._glyphs["ı"]  # the accent takes the place of the dot
            elif _reaches_the_top(letter):
                letter = _two_rows_shorter(letter)
        if accent == self._glyphs["\N{COMBINING DIAERESIS}"] and len(letter[0]) == 4:
            accent = ("#..#", *["...."] * (len(accent) - 1))  # the dots spread, to stay centred
        return _overlaid(letter, accent)


def _reaches_the_top(glyph: Glyph) -> bool:
    return "#" in glyph[0]


def _two_rows_shorter(letter: Glyph) -> Glyph:
    """A tall letter gives up two of its middle rows, to make room for an accent."""
    blank = "." * len(letter[0])
    return (blank, blank, *(row for number, row in enumerate(letter) if number not in (2, 4)))


def _overlaid(first: Glyph, second: Glyph) -> Glyph:
    width = max(len(first[0]), len(second[0]))
    rows = []
    for first_row, second_row in zip(first, second, strict=True):
        pixels = zip(first_row.center(width, "."), second_row.center(width, "."), strict=True)
        rows.append("".join("#" if "#" in pair else "." for pair in pixels))
    return tuple(rows)


# Letters and digits, with the height of a capital.
SMALL = Face("small", gap=1)  # 7 pixels
DOUBLED = Face("small", gap=1, scale=2)  # 14
# Digits and a few signs.
BOLD = Face("bold", gap=1)  # 14
MEDIUM = Face("medium", gap=2)  # 20
CLOCK = Face("clock", gap=2)  # 24
NARROW = Face("narrow", gap=2)  # 24
LARGE = Face("large", gap=2)  # 36
