"""Makes a line of text fit its room. The names in it, which `words.name` has marked, give way first."""

import re
from collections.abc import Iterator
from functools import lru_cache

from crokiclock.screens.face import Face
from crokiclock.screens.short_forms import CUT, ShortForms
from crokiclock.ui.views import Frame, View
from crokiclock.ui.words import BETWEEN_PARTNERS, NAME_END, NAME_START

MARKED_NAME = re.compile(f"{NAME_START}([^{NAME_START}{NAME_END}]+){NAME_END}")
TIGHT_BETWEEN_PARTNERS = f"{NAME_END}/{NAME_START}"


def short_forms_for(frame: Frame) -> ShortForms:
    """They tell apart everyone who is named anywhere in the frame, and the people that it lists."""
    named = MARKED_NAME.findall("".join(_texts_in((frame.view, frame.notice, frame.warning))))
    return _short_forms_among(frame.people.union(named))


@lru_cache(4)
def _short_forms_among(people: frozenset[str]) -> ShortForms:
    return ShortForms(people)


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, View):
        yield from _texts_in(tuple(vars(value).values()))
    elif isinstance(value, tuple):
        for item in value:
            yield from _texts_in(item)


def with_whole_names(text: str, people: ShortForms) -> str:
    return MARKED_NAME.sub(lambda marked: people.whole(marked[1]), text)


@lru_cache(256)
def shorten(text: str, room: int, face: Face, people: ShortForms) -> str:
    """The text as it is written in that room. Its end is cut only if shortening its names is not enough."""
    fitted = with_whole_names(text, people)
    if face.width(fitted) > room:
        fitted = _shorten_names(text, room, face, people)
    if BETWEEN_PARTNERS in text and not keeps_first_names(fitted, text, people):
        fitted = _shorten_names(text.replace(BETWEEN_PARTNERS, TIGHT_BETWEEN_PARTNERS), room, face, people)
    while fitted and face.width(fitted) > room:
        kept = fitted.removesuffix(CUT)[:-1].rstrip()
        fitted = kept + CUT if kept else ""
    return fitted


def _shorten_names(text: str, room: int, face: Face, people: ShortForms) -> str:
    """Gives the widest name its next form, again and again, until the text fits or there are none left."""
    forms_left = {name: people.forms(name) for name in MARKED_NAME.findall(text)}
    written = {name: next(forms) for name, forms in forms_left.items()}
    while True:
        fitted = MARKED_NAME.sub(lambda marked: written[marked[1]], text)
        if face.width(fitted) <= room or not forms_left:
            return fitted
        widest = max(forms_left, key=lambda name: face.width(written[name]))
        if narrower := next(forms_left[widest], None):
            written[widest] = narrower
        else:
            del forms_left[widest]


def keeps_first_names(fitted: str, text: str, people: ShortForms) -> bool:
    return all(people.whole(name).split()[0] in fitted for name in MARKED_NAME.findall(text))
