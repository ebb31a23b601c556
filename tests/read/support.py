from fractions import Fraction
from pathlib import Path

import sympy

from exactpca.model import formula as f
from exactpca.read.matrix import read_matrix
from exactpca.read.options import TableOptions

TESTS = Path(__file__).parent.parent
_FUNCTIONS = {"cos": sympy.cos, "sin": sympy.sin, "arccos": sympy.acos, "diag": sympy.diag}


def meaning(formula):
    """A formula's value by SymPy, apart from the product's own evaluator."""
    inner = [meaning(part) for part in f.parts(formula)]
    match formula:
        case f.Num(digits):
            return sympy.Rational(Fraction(digits))
        case f.Sym(name, index):
            constants = {"i": sympy.I, "pi": sympy.pi}
            return constants.get(name + index) or sympy.Symbol(name + index)
        case f.Signed("-"):
            return -inner[0]
        case f.Sum():
            return sum(inner[1:], inner[0])
        case f.Product():
            return sympy.prod(inner)
        case f.Frac():
            return inner[0] / inner[1]
        case f.Power():
            return inner[0] ** inner[1]
        case f.Sqrt():
            return sympy.sqrt(inner[0])
        case f.Decorated(_, "percent"):
            return inner[0] / 100
        case f.Decorated(_, "transpose"):
            return inner[0].T
        case f.Fence(_, kind):
            return inner[0] if kind == "round" else abs(inner[0])
        case f.Call(name):
            return _FUNCTIONS[name](*inner)
        case f.Vector():
            return sympy.Matrix([inner])
        case f.Matrix(rows):
            return sympy.Matrix(len(rows), len(rows[0]), inner)
    raise AssertionError(formula)


def rows_of(grid):
    if isinstance(grid.cells, f.Formula):
        return meaning(grid.cells).tolist()
    rows = [row for chunk in grid.cells.chunks() for row in chunk.tolist()]
    return [[sympy.Rational(int(entry.p), int(entry.q)) for entry in row] for row in rows]


def read(source, **options):
    return rows_of(read_matrix(source, TableOptions(**options)))


def exactly(text):
    """The expected value, written in a test as SymPy source."""
    return sympy.sympify(text, rational=True)
