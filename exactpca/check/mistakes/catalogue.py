"""The mistakes' ids. docs/checking.md describes each."""

from typing import Any, NamedTuple

MISTAKES = (
    "zero-vector",
    "sign-mismatch",
    "not-orthogonal",
    "not-independent",
    "multiplicity",
    "divisor",
    "mixed-divisors",
    "not-centered",
    "not-scaled",
    "needless-scaling",
    "missing-square-root",
    "squared-singular-value",
    "share-of-sd",
    "singular-value-as-variance",
    "not-unit",
    "wrong-pairing",
    "wrong-order",
    "direction-variance",
    "diagonal-entries",
    "determinant-sign",
    "trace-sign",
    "transposed",
    "share-of-squares",
    "not-cumulative",
    "dropped-sign",
    "last-digit",
)
"""Where several fit, they are listed in this order, and the first is explained in full."""


class Slip(NamedTuple):
    mistake: str
    value: Any
    """What the mistake gives."""
    how: str = ""
    """Which form of the mistake it is, where there are several."""
    number: int = 0
    """The component, column or variable that it concerns, if any."""
    other: str = ""
    """The quantity that it was confused with, or clashes with."""
