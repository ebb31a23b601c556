"""When a given that may have been rounded agrees with a value."""

from __future__ import annotations

from typing import Any

from flint import fmpq

from exactpca.derive.problem import Given
from exactpca.derive.validate import (
    is_negative,
)
from exactpca.exact.number import Rational
from exactpca.exact.radicals import absolute
from exactpca.linalg.matrix import Matrix

# A sum of one-place decimals that is off is a mistake more often than it is rounding.
_FINE = fmpq(1, 200)


def agree(a: Any, b: Any, slack: fmpq) -> bool:
    if isinstance(a, Matrix):
        return isinstance(b, Matrix) and a.shape == b.shape and agree(a.rows, b.rows, slack)
    if isinstance(a, tuple):
        return len(a) == len(b) and all(agree(x, y, slack) for x, y in zip(a, b, strict=True))
    if a == b:
        return True
    gap = a - b
    return bool(slack) and not gap.is_symbolic and not is_negative(Rational(slack) - absolute(gap))


def sum_slack(given: Given) -> fmpq:
    return given.slack * len(given.value) if given.slack <= _FINE else fmpq(0)


def product_slack(a: Given, b: Given) -> fmpq:
    """How far rounding can move the dot product of two vectors of about unit length."""
    return (
        (a.slack + b.slack) * (len(a.value) + 1) / 2 if max(a.slack, b.slack) <= _FINE else fmpq(0)
    )
