"""Givens that no data could have, though no one of them follows from the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from exactpca.derive.agreement import agree, product_slack
from exactpca.derive.engine import Derivation
from exactpca.derive.problem import Given
from exactpca.derive.quantities import split
from exactpca.derive.validate import (
    is_negative,
    stated_name,
)
from exactpca.exact.number import ZERO, Number, Rational, dot, is_integer
from exactpca.exact.radicals import absolute
from exactpca.exact.roots import add_up
from exactpca.notation.portable import show


def impossibilities(trial: Derivation, given: Given, accepted: Iterable[Given]) -> Iterator[str]:
    """Why `trial`, which adds `given` to those `accepted`, cannot describe any data."""
    if trial.task == "eigen" or (trial.problem.matrix and trial.exists("table")):
        return
    for name, least in (("n", 2), ("p", 1)):
        count = trial[name] if trial.exists(name) else Rational(least)
        if not count.is_symbolic and (not is_integer(count) or is_negative(count - least)):
            yield f"{name} would be {show(count)}"
    if trial.problem.matrix:
        yield from _unequal_divisors(trial)
        yield from _too_few_observations(trial)
        return
    vectors = [g for g in accepted if split(g.name)[0] in ("v#", "direction#")]
    for other in vectors if split(given.name)[0] in ("v#", "direction#") else ():
        product = dot(other.value, given.value)
        if not agree(product, ZERO, product_slack(given, other)):
            yield f"its dot product with {stated_name(other.name)} is {show(product)}, not 0"
    yield from _impossible_variances(trial)


def _unequal_divisors(trial: Derivation) -> Iterator[str]:
    """With a covariance matrix, one singular value fixes all the others."""
    if not trial.is_given("singular_values") or not trial.exists("divisor"):
        return
    pairs = zip(trial.vector("singular_values"), trial.vector("eigenvalues"), strict=False)
    for j, (size, variance) in enumerate(pairs, 1):
        gap = size * size - trial["divisor"] * variance
        if not gap.is_symbolic and is_negative(trial.rounding * size * size - absolute(gap)):
            yield f"s{j} squared is not {show(trial['divisor'])} times lambda{j}"


def _impossible_variances(trial: Derivation) -> Iterator[str]:
    size = trial.count("size") if trial.exists("size") and is_integer(trial["size"]) else 0
    numbers = sorted({*trial.mentioned, *range(1, size + 1)})

    def known(stem: str) -> list[tuple[str, Number]]:
        return [(f"{stem}{j}", trial[f"{stem}{j}"]) for j in numbers if trial.exists(f"{stem}{j}")]

    for stem in ("lambda", "s", "pve"):
        values = known(stem)
        for name, value in values:
            if value.is_complex or is_negative(value):
                yield f"{name} would be {show(value)}, which no variance gives"
        for (first, a), (second, b) in pairwise(values):
            if is_negative(a - b):
                yield f"{second} would be {show(b)}, which is more than {first} = {show(a)}"
    shares = [value for _, value in known("pve")]
    if not trial.is_given("pve") and is_negative(1 - add_up(shares)):
        yield "the components would hold more than the total variance"
    if (
        size
        and not trial.is_given("pve")
        and trial.exists("pve1")
        and is_negative(trial["pve1"] * size - 1)
    ):
        yield f"the largest of {size} components would hold less than their average"
    yield from _too_few_observations(trial, sum(bool(value) for _, value in known("s")))


def _too_few_observations(trial: Derivation, nonzero: int | None = None) -> Iterator[str]:
    if trial.task == "pca" and trial.exists("n") and (nonzero is not None or trial.exists("rank")):
        nonzero = trial.count("rank") if nonzero is None else nonzero
        if is_negative(trial["n"] - 1 - nonzero):
            count = show(trial["n"])
            yield f"{count} centered observations cannot have {nonzero} non-zero components"
