import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy

from exactpca.errors import LimitError, ReadError
from exactpca.model import formula as f
from exactpca.read.formula import formula_of, read_formula
from exactpca.read.matrix import read_matrix
from exactpca.read.options import TableOptions
from tests.read.support import exactly, read, rows_of

ROWS = [[0.1, 2], [-3.5, 1e-7]]
COLUMNS = {"name": ["a", "b"], "x": [0.1, -3.5], "y": [2.0, 1e-7]}


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        ((Decimal("0.1"), np.int8(2)), (Fraction(-7, 2), "1e-7")),
        [np.array(row, np.float32) for row in ROWS],
        [[np.float32(0.1), sympy.Integer(2)], [sympy.Float(-3.5), sympy.Rational(1, 10**7)]],
        np.array(ROWS),
        np.array(ROWS, np.float32),
        sympy.Matrix(ROWS),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, dtype="Float32"),
    ],
    ids=lambda source: type(source).__name__,
)
def test_rational_objects_give_a_dataset(source):
    grid = read_matrix(source)
    assert grid.cells.shape == (2, 2)
    assert rows_of(grid) == exactly("[[0.1, 2], [-3.5, 1e-7]]")
    assert grid.origin.variables == ()


@pytest.mark.parametrize(
    "frame",
    [
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).astype({"x": "float32", "y": str, "name": "category"}),
        pl.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS).cast({"x": pl.Float32}),
    ],
    ids=lambda source: type(source).__module__,
)
def test_frames_keep_their_names(frame):
    grid = read_matrix(frame)
    assert rows_of(grid) == exactly("[[0.1, 2], [-3.5, 1e-7]]")
    assert (grid.origin.variables, grid.origin.labels) == (("x", "y"), ("name",))
    assert grid.origin.row_labels == ("a", "b")
    assert read(frame, columns=("y",)) == exactly("[[2], [1e-7]]")
    assert read(frame, transpose=True, columns=("b",)) == exactly("[[-3.5], [1e-7]]")


@pytest.mark.parametrize("cell", [None, float("nan"), float("inf"), pd.NA, "6S"])
def test_a_spoiled_cell_in_a_frame(cell):
    frame = pd.DataFrame({"x": [1, 2, 3], "y": [4, cell, 6]}, index=["a", "b", "c"])
    with pytest.raises(ReadError, match='row 2, column "y"'):
        read_matrix(frame)
    grid = read_matrix(frame, TableOptions(drop_missing=True))
    assert rows_of(grid) == [[1, 4], [3, 6]]
    assert (grid.origin.dropped_rows, grid.origin.row_labels) == (1, ("a", "c"))


def test_a_missing_value_far_down_a_long_array_is_named():
    array = np.ones((40_000, 2))
    array[39_000, 1] = np.nan
    with pytest.raises(ReadError, match="row 39001, column 2"):
        read_matrix(array)


def test_other_entries_give_a_formula():
    rho = sympy.Symbol("rho")
    expected = [[sympy.sqrt(2), 1 + 2 * sympy.I], [rho**2 / 3, -1]]
    assert read([["√2", 1 + 2j], [rho**2 / 3, "(-1)"]]) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([[1, 2], [3]], "row 2 has 1 entry"),
        ([[1, 2], 3], "row 2 is not a list"),
        ([[True, 1]], "row 1, column 1"),
        ([[1, sympy.oo]], "row 1, column 2"),
        ([[sympy.Symbol("__import__('os')")]], "needs another name"),
        ([[sympy.Symbol("i")]], "needs another name"),
        (np.zeros((2, 2, 2)), "a list stands where one entry should"),
        (np.ma.array([[1, 2]], mask=[[0, 1]]), "row 1, column 2"),
        ([], "no entries"),
        ({1, 2}, "not set"),
    ],
)
def test_refusal(source, message):
    with pytest.raises(ReadError, match=re.escape(message)):
        read_matrix(source)


def test_limits():
    for source in ([[10**5000]], [[Decimal("1e99999999")]], np.zeros((300, 300))):
        with pytest.raises(LimitError):
            read_matrix(source)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ((1, Fraction(-1, 2)), "(1, -1/2)"),
        (np.array([0.1, 2], np.float32), "(0.1, 2.0)"),
        ([0.75, None], "(0.75, ?)"),
        ([[1, 2], [3, "√2"]], "[1 2; 3 √2]"),
        (sympy.sqrt(2), "√2"),
        ("80%", "80%"),
    ],
)
def test_formula_of(value, text):
    assert formula_of(value) == read_formula(text)


def test_truth_values_are_words():
    assert formula_of(True) == f.Words("yes")
