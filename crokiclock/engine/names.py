"""When two spellings are one person's name."""

import unicodedata

_APOSTROPHES = "'’‘ʼʻ`´′"
_SUFFIXES = ("jr.", "sr.", "jnr", "jnr.", "snr", "snr.")


def identity(name: str) -> str:
    """The same for a name in any capitals, spacing or apostrophes: "Jo O'Neil" and "jo oneil" are one.

    Accents are kept, so René and Rene are two people. Characters that can't be seen count for nothing.
    """
    letters = [
        letter for letter in name if letter not in _APOSTROPHES and unicodedata.category(letter) != "Cf"
    ]
    plain = unicodedata.normalize("NFKC", "".join(letters)).casefold()
    return "".join(plain.split())


def is_only_a_suffix(text: str) -> bool:
    """Whether it is what a comma has cut from `Otto Brandt, Jr.`. Initials such as JR are a name."""
    return text.casefold() in _SUFFIXES or text in ("Jr", "Sr", "II", "III")
