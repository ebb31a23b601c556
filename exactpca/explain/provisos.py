"""For an answer with symbols: where its formulas fail, and on what its order depends."""

from collections.abc import Iterator
from itertools import combinations

from exactpca.derive.engine import Fact
from exactpca.exact.number import Number, element
from exactpca.exact.roots import RootGenerator
from exactpca.exact.symbols import is_kept_from_zero, vanishing_factors
from exactpca.exact.tidy import generators
from exactpca.exact.tower import Radical
from exactpca.explain.conditions import compared_with_zero, order_conditions
from exactpca.explain.page import Page
from exactpca.explain.prose import BREAK, listed, say
from exactpca.linalg.byhand import row_operations
from exactpca.linalg.matrix import Matrix
from exactpca.model import formula as f
from exactpca.model.document import Block


def fixed_symbols(page: Page) -> Iterator[Block]:
    """The values that the other givens force on the symbols."""
    fixed, rivals = page.problem.scope.fixed, page.problem.rivals
    if fixed:
        values = (page.states(f.Sym(*key), value=value) for key, value in fixed.items())
        yield say("These givens agree when {}, which is used below.", listed(values))
    if rivals:
        others = listed((page.states(f.Sym(*key), value=value) for key, value in rivals), "or")
        yield say("They would agree with {} too; an assumption can choose that.", others)


def provisos(page: Page, goals: list[str]) -> Iterator[Block]:
    q, scope = page.q, page.problem.scope
    if not scope.symbols:
        return
    trace = q.trace(goals)
    found = {fact.name for fact in trace}
    risks = vanishing_factors(x for fact in trace for x in _must_not_vanish(page, fact))
    yield BREAK
    if conditions := [
        compared_with_zero(page, x, "≠") for x in risks if not is_kept_from_zero(x, scope.nonzero)
    ]:
        yield say(
            "These formulas need {}. Otherwise they can fail: put the values into the matrix and"
            " solve again.",
            listed(conditions),
        )
    if "eigenvalues" not in found:
        return
    parts = list(dict.fromkeys(g for x in q["eigenvalues"] if x.is_symbolic for g in generators(x)))
    if any(fact.rule == "normalize" for fact in trace):
        if any(isinstance(g, RootGenerator) and g.is_symbolic for g in parts):
            yield say("A unit vector fails wherever the direction that it scales is zero.")
        radicands = [element(g.below, g.radicand) for g in parts if isinstance(g, Radical)]
        unsure = [compared_with_zero(page, x, "≥") for x in radicands if x.sign() is None]
        if unsure and not q.spectrum.is_symmetric:
            yield say(
                "The eigenvalues are real when {}. Otherwise the directions still hold, but their"
                " lengths need absolute values.",
                listed(unsure),
            )
    if order := order_conditions(page, q["eigenvalues"]):
        yield say("The eigenvalues are in descending order when {}.", listed(order))


def _must_not_vanish(page: Page, fact: Fact) -> Iterator[Number]:
    value = fact.value
    entries = (
        value.entries
        if isinstance(value, Matrix)
        else value
        if isinstance(value, tuple)
        else [value]
    )
    for x in entries:
        if isinstance(x, Number) and x.is_symbolic:
            tower, _, bottom = x.fraction()
            yield element(tower, bottom)
    if fact.rule in ("share", "cumulative_share"):
        yield page.q["total_variance"]
    elif fact.name == "is_eigenvector_c" and not value:
        pairs = combinations(zip(page.q["c"], page.q["image_c"], strict=True), 2)
        minors = [minor for (a, x), (b, y) in pairs if (minor := a * y - b * x)]
        yield min(minors, key=lambda minor: minor.is_symbolic)
    elif fact.rule == "correlation":
        yield from page.q.matrix("S").diagonal
    elif fact.rule == "matrix_rank" and page.q.spectrum.is_symmetric:
        yield page.q.spectrum.matrix.charpoly[page.q.count("rank")]
    elif fact.rule == "matrix_rank":
        yield from _pivots(page.q.spectrum.matrix)
    elif fact.name == "geometric_multiplicity" and not page.q.spectrum.is_symmetric:
        # The counts change where eigenvalues meet, or where a defect disappears.
        spectrum = page.q.spectrum
        yield from (a.value - b.value for a, b in combinations(spectrum.spaces, 2))
        for space in spectrum.spaces:
            if len(spectrum.directions(space)) < len(space.numbers):
                yield from _pivots(spectrum.matrix.minus_identity(space.value))


def _pivots(matrix: Matrix) -> Iterator[Number]:
    return (1 / x.factor for x in row_operations(matrix) if x.source is None and x.factor)
