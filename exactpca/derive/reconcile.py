"""Settles which givens an answer rests on.

Each given is weighed against those before it. One that they already imply is redundant or a
contradiction; one that would make them impossible is a contradiction too.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from exactpca.derive.agreement import agree, product_slack, sum_slack
from exactpca.derive.engine import GIVEN, Derivation
from exactpca.derive.impossible import impossibilities
from exactpca.derive.problem import Given, Problem
from exactpca.derive.quantities import split
from exactpca.derive.rules.data import standardized_variance
from exactpca.derive.rules.eigenvalues import descending
from exactpca.derive.unknowns import candidates, open_gap
from exactpca.derive.validate import (
    is_negative,
    stated_name,
    validate_given,
    validate_together,
    validate_whole,
    variable_count,
)
from exactpca.errors import ProblemError, ReadError
from exactpca.exact.number import ZERO, Number, Rational, Vector, dot
from exactpca.exact.polynomial import monic
from exactpca.exact.roots import add_up
from exactpca.exact.tidy import apparent_sign, tidy_direction
from exactpca.linalg.matrix import Matrix
from exactpca.linalg.vectors import scaled, squared_length, unit
from exactpca.notation.portable import show
from exactpca.phrases import in_words

_LISTS = {"eigenvalues": "lambda", "sdev": "sdev", "pve": "pve", "cumulative": "cumulative"}
_STATED_VECTORS = ("v#", "direction#", "partial#")


@dataclass(frozen=True)
class Contradiction:
    name: str
    """The given that the answer does not use as it stands."""
    cause: str
    remedy: str
    """What the answer does about it."""

    @property
    def message(self) -> str:
        return f"{self.cause} {self.remedy}"


@dataclass(frozen=True)
class Worked:
    derivation: Derivation
    contradictions: tuple[Contradiction, ...]

    @property
    def problem(self) -> Problem:
        return self.derivation.problem


def reconcile(problem: Problem) -> Worked:
    for given in problem.givens:
        validate_given(problem, given)
    state = _Reconciler(_with_inferred_divisor(problem))
    for given in sorted(_unpacked(problem), key=lambda given: _precedence(problem, given)):
        state.weigh(given)
        if state.gap is not None and (solved := _with_symbol_solved(problem, state.gap)):
            return solved
        state.gap = None
    validate_whole(state.derivation)
    state.check_standardized_total()
    return Worked(state.derivation, tuple(state.contradictions))


def _with_symbol_solved(problem: Problem, gap: Number) -> Worked | None:
    """The problem at the largest value of its symbol for which all the givens agree."""
    if problem.sheet is None or (found := candidates(gap)) is None:
        return None
    (key, values), fitting = found, []
    for value in values:
        with suppress(ProblemError, ReadError):
            worked = reconcile(Problem.of(problem.sheet, {**problem.scope.fixed, key: value}))
            fitting += [(value, worked)] * (not worked.contradictions)
    if not fitting:
        return None
    first = fitting[0][1]
    rivals = first.problem.rivals + tuple((key, value) for value, _ in fitting[1:])
    return Worked(Derivation(replace(first.problem, rivals=rivals), first.derivation.givens), ())


def _precedence(problem: Problem, given: Given) -> int:
    """Wholes come before their parts, and otherwise the order is as written."""
    if problem.matrix and given.name == {"gram": "n", "R": "sd"}.get(problem.matrix.name):
        return 1
    if isinstance(given.value, Matrix):
        return 0
    if given.name == "p":
        return 2
    return 3 if given.name in (*_LISTS, "singular_values", "charpoly") else 4


def _unpacked(problem: Problem) -> Iterator[Given]:
    """Lists in order, and a list of only the leading components as its separate values."""
    sizes = [g.value for g in problem.givens if g.name == "p"]
    sizes += [Rational(count) for given in problem.givens if (count := variable_count(given))]
    sizes += [Rational(problem.matrix.value.shape[1])] if problem.matrix else []
    for given in problem.givens:
        name, value = given.name, given.value
        if name in ("eigenvalues", "singular_values", "sdev", "pve"):
            value = descending(value)
        elif name == "charpoly":
            if len(value) < 2 or not value[0]:
                raise ProblemError("charpoly must be a polynomial in λ.")
            value = monic(value)
        elif split(name)[0] == "v#" and problem.task == "eigen":
            name = f"direction{split(name)[1]}"
        is_short = name in _LISTS and bool(sizes) and is_negative(len(value) - sizes[0])
        if name in ("pve", "cumulative"):
            reached = add_up(value) if name == "pve" else value[-1]
            is_short = is_short or not agree(reached, Rational(1), sum_slack(given))
        if is_short:
            yield from (
                Given(f"{_LISTS[name]}{j}", x, given.formula) for j, x in enumerate(value, 1)
            )
        else:
            yield Given(name, value, given.formula)


def _with_inferred_divisor(problem: Problem) -> Problem:
    """Asked for the divisor, take n where the singular values and the variances say so."""
    if "divisor" not in problem.find or problem.matrix or not (n := problem.given("n")):
        return problem
    without = Derivation(problem, {g.name: g.value for g in problem.givens if g is not n})
    if without.has("divisor") and without["divisor"] == n.value:
        return replace(problem, conventions=replace(problem.conventions, divisor="n"))
    return problem


def _first_difference(name: str, derived: Matrix, stated: Matrix) -> str:
    for i, (own, other) in enumerate(zip(derived.rows, stated.rows, strict=False), 1):
        for j, (a, b) in enumerate(zip(own, other, strict=False), 1):
            if a != b:
                return f"{show(a)} in row {i}, column {j}"
    return f"{name} another shape"


class _Reconciler:
    def __init__(self, problem: Problem) -> None:
        self.derivation = Derivation(problem, {})
        self.contradictions: list[Contradiction] = []
        self.gap: Number | None = None
        """What the last given would need to be zero, if it left that to the symbols."""
        self._accepted: dict[str, Given] = {}

    def weigh(self, given: Given) -> None:
        if not self._accepted and isinstance(given.value, Matrix):
            self._accept(given, self._with(given))
            return
        validate_together(self.derivation, given)
        pattern, number = split(given.name)
        if pattern == "v#" and not agree(
            squared_length(given.value), Rational(1), product_slack(given, given)
        ):
            self._contradict(
                given.name,
                f"{given.name} has squared length {show(squared_length(given.value))}, but it must"
                " be a unit vector.",
                "The answer uses its direction only.",
            )
            given = Given(f"direction{number}", given.value, given.formula)
        if self.derivation.exists(stated_name(given.name)):
            self._compare(given)
            return
        trial = self._with(given)
        reason = next(impossibilities(trial, given, self._accepted.values()), None)
        if reason is None:
            self._accept(given, trial)
        elif not self._accepted:
            raise ProblemError(f"{given.name} cannot be right: {reason}.")
        else:
            self._reject(given, reason, list(self._accepted))

    def _with(self, given: Given) -> Derivation:
        return Derivation(
            self.derivation.problem, {**self.derivation.givens, given.name: given.value}
        )

    def _accept(self, given: Given, derivation: Derivation) -> None:
        self._accepted[given.name] = given
        self.derivation = derivation

    def _contradict(self, name: str, cause: str, remedy: str) -> None:
        self.contradictions.append(Contradiction(name, cause, remedy))

    def _reject(self, given: Given, reason: str, sources: list[str]) -> None:
        name, used = stated_name(given.name), in_words(map(stated_name, sources))
        is_short = isinstance(given.value, Number | tuple) and name == given.name
        stated = f"{name} = {show(given.value)}" if is_short else name
        verb = "contradicts" if self.gap is None else "does not follow from"
        kept = "the first" if sources == [given.name] else used
        self._contradict(
            given.name,
            f"The given {stated} {verb} {'an earlier line' if kept != used else used}: {reason}.",
            f"The answer uses {kept} and leaves this one out.",
        )

    def _compare(self, given: Given) -> None:
        name = stated_name(given.name)
        derived, stated = self.derivation[name], given.value
        if split(given.name)[0] in _STATED_VECTORS:
            if self._fits_vector(given, derived):
                return
        elif name in ("singular_values", "eigenvalues") and len(derived) != len(stated):
            size = max(len(derived), len(stated))
            padded = [(x + (ZERO,) * size)[:size] for x in (derived, stated)]
            if agree(padded[0], padded[1], given.slack):
                return
        elif agree(derived, stated, given.slack):
            return
        sources = [fact.name for fact in self.derivation.trace([name]) if fact.rule == GIVEN]
        self.gap = open_gap(derived, stated) if name == given.name else None
        found = (
            f"{name} = {show(derived)}"
            if not isinstance(derived, Matrix)
            else _first_difference(name, derived, stated)
        )
        self._reject(
            given, f"that would give {found}{self._under_the_other_divisor(given)}", sources
        )

    def _under_the_other_divisor(self, given: Given) -> str:
        problem = self.derivation.problem
        other = problem.conventions.other_divisor
        changed = replace(problem, conventions=replace(problem.conventions, divisor=other))
        trial = Derivation(changed, self.derivation.givens)
        agrees = trial.exists(given.name) and agree(trial[given.name], given.value, given.slack)
        return f" (all would agree with divisor = {other})" if agrees else ""

    def _fits_vector(self, given: Given, derived: Vector) -> bool:
        """A given eigenvector that is right chooses its own sign."""
        pattern, number = split(given.name)
        derivation, stated = self.derivation, given.value
        if pattern == "direction#":
            stated = unit(stated)
        elif pattern == "partial#":
            stated, derived = stated.known, derived[: stated.place] + derived[stated.place + 1 :]
        if agree(derived, stated, given.slack):
            return True
        if agree(scaled(derived, -1), stated, given.slack):
            problem = derivation.problem
            conventions = replace(problem.conventions, flips=problem.conventions.flips ^ {number})
            self.derivation = Derivation(
                replace(problem, conventions=conventions), derivation.givens
            )
            return not derivation.is_given(f"v{number}")
        if pattern == "partial#" or not derivation.has("spectrum"):
            return False
        spectrum = derivation.spectrum
        if derivation.matrix("subject").times(stated) != scaled(
            stated, derivation[f"lambda{number}"]
        ):
            return False
        tied = spectrum.space_of(number).numbers
        if spectrum.matrix.is_symmetric and not spectrum.weights and len(tied) > 1:
            if any(
                dot(stated, derivation.givens.get(f"chosen{j}", scaled(stated, 0))) for j in tied
            ):
                return False
            direction = tidy_direction(stated)
            chosen = scaled(direction, apparent_sign(dot(direction, stated)))
            self.derivation = self._with(Given(f"chosen{number}", chosen))
        return True

    def check_standardized_total(self) -> None:
        derivation = self.derivation
        given = self._accepted.get("eigenvalues")
        if given and derivation.conventions.standardize and derivation.has("mean_eigenvalue"):
            total, expected = (
                add_up(given.value),
                len(given.value) * standardized_variance(derivation),
            )
            if not agree(total, expected, sum_slack(given)):
                self._contradict(
                    "standardize",
                    f"The eigenvalues add up to {show(total)}, but {len(given.value)} standardized"
                    f" variables have total variance {show(expected)}.",
                    "The answer uses the eigenvalues' own sum; if the list is incomplete, give p.",
                )
