"""Closed forms for roots of degree three and four."""

from dataclasses import dataclass

from flint import fmpq

from exactpca.exact.algebraic import quartic_radicals
from exactpca.exact.number import Number, Rational
from exactpca.exact.polynomial import depressed
from exactpca.exact.radicals import positive_sqrt
from exactpca.exact.roots import Family
from exactpca.model import formula as f
from exactpca.model.formula import Formula
from exactpca.notation.build import PI, ZERO, difference, integer, length, over, times, total
from exactpca.notation.numbers import Notation

_SHORT_RADICALS = 50
# cos² of the angles that everyone knows, as fractions of π.
_KNOWN_ANGLES = {fmpq(1, 4): fmpq(1, 3), fmpq(1, 2): fmpq(1, 4), fmpq(3, 4): fmpq(1, 6)}


@dataclass(frozen=True)
class CosineForm:
    """A cubic's three real roots: mean + amplitude·cos((angle − 2πk)/3), largest first."""

    mean: Formula
    amplitude: Formula
    angle: Formula

    def root(self, angle: Formula, turn: Formula | None) -> Formula:
        inner = angle if turn is None else difference(angle, turn)
        wave = times(self.amplitude, f.Call("cos", (f.Frac(inner, f.Num("3")),)))
        return wave if self.mean == ZERO else total(self.mean, wave)

    def roots(self, angle: Formula) -> list[Formula]:
        return [self.root(angle, times(integer(2 * k), PI) if k else None) for k in range(3)]


def cosine_form(family: Family, notation: Notation) -> CosineForm | None:
    if family.degree != 3 or family.real_count != 3 or family.is_symbolic:
        return None
    mean, (_, _, p, q) = depressed(family.polynomial)

    def times_root(factor: Number, radicand: Number) -> Formula:
        apart = times(notation.number(factor), f.Sqrt(notation.number(radicand)))
        return min(notation.number(factor * positive_sqrt(radicand)), apart, key=length)

    ratio = 3 * q / (2 * p)
    angle: Formula = f.Call("arccos", (times_root(ratio, -3 / p),))
    square = ratio * ratio * -3 / p
    if isinstance(square, Rational) and (known := _KNOWN_ANGLES.get(square.value)):
        known = known if ratio.sign() == 1 else 1 - known
        angle = over(times(integer(known.p), PI), integer(known.q))
    return CosineForm(notation.number(mean), times_root(Rational(2), -p / 3), angle)


def radical_forms(family: Family, notation: Notation) -> list[Formula] | None:
    """A quartic's roots in square roots, if those suffice and stay short."""
    if family.degree != 4 or not all(isinstance(c, Rational) for c in family.polynomial):
        return None
    written = [notation.number(root) for root in quartic_radicals(family) or ()]
    return written if written and max(map(length, written)) <= _SHORT_RADICALS else None
