"""Whether a person would like to work with a value."""

from collections.abc import Iterable
from typing import Any

from flint import fmpq

from exactpca.derive.engine import Fact
from exactpca.exact.number import Deferred, Number, Rational
from exactpca.linalg.matrix import Matrix
from exactpca.model import formula as f
from exactpca.notation.build import length
from exactpca.notation.numbers import Notation

_NUMERATOR, _DENOMINATOR = 1000, 100
_LONGEST = 26
"""Characters, roughly: (2 + √13)/√(26 + 4√13) passes."""


def is_tidy_trace(trace: Iterable[Fact], most: int, largest_coefficient: int) -> bool:
    return all(
        is_tidy_polynomial([x.value for x in fact.value], largest_coefficient)
        if fact.name == "charpoly"
        else is_tidy(fact.value, min(most, _NUMERATOR))
        for fact in trace
    )


def is_tidy_polynomial(coefficients: Iterable[fmpq], largest: int) -> bool:
    return all(abs(x.p) <= largest and x.q < _DENOMINATOR for x in coefficients)


def is_tidy(value: Any, most: int = _NUMERATOR) -> bool:
    """The numerals in a number with a root must be under `most`."""
    if isinstance(value, Rational):
        return bool(abs(value.value.p) < _NUMERATOR and value.value.q < _DENOMINATOR)
    if isinstance(value, Matrix):
        return is_tidy(tuple(value.entries), most)
    if isinstance(value, tuple | list):
        return all(is_tidy(x, most) for x in value)
    if not isinstance(value, Number):
        return True
    if isinstance(value, Deferred) or value.is_complex:
        return False
    written = Notation().number(value)
    numerals = (int(node.digits) for node in f.walk(written) if isinstance(node, f.Num))
    return length(written) <= _LONGEST and max(numerals) < most
