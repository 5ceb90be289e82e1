"""From the bytes of a file that someone saved to plain text: settings, scripts, lists and sheets."""

import codecs
import re
from collections import Counter
from math import inf

# Latin-1 fits any bytes. A damaged file thus comes out with control characters, whose line can be named.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
_PLAIN_ASCII = re.compile(r"[\t\r\n -~]")

_LINE_END = re.compile("\r{0,2}\n|[\r\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]")
_OTHER_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")  # no-break, em, thin, ideographic
_INVISIBLE = re.compile("[\N{BYTE ORDER MARK}\N{ZERO WIDTH SPACE}]")
_MARKDOWN_FENCE = re.compile(r"^```[a-z]*+ *+$", re.MULTILINE)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    from charset_normalizer import from_bytes  # a box with no settings file starts without it

    data = data.removeprefix(codecs.BOM_UTF8)  # an editor may have saved the rest in Windows-1252 since
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # Not `matches.best()`, which needs more to go on: it takes "# Müller" and "Zoë" for Chinese in UTF-16.
    readings = (str(reading) for match in matches for reading in (match, *match.submatch))
    return min(readings, key=_strangeness)


def _strangeness(text: str) -> int:
    strange = (each for each in Counter(text).items() if not _PLAIN_ASCII.match(each[0]))
    return sum(times if character.isprintable() else 2 * times for character, times in strange)


def tidy(text: str) -> str:
    """With plain line ends and spaces, and without what pasting adds. Every line keeps its number."""
    text = _LINE_END.sub("\n", text)
    text = _OTHER_SPACE.sub(" ", text)
    text = _INVISIBLE.sub("", text)
    return _MARKDOWN_FENCE.sub("", text)
