"""Users' text, made harmless and measured."""

import re
import unicodedata
from functools import cache

_SPACES = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")
# Controls, overrides of the writing direction, surrogates, and what XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal or a viewer would obey."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("\ufffd", _SPACES.sub(" ", text)))


def columns(text: str) -> int:
    """How many cells of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(map(_cells, text))


@cache
def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
