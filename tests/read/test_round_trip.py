"""Whatever the product prints, it reads back as the same value."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactpca
from exactpca.model import formula as f
from exactpca.read.formula import read_formula
from exactpca.render.math.latex import latex
from exactpca.render.math.plain import plain
from exactpca.render.math.source import source
from tests.read.support import meaning
from tests.support import assert_same

# Every value is positive, so that nothing divides by zero.
_LEAVES = st.sampled_from(
    [*map(f.Num, ("2", "3", "13", "0.25")), f.Sym("a"), f.Sym("b"), f.Sym("rho"), f.Sym("c", "1")]
)
_POSITIVE = st.recursive(
    _LEAVES,
    lambda inner: st.one_of(
        st.builds(f.Sum, st.tuples(inner, inner)),
        st.builds(
            f.Product, st.tuples(inner, inner) | st.tuples(inner, inner, inner), st.booleans()
        ),
        st.builds(f.Frac, inner, inner, st.booleans()),
        st.builds(f.Power, inner, st.sampled_from([f.Num("2"), f.Signed("-", f.Num("1"))])),
        st.builds(f.Sqrt, inner),
    ),
    max_leaves=6,
)
_NUMBERS = _POSITIVE | st.builds(f.Signed, st.just("-"), _POSITIVE)
_PAIRS = st.tuples(_NUMBERS, _NUMBERS)
FORMULAS = _NUMBERS | st.builds(f.Sum, _PAIRS) | st.builds(f.Matrix, st.tuples(_PAIRS, _PAIRS))


@pytest.mark.parametrize("printer", [latex, plain, source])
@given(FORMULAS)
def test_a_printed_formula_reads_back(printer, formula):
    assert_same(meaning(read_formula(printer(formula))), meaning(formula))


@given(st.lists(st.integers(-5, 5), min_size=6, max_size=6))
def test_printed_eigenvalues_read_back(entries):
    a, b, c, d, e, g = entries
    solution = exactpca.eigen([[a, b, c], [b, d, e], [c, e, g]], find="eigenvalues")
    printed = json.loads(solution.to_json())
    for value in printed["values"]["eigenvalues"]:
        for text in (value["exact"], value["latex"]):
            found = meaning(read_formula(text))
            for name, definition in reversed(printed["definitions"].items()):
                found = found.subs(name, meaning(read_formula(definition)))
            assert abs(found.evalf(20) - float(value["decimal"])) <= 0.00005
