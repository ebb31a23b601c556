"""Chains rules from the givens to what is asked, lazily, and keeps the trace."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import exactpca.derive.rules  # noqa: F401 (fills RULES)
from exactpca.derive.conventions import Conventions
from exactpca.derive.problem import Problem
from exactpca.derive.quantities import split
from exactpca.derive.rule import RULES, Compute, Missing, UndefinedError, require
from exactpca.exact.number import Number, Rational, Vector, is_integer
from exactpca.exact.work import Allowance
from exactpca.lazy import cached_property
from exactpca.linalg.matrix import Matrix
from exactpca.linalg.spectrum import Spectrum

GIVEN = "given"


class Fact(NamedTuple):
    name: str
    value: Any
    rule: str
    inputs: tuple[str, ...]

    @property
    def number(self) -> int:
        return split(self.name)[1]


class Derivation:
    """Everything that follows from `givens`.

    `variants` puts other computations in the place of rules, by id: that is what a mistake is.
    """

    def __init__(
        self,
        problem: Problem,
        givens: Mapping[str, Any],
        variants: Mapping[str, Compute] | None = None,
    ) -> None:
        self.problem = problem
        self.givens = givens
        self.task: str = problem.task
        self.conventions: Conventions = problem.conventions
        self._variants = variants or {}
        self._facts = {name: Fact(name, value, GIVEN, ()) for name, value in givens.items()}
        self._in_progress: set[str] = set()
        self._failed: set[str] = set()
        self._reading: list[list[str]] = []

    def fact(self, name: str) -> Fact | None:
        """How the quantity is found, or None if the givens do not settle it."""
        if name in self._facts:
            return self._facts[name]
        if name in self._in_progress or name in self._failed:
            return None
        self._in_progress.add(name)
        try:
            with Allowance():
                return self._search(name)
        except UndefinedError:
            self._failed.clear()
            raise
        finally:
            self._in_progress.discard(name)

    def _search(self, name: str) -> Fact | None:
        pattern, number = split(name)
        for rule in RULES.get(pattern, ()):
            if self.task not in rule.tasks:
                continue
            inputs: list[str] = []
            self._reading.append(inputs)
            try:
                value = self._variants.get(rule.id, rule.compute)(self, number)
            except (Missing, ZeroDivisionError):
                # A relation run backwards says nothing where it would divide by zero.
                continue
            finally:
                self._reading.pop()
            # What failed so far may have failed for want of this.
            self._failed.clear()
            self._facts[name] = Fact(name, value, rule.id, tuple(dict.fromkeys(inputs)))
            return self._facts[name]
        self._failed.add(name)
        return None

    def trace(self, names: Iterable[str]) -> list[Fact]:
        """The facts that these quantities rest on, each after its inputs."""
        ordered: dict[str, Fact] = {}

        def visit(name: str) -> None:
            if name not in ordered and (fact := self.fact(name)):
                for needed in fact.inputs:
                    visit(needed)
                ordered[name] = fact

        for name in names:
            visit(name)
        return list(ordered.values())

    def exists(self, name: str) -> bool:
        """Whether the quantity is both settled and defined."""
        try:
            return self.has(name)
        except UndefinedError:
            return False

    @cached_property
    def mentioned(self) -> list[int]:
        return sorted({number for name in self.givens if (number := split(name)[1])})

    @cached_property
    def rounding(self) -> Number:
        sizes = (
            (g.slack, g.value[0] if isinstance(g.value, tuple) else g.value)
            for g in self.problem.givens
        )
        shares = (2 * slack / abs(x.value) for slack, x in sizes if isinstance(x, Rational) and x)
        return Rational(sum(shares))

    def is_given(self, name: str) -> bool:
        return name in self.givens

    def has(self, name: str) -> bool:
        return self.fact(name) is not None

    def __getitem__(self, name: str) -> Any:
        fact = self.fact(name)
        if fact is None:
            raise Missing
        if self._reading:
            self._reading[-1].append(name)
        return fact.value

    def number(self, name: str) -> Number:
        return self[name]  # type: ignore[no-any-return]

    def count(self, name: str) -> int:
        value = self[name]
        require(is_integer(value))
        return int(value.value.p)

    def vector(self, name: str) -> Vector:
        return self[name]  # type: ignore[no-any-return]

    def matrix(self, name: str) -> Matrix:
        return self[name]  # type: ignore[no-any-return]

    @property
    def spectrum(self) -> Spectrum:
        return self["spectrum"]  # type: ignore[no-any-return]
