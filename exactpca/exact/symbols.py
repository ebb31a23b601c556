"""The symbols of one problem, and what it assumes of them."""

from exactpca.exact.number import Number, generator_value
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
