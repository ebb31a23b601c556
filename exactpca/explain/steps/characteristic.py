"""The characteristic equation and its roots."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from exactpca.derive.engine import Fact
from exactpca.exact.number import ONE as UNIT
from exactpca.exact.number import Number, Rational, Vector, compare, element, is_integer
from exactpca.exact.polynomial import Polynomial, depressed, factors
from exactpca.exact.roots import Root, RootGenerator, add_up, roots_of
from exactpca.exact.rounding import isolating_intervals
from exactpca.exact.symbols import open_part
from exactpca.exact.tidy import apparent_sign, generators, primitive
from exactpca.explain import sums
from exactpca.explain.page import Page
from exactpca.explain.prose import BREAK, display, listed, say, table, text
from exactpca.explain.steps.registry import step
from exactpca.explain.symbols import IDENTITY, LAMBDA, indexed, ordinal, shifted
from exactpca.linalg.byhand import first_row_minors, principal_minors
from exactpca.linalg.matrix import Matrix
from exactpca.linalg.spectrum import Factor
from exactpca.model import formula as f
from exactpca.model.document import Block
from exactpca.model.formula import Formula
from exactpca.notation.build import (
    ONE,
    PI,
    TWO,
    ZERO,
    bracketed,
    difference,
    equal,
    integer,
    is_negative,
    length,
    negated,
    over,
    power,
    product,
    related,
    times,
    total,
)
from exactpca.notation.roots import cosine_form, radical_forms, regular_cosines

_LONGEST_POLYNOMIAL = 420
_LONGEST_COEFFICIENT = 14


def short_polynomial(page: Page, polynomial: Polynomial) -> Formula | None:
    written = page.notation.polynomial(polynomial, LAMBDA)
    return written if is_readable(page, written) else None


def is_readable(page: Page, polynomials: Formula) -> bool:
    """Long coefficients are for the JSON, unless every detail was asked for."""
    longest = _LONGEST_POLYNOMIAL * (4 if page.is_full else 1)
    return length(polynomials) <= longest and page.is_easy(polynomials, _LONGEST_COEFFICIENT)


def _rounded_polynomial(page: Page, polynomial: Polynomial) -> Formula:
    terms = (
        times(page.number(c) if is_integer(c) else page.decimal(c), power(LAMBDA, k))
        for k, c in zip(reversed(range(len(polynomial))), polynomial, strict=True)
        if c
    )
    return total(*terms)


def _factors(page: Page) -> list[Factor]:
    """In the order of their largest roots."""
    if page.q.has("spectrum"):
        return list(dict.fromkeys(space.factor for space in page.q.spectrum.spaces))
    return [Factor(g, times, tuple(roots_of(g))) for g, times in factors(page.q["charpoly"])]


def _factored(page: Page) -> Formula | None:
    pieces = sorted(_factors(page), key=lambda factor: (factor.degree, bool(factor.polynomial[-1])))
    written = [short_polynomial(page, factor.polynomial) for factor in pieces]
    whole = times(*(power(x, g.multiplicity) for x, g in zip(written, pieces, strict=True) if x))
    return whole if all(written) and is_readable(page, whole) else None


@step("characteristic_polynomial")
def characteristic_equation(page: Page, _: list[Fact]) -> Iterator[str | Block]:
    matrix, name = page.q.spectrum.matrix, page.worked_matrix
    if matrix.is_triangular and "charpoly" not in page.problem.find:
        return
    size, expanded = matrix.shape[0], short_polynomial(page, matrix.charpoly)
    yield "Write the characteristic equation."
    if size == 2 and expanded:
        determinant = f.Call("det", (shifted(name),))
        yield display(equal(determinant, _two_by_two(page, matrix), expanded, ZERO))
        return
    determinant = f.Call("det", (difference(times(LAMBDA, IDENTITY), name),))
    if size == 3 and expanded and page.put(*matrix.entries):
        yield from _three_by_three(page, matrix)
    elif expanded:
        yield say("Expanding the determinant gives")
    if expanded:
        yield display(equal(determinant, expanded, ZERO))
    elif (
        not matrix.is_symbolic
        and length(rounded := _rounded_polynomial(page, matrix.charpoly)) < 150
    ):
        yield say("The eigenvalues are the roots of")
        yield display(related(determinant, ("≈", rounded)))
        yield say(
            "The exact coefficients, which the next steps use, are long; the JSON output has them."
        )
    else:
        yield say(
            "The equation {} has degree {}. Its exact coefficients would fill a page; the JSON"
            " output has them.",
            equal(determinant, ZERO),
            str(size),
        )


def _two_by_two(page: Page, matrix: Matrix) -> Formula | None:
    if not (entries := page.put(*matrix.entries)):
        return None
    a, b, c, d = entries
    first, second = (
        negated(LAMBDA) if x == ZERO else total(*_terms(x), negated(LAMBDA)) for x in (a, d)
    )
    diagonal = power(first) if a == d else product(first, second)
    return f.Sum((diagonal, f.Signed("-", power(b) if b == c else product(b, c))))


def _terms(formula: Formula) -> tuple[Formula, ...]:
    return formula.terms if isinstance(formula, f.Sum) else (formula,)


def _three_by_three(page: Page, matrix: Matrix) -> Iterator[Block]:
    _, minus_trace, minor_sum, minus_det = matrix.charpoly
    cofactors = None
    if minors := page.put(*first_row_minors(matrix)):
        pairs = zip(matrix.rows[0], minors, strict=True)
        first, second, third = (f.Product((f.Fence(page.number(a)), f.Fence(m))) for a, m in pairs)
        cofactors = total(first, f.Signed("-", second), third)
    yield say(
        "Its coefficients are, with alternating signs, the trace, the sum {} of the principal"
        " 2 × 2 minors, and the determinant:",
        minors_name := f.Sym(page.free_letter("mM")),
    )
    name = page.worked_matrix
    yield display(
        page.states(f.Call("tr", (name,)), sums.added(page, matrix.diagonal), value=-minus_trace),
        page.states(minors_name, sums.added(page, principal_minors(matrix)), value=minor_sum),
        page.states(f.Call("det", (name,)), cofactors, value=-minus_det),
    )
    yield say("So")


@step("charpoly_from_trace_and_det", "charpoly_from_eigenvalues")
def polynomial_from_givens(page: Page, facts: list[Fact]) -> Iterator[str | Block]:
    yield "Write the characteristic polynomial."
    written = page.notation.polynomial(facts[0].value, LAMBDA)
    if facts[0].rule == "charpoly_from_eigenvalues":
        yield say("Its roots are the eigenvalues:")
        yield display(equal(_factored(page), written))
    else:
        yield say(
            "For a 2 × 2 matrix its coefficients are 1, minus the trace, and the determinant:"
        )
        yield display(written)


def eigenvalue_list(page: Page, values: Vector) -> list[Formula]:
    """λ₁ = 4, λ₂ = λ₃ = 1."""
    runs: list[list[int]] = []
    for j, value in enumerate(values, 1):
        if runs and (
            value is values[j - 2] or (isinstance(value, Rational) and value == values[j - 2])
        ):
            runs[-1].append(j)
        else:
            runs.append([j])
    stated = (page.states(*tied_names("lambda", run), value=values[run[0] - 1]) for run in runs)
    return [formula for formula in stated if isinstance(formula, f.Chain)]


def tied_names(stem: str, numbers: list[int] | range) -> list[Formula]:
    names: list[Formula] = [indexed(stem, j) for j in numbers]
    return names if len(names) <= 4 else [names[0], f.Mark("⋯"), names[-1]]


@step("solve_characteristic_equation", "roots_of_charpoly")
def solve_for_eigenvalues(page: Page, facts: list[Fact]) -> Iterator[str | Block]:
    values: Vector = facts[0].value
    if page.q.has("spectrum") and (matrix := page.q.spectrum.matrix).is_triangular:
        yield "Read off the eigenvalues."
        shape = "diagonal" if matrix.is_diagonal else "triangular"
        yield say("{} is {}, so they are its diagonal entries:", page.worked_matrix, shape)
        yield display(*eigenvalue_list(page, values))
        yield from _order(page, values)
        return
    yield "Solve for the eigenvalues."
    pieces = _factors(page)
    splits = len(pieces) > 1 or pieces[0].multiplicity > 1
    if splits and (factored := _factored(page)):
        yield say("The polynomial factors:")
        yield display(equal(short_polynomial(page, page.q["charpoly"]), factored))
    for factor in pieces:
        if factor.degree == 2:
            yield from _quadratic(page, factor, splits)
        elif factor.degree > 2:
            yield from higher_roots(page, factor, values, splits)
    if page.definitions():
        yield say("Here {}.", listed(page.definitions()))
    is_listed = (
        not splits
        and (pieces[0].degree > 3 or any(x.is_complex for x in values))
        and isinstance(values[0], Root)
    )
    if not is_listed and (listing := eigenvalue_list(page, values)):
        if any(x.is_complex for x in values):
            yield say("Ordered by real part and then by imaginary part,")
        else:
            yield say(
                "So" if len(values) == 1 or any(x.is_symbolic for x in values) else "Largest first,"
            )
        yield display(*listing)
    yield from _order(page, values)


def _quadratic(page: Page, factor: Factor, is_one_of_several: bool) -> Iterator[Block]:
    _, b, c = factor.polynomial
    formula = None
    if written := page.put(-b, b, c):
        opposite, linear, constant = written
        four_c = f.Product((f.Num("4"), bracketed(constant)), dotted=True)
        root = f.Sqrt(total(power(opposite if is_negative(linear) else linear), negated(four_c)))
        formula = f.Frac(total(*_terms(opposite), f.Signed("±", root)), TWO)
    pair = _plus_minus(page, *factor.roots)
    if not b:
        yield say("From {},", equal(power(LAMBDA), page.number(-c)))
        yield display(equal(LAMBDA, pair))
        return
    if is_one_of_several and (own := short_polynomial(page, factor.polynomial)):
        yield say("For {}, the quadratic formula gives", own)
    else:
        yield say("By the quadratic formula,")
    yield display(equal(LAMBDA, formula, pair))


def _plus_minus(page: Page, first: Number, second: Number) -> Formula:
    middle, gap = (first + second) / 2, (first - second) / 2
    scale = primitive((middle, gap))[1]
    below = Rational(scale.value.q) if isinstance(scale, Rational) else UNIT
    spread = page.number(gap * below)
    spread = f.Signed("±", negated(spread) if is_negative(spread) else spread)
    if not middle:
        return f.Signed("±", over(spread.body, page.number(below)))
    return over(total(*_terms(page.number(middle * below)), spread), page.number(below))


def higher_roots(
    page: Page, factor: Factor, values: Vector, is_one_of_several: bool
) -> Iterator[Block]:
    first = factor.roots[0]
    own = short_polynomial(page, factor.polynomial) if is_one_of_several else None
    kind = "factor" if factor.degree < len(values) else "characteristic polynomial"
    subject = text("The {} {}", kind, own) if own else text("The {}", kind)
    numbers = [next((j for j, x in enumerate(values, 1) if x is root), 0) for root in factor.roots]
    if not isinstance(first, Root) or not all(numbers):
        yield from named_roots(page, factor, subject)
        return
    names = [indexed("lambda", j) for j in numbers]
    is_rational = all(isinstance(c, Rational) for c in factor.polynomial)
    cosine = cosine_form(first.family, page.notation)
    if cosine and length(cosine.angle) <= 150 and page.is_easy(cosine.angle, 40):
        mean, centered = depressed(factor.polynomial)
        shift, theta = f.Sym(page.free_letter("tuy")), f.Sym("theta")
        yield say("{} has no rational root." if is_rational else "{} does not factor.", subject)
        if mean:
            yield say(
                "Putting {} removes the square term:",
                equal(LAMBDA, total(*_terms(page.number(mean)), shift)),
            )
            yield display(equal(page.notation.polynomial(centered, shift), ZERO))
        yield say("All three roots are real, so they have the cosine form")
        if numbers == [1, 2, 3]:
            turn = times(TWO, PI, difference(f.Sym("j"), ONE))
            forms = [equal(indexed("lambda", "j"), cosine.root(theta, turn))]
        else:
            forms = [equal(*pair) for pair in zip(names, cosine.roots(theta), strict=True)]
        yield display(*forms, equal(theta, cosine.angle))
    elif radicals := radical_forms(first.family, page.notation):
        yield say("{} has no rational factor, but square roots suffice to solve it:", subject)
        triples = zip(names, radicals, factor.roots, strict=True)
        yield display(
            *(related(name, ("=", form), ("≈", page.decimal(x))) for name, form, x in triples)
        )
    else:
        yield from _isolated(page, factor, names, subject, is_rational)


def _isolated(
    page: Page,
    factor: Factor,
    names: list[f.Sym],
    subject: tuple[str | Formula, ...],
    is_rational: bool,
) -> Iterator[Block]:
    real = [root for root in factor.roots if not root.is_complex]
    has_complex = len(real) < factor.degree
    yield say(
        "{} {}, so each root is named by its place among them.",
        subject,
        "does not factor over the rationals" if is_rational else "is left as it stands",
    )
    if real:
        yield say("Each interval holds exactly one {}root:", "real " * has_complex)
        rows = []
        for place, (low, high) in enumerate(isolating_intervals(real)):
            rank = f"{ordinal(place + 1)} largest" if place else "largest"
            bounds = related(integer(f"{low:f}"), ("<", names[place]), ("<", integer(f"{high:f}")))
            rows.append((rank, bounds, page.decimal(real[place])))
        yield table(("Root", "Interval", "Rounded"), rows)
    if has_complex:
        pairs = zip(names[len(real) :], factor.roots[len(real) :], strict=True)
        yield say("Its complex roots come in conjugate pairs:")
        yield display(*(page.states(name, value=root) for name, root in pairs))


def named_roots(page: Page, factor: Factor, subject: tuple[str | Formula, ...]) -> Iterator[Block]:
    """With symbols, or once rescaled, the roots are those of a polynomial that has to be stated."""
    found = [g for root in factor.roots for g in generators(root) if isinstance(g, RootGenerator)]
    family = found[0].family
    names = listed(page.number(root) for root in family.roots)
    if family.roots[0] == factor.roots[0]:
        yield say("{} has no short formula for its roots, so they are left as {}.", subject, names)
        return
    own = page.notation.polynomial(family.polynomial, f.Sym(page.free_letter("tuy")))
    yield say("{} is, after a change of scale, the equation", subject)
    yield display(equal(own, ZERO))
    if family.is_symbolic:
        yield say("Call its roots {}.", names)
    else:
        cosines: Sequence[Formula | None] = regular_cosines(family) or [None] * family.degree
        pairs = zip(family.roots, cosines, strict=True)
        yield say("Its roots are")
        yield display(
            *(
                related(
                    page.number(root), *[("=", form)] if form else (), ("≈", page.decimal(root))
                )
                for root, form in pairs
            )
        )


def order_conditions(page: Page, values: Vector) -> list[Formula]:
    conditions: list[Formula] = []
    for j, (a, b) in enumerate(pairwise(values), 1):
        if (a.is_symbolic or b.is_symbolic) and compare(a, b) is None:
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


def _order(page: Page, values: Vector) -> Iterator[Block]:
    if conditions := order_conditions(page, values):
        yield BREAK
        yield say("The order depends on the symbols: this one holds when {}.", listed(conditions))
