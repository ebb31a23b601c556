"""Formulas with symbols, compared with NumPy at a point."""

import random

import numpy
import pytest
import sympy

import exactpca
from tests import problems

_POINT = {sympy.Symbol("a"): sympy.Rational(37, 29), sympy.Symbol("b"): sympy.Rational(-13, 31)}
_ENTRIES = ["0", "0", "0", "1", "1", "2", "-1", "a", "a", "b", "-b", "a*b", "a+1", "sqrt(2)"]
_ODD_ENTRIES = ["abs(b)", "sqrt(a)", "1/a", "a^2"]


def _at_point(value):
    return numpy.array(sympy.Matrix(value).xreplace(_POINT).evalf(30), dtype=complex)


def compare(seed):
    rng = random.Random(seed)
    task, width = rng.choice(["eigen", "eigen", "svd"]), rng.choice([2, 2, 3])
    height = width if task == "eigen" else rng.choice([1, 2])
    entries = _ENTRIES + [rng.choice(_ODD_ENTRIES)] * rng.choice([0, 3])
    rows = [[rng.choice(entries) for _ in range(width)] for _ in range(height)]
    if task == "eigen" and rng.random() < 0.6:
        rows = [[rows[min(i, j)][max(i, j)] for j in range(width)] for i in range(width)]
    solution = exactpca.solve(f"task = {task}; A = {problems.text(rows)}")
    assert "Answer." in solution.to_text()
    if "root_of" in solution.to_json():
        return
    matrix, vectors = _at_point(solution["A"]), _at_point(solution["V"])
    if task == "svd":
        assert numpy.allclose(
            _at_point(solution["U"]) @ _at_point(solution["Sigma"]) @ vectors.T, matrix
        )
        assert numpy.allclose(vectors.T @ vectors, numpy.eye(vectors.shape[1]))
        return
    assert numpy.allclose(numpy.poly(_at_point(solution["eigenvalues"])[:, 0]), numpy.poly(matrix))
    for vector in vectors.T:
        image = matrix @ vector
        assert numpy.allclose(
            image * numpy.vdot(vector, vector), vector * numpy.vdot(vector, image)
        )
        assert vector.any()


@pytest.mark.parametrize("seed", range(60))
def test_formulas_hold_at_a_point(seed):
    compare(seed)
