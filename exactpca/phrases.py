"""Plain words that messages and documents both need."""

from collections.abc import Iterable


def in_words(items: Iterable[str], last: str = "and") -> str:
    """a, b and c"""
    words = list(items)
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
