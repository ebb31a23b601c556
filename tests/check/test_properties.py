"""Seeded properties. benchmarks/checker.py runs the first on many more problems."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactpca
from exactpca.check.mistakes import MISTAKES, rules, slips
from exactpca.derive.quantities import KINDS
from exactpca.derive.rule import RULES
from exactpca.explain.report import description, feedback, hint
from exactpca.render import plain_text
from tests.check import trials

TIED = exactpca.pca(cov=[[2, 1, 1], [1, 2, 1], [1, 1, 2]])
STEPS = 20_000
CIRCLE = [
    (a / 2**0.5 + b / 6**0.5, -a / 2**0.5 + b / 6**0.5, -2 * b / 6**0.5)
    for k in range(STEPS)
    for a, b in [(math.cos(2 * math.pi * k / STEPS), math.sin(2 * math.pi * k / STEPS))]
]


@pytest.mark.parametrize("seed", range(60))
def test_random_problems(seed):
    assert trials.run(seed)[1] == []


@given(st.sampled_from(range(STEPS)), st.tuples(*[st.integers(-1, 1)] * 3))
def test_rounding_in_a_tied_eigenspace_agrees_with_a_search_of_the_circle(step, shifts):
    claim = [round(x * 100 + shift) / 100 for x, shift in zip(CIRCLE[step], shifts, strict=True)]
    least = min(max(abs(a - b) for a, b in zip(claim, x, strict=True)) for x in CIRCLE)
    is_ok = TIED.check(f"v2 = ({', '.join(f'{x:.2f}' for x in claim)})").ok
    assert least < 0.0052 if is_ok else least > 0.005


@pytest.mark.parametrize(
    "problem",
    [
        "X = [[1,2],[3,5],[2,3],[0,1]]; c = (2,2); x = (1,1); k = 1",
        "X = [[1,1],[2,4],[3,4]]; standardize = yes",
        "task = svd; A = [[1,2,0],[0,1,1]]",
        "A = [[1,2],[3,-2]]",
        "n = 4; singular_values = 4, 2",
    ],
)
def test_every_slip_of_every_quantity_has_its_feedback(problem):
    derivation = exactpca.solve(problem).worked.derivation
    found = [
        plain_text(feedback(derivation, name, mistake, value))
        for name in (pattern.replace("#", "1") for pattern in KINDS)
        for mistake, values in slips(derivation, name).items()
        for value in values
    ]
    assert len(found) > 10
    assert all(message.endswith(".") for message in found)


def test_variants_replace_rules_that_exist():
    ids = {rule.id for group in RULES.values() for rule in group}
    tables = [rules.RAW_DATA, rules.RAW_PROJECTION, rules.UNSCALED_PROJECTION, rules.ROWS_OF_V]
    tables += [*rules.NO_ROOT, *rules.NOT_UNIT, rules.shares_of(rules.spread)]
    assert {key for table in tables for key in table} <= ids


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_hint_has_no_numbers(mistake):
    assert not any(map(str.isdigit, plain_text(hint(mistake)) + description(mistake)))
