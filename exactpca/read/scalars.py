"""Single numbers of Python, NumPy and SymPy, as text or as formulas. Neither is imported."""

import numbers
from decimal import Decimal
from typing import Any

from exactpca import limits
from exactpca.errors import LimitError, ReadError
from exactpca.model import formula as tree
from exactpca.model.formula import Formula, Num, Sym
from exactpca.read.numerals import check_size, is_missing, quoted, too_long
from exactpca.read.tokens import tokens

LARGEST = 10**limits.DIGITS


def library(value: object) -> str:
    """The package that defines the value's class, or a class that it extends."""
    packages = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((name for name in packages if name in ("numpy", "pandas", "polars", "sympy")), "")


def listed(value: Any) -> Any:
    """An array, a series or a SymPy matrix as (nested) lists. Anything else stays as it is."""
    if isinstance(value, list | tuple):
        return value
    # Widening a float32 would add digits that nobody typed, so it goes by its text.
    narrow = str(getattr(value, "dtype", "")).lower().startswith(("float16", "float32"))
    match library(value):
        case "numpy" if narrow:
            value = value.astype(str)
        case "pandas" if narrow:
            return listed(value.to_numpy("float32", na_value=float("nan")))
        case "polars" if hasattr(value, "to_list"):
            return (value.cast(str) if narrow else value).to_list()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range) or type(value).__name__ == "Tuple":
        return list(value[: limits.TYPED_TOKENS + 1])
    return value


def is_absent(value: object) -> bool:
    if isinstance(value, str | float | Decimal) or library(value) == "numpy":
        return is_missing(str(value))
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def numeral(value: Any) -> str:
    """A real number's text, in which a float is its shortest decimal. Otherwise nothing."""
    if isinstance(value, bool) or type(value).__name__ == "timedelta64":
        return ""
    if isinstance(value, numbers.Rational) or type(value).__name__ in ("fmpz", "fmpq"):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(abs(top), bottom) >= LARGEST:
            raise too_long()
        return str(top) if bottom == 1 else f"{top}/{bottom}"
    sympy_float = getattr(value, "is_Float", False) is True
    if isinstance(value, float) or (sympy_float and _is_double(value)):
        return repr(float(value))
    return str(value) if sympy_float or isinstance(value, Decimal | numbers.Real) else ""


def _is_double(value: Any) -> bool:
    return bool(value._prec == 53 and (value.is_zero or 1e-300 < abs(value) < 1e300))


def from_numeral(text: str) -> Formula:
    """The formula of what `numeral` gives."""
    if text.startswith("-"):
        return tree.Signed("-", from_numeral(text[1:]))
    if not text[:1].isdigit():
        raise ReadError(f"{quoted(text)} is not a number")
    top, _, bottom = text.partition("/")
    check_size(top)
    return tree.Frac(Num(top), Num(bottom), flat=True) if bottom else Num(top)


def from_sympy(expression: Any) -> Formula:
    nodes = 0

    def walk(value: Any, depth: int) -> Formula:
        nonlocal nodes
        nodes += 1  # shared parts can make a small expression vast as a tree
        if depth > 2 * limits.NESTING or nodes > limits.TYPED_TOKENS:
            raise LimitError("the SymPy expression is too large")
        if text := numeral(value):
            return from_numeral(text)
        if value.is_Symbol:
            return _symbol(value.name)
        match kind := type(value).__name__:
            case "ImaginaryUnit" | "Pi":
                return Sym("pi" if kind == "Pi" else "i")
            case "GoldenRatio":
                return walk(value.expand(func=True), depth)
            case "ComplexRootOf":
                polynomial = walk(value.poly.as_expr(), depth + 1)
                return tree.Call("CRootOf", (polynomial, Num(str(value.index))))
            case "Add" | "Mul" | "Pow" | "Abs" | "cos" | "sin" | "acos":
                return _node(kind, tuple(walk(part, depth + 1) for part in value.args))
        raise ReadError(f"SymPy's {kind} cannot be read")

    return walk(expression, 0)


def _node(kind: str, inner: tuple[Formula, ...]) -> Formula:
    match kind, inner:
        case "Add", _:
            return tree.Sum(inner)
        case "Mul", _:
            return tree.Product(inner)
        case "Pow", (base, tree.Frac(Num("1"), Num("2"))):
            return tree.Sqrt(base)
        case "Pow", (base, exponent):
            return tree.Power(base, exponent)
        case "Abs", (body,):
            return tree.Fence(body, "abs")
    return tree.Call("arccos" if kind == "acos" else kind, inner)


def _symbol(name: str) -> Sym:
    try:
        found = [token.value for token in tokens(name)]
    except ReadError:
        found = []
    match found:
        case [Sym() as symbol] if symbol not in (Sym("i"), Sym("pi")):
            return symbol
    raise ReadError(
        f"the symbol {quoted(name)} needs another name: one letter or a Greek name, "
        "with an optional index, other than i, I and pi"
    )
