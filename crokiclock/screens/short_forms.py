"""Ways to write a name in less room, none of which could be taken for anyone else.

A short form is read like this: each of its words begins a word of the name, in order, and "…" stands for
letters left out. It is used only if nobody else's name can be read that way. From the best to the narrowest:

    Dave Smith, beside Ann         Dave Smith   Dave      Da…       D
    Dave Smith, beside Dave Stone  Dave Smith   Dave Sm   Dav. Sm   D Sm   D…h
    Christina, beside Christine    Christina    Christ…a  Chr…a     C…a
    李雷, beside 黎雷               LiLei·1      LiL·1     L·1

A number is the last resort. It is the person's place among those whose names begin with the same letter.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from crokiclock.engine.names import identity
from crokiclock.screens.face import SMALL

CUT, NUMBER_SIGN = "…", "·"
_RESERVED_SIGNS = str.maketrans({CUT: "...", NUMBER_SIGN: "."})  # so that no name can pass for a short form
_LONGEST_ENDING = 4
Pattern = Callable[[str, str, list[str]], Iterator[str]]


class ShortForms:
    """The forms for one group of people. Each is worked out when first wanted, since a frame waits."""

    def __init__(self, people: Iterable[str]) -> None:
        self._by_initial: dict[str, dict[str, str]] = defaultdict(dict)  # an initial: its names, by identity
        for name in sorted(people):
            self._by_initial[_initial(name)].setdefault(identity(name), name)
        self.whole = lru_cache(None)(self._whole)
        self._distinct_form = lru_cache(None)(self._first_distinct_form)

    def _whole(self, name: str) -> str:
        """All of the name, and a number too if the panel would write someone else's just the same."""
        written = _written(name)
        if any(_look(rival) == _look(name) for rival in self._rivals(name)):
            return written + self._number(name)
        return written

    def forms(self, name: str) -> Iterator[str]:
        """The whole name, and then each form that is narrower than all the better ones."""
        narrowest = self.whole(name)
        yield narrowest
        for form in self._candidates(name):
            if form and SMALL.width(form) < SMALL.width(narrowest):
                narrowest = form
                yield form

    def _candidates(self, name: str) -> Iterator[str | None]:
        first_name = _written(name).split()[0]
        stems = [first_name[:length] for length in range(len(first_name), 0, -1)]
        for pattern in (_first_name_alone, _with_an_initial, _with_the_ending, _with_a_middle):
            yield from (self._distinct_form(name, pattern, stem) for stem in stems)
        if self._rivals(name):
            yield from (stem + self._number(name) for stem in stems)

    def _first_distinct_form(self, name: str, pattern: Pattern, stem: str) -> str | None:
        first_name, *later_words = _written(name).split()
        rivals = (_comparable(_written(rival)) for rival in self._rivals(name))
        beginning = _comparable(stem)
        alike = [rival for rival in rivals if rival.startswith(beginning)]
        forms = pattern(stem, first_name, later_words)
        return next((form for form in forms if not any(_could_be(form, rival) for rival in alike)), None)

    def _rivals(self, name: str) -> list[str]:
        """Every form keeps the first letter, so only those who share it could be mistaken for this person."""
        person = identity(name)
        return [rival for other, rival in self._by_initial[_initial(name)].items() if other != person]

    def _number(self, name: str) -> str:
        people = list(self._by_initial[_initial(name)])
        return f"{NUMBER_SIGN}{people.index(identity(name)) + 1}"


def _first_name_alone(stem: str, first_name: str, later_words: list[str]) -> Iterator[str]:
    """Such as "Dave", "Da…" or "D"."""
    yield stem if len(stem) in (1, len(first_name)) else stem + CUT


def _with_an_initial(stem: str, first_name: str, later_words: list[str]) -> Iterator[str]:
    """Such as "Dave S", or with more of that word until it tells: "Dave Sm". The last word is tried first."""
    start = stem if len(stem) in (1, len(first_name)) else stem + "."
    for length in range(1, max(map(len, later_words), default=0) + 1):
        for word in reversed(later_words):
            yield f"{start} {word[:length]}"


def _with_the_ending(stem: str, first_name: str, later_words: list[str]) -> Iterator[str]:
    """Such as "Christ…a". The first name's ending is tried first."""
    for length in range(1, _LONGEST_ENDING + 1):
        for word in (first_name[len(stem) + 1 :], *later_words):
            if length <= len(word):
                yield stem + CUT + word[-length:]


def _with_a_middle(stem: str, first_name: str, later_words: list[str]) -> Iterator[str]:
    """Such as "Maxi…ll…", for Maximillianus beside Maximilianus."""
    for word in (first_name[len(stem) + 1 :], *later_words):
        for start in range(len(word) - 2):
            yield stem + CUT + word[start : start + 2] + CUT


def _could_be(form: str, name: str) -> bool:
    """Whether a reader could take the form for this name, which is given in its comparable spelling."""
    beginning, *later_pieces = _pieces(form)
    if not name.startswith(beginning):
        return False
    rest = name.removeprefix(beginning) + " "
    for piece in later_pieces:
        if piece not in rest:
            return False
        rest = rest[rest.index(piece) + len(piece) :]
    return True


@lru_cache(64)
def _pieces(form: str) -> tuple[str, ...]:
    """What a name must hold, in order: "Dave Sm" gives "dave" and " sm", and "Chr…a" gives "chr" and "a "."""
    pieces = re.split(f"{CUT}|(?= )", _comparable(form))  # a word keeps the space before it
    if CUT in form and not form.endswith(CUT):
        pieces[-1] += " "  # an ending must end a word
    return tuple(pieces)


@lru_cache(1024)
def _written(name: str) -> str:
    """The name in the panel's letters."""
    return " ".join(SMALL.spell(name).translate(_RESERVED_SIGNS).split()) or "?"


@lru_cache(1024)
def _look(name: str) -> bytes:
    return SMALL.draw(_written(name)).tobytes()


@lru_cache(1024)
def _comparable(text: str) -> str:
    """Capitals, accents and full stops are too slight to tell two short forms apart."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("ı", "i").replace(".", ""))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _initial(name: str) -> str:
    return _comparable(_written(name))[:1]
