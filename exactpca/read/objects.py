"""Nested lists, arrays and frames as a `Grid`."""

import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import Any, TypeAlias

from exactpca import limits
from exactpca.errors import ExactPCAError, LimitError, ReadError
from exactpca.model.dataset import Origin
from exactpca.model.formula import Formula, Matrix
from exactpca.model.sheet import Grid
from exactpca.read import numerals
from exactpca.read.cells import is_index_name, is_numeric
from exactpca.read.formula import entry_of
from exactpca.read.layout import chosen
from exactpca.read.lists import ragged
from exactpca.read.numerals import Column, quoted
from exactpca.read.options import TableOptions
from exactpca.read.rows import Block, HeldRows, check_shape
from exactpca.read.scalars import LARGEST, is_absent, library, listed, numeral

Columns: TypeAlias = Sequence[Any]
"""Each column is a list, or an array or series whose slices become lists when their turn comes."""

_STEP = 4_000
_NO_ORIGIN = Origin()


def read_object(source: Any, options: TableOptions) -> Grid:
    if not (options.columns or options.transpose) and (block := _whole_numbers(source)):
        return Grid(HeldRows((block,)), _NO_ORIGIN)
    frame = isinstance(source, Mapping) or library(source) in ("pandas", "polars")
    columns, origin = _frame(source, options) if frame else (_columns(source), _NO_ORIGIN)
    if not len(columns) or not len(columns[0]):
        raise ReadError("the matrix has no entries")
    if options.transpose:
        columns = list(zip(*map(listed, columns), strict=True))
        names = origin.row_labels if len(origin.row_labels) == len(columns) else ()
        origin = Origin(variables=names, row_labels=origin.variables)
    if options.columns and (options.transpose or not frame):
        names = origin.variables or ("",) * len(columns)
        used = chosen(options.columns, names, range(len(columns)))
        columns = [columns[at] for at in used]
        origin = replace(origin, variables=tuple(filter(None, (names[at] for at in used))))
    check_shape(len(columns[0]), len(columns))
    if options.drop_missing:
        columns, origin = _without_missing(columns, origin)
    return _grid(columns, replace(origin, row_labels=origin.row_labels[:100]), options.progress)


def _whole_numbers(source: Any) -> Block | None:
    """The commonest input, a list of lists of ints, with no detour."""
    if type(source) is not list or len(source) > _STEP or set(map(type, source)) != {list}:
        return None
    if len(set(map(len, source))) != 1:
        return None
    check_shape(len(source), len(source[0]))
    entries = list(chain.from_iterable(zip(*source, strict=True)))
    if set(map(type, entries)) != {int} or max(max(entries), -min(entries)) >= LARGEST:
        return None
    return Block(len(source), entries, (1,) * len(source[0]))


def _columns(source: Any) -> Columns:
    shape = getattr(source, "shape", ())
    if len(shape) == 2 and all(isinstance(size, int) for size in shape):
        check_shape(max(shape), min(shape))
        if library(source) == "numpy":
            return list(getattr(source, "A", source).T)  # np.matrix has no flat rows
    rows = listed(source)
    if not isinstance(rows, list | tuple):
        raise ReadError(
            "a matrix is text, a path, a list of rows, a dense array or a frame, "
            f"not {type(source).__name__}"
        )
    rows = list(map(listed, rows))
    if not any(isinstance(row, list | tuple) for row in rows):
        rows = [rows]
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple):
            raise ReadError(f"row {number} is not a list")
        if len(row) != len(rows[0]):
            raise ReadError(ragged(number, len(row), len(rows[0])))
    return list(zip(*rows, strict=True))


def _frame(frame: Any, options: TableOptions) -> tuple[Columns, Origin]:
    """The columns that hold numbers or were asked for, and the names of all."""
    keys, columns, index = _frame_parts(frame)
    names = list(map(str, keys))
    everything = range(len(names))
    numeric = [
        at for at in everything if not is_index_name(names[at]) and _holds_numbers(columns[at])
    ]
    used = numeric
    if options.columns and not options.transpose:
        used = chosen(options.columns, names, everything)
    if not used:
        raise ReadError("no column of the frame holds numbers")
    labels = sorted(set(everything).difference(used, numeric))
    if index is None:
        index = columns[labels[0]] if labels else ()
    origin = Origin(
        variables=() if keys == list(everything) else tuple(names[at] for at in used),
        labels=tuple(names[at] for at in labels),
        row_labels=tuple(map(str, index[: limits.TABLE_COLUMNS if options.drop_missing else 200])),
    )
    return [columns[at] for at in used], origin


def _frame_parts(frame: Any) -> tuple[list[object], Columns, Any]:
    """The columns' keys, the columns, and the row labels or None."""
    if isinstance(frame, Mapping):
        columns = list(map(listed, frame.values()))
        flat = all(isinstance(column, list | tuple) for column in columns)
        if not flat or len(set(map(len, columns))) != 1:
            raise ReadError("the values of a dict must be columns of equal length")
        return list(frame), columns, None
    if hasattr(frame, "to_frame"):
        frame = frame.to_frame()
    if hasattr(frame, "get_columns"):
        return frame.columns, frame.get_columns(), None
    if not hasattr(frame, "iloc"):
        raise ReadError(f"a {type(frame).__name__} cannot be read; pass a DataFrame")
    columns = [series.reset_index(drop=True) for _, series in frame.items()]
    return list(frame), columns, None if type(frame.index).__name__ == "RangeIndex" else frame.index


def _holds_numbers(column: Any) -> bool:
    if str(getattr(column, "dtype", "")).lower().startswith(("categor", "date", "timedelta")):
        return False
    given = [value for value in listed(column[:1000]) if not is_absent(value)]
    if given and all(isinstance(value, str) for value in given):
        return is_numeric(given)
    return not given or any(
        library(value) == "sympy" or isinstance(value, numbers.Number)
        for value in given
        if not isinstance(value, bool)
    )


def _is_spoiled(value: object, origin: Origin) -> bool:
    """In a frame, text such as `6S` is a typo. In a list it is a formula."""
    typo = origin.variables and isinstance(value, str) and not numerals.is_number(value, "")
    return bool(typo) or is_absent(value)


def _without_missing(columns: Columns, origin: Origin) -> tuple[Columns, Origin]:
    columns = list(map(listed, columns))
    spoiled = {
        at
        for column in columns
        for at, value in enumerate(column)
        if not (type(value) in (int, float) and value - value == 0) and _is_spoiled(value, origin)
    }
    kept = [at for at in range(len(columns[0])) if at not in spoiled]
    if not kept:
        raise ReadError("no row is left: each one has a missing value")
    labels = tuple(origin.row_labels[at] for at in kept[:100] if at < len(origin.row_labels))
    origin = replace(origin, row_labels=labels, dropped_rows=len(spoiled))
    return [[column[at] for at in kept] for column in columns], origin


def _grid(columns: Columns, origin: Origin, progress: Callable[[int], None] | None) -> Grid:
    height = len(columns[0])
    blocks = []
    for start in range(0, height, _STEP):
        parts = [listed(column[start : start + _STEP]) for column in columns]
        exact = [column for part in parts if (column := _rational(part, origin))]
        if len(exact) < len(parts):
            if height * len(columns) <= limits.TYPED_TOKENS // 2:
                return Grid(Matrix(tuple(_formulas(columns, origin, 0))), origin)
            list(_formulas(parts, origin, start))  # names a missing value, if that is the cause
            raise LimitError("the matrix is too long to have entries that are not rational")
        blocks.append(Block.of(exact))
        if progress is not None:
            progress(start + len(parts[0]))
    return Grid(HeldRows(tuple(blocks)), origin)


def _rational(values: Sequence[Any], origin: Origin) -> Column | None:
    kinds = set(map(type, values))
    if kinds <= {int, Fraction}:
        if any(max(abs(value.numerator), value.denominator) >= LARGEST for value in values):
            raise numerals.too_long()
        return numerals.fractions(values)
    if kinds == {float}:
        return numerals.column(list(map(repr, values)), ".")
    texts = [value if isinstance(value, str) else numeral(value) for value in values]
    # In a list, "(1)" and "1 000" are typed mathematics, not a spreadsheet's formats.
    if not origin.variables and set("(, '").intersection("".join(texts)):
        return None
    return numerals.column(texts, "")


def _formulas(columns: Columns, origin: Origin, start: int) -> Iterator[tuple[Formula, ...]]:
    for number, row in enumerate(zip(*map(listed, columns), strict=True), start + 1):
        entries = []
        for at, value in enumerate(row):
            try:
                if _is_spoiled(value, origin):
                    raise ReadError(
                        f"{quoted(str(value))} is not a number; correct it, "
                        "or drop such rows with drop_missing=True"
                    )
                entries.append(entry_of(value))
            except ExactPCAError as error:
                column = quoted(origin.variables[at]) if origin.variables else at + 1
                raise type(error)(f"row {number}, column {column}: {error}") from None
        yield tuple(entries)
