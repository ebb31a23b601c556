"""The symbols of one problem, and what it assumes of them."""

from collections.abc import Iterable

from exactpca.exact.number import ONE, Number, Rational, element, generator_value
from exactpca.exact.polynomial import norm
from exactpca.exact.roots import RootGenerator
from exactpca.exact.tower import Assumptions, Symbol


class Scope:
    """`label` must differ between problems that assume different things."""

    def __init__(self, label: str = "") -> None:
        self._assumptions = Assumptions(label)
        self.symbols: dict[tuple[str, str], Symbol] = {}

    def symbol(self, name: str, index: str = "") -> Symbol:
        return self.symbols.setdefault((name, index), Symbol(name, index, self._assumptions))

    def value(self, name: str, index: str = "") -> Number:
        return generator_value(self.symbol(name, index))

    def assume_nonnegative(self, x: Number) -> None:
        tower, top, bottom = x.fraction()
        self._assumptions.nonnegative.append((tower, tower.reduce(top * bottom)))


def open_part(x: Number) -> Number:
    """What is left of x, with the same sign, without its factors of known sign."""
    tower, top, bottom = x.fraction()
    constant, factors = (top * bottom).factor()
    part = ONE if constant > 0 else -ONE
    for factor, power in factors:
        if power % 2:
            value = element(tower, factor)
            part *= value.sign() or value
    return part


def vanishing_factors(numbers: Iterable[Number]) -> list[Number]:
    """Polynomials in the symbols such that, where none is zero, none of the numbers is."""
    found: list[Number] = []
    for x in numbers:
        tower, top, _ = x.fraction()
        if any(isinstance(g, RootGenerator) and g.is_symbolic for g in tower.least(top).generators):
            continue
        for factor, _ in norm(tower, top).factor()[1] if x.is_symbolic else ():
            value, constant = element(tower, factor), factor.coefficient(len(factor) - 1)
            has_constant = not any(factor.monomial(len(factor) - 1))
            stays_apart = has_constant and (value / Rational(constant) - 1).sign() == 1
            if not stays_apart and not any(value in (known, -known) for known in found):
                found.append(value)
    return found
