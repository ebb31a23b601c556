"""A trace in words: its facts are gathered into numbered steps."""

from exactpca.derive.engine import Fact
from exactpca.explain.page import Page
from exactpca.explain.prose import led
from exactpca.explain.steps import (
    characteristic,
    components,
    data,
    directions,
    matrices,
    relations,
    roots,
    shares,
    singular,
    units,
)
from exactpca.explain.steps.registry import WORDINGS, Wording
from exactpca.model.document import Block

__all__ = [
    "characteristic",
    "components",
    "data",
    "directions",
    "matrices",
    "relations",
    "roots",
    "shares",
    "singular",
    "units",
]


def steps(page: Page, trace: list[Fact]) -> list[tuple[Block, ...]]:
    titled: list[tuple[str, list[Block]]] = []
    for wording, facts in _groups(trace):
        for piece in wording(page, facts):
            if isinstance(piece, str):
                titled.append((piece, []))
            else:
                titled[-1][1].append(piece)
    return [led(title, blocks) for title, blocks in titled]


def _groups(trace: list[Fact]) -> list[tuple[Wording, list[Fact]]]:
    """A fact joins an earlier step with the same wording if all that it needs is known by then."""
    groups: list[tuple[Wording, list[Fact]]] = []
    known_by: dict[str, int] = {}
    for fact in trace:
        place = max((known_by[name] for name in fact.inputs), default=0)
        if wording := WORDINGS.get(fact.rule):
            later = range(place, len(groups))
            place = next((at for at in later if groups[at][0] is wording), len(groups))
            if place == len(groups):
                groups.append((wording, []))
            groups[place][1].append(fact)
        known_by[fact.name] = place
    return groups
