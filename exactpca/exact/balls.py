"""Certified enclosures (Arb balls) and the precision that they are computed at."""

from collections.abc import Iterator
from threading import RLock
from typing import Any, TypeAlias

from flint import ctx, fmpq_poly

from exactpca.errors import LimitError

# An `arb`, or an `acb` for a complex number. The two mix freely, which their stubs do not say.
Ball: TypeAlias = Any

FIRST_BITS = 128
_MOST_BITS = 1 << 24

# FLINT has one precision for the whole process, so threads take turns.
_TURN = RLock()


class Precision:
    """`with Precision(bits):` works at that precision, then restores the caller's."""

    __slots__ = ("_before", "_bits")

    def __init__(self, bits: int) -> None:
        self._bits = bits

    def __enter__(self) -> None:
        _TURN.acquire()
        self._before = ctx.prec
        ctx.prec = self._bits

    def __exit__(self, *_: object) -> None:
        ctx.prec = self._before
        _TURN.release()


def doubling(bits: int = FIRST_BITS) -> Iterator[int]:
    """Precisions to try in turn, for a loop that ends when its enclosures decide."""
    while bits <= _MOST_BITS:
        yield bits
        bits *= 2
    raise LimitError("Telling two of this problem's numbers apart needs millions of digits.")


def ball_sign(ball: Ball) -> int:
    """The sign of the real part, or 0 if the enclosure is too wide to tell."""
    real = ball.real
    return 1 if real > 0 else -1 if real < 0 else 0


def excludes_zero(ball: Ball) -> bool:
    return bool(ball_sign(ball) or ball_sign(ball.imag))


def enclosed_roots(polynomial: fmpq_poly) -> list[Ball]:
    """Disjoint enclosures of the distinct roots. A real root's imaginary part is exactly 0."""
    found: Any = polynomial.numer().complex_roots()
    return [root for root, _ in found]
