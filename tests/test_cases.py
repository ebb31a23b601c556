"""Published problems, through both the Python values and the JSON."""

import mpmath
import pytest

import exactpca
from tests.support import DIGITS, assert_same, assert_small, case_id, cases, exact_values, numeric


@pytest.mark.parametrize("case", cases("tutorials") + cases("exam"), ids=case_id)
def test_named_values(case):
    solution = exactpca.solve(case["problem"], find=list(case["expect"]))
    from_json = exact_values(solution)
    for name, expected in case["expect"].items():
        assert_same(solution[name], expected)
        assert_same(from_json[name], expected)


@pytest.mark.parametrize("case", cases("matrices"), ids=case_id)
def test_matrices(case):
    solution = exactpca.solve(case["problem"])
    values = exact_values(solution)
    for name, expected in case["expect"].items():
        assert_same(solution[name], expected, digits=14)
        assert_same(values[name], expected, digits=14)
    with mpmath.workdps(DIGITS):
        vectors = numeric(values["V"])
        if "U" in values:
            product = numeric(values["U"]) * numeric(values["Sigma"]) * vectors.T
            assert_small(product - numeric(solution["A"]))
            return
        assert vectors.cols == case.get("independent_vectors", vectors.rows)
        matrix = numeric(values.get("R") or values.get("S") or solution["A"])
        for j in range(vectors.cols):
            image, vector = matrix * vectors[:, j], vectors[:, j]
            assert_small(vector.H * vector - mpmath.eye(1))
            assert_small((image - vector * (vector.H * image)[0]) / mpmath.mnorm(matrix, 1))


def test_an_svd_with_symbols_under_its_roots_is_written_out():
    solution = exactpca.svd("[[a,1],[b,2]]")
    assert "Check." in solution.to_text()
    assert_same(solution["U"] * solution["Sigma"] * solution["V"].T, solution["A"])
