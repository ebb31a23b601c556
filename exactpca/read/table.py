"""Rows of cells as a `Grid`. One pass checks every cell and adds up the moments."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import TypeAlias

from exactpca import limits
from exactpca.errors import LimitError, ReadError
from exactpca.model.dataset import Dataset, Origin
from exactpca.model.formula import Formula, Frac, Matrix, Num, Signed
from exactpca.model.sheet import Grid
from exactpca.read import numerals
from exactpca.read.dialect import Rows
from exactpca.read.formula import read_formula
from exactpca.read.layout import Layout, find_layout, is_filler, is_mathematics
from exactpca.read.numerals import is_missing, marks, quoted
from exactpca.read.options import TableOptions
from exactpca.read.rows import Block, HeldRows, StreamedRows, check_shape, moments_of

Batches: TypeAlias = Callable[[], Iterator[Rows]]
"""Gives a table's rows from the top, a batch at a time. It must pickle."""

_HELD_CELLS = 100_000
_SAMPLE_CELLS = 3_000
_SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|sums?:?|means?:?|average:?|gesamt|summe", re.I)


def read_table(batches: Batches, options: TableOptions, name: str, separator: str = "") -> Grid:
    if options.transpose:
        batches = _Turned(batches)
    stream = batches()
    first = next(stream, [])
    widest = max(map(len, first), default=1)
    if widest > limits.TABLE_COLUMNS:
        check_shape(0, widest)
    layout = find_layout(first[: max(40, _SAMPLE_CELLS // max(widest, 1))], options, separator)
    check_shape(0, len(layout.used))
    scan = _Scan(layout, options)
    cells: Dataset | Formula
    if any(
        is_mathematics(row[at])
        for row in first[layout.start :][:200]
        for at in layout.used
        if at < len(row)
    ):
        cells = scan.formulas(chain([first], stream))
    else:
        cells = _dataset(scan.blocks(chain([first], stream)), batches, scan)
    variables = tuple(layout.names[at] or f"column {at + 1}" for at in layout.used)
    origin = Origin(
        name,
        variables if any(layout.names[at] for at in layout.used) else (),
        tuple(layout.names[at] or f"column {at + 1}" for at in layout.labels),
        tuple(scan.row_labels),
        scan.dropped,
    )
    return Grid(cells, origin)


def _dataset(blocks: Iterator[Block], batches: Batches, scan: "_Scan") -> Dataset:
    held: list[Block] = []
    for block in blocks:
        held.append(block)
        if sum(len(block.numerators) for block in held) > _HELD_CELLS:
            moments = moments_of(chain(held, blocks), len(scan.layout.used))
            quiet = replace(scan.options, progress=None)
            return StreamedRows(moments, _Reread(batches, scan.layout, quiet))
    return HeldRows(tuple(held))


@dataclass(frozen=True, slots=True)
class _Reread:
    batches: Batches
    layout: Layout
    options: TableOptions

    def __call__(self) -> Iterator[Block]:
        return _Scan(self.layout, self.options).blocks(self.batches())


@dataclass(frozen=True, slots=True)
class _Turned:
    """A table with its rows as columns. All of it has to be held."""

    batches: Batches

    def __call__(self) -> Iterator[Rows]:
        rows: Rows = []
        size = 0
        for batch in self.batches():
            size += sum(map(len, batch))
            rows += (row for row in batch if not is_filler(row))
            if size > limits.TRANSPOSED_CELLS:
                raise LimitError(f"--transpose is limited to {limits.TRANSPOSED_CELLS:,} cells")
        while len(rows) > 1 and _is_lone_text(rows[0]) and sum(map(bool, rows[-1])) > 2:
            del rows[0]
        if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1 and not marks(rows[1][0]):
            rows[0] = ["", *rows[0]]
        step = max(40, 40_000 // max(len(rows), 1))
        for at in range(0, max(map(len, rows), default=0), step):
            parts = (row[at : at + step] for row in rows)
            yield list(map(list, zip_longest(*parts, fillvalue="")))


def _is_lone_text(row: list[str]) -> bool:
    return sum(map(bool, row)) <= 2 and not any(map(marks, row))


@dataclass(slots=True)
class _Scan:
    """One pass over a table."""

    layout: Layout
    options: TableOptions
    seen: int = 0
    kept: int = 0
    dropped: int = 0
    row_labels: list[str] = field(default_factory=list)
    last: list[str] = field(default_factory=list)

    def blocks(self, batches: Iterator[Rows]) -> Iterator[Block]:
        for rows, first in self._bodies(batches):
            block = self._block(rows)
            if block is None:
                rows = list(self._sound(rows, first, self._is_number))
                block = self._block(rows)
            if block is not None:
                self._keep(rows)
                yield block
        self._finish()

    def formulas(self, batches: Iterator[Rows]) -> Matrix:
        """A small table with entries such as √2."""

        def fits(cell: str) -> bool:
            return is_mathematics(cell) or self._is_number(cell)

        entries: list[tuple[Formula, ...]] = []
        for rows, first in self._bodies(batches):
            rows = list(self._sound(rows, first, fits))
            self._keep(rows)
            if self.kept * len(self.layout.used) > limits.TYPED_TOKENS // 4:
                raise LimitError("the table is too long to have formulas in its cells")
            entries += (tuple(self._formula(row[at]) for at in self.layout.used) for row in rows)
        self._finish()
        return Matrix(tuple(entries))

    def _formula(self, cell: str) -> Formula:
        value = numerals.number(cell, self.layout.mark)
        return read_formula(cell) if value is None else ratio(*value)

    def _is_number(self, cell: str) -> bool:
        return numerals.number(cell, self.layout.mark) is not None

    def _bodies(self, batches: Iterator[Rows]) -> Iterator[tuple[Rows, int]]:
        """Each batch without what is above the observations, and its first row's number."""
        for rows in batches:
            skipped = max(self.layout.start - self.seen, 0)
            yield rows[skipped:], self.seen + skipped + 1
            self.seen += len(rows)
            check_shape(max(self.kept, self.seen // 3), 0)
            if self.options.progress is not None:
                self.options.progress(self.kept)

    def _block(self, rows: Rows) -> Block | None:
        """All the rows at once, or None if some row needs a closer look."""
        if set(map(len, rows)) != {len(self.layout.names)}:
            return None
        cells = list(zip(*rows, strict=True))
        if any(marks(cell) for at in self.layout.unseen for cell in filter(None, cells[at])):
            return None
        columns = []
        for at in self.layout.used:
            try:
                column = numerals.column(cells[at], self.layout.mark)
            except LimitError as error:
                raise LimitError(f"{self.layout.title(at)}: {error}") from None
            if column is None:
                return None
            columns.append(column)
        return Block.of(columns)

    def _sound(self, rows: Rows, first: int, fits: Callable[[str], bool]) -> Iterator[list[str]]:
        """The rows that are observations. Any other is passed over, dropped or refused."""
        width = len(self.layout.names)
        needed = max(self.layout.used) + 1
        for number, row in enumerate(rows, first):
            if len(row) < needed or any(map(str.strip, row[width:])):
                if is_filler(row):
                    continue
                if len(row) > width or not self.options.drop_missing:
                    cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
                    raise ReadError(
                        f"{self._place(number)} has {cells} where the other rows have {width}: "
                        + quoted(" ".join(row))
                    )
            row = (row + [""] * width)[:width] if len(row) != width else row
            try:
                bad = next((at for at in self.layout.used if not fits(row[at])), None)
            except LimitError as error:
                raise LimitError(f"{self._place(number)}: {error}") from None
            if bad is None:
                for at in self.layout.unseen:
                    if marks(row[at]):
                        raise ReadError(
                            f"{self._place(number, at)} holds a number, but the column starts "
                            "with empty cells; pick the variables with --columns"
                        )
                yield row
            elif is_filler(row):
                continue
            elif self.options.drop_missing and not marks(row[bad]):
                self.dropped += 1
            else:
                raise ReadError(self._spoiled(number, row, bad))

    def _place(self, number: int, column: int | None = None) -> str:
        """The place as it is in the file, also when the table was turned."""
        down, across = ("column", "row") if self.options.transpose else ("row", "column")
        if column is None:
            return f"{down} {number}"
        return f"{down} {number}, {across}{self.layout.title(column).removeprefix('column')}"

    def _spoiled(self, number: int, row: list[str], column: int) -> str:
        cell = row[column].strip()
        place = self._place(number, column)
        if marks(cell):
            return (
                f"{place}: {quoted(cell)} does not have the decimal mark of the other numbers; "
                "correct it, or give the mark with --decimal"
            )
        if not cell:
            cause = "the cell is empty"
        else:
            cause = f"{quoted(cell)} is {'a missing value' if is_missing(cell) else 'not a number'}"
        return (
            f"{place}: {cause}; correct it, drop such rows with --drop-missing, "
            "or pick other columns with --columns"
        )

    def _keep(self, rows: Rows) -> None:
        self.kept += len(rows)
        self.last = rows[-1] if rows else self.last
        if self.layout.labels:
            at = self.layout.labels[0]
            self.row_labels += (row[at].strip() for row in rows[: 100 - len(self.row_labels)])

    def _finish(self) -> None:
        if not self.kept:
            raise ReadError("no row is left: each one has a missing value")
        for at in self.layout.labels[:1]:
            label = self.last[at].strip()
            if _SUMMARY.fullmatch(label) and self.kept > 2 and self.row_labels.count(label) < 2:
                raise ReadError(
                    f"the last row, {quoted(label)}, sums up the others and is no observation; "
                    "delete it, or rename it if it is one"
                )


def ratio(top: int, bottom: int) -> Formula:
    """A rational number as a formula: a decimal if `bottom` is a power of ten."""
    if max(abs(top), bottom).bit_length() > limits.DIGITS * 10 // 3:
        raise numerals.too_long()
    places = len(str(bottom)) - 1
    size: Formula = Num(str(abs(top)))
    if places and bottom == 10**places:
        digits = str(abs(top)).rjust(places + 1, "0")
        size = Num(f"{digits[:-places]}.{digits[-places:]}")
    elif bottom != 1:
        size = Frac(size, Num(str(bottom)), flat=True)
    return Signed("-", size) if top < 0 else size
