"""Fits a table to a width: smaller type, then wrapped cells, then blocks of columns."""

from dataclasses import dataclass
from math import inf

from exactpca.model.document import Paragraph, Table, Text
from exactpca.model.formula import Words
from exactpca.render.characters import printable
from exactpca.render.math.split import Room, spans
from exactpca.render.math.typeset import typeset

_MOST_LINES = 15
"""A row cannot break across pages, so a cell of more lines than this leaves the table."""


@dataclass(frozen=True, slots=True)
class Column:
    width: float
    wraps: bool
    numeric: bool


@dataclass(frozen=True, slots=True)
class Part:
    """A table that fits."""

    table: Table
    columns: tuple[Column, ...]
    scale: float = 1.0


def is_numeric(table: Table, column: int) -> bool:
    """Numbers are set flush right; names and prose flush left."""
    cells = [row[column] for row in table.rows if row[column]]
    prose = sum(any(_is_prose(part) for part in cell) for cell in cells)
    return column > 0 and 2 * prose <= len(cells)


def _is_prose(part: object) -> bool:
    return isinstance(part, Words) or (isinstance(part, str) and any(map(str.isalpha, part)))


def fit_table(table: Table, room: Room, *, linear: bool = False) -> list[Part | Paragraph]:
    def measure(cell: Text) -> float:
        return sum(
            room.text_width(printable(part))
            if isinstance(part, str)
            else room.measure(typeset(part, linear=linear))
            for part in cell
        )

    if not table.header:
        return []
    cells = zip(table.header, *table.rows, strict=True)
    natural = [max(map(measure, column)) for column in cells]
    gap = room.column_gap
    # Small type is wider than its size suggests.
    scales = room.scales[:3]
    numeric = [is_numeric(table, column) for column in range(len(natural))]

    def part(chosen: list[int], cap: float, scale: float) -> Part:
        header, *rows = (tuple(row[at] for at in chosen) for row in (table.header, *table.rows))
        columns = (Column(min(natural[at], cap), natural[at] > cap, numeric[at]) for at in chosen)
        return Part(Table(header, tuple(rows)), tuple(columns), scale)

    everything = list(range(len(natural)))
    cap = _cap(natural, room.width - gap * len(natural))
    if all(
        size <= cap or (cap >= room.width / 5 and not numeric[at])
        for at, size in enumerate(natural)
    ):
        scale = 1.0
        parts = [part(everything, cap, scale)]
    else:
        need = sum(natural) + gap * len(natural)
        scale = next((size for size in scales if need * size * 1.06 <= room.width), 0) or scales[-1]
        width = room.width / (scale * 1.06 if scale < 1 else 1)
        first = min(natural[0], width / 3)
        cap = width - first - 2 * gap
        sizes = [min(size, cap) for size in natural[1:]]
        parts = []
        for span in spans(sizes, width - first - gap, gap):
            fitted = part([0, *(at + 1 for at in span)], cap, scale)
            names = Column(first, natural[0] > first, False)
            parts.append(Part(fitted.table, (names, *fitted.columns[1:]), scale))
    narrowest = min((c.width for p in parts for c in p.columns if c.wraps), default=room.width)
    if max(natural) > _MOST_LINES * narrowest:
        return [*_as_paragraphs(table)]
    return [*parts]


def _cap(sizes: list[float], total: float) -> float:
    """The largest limit on a column's width that keeps their sum within the total."""
    for taken, size in enumerate(sorted(sizes)):
        share = total / (len(sizes) - taken)
        if size > share:
            return share
        total -= size
    return max(sizes)


def _as_paragraphs(table: Table) -> list[Paragraph]:
    corner, *names = table.header
    if not names or not table.rows:
        return [Paragraph(cell) for row in (table.header, *table.rows) for cell in row]
    return [
        Paragraph((*corner, " " if corner else "", *label, ", ", *name, ": ", *cell))
        for label, *cells in table.rows
        for name, cell in zip(names, cells, strict=True)
    ]


def cell_room(column: Column) -> Room:
    return Room(column.width if column.wraps else inf)
