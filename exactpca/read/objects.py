"""Python's numbers, lists, arrays and frames. No library is imported to recognize its objects."""

import numbers
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any

from exactpca import limits
from exactpca.errors import ExactPCAError, LimitError, ReadError
from exactpca.model import formula as tree
from exactpca.model.dataset import Origin
from exactpca.model.formula import Formula
from exactpca.model.sheet import Grid
from exactpca.read import numerals
from exactpca.read.formula import read_formula
from exactpca.read.layout import chosen, is_index_name, is_numeric
from exactpca.read.lists import ragged
from exactpca.read.numerals import Column, is_missing, quoted
from exactpca.read.options import DEFAULTS, TableOptions
from exactpca.read.rows import Block, HeldRows, check_shape
from exactpca.read.table import ratio

_LARGEST = 10**limits.DIGITS
_STEP = 4_000
_NO_ORIGIN = Origin()


def _library(value: object) -> str:
    """The package that defines the value's class, or a class that it extends."""
    packages = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((name for name in packages if name in ("numpy", "pandas", "polars", "sympy")), "")


def read_object(source: Any, options: TableOptions) -> Grid:
    if options is DEFAULTS and (block := _whole_numbers(source)):
        return Grid(HeldRows((block,)), _NO_ORIGIN)
    if _library(source) in ("pandas", "polars") and hasattr(source, "shape"):
        columns, origin = _frame(source, options)
    else:
        columns, origin = _columns(source), _NO_ORIGIN
    return read_columns(columns, origin, options)


def _whole_numbers(source: Any) -> Block | None:
    """The commonest input, a list of lists of ints, with no detour."""
    if type(source) is not list or set(map(type, source)) != {list}:
        return None
    if len(set(map(len, source))) != 1 or len(source) > _STEP:
        return None
    entries = list(chain.from_iterable(zip(*source, strict=True)))
    if set(map(type, entries)) != {int} or max(max(entries), -min(entries)) >= _LARGEST:
        return None
    check_shape(len(source), len(source[0]))
    return Block(len(source), entries, (1,) * len(source[0]))


def _listed(value: Any) -> Any:
    """An array or a matrix as nested lists; anything else as it is."""
    if _library(value) == "numpy" and value.dtype.kind == "f" and value.dtype.itemsize != 8:
        value = value.astype(str)  # widening a float32 would add digits that nobody typed
    if hasattr(value, "toarray"):
        raise ReadError("a sparse matrix cannot be read; pass matrix.toarray()")
    if _library(value) in ("pandas", "polars") and hasattr(value, "to_numpy"):
        return _series(value) if len(value.shape) == 1 else _listed(value.to_numpy())
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, range) or type(value).__name__ == "Tuple" else value


def _columns(source: Any) -> list[Sequence[Any]]:
    if len(shape := getattr(source, "shape", ())) == 2:
        check_shape(max(shape), min(shape) if min(shape) > limits.TABLE_COLUMNS else 0)
    rows = _listed(source)
    if not isinstance(rows, list | tuple):
        raise ReadError(
            f"a matrix is text, a path, a list of rows, an array or a frame, not {type(source).__name__}"
        )
    rows = [row if type(row) is list else _listed(row) for row in rows]
    if not any(isinstance(row, list | tuple) for row in rows):
        rows = [rows]
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple):
            raise ReadError(f"row {number} is not a list")
        if len(row) != len(rows[0]):
            raise ReadError(ragged(number, len(row), len(rows[0])))
    return list(zip(*rows, strict=True))


def _series(series: Any) -> list[Any]:
    kind = str(series.dtype).lower()
    values: list[Any] = series.to_list()
    if kind.startswith(("float32", "float16")):
        import struct

        code = "f" if "32" in kind else "e"

        def shortest(value: float) -> str:
            packed = struct.pack(code, value)
            texts = (format(value, f".{digits}g") for digits in range(1, 10))
            return next(
                text
                for text in texts
                if abs(float(text)) <= (3.4028235e38 if code == "f" else 65519)
                and struct.pack(code, float(text)) == packed
            )

        return [shortest(v) if isinstance(v, float) and v - v == 0 else v for v in values]
    return values


def _frame(frame: Any, options: TableOptions) -> tuple[list[Sequence[Any]], Origin]:
    """The columns that hold numbers or were asked for, and the names of all."""
    if len(frame.shape) == 1:
        frame = frame.to_frame()
    check_shape(frame.shape[0], 0)
    names = [str(name) for name in frame.columns]
    pandas = _library(frame) == "pandas"
    series = [column for _, column in frame.items()] if pandas else frame.get_columns()
    columns = [_series(column) for column in series]
    everything = range(len(names))
    numeric = [
        at for at in everything if not is_index_name(names[at]) and _holds_numbers(columns[at])
    ]
    used = numeric
    if options.columns and not options.transpose:
        used = chosen(options.columns, names, everything)
    if not used:
        raise ReadError("no column of the frame holds numbers")
    labels = [at for at in everything if at not in used and at not in numeric]
    stubs: Sequence[Any] = columns[labels[0]] if labels else ()
    if pandas and type(frame.index).__name__ != "RangeIndex":
        stubs = frame.index
    named = not pandas or type(frame.columns).__name__ != "RangeIndex"
    origin = Origin(
        variables=tuple(names[at] for at in used) if named else (),
        labels=tuple(names[at] for at in labels),
        row_labels=tuple(map(str, stubs[: limits.TABLE_COLUMNS])),
    )
    return [columns[at] for at in used], origin


def _holds_numbers(values: Sequence[Any]) -> bool:
    given = [value for value in values[:1000] if not _is_absent(value)]
    if not given:
        return True
    if all(isinstance(value, str) for value in given):
        return is_numeric(given)
    return any(
        (isinstance(value, numbers.Number) and not isinstance(value, bool))
        or _library(value) == "sympy"
        for value in given
    )


def _is_absent(value: object) -> bool:
    if isinstance(value, str):
        return is_missing(value)
    if isinstance(value, Decimal):
        return not value.is_finite()
    if isinstance(value, float) or _library(value) == "numpy":
        return is_missing(str(value))
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def read_columns(columns: list[Sequence[Any]], origin: Origin, options: TableOptions) -> Grid:
    """Columns of Python values or of formulas, turned, picked and thinned as the options say."""
    if not columns or not columns[0]:
        raise ReadError("the matrix has no entries")
    if options.transpose:
        columns = list(zip(*columns, strict=True))
        names = origin.row_labels if len(origin.row_labels) == len(columns) else ()
        origin = Origin(origin.source, names, (), origin.variables)
    if options.columns and (options.transpose or not origin.variables):
        names = origin.variables or ("",) * len(columns)
        used = chosen(options.columns, names, range(len(columns)))
        columns = [columns[at] for at in used]
        origin = replace(origin, variables=tuple(filter(None, (names[at] for at in used))))
    check_shape(len(columns[0]), len(columns))
    if options.drop_missing:
        columns, origin = _without_missing(columns, origin)
    origin = replace(origin, row_labels=origin.row_labels[:100])
    blocks = []
    for start in range(0, len(columns[0]), _STEP):
        parts = [_rational(column[start : start + _STEP]) for column in columns]
        if None in parts:
            return Grid(tree.Matrix(tuple(_formula_rows(columns, origin))), origin)
        blocks.append(Block.of([part for part in parts if part]))
        if options.progress is not None:
            options.progress(start + blocks[-1].height)
    return Grid(HeldRows(tuple(blocks)), origin)


def _without_missing(
    columns: list[Sequence[Any]], origin: Origin
) -> tuple[list[Sequence[Any]], Origin]:
    def spoiled(value: object) -> bool:
        typo = origin.variables and isinstance(value, str) and not numerals.marks(value)
        return bool(typo) or _is_absent(value)

    kept = [at for at, row in enumerate(zip(*columns, strict=True)) if not any(map(spoiled, row))]
    if not kept:
        raise ReadError("no row is left: each one has a missing value")
    labels = tuple(origin.row_labels[at] for at in kept[:100] if at < len(origin.row_labels))
    origin = replace(origin, row_labels=labels, dropped_rows=len(columns[0]) - len(kept))
    return [[column[at] for at in kept] for column in columns], origin


def _rational(values: Sequence[Any]) -> Column | None:
    kinds = set(map(type, values))
    if kinds <= {int, Fraction} or all(
        issubclass(kind, numbers.Rational) for kind in kinds - {bool}
    ):
        if bool in kinds:
            return None
        if not kinds <= {int, Fraction}:
            values = [Fraction(int(value.numerator), int(value.denominator)) for value in values]
        if any(max(abs(value.numerator), value.denominator) >= _LARGEST for value in values):
            raise numerals.too_long()
        return numerals.fractions(values)
    if kinds == {float}:
        return numerals.column(list(map(repr, values)), ".")
    texts = list(map(_numeral, values))
    # In a list, "(1)" and "1 000" are typed mathematics, not a spreadsheet's formats.
    plain = not any(sign in text for text in texts for sign in "(, '")
    return numerals.column(texts, ".") if plain else None


def _numeral(value: Any) -> str:
    """A real number's text, and an empty one for anything else."""
    if isinstance(value, bool):
        return ""
    if isinstance(value, numbers.Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(abs(top), bottom) >= _LARGEST:
            raise numerals.too_long()
        return str(top) if bottom == 1 else f"{top}/{bottom}"
    if getattr(value, "is_Float", False) and value._prec == 53:
        return repr(float(value)) if float(value) or not value else str(value)
    if isinstance(value, float):
        return repr(float(value))
    textual = isinstance(value, str | Decimal | numbers.Real) or getattr(value, "is_Float", False)
    return str(value).strip() if textual or type(value).__name__ in ("fmpz", "fmpq") else ""


def _formula_rows(columns: list[Sequence[Any]], origin: Origin) -> Iterator[tuple[Formula, ...]]:
    for number, row in enumerate(zip(*columns, strict=True), 1):
        entries = []
        for at, value in enumerate(row):
            try:
                if _is_absent(value):
                    raise ReadError(
                        f"{quoted(str(value))} is a missing value; drop_missing drops such rows"
                    )
                if origin.variables and isinstance(value, str) and not numerals.marks(value):
                    raise ReadError(f"{quoted(value)} is not a number")
                entries.append(_entry(value))
            except ExactPCAError as error:
                column = quoted(origin.variables[at]) if origin.variables else at + 1
                raise type(error)(f"row {number}, column {column}: {error}") from None
        if number * len(row) > limits.TYPED_TOKENS and all(map(_is_present, columns)):
            raise LimitError("the matrix is too long to have entries that are not rational")
        if number * len(row) <= limits.TYPED_TOKENS:
            yield tuple(entries)


def _is_present(column: Sequence[Any]) -> bool:
    return True


def _entry(value: object) -> Formula:
    entry = converted(value, 2)
    if isinstance(entry, tree.Vector | tree.Matrix):
        raise ReadError("a list stands where one entry should")
    return entry


def converted(value: Any, depth: int = 0) -> Formula:
    if isinstance(value, str):
        return read_formula(value)
    if isinstance(value, Formula):
        return value
    if isinstance(value, bool):
        if depth:
            raise ReadError(f"{value} is not a number")
        return tree.Words("yes" if value else "no")
    if text := _numeral(value):
        if is_missing(text):
            raise ReadError(f"{quoted(text)} is not a number")
        return read_formula(text)
    if isinstance(value, complex):
        imaginary = tree.Product((converted(value.imag), tree.Sym("i")))
        return tree.Sum((converted(value.real), imaginary))
    if (
        _library(value) == "sympy"
        and not hasattr(value, "tolist")
        and value.is_Atom | hasattr(value, "as_coeff_Mul")
    ):
        return _from_sympy(value, 0, [limits.TYPED_TOKENS])
    listed = _listed(value)
    if not isinstance(listed, list | tuple):
        if listed is not value:
            return converted(listed, depth)
        raise ReadError(f"a {type(value).__name__} is not a number or a list of numbers")
    if depth >= 2:
        raise ReadError("a list stands where one entry should")
    if not 0 < len(listed) <= limits.TYPED_TOKENS:
        raise ReadError(f"a list here has from 1 to {limits.TYPED_TOKENS:,} entries")
    entries = tuple(
        tree.Mark("?") if item is None else converted(item, depth + 1) for item in listed
    )
    if not any(isinstance(entry, tree.Vector) for entry in entries):
        return tree.Vector(entries)
    rows = [entry.entries if isinstance(entry, tree.Vector) else (entry,) for entry in entries]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ReadError(ragged(number, len(row), len(rows[0])))
    return tree.Matrix(tuple(rows))


def _from_sympy(value: Any, depth: int, budget: list[int]) -> Formula:
    """`budget` counts the nodes down: a shared subtree can make a small expression vast."""
    budget[0] -= 1
    if depth > 2 * limits.NESTING or budget[0] < 0:
        raise LimitError("the SymPy expression is too large")
    kind = type(value).__name__
    if value.is_Rational:
        return ratio(int(value.p), 1) if value.q == 1 else converted(value)
    if value.is_Float:
        return converted(value)
    if value.is_Symbol:
        try:
            symbol = read_formula(value.name)
        except ReadError:
            symbol = None
        if not isinstance(symbol, tree.Sym) or symbol in (tree.Sym("i"), tree.Sym("pi")):
            raise ReadError(
                f"the symbol {quoted(value.name)} needs another name: "
                "one letter or a Greek name, other than i, I and pi"
            )
        return symbol
    if kind in ("ImaginaryUnit", "Pi"):
        return tree.Sym("pi" if kind == "Pi" else "i")
    if kind in ("GoldenRatio", "AlgebraicNumber"):
        plain = value.expand(func=True) if kind == "GoldenRatio" else value.as_expr()
        return _from_sympy(plain, depth + 1, budget)
    if kind == "ComplexRootOf":
        polynomial = _from_sympy(value.poly.as_expr(), depth + 1, budget)
        return tree.Call("CRootOf", (polynomial, tree.Num(str(value.index))))
    if kind not in ("Add", "Mul", "Pow", "Abs", "cos", "sin", "acos"):
        raise ReadError(f"SymPy's {kind} cannot be read")
    inner = tuple(_from_sympy(part, depth + 1, budget) for part in value.args)
    match kind:
        case "Add":
            return tree.Sum(inner)
        case "Mul":
            return tree.Product(inner)
        case "Pow":
            half = value.exp.is_Rational and (value.exp.p, value.exp.q) == (1, 2)
            return tree.Sqrt(inner[0]) if half else tree.Power(*inner)
        case "Abs":
            return tree.Fence(inner[0], "abs")
    return tree.Call("arccos" if kind == "acos" else kind, inner)
