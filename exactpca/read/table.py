"""Rows of cells as a `Grid`. One pass checks every cell and adds up the moments."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain, zip_longest
from typing import TypeAlias

from exactpca import limits
from exactpca.errors import LimitError, ReadError
from exactpca.model.dataset import Dataset, Origin
from exactpca.model.formula import Formula, Matrix
from exactpca.model.sheet import Grid
from exactpca.read import numerals
from exactpca.read.cells import is_filler, is_mathematics
from exactpca.read.dialect import Dialect, Rows
from exactpca.read.formula import entry_of
from exactpca.read.layout import Layout, find_layout
from exactpca.read.numerals import is_missing, marks, quoted
from exactpca.read.options import TableOptions
from exactpca.read.rows import Block, HeldRows, StreamedRows, check_shape, moments_of
from exactpca.read.scalars import from_numeral, numeral
from exactpca.read.source import placed

Batches: TypeAlias = Callable[[], Iterator[Rows]]
"""Gives a table's rows from the top, a batch at a time. It must pickle."""

_HELD_CELLS = 100_000
_SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|sums?:?|means?:?|average:?|gesamt|summe", re.I)


def read_table(batches: Batches, options: TableOptions, name: str, dialect: Dialect) -> Grid:
    if options.transpose:
        batches = _Turned(batches)
    stream = batches()
    first = next(stream, [])
    if (widest := max(map(len, first), default=0)) > limits.TABLE_COLUMNS:
        check_shape(0, widest)
    layout = find_layout(first, options, dialect)
    check_shape(0, len(layout.used))
    scan = _Scan(layout, options)
    top = first[layout.start :][:200]
    cells: Dataset | Formula
    if any(is_mathematics(row[at]) for row in top for at in layout.used if at < len(row)):
        cells = scan.formulas(chain([first], stream))
    else:
        again = _Reread(name, batches, layout, replace(options, progress=None))
        cells = _dataset(scan.blocks(chain([first], stream)), again)
    named = any(layout.names[at] for at in layout.used)
    variables = tuple(map(layout.name, layout.used)) if named else ()
    if scan.row_labels[:1] == ["[1,]"]:  # R's printout of a matrix with no row names
        return Grid(cells, Origin(name, variables, dropped_rows=scan.dropped))
    labels = tuple(map(layout.name, layout.labels))
    return Grid(cells, Origin(name, variables, labels, tuple(scan.row_labels), scan.dropped))


@dataclass(frozen=True, slots=True)
class _Reread:
    name: str
    batches: Batches
    layout: Layout
    options: TableOptions

    def __call__(self) -> Iterator[Block]:
        with placed(self.name):
            yield from _Scan(self.layout, self.options).blocks(self.batches())


def _dataset(blocks: Iterator[Block], again: _Reread) -> Dataset:
    held: list[Block] = []
    for block in blocks:
        held.append(block)
        if sum(len(block.numerators) for block in held) > _HELD_CELLS:
            return StreamedRows(moments_of(chain(held, blocks), len(block.denominators)), again)
    return HeldRows(tuple(held))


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
            self._watch(rows, first)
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
        if value is None or re.fullmatch(r"-?[0-9]+\.[0-9]+", cell):
            return entry_of(cell)
        return from_numeral(numeral(Fraction(*value)))

    def _is_number(self, cell: str) -> bool:
        return numerals.is_number(cell, self.layout.mark)

    def _bodies(self, batches: Iterator[Rows]) -> Iterator[tuple[Rows, int]]:
        """Each batch without what is above the observations, and its first row's number."""
        for rows in batches:
            skipped = max(self.layout.start - self.seen, 0)
            yield rows[skipped:], self.seen + skipped + 1
            self.seen += len(rows)
            check_shape(max(self.kept, self.seen // 2), 0)  # blank rows take time too
            if self.options.progress is not None:
                self.options.progress(self.kept)

    def _block(self, rows: Rows) -> Block | None:
        """All the rows at once, or None if some row needs a closer look."""
        if set(map(len, rows)) != {len(self.layout.names)}:
            return None
        cells = list(zip(*rows, strict=True))
        columns = []
        for at in self.layout.used:
            try:
                column = numerals.column(cells[at], self.layout.mark)
            except LimitError as error:
                raise LimitError(f"{self._place(None, at)}: {error}") from None
            if column is None:
                return None
            columns.append(column)
        return Block.of(columns)

    def _watch(self, rows: Rows, first: int) -> None:
        """Refuse a column that turns out to hold numbers after all."""
        for at in self.layout.watched if first > self.layout.start + 1 or len(rows) > 40 else ():
            filled = [row[at] for row in rows if at < len(row) and row[at]]
            sample = filled[:: len(filled) // 20 + 1]
            if 2 * sum(1 for cell in sample if marks(cell)) > len(sample):
                raise ReadError(
                    f"{self._place(None, at)} holds numbers, but not in its first rows; "
                    "correct it, or pick the variables with --columns"
                )

    def _sound(self, rows: Rows, first: int, fits: Callable[[str], bool]) -> Iterator[list[str]]:
        """The rows that are observations. Any other is passed over, dropped or refused."""
        width = len(self.layout.names)
        for number, row in enumerate(rows, first):
            short = len(row) < self.layout.shortest
            if not short and not any(map(str.strip, row[width:])):
                row = row if len(row) == width else (row + [""] * width)[:width]
                bad = next((at for at in self.layout.used if not fits(row[at])), None)
                if bad is None:
                    yield row
                    continue
                refusal = self._spoiled(number, row, bad)
                droppable = not marks(row[bad])
            else:
                cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
                refusal = f"{self._place(number)} has {cells} where the others have {width}"
                refusal, droppable = f"{refusal}: {quoted(' '.join(row))}", short
            if is_filler(row):
                continue
            if not (droppable and self.options.drop_missing):
                raise ReadError(refusal)
            self.dropped += 1

    def _place(self, number: int | None, column: int | None = None) -> str:
        """The place as it is in the file, also when the table was turned."""
        down, across = ("column", "row") if self.options.transpose else ("row", "column")
        parts = [] if number is None else [f"{down} {number}"]
        if column is not None:
            name = self.layout.names[column]
            parts.append(f"{across} {quoted(name) if name else column + 1}")
        return ", ".join(parts)

    def _spoiled(self, number: int, row: list[str], column: int) -> str:
        cell = row[column].strip()
        place = self._place(number, column)
        if marks(cell):
            return (
                f"{place}: {quoted(cell)} does not have the decimal mark of the other numbers; "
                "correct it, or give the mark with --decimal-mark"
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
            self.row_labels += (
                " ".join(row[at].split()) for row in rows[: 100 - len(self.row_labels)]
            )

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
