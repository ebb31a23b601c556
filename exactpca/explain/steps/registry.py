"""Which wording belongs to which rules. A rule with no wording takes no step of its own."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from exactpca.derive.engine import Fact
from exactpca.explain.page import Page
from exactpca.model.document import Block

Wording: TypeAlias = Callable[[Page, list[Fact]], Iterator[str | Block]]
"""Yields a step's bold title, then its blocks. It may go on to a further step, or yield none."""

WORDINGS: dict[str, Wording] = {}


def step(*rules: str) -> Callable[[Wording], Wording]:
    def register(wording: Wording) -> Wording:
        WORDINGS.update(dict.fromkeys(rules, wording))
        return wording

    return register
