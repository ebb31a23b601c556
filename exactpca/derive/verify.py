"""The checks that a solution prints. Each is computed here, apart from how the answer was found."""

from math import prod

from exactpca.exact.balls import FIRST_BITS, Precision, excludes_zero
from exactpca.exact.number import ONE, ZERO, Number, Rational, Vector, dot
from exactpca.exact.roots import add_up
from exactpca.linalg.matrix import Matrix
from exactpca.linalg.spectrum import Factor, Spectrum
from exactpca.linalg.vectors import minus, scaled


def confirm(holds: bool) -> None:
    """A check that fails is a fault of ours, and must never be printed as passed."""
    if not holds:
        raise AssertionError("a check of the answer failed")


def _confirm_enclosures_meet(found: Number, expected: Number) -> None:
    """For a value reached through a polynomial's coefficients, this tests the roots themselves."""
    with Precision(FIRST_BITS):
        confirm(not excludes_zero(found.ball(FIRST_BITS) - expected.ball(FIRST_BITS)))


def eigenvalue_sum(spectrum: Spectrum) -> Number:
    trace = spectrum.matrix.trace()
    sums = (add_up(g.roots) if g.degree < 3 else -g.polynomial[1] for g in spectrum.factors)
    confirm(dot(list(sums), [Rational(g.multiplicity) for g in spectrum.factors]) == trace)
    if not spectrum.matrix.is_symbolic:
        _confirm_enclosures_meet(dot(spectrum.values, (ONE,) * spectrum.size), trace)
    return trace


def eigenvalue_product(spectrum: Spectrum) -> Number:
    """Against a determinant found afresh. A factor's roots multiply to ± its constant."""
    product = ONE
    for factor in spectrum.factors:
        constant = factor.polynomial[-1] * (-1 if factor.degree % 2 else 1)
        product *= (
            prod(factor.roots, start=ONE) if factor.degree < 3 else constant
        ) ** factor.multiplicity
    confirm(product == spectrum.matrix.det())
    if not spectrum.matrix.is_symbolic:
        _confirm_enclosures_meet(prod(spectrum.values, start=ONE), product)
    return product


def eigenvector_image(matrix: Matrix, vector: Vector, value: Number) -> Vector:
    image = matrix.times(vector)
    confirm(image == scaled(vector, value))
    return image


def confirm_formulas(spectrum: Spectrum, factor: Factor) -> None:
    """(A − λI)·w(λ) is a multiple of the factor, entry by entry."""
    for formula in spectrum.formulas(factor):
        for image, own in zip((spectrum.matrix @ formula).rows, formula.rows, strict=True):
            residue = minus((ZERO, *image), (*own, ZERO))
            confirm(residue == scaled(factor.polynomial, residue[0]))


def confirm_perpendicular(left: Vector, right: Vector) -> None:
    confirm(not dot(left, right))


def confirm_product(whole: Matrix, *factors: Matrix) -> None:
    first, *others = factors
    for other in others:
        first @= other
    confirm(first == whole)
