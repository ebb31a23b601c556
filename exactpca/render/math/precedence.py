"""How tightly each kind of formula holds together, which decides where brackets go."""

from enum import IntEnum

from exactpca.model import formula as f


class Rank(IntEnum):
    LIST = 0
    RELATION = 1
    SUM = 2
    SIGNED = 3
    QUOTIENT = 4
    """Written with a slash or a big sigma, so that a factor behind it could be misread."""
    PRODUCT = 5
    POWER = 6
    ATOM = 7


def rank(formula: f.Formula, linear: bool) -> Rank:
    """With `linear`, every fraction is written with a slash."""
    match formula:
        case f.Num(digits):
            return Rank.QUOTIENT if "e" in digits.lower() else Rank.ATOM
        case f.Sum((only,)) | f.Product((only,)) | f.Vector((only,), True) | f.Chain(only, ()):
            return rank(only, linear)
        case f.Vector(_, True):
            return Rank.LIST
        case f.Chain():
            return Rank.RELATION
        case f.Sum():
            return Rank.SUM
        case f.Signed():
            return Rank.SIGNED
        case f.Frac(top, _, flat) if flat or linear:
            return Rank.SIGNED if rank(top, linear) == Rank.SIGNED else Rank.QUOTIENT
        case f.BigSum():
            return Rank.QUOTIENT
        case f.Product(factors):
            return Rank.SIGNED if opens_with_sign(factors) else Rank.PRODUCT
        case f.Decorated(_, "percent"):
            return Rank.PRODUCT
        case f.Frac() | f.Power() | f.Sqrt() | f.Call() | f.Decorated(_, "transpose"):
            return Rank.POWER
    return Rank.ATOM


def opens_with_sign(factors: tuple[f.Formula, ...]) -> bool:
    """`-3x` needs no brackets, but a product of plain numbers reads better as `(-3)(-2)`."""
    return (
        len(factors) > 1
        and isinstance(factors[0], f.Signed)
        and not isinstance(factors[1], f.Signed | f.Num)
    )
