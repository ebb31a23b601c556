"""Conditions on symbols, written as a person would state them."""

from itertools import pairwise

from exactpca.exact.number import Number, Rational, Vector, compare, element
from exactpca.exact.roots import RootGenerator, add_up
from exactpca.exact.symbols import open_part
from exactpca.exact.tidy import apparent_sign, generators
from exactpca.explain.page import Page
from exactpca.explain.symbols import indexed
from exactpca.model import formula as f
from exactpca.model.formula import Formula
from exactpca.notation.build import (
    length,
    related,
)


def order_conditions(page: Page, values: Vector) -> list[Formula]:
    conditions: list[Formula] = []
    for j, (a, b) in enumerate(pairwise(values), 1):
        if (
            (a.is_symbolic or b.is_symbolic)
            and (b or page.task == "eigen")
            and compare(a, b) is None
        ):
            gap = open_part(a - b)
            families = [
                {g.family for g in generators(x) if isinstance(g, RootGenerator) and g.is_symbolic}
                for x in (a, b)
            ]
            if families[0] and families[0] == families[1]:
                continue
            if any(families) or length(page.number(gap)) > 40:
                conditions.append(related(indexed("lambda", j), ("≥", indexed("lambda", j + 1))))
            else:
                conditions.append(compared_with_zero(page, gap, "≥"))
    return list(dict.fromkeys(conditions))


def compared_with_zero(page: Page, x: Number, relation: f.Relation) -> Formula:
    """a ≥ c in place of a − c ≥ 0."""
    tower, top, _ = x.fraction()
    terms = [element(tower, tower.ring.from_dict({powers: c})) for powers, c in top.terms()]
    left = add_up(term for term in terms if term.is_symbolic)
    right = left - x
    if not right and len(terms) == 2 and apparent_sign(terms[0]) != apparent_sign(terms[1]):
        left, right = terms[1], -terms[0]
    scale = Rational(apparent_sign(left))
    if len(left.fraction()[1]) == 1 and not right.is_symbolic:
        scale = Rational(left.fraction()[1].leading_coefficient())
    if relation == "≥" and scale.sign() == -1:
        relation = "≤"
    return related(page.number(left / scale), (relation, page.number(right / scale)))
