"""Numbers as a SymPy domain, so that its matrix and polynomial routines run on them."""

from sympy.polys.domains.characteristiczero import CharacteristicZero
from sympy.polys.domains.field import Field
from sympy.polys.domains.simpledomain import SimpleDomain

from exactpca.exact.number import ONE, ZERO, Number, Rational


class _Numbers(Field, CharacteristicZero, SimpleDomain):  # type: ignore[misc]
    rep = alias = "NUMBERS"
    dtype = Number
    zero = ZERO
    one = ONE
    has_assoc_Ring = False
    has_assoc_Field = True

    def __init__(self) -> None:
        pass

    def new(self, value: Number | int) -> Number:
        return value if isinstance(value, Number) else Rational(value)

    def convert(self, value: Number | int, base: object = None) -> Number:
        return self.new(value)


NUMBERS = _Numbers()
