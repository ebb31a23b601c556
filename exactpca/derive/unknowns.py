"""A given that the symbols' values decide, as λ₁ = 1.6 does for [[1, ρ], [ρ, 1]]."""

from typing import Any

from exactpca.exact.number import Number, element
from exactpca.exact.polynomial import coefficients_in, factors, norm
from exactpca.exact.roots import roots_of
from exactpca.exact.tidy import descending_order, generators
from exactpca.exact.tower import Symbol
from exactpca.linalg.matrix import Matrix


def open_gap(derived: Any, stated: Any) -> Number | None:
    """A difference between the two that some values of the symbols might remove."""
    left, right = (
        list(x.entries) if isinstance(x, Matrix) else x if isinstance(x, tuple) else [x]
        for x in (derived, stated)
    )
    return next((a - b for a, b in zip(left, right, strict=False) if (a - b).is_symbolic), None)


def candidates(gap: Number) -> tuple[tuple[str, str], list[Number]] | None:
    """The gap's only symbol, and the values worth trying for it, largest first."""
    unknowns = [g for g in generators(gap) if isinstance(g, Symbol)]
    if len(unknowns) != 1:
        return None
    tower, top, _ = gap.fraction()
    polynomial = coefficients_in(element(tower, norm(tower, top)), unknowns[0]) or ()
    roots = [x for piece, _ in factors(polynomial) for x in roots_of(piece) if not x.is_complex]
    # The gap assumed one order of the eigenvalues; the other sign often gives the other order.
    roots = [x.expanded() for x in roots + [-x for x in roots if -x not in roots]]
    return (unknowns[0].name, unknowns[0].index), [roots[at] for at in descending_order(roots)]
