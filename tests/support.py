"""Reads results back with SymPy and mpmath, which share no code with the engine."""

import json
from pathlib import Path

import mpmath
import sympy

DATA = Path(__file__).parent / "data"
CASES = Path(__file__).parent / "cases"
DIGITS = 40


def cases(name):
    found = json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))
    for case in found:
        if "problem" in case:
            case["problem"] = case["problem"].replace("../data/", f"{DATA}/")
    return found


def case_id(case):
    return case["id"]


def exact_values(solution):
    """The JSON's `exact` texts as SymPy expressions."""
    data = json.loads(solution.to_json())
    names = {}
    for name, text in data["definitions"].items():
        names[name] = sympy.sympify(text, locals=names)

    def read(value):
        if isinstance(value, list):
            return [read(entry) for entry in value]
        return value if isinstance(value, bool) else sympy.sympify(value["exact"], locals=names)

    return {name: read(value) for name, value in data["values"].items()}


def number(expression):
    """To `DIGITS` digits, with arbitrary values put in for any symbols."""
    expression = sympy.sympify(expression)
    symbols = sorted(expression.free_symbols, key=str)
    values = {x: sympy.Rational(3 + sum(map(ord, x.name)) % 7, 11) for x in symbols}
    roots = {r: r.eval_approx(3 * DIGITS) for r in expression.atoms(sympy.CRootOf)}
    real, imaginary = sympy.N(expression.xreplace(values | roots), DIGITS).as_real_imag()
    with mpmath.workdps(DIGITS):
        return mpmath.mpc(str(real), str(imaginary))


def assert_same(found, expected, digits=DIGITS - 10):
    if isinstance(found, sympy.MatrixBase):
        found = found.tolist()
    if isinstance(expected, sympy.MatrixBase):
        expected = expected.tolist()
    if isinstance(expected, bool):
        assert found is expected
    elif isinstance(expected, list):
        assert len(found) == len(expected)
        for a, b in zip(found, expected, strict=True):
            assert_same(a, b, digits)
    else:
        a, b = number(found), number(expected)
        with mpmath.workdps(DIGITS):
            assert abs(a - b) <= mpmath.mpf(10) ** -digits * (abs(b) or 1), f"{found} != {expected}"


def numeric(matrix):
    return mpmath.matrix([[number(x) for x in row] for row in sympy.Matrix(matrix).tolist()])


def assert_small(matrix):
    assert mpmath.mnorm(matrix, 1) < mpmath.mpf(10) ** -18
