"""The Answer: exact values, with decimals beside the irrational ones."""

from collections.abc import Iterator

from exactpca.derive.quantities import split
from exactpca.exact.number import Number, Rational, Vector, element, is_deferred
from exactpca.exact.symbols import vanishing_factors
from exactpca.explain.page import Page
from exactpca.explain.prose import BREAK, capitalized, count_word, display, listed, say, table
from exactpca.explain.steps.characteristic import (
    compared_with_zero,
    eigenvalue_list,
    order_conditions,
    short_polynomial,
)
from exactpca.explain.steps.matrices import P_INVERSE, D, P
from exactpca.explain.symbols import A, indexed, words
from exactpca.linalg.byhand import row_operations
from exactpca.linalg.matrix import Matrix
from exactpca.model import formula as f
from exactpca.model.document import Block, Inline
from exactpca.model.formula import Formula
from exactpca.notation.build import ONE, ZERO, equal, length, over, related, times, total

_PER_COMPONENT = {
    "eigenvalues": ("lambda", indexed("lambda", "j")),
    "singular_values": ("s", indexed("s", "j")),
    "sdev": ("sdev", indexed("sdev", "j")),
    "pve": ("pve", "Proportion"),
    "cumulative": ("cumulative", "Cumulative"),
}
_PER_VARIABLE = {"V": "v", "correlations": "PC", "coordinates": "PC"}
_IN_A_SENTENCE = ("k", "kaiser", "rank", "norm", "variance_c", "error", "divisor", "total_variance")
_LISTED = 4
_TABLED_COLUMNS = 24


def answer(page: Page, goals: list[str]) -> list[Block]:
    blocks = list(_lists(page, [name for name in _PER_COMPONENT if name in goals]))
    loose: list[Formula] = []
    for name in goals:
        if name in _PER_COMPONENT or _is_left_to_the_steps(page, name):
            continue
        if (formula := _formula(page, name)) is not None:
            loose.append(formula)
            continue
        blocks += [*([display(*loose)] if loose else []), *_described(page, name)]
        loose = []
    blocks += [display(*loose)] if loose else []
    return blocks + list(provisos(page, goals))


def _is_left_to_the_steps(page: Page, name: str) -> bool:
    if page.problem.find:
        return False
    is_symmetric = name in ("P", "D") and (page.q.spectrum.is_symmetric or page.q.spectrum.size > 6)
    return is_symmetric or (name in ("scores", "quadratic_c") and page.style.detail != "answer")


def _about(page: Page) -> str:
    places = page.style.decimals
    return f"to {count_word(places)} decimal place{'s' * (places != 1)}"


def _lists(page: Page, names: list[str]) -> Iterator[Block]:
    q = page.q
    lists = {name: q.vector(name) for name in names}
    longest = max(map(len, lists.values()), default=0)
    values = [x for each in lists.values() for x in each]
    if is_deferred(*lists.get("eigenvalues", ())) and page.style.detail == "answer":
        yield from _defining_polynomial(page)
    is_exact = all(page.exact(x) for x in values) and (longest <= 2 * _LISTED or len(lists) == 1)
    if is_exact or (len(lists) == 1 and longest <= _LISTED) or any(x.is_symbolic for x in values):
        for name, each in lists.items():
            stem, is_share = _PER_COMPONENT[name][0], name in ("pve", "cumulative")
            if name == "eigenvalues":
                yield display(*eigenvalue_list(page, each))
            elif name != "cumulative" or len(each) > 2 or page.problem.find:
                yield display(
                    *(
                        page.states(page.symbol(f"{stem}{j}"), value=x, always_decimal=is_share)
                        for j, x in enumerate(each, 1)
                    )
                )
        return
    yield say("{}:", capitalized(_about(page)))
    yield table(
        (f.Sym("j"), *(_PER_COMPONENT[name][1] for name in names)),
        (
            (str(j + 1), *(page.cell(x[j]) if j < len(x) else "" for x in lists.values()))
            for j in range(longest)
        ),
    )


def _defining_polynomial(page: Page) -> Iterator[Block]:
    if written := short_polynomial(page, page.q["charpoly"]):
        yield say("The eigenvalues are the roots of")
        yield display(equal(written, ZERO))


def _formula(page: Page, name: str) -> Formula | None:
    """For a quantity that needs no words."""
    value, pattern = page.q[name], split(name)[0]
    if name in _IN_A_SENTENCE or isinstance(value, bool):
        return None
    if isinstance(value, Number):
        is_share = pattern in ("pve#", "cumulative#", "score#")
        return page.states(page.symbol(name), value=value, always_decimal=is_share)
    if pattern in ("v#", "u#", "scores#", "mean"):
        return related(page.symbol(name), *page.column(value, rounded=True))
    is_whole = name == "V" and page.task == "svd" and value.shape[0] <= 6
    if is_whole or name in (
        "A",
        "X",
        "Z",
        "S",
        "R",
        "gram",
        "U",
        "Sigma",
        "P",
        "D",
        "pseudoinverse",
        "scores",
    ):
        return page.states(page.symbol(name), value=value)
    return None


def _described(page: Page, name: str) -> Iterator[Block]:
    value = page.q[name]
    subject = capitalized(words(name))
    if name == "V":
        yield from _vectors(page)
    elif name == "is_eigenvector_c":
        yield say("{} is {} eigenvector.", f.Sym("c"), "an" if value else "not an")
    elif name == "diagonalizable":
        if value:
            yield say("{} is diagonalizable: {}.", A, equal(A, times(P, D, P_INVERSE)))
        else:
            yield say("{} is not diagonalizable, as it has too few independent eigenvectors.", A)
    elif name == "charpoly":
        yield say("{} is", subject)
        yield display(page.notation.polynomial(value, f.Sym("lambda")))
    elif name == "divisor":
        yield say("The divisor is {}.", page.states(page.divisor, value=value))
    elif isinstance(value, Number):
        about = "" if page.links(value)[0][0] == "=" else "about "
        yield say("{} is {}{}.", subject, about, page.value(value))
    elif name.endswith("_space"):
        if not value:
            yield say("{} is empty, as that space holds only the zero vector.", subject)
        else:
            yield say("{} is formed by the columns of", subject)
            yield display(page.states(f.Sym("B"), value=value))
    elif name in _PER_VARIABLE and page.task == "pca":
        yield say(
            "{} are{}:", subject, "" if page.is_short(list(value.entries)) else f", {_about(page)}"
        )
        yield from _by_variable(page, value, "PC", list(range(1, value.shape[1] + 1)))
    elif isinstance(value, Matrix):
        relation, written = page.matrix(value)
        yield say(
            "{} {}{}",
            subject,
            "is" if name == "approximation" else "are",
            "" if relation == "=" else f", {_about(page)},",
        )
        yield display(written)
    else:
        relation, written = page.row(value)
        yield say("{} are {}{}.", subject, "" if relation == "=" else "about ", written)


def _by_variable(
    page: Page, matrix: Matrix, stem: str, numbers: list[int], exact: bool = True
) -> Iterator[Block]:
    shown = numbers if len(numbers) <= _TABLED_COLUMNS else numbers[:6]
    rows = [row[: len(shown)] for row in matrix.rows]
    is_exact = exact and page.is_short([x for row in rows for x in row])
    header: list[Inline] = ["Variable" if page.task == "pca" else "Entry"]
    yield table(
        header + [indexed(stem, j) for j in shown],
        (
            (
                page.variable_name(i),
                *(page.number(x, flat=True) if is_exact else page.cell(x) for x in row),
            )
            for i, row in enumerate(rows)
        ),
    )
    if len(shown) < len(numbers):
        yield say("The JSON output has the other {} columns.", str(len(numbers) - len(shown)))


def _vectors(page: Page) -> Iterator[Block]:
    q, matrix = page.q, page.q.matrix("V")
    fact = q.fact("V")
    numbers = [split(name)[1] for name in fact.inputs if split(name)[0] == "v#"] if fact else []
    if matrix.is_symbolic or (
        len(numbers) <= 2 * _LISTED and all(map(page.exact_column, matrix.columns))
    ):
        pairs = zip(numbers, matrix.columns, strict=True)
        yield display(*(related(indexed("v", j), *page.column(v, rounded=True)) for j, v in pairs))
    else:
        kind = "principal directions (the loadings)" if page.task == "pca" else "unit eigenvectors"
        yield say("The {} are, {}:", kind, _about(page))
        yield from _by_variable(page, matrix, "v", numbers, exact=False)
    if page.task == "pca" and 1 < matrix.shape[0] <= 2 * _LISTED and not matrix.is_symbolic:
        kind = "standardized" if page.conventions.standardize else "centered"
        yield say("As combinations of the {} variables, the components are", kind)
        yield display(
            *(_component(page, j, v) for j, v in zip(numbers, matrix.columns, strict=True))
        )


def _component(page: Page, j: int, vector: Vector) -> Formula:
    variables = [page.variable(i) for i in range(len(vector))]
    above, below = page.notation.common_denominator(vector) or (vector, ONE)
    if all(isinstance(x, Rational) for x in above) and page.put(*above) and length(below) < 9:
        return equal(indexed("PC", j), over(page.notation.combination(above, variables), below))
    terms = (times(page.decimal(x), name) for x, name in zip(vector, variables, strict=True) if x)
    return related(indexed("PC", j), ("≈", total(*terms)))


def provisos(page: Page, goals: list[str]) -> Iterator[Block]:
    """Where formulas with symbols in them stop being true."""
    q = page.q
    if not page.problem.scope.symbols:
        return
    found = {fact.name: fact.value for fact in q.trace(goals)}
    must_not_vanish: list[Number] = []
    for value in found.values():
        entries = (
            value.entries
            if isinstance(value, Matrix)
            else value
            if isinstance(value, tuple)
            else [value]
        )
        must_not_vanish += [
            element(x.fraction()[0], x.fraction()[2])
            for x in entries
            if isinstance(x, Number) and x.is_symbolic
        ]
    if "diagonalizable" in found and not q.spectrum.is_symmetric:
        must_not_vanish += _dependence_of_directions(page)
    if "matrix_rank" in {fact.rule for fact in q.trace(goals)} and q["rank"]:
        must_not_vanish.append(q.spectrum.matrix.charpoly[q.count("rank")])
    yield BREAK
    if conditions := [compared_with_zero(page, x, "≠") for x in vanishing_factors(must_not_vanish)]:
        yield say(
            "These formulas need {}. Otherwise they can fail: put the value into the matrix and solve again.",
            listed(conditions),
        )
    if (
        "V" in found
        and q.has("spectrum")
        and any(g.degree > 2 and g.roots[0].is_symbolic for g in q.spectrum.factors)
    ):
        yield say(
            "A unit vector also fails wherever the direction that it scales is the zero vector."
        )
    if "eigenvalues" in found and (order := order_conditions(page, q["eigenvalues"])):
        yield say("The eigenvalues are in descending order when {}.", listed(order))


def _dependence_of_directions(page: Page) -> list[Number]:
    """Values that are zero where eigenvalues meet, or where a defect would disappear."""
    spectrum = page.q.spectrum
    values = [space.value for space in spectrum.spaces]
    gaps = [a - b for i, a in enumerate(values) for b in values[:i]]
    for space in spectrum.spaces:
        if len(spectrum.directions(space)) < len(space.numbers):
            steps = row_operations(spectrum.matrix.minus_identity(space.value))
            gaps += [1 / step.factor for step in steps if step.source is None and step.factor]
    return gaps
