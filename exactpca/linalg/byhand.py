"""The working that a person shows for a small matrix, where the fast routines show none."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from exactpca.exact.number import Number, Vector, dot
from exactpca.linalg.matrix import Matrix
from exactpca.linalg.vectors import entrywise, minus, scaled


class RowOperation(NamedTuple):
    """With no `source`, row `target` is multiplied by `factor`; with no `factor`, the two rows
    are swapped; with both, `factor` times `source` is added to `target`."""

    target: int
    source: int | None
    factor: Number | None
    result: Matrix


def row_operations(matrix: Matrix) -> Iterator[RowOperation]:
    """Gauss–Jordan elimination, with a pivot of ±1 where there is one."""
    rows, done = list(matrix.rows), 0
    for column in range(matrix.shape[1]):
        candidates = [i for i in range(done, len(rows)) if rows[i][column]]
        if not candidates:
            continue
        chosen = next((i for i in candidates if rows[i][column] in (1, -1)), candidates[0])
        if chosen != done:
            rows[done], rows[chosen] = rows[chosen], rows[done]
            yield RowOperation(done, chosen, None, Matrix(rows))
        if (pivot := rows[done][column]) != 1:
            rows[done] = scaled(rows[done], 1 / pivot)
            yield RowOperation(done, None, 1 / pivot, Matrix(rows))
        for i, row in enumerate(rows):
            if i != done and row[column]:
                rows[i] = minus(row, scaled(rows[done], row[column]))
                yield RowOperation(i, done, -row[column], Matrix(rows))
        done += 1


def _minor(matrix: Matrix, rows: tuple[int, ...], columns: tuple[int, ...]) -> Number:
    (a, b), (c, d) = ([matrix.rows[i][j] for j in columns] for i in rows)
    return a * d - b * c


def principal_minors(matrix: Matrix) -> Vector:
    """The 2×2 ones."""
    return tuple(_minor(matrix, pair, pair) for pair in combinations(range(matrix.shape[0]), 2))


def first_row_minors(matrix: Matrix) -> Vector:
    """Of a 3×3 matrix."""
    return tuple(_minor(matrix, (1, 2), pair) for pair in ((1, 2), (0, 2), (0, 1)))


def projection_weights(vector: Vector, basis: list[Vector], weights: Vector | None) -> Vector:
    """How much of each orthogonal vector Gram–Schmidt subtracts."""
    weighted = [entrywise(b, weights) if weights else b for b in basis]
    return tuple(dot(vector, w) / dot(b, w) for b, w in zip(basis, weighted, strict=True))
