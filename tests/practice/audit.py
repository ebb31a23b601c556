"""Judges generated problems from their JSON, with SymPy's own linear algebra."""

import ast
import re
from fractions import Fraction
from itertools import permutations, product
from math import gcd, lcm

import sympy

import exactpca
from exactpca.generate.choices import wrong_values
from exactpca.generate.exercise import line

LAMBDA = sympy.Symbol("t")


def matrix_of(problem):
    name, rows = re.search(r"^([AXZS]) = (.*)$", problem, re.MULTILINE).groups()
    return name, ast.literal_eval(rows)


def decomposed(problem):
    """The covariance matrix, AᵀA or A."""
    name, rows = matrix_of(problem)
    if name == "S" or "task = eigen" in problem:
        return [[Fraction(x) for x in row] for row in rows]
    columns, divisor = list(zip(*rows, strict=True)), 1
    if name != "A":
        assert all(sum(column) % len(rows) == 0 for column in columns), "a mean is not whole"
        columns, divisor = [[x - sum(c) // len(c) for x in c] for c in columns], len(rows) - 1
    return [
        [Fraction(sum(x * y for x, y in zip(a, b, strict=True)), divisor) for b in columns]
        for a in columns
    ]


def canonical(matrix):
    """The least of all its multiples in lowest terms, with the variables reordered or negated."""
    entries = [x for row in matrix for x in row]
    scale = Fraction(lcm(*(x.denominator for x in entries)), gcd(*(x.numerator for x in entries)))
    whole = [[int(x * scale) for x in row] for row in matrix]
    return min(
        tuple(sign * signs[i] * signs[j] * whole[i][j] for i in order for j in order)
        for order in permutations(range(len(matrix)))
        for signs in product((1, -1), repeat=len(matrix))
        for sign in (1, -1)
    )


def is_untidy(problem, level):
    """Whether the entries or the eigenvalues are not what the level promises."""
    rows = matrix_of(problem)[1]
    if not all(type(x) is int and abs(x) < 50 for row in rows for x in row):
        return True
    factors = sympy.Matrix(decomposed(problem)).charpoly(LAMBDA).factor_list()[1]
    roots = [-g.nth(0) / g.nth(1) for g, times in factors if g.degree() == 1 for _ in range(times)]
    others = [g for g, _ in factors if g.degree() > 1]
    if any(abs(x.p) >= 1000 or x.q >= 100 for x in roots):
        return True
    if level == "surds":
        if [g.degree() for g in others] != [2]:
            return True
        radicand = sympy.sqrt(others[0].discriminant()).as_coeff_Mul()[1] ** 2
        return not 1 < radicand < 100
    is_tricky = 0 in roots or len(set(roots)) < len(roots)
    return bool(others) or is_tricky != (level == "tricky")


def is_diagonal(matrix):
    return not any(x for i, row in enumerate(matrix) for j, x in enumerate(row) if i != j)


def failed_keys(worksheet):
    return [
        entry
        for entry in worksheet.problems
        if {x.verdict for x in exactpca.solve(entry["problem"]).check(entry["answer"]).lines}
        != {"exact"}
    ]


def wrong_choices(worksheet):
    """How many a quiz can draw on, and those that a fresh check does not fail as intended."""
    count, missed = 0, []
    for exercise in (x for paper in worksheet.papers for x in paper):
        solution = exactpca.solve(exercise.draft.sheet)
        for name in dict.fromkeys((exercise.draft.numerical, *exercise.draft.choice)):
            for wrong in wrong_values(exercise, name):
                (judged,) = solution.check(line(name, wrong.value)).lines
                count += 1
                if judged.verdict != "wrong" or wrong.mistake not in judged.mistakes:
                    missed.append((exercise.draft.sheet, name, wrong.mistake))
    return count, missed


def audit(worksheet, level):
    """For problems that give a matrix."""
    problems = [entry["problem"] for entry in worksheet.problems]
    matrices = [decomposed(problem) for problem in problems]
    choices, missed = wrong_choices(worksheet)
    return {
        "distinct": len(set(map(canonical, matrices))),
        "diagonal": sum(map(is_diagonal, matrices)),
        "largest": max(abs(x) for p in problems for row in matrix_of(p)[1] for x in row),
        "choices": choices,
        "faults": [
            *(problem for problem in problems if is_untidy(problem, level)),
            *failed_keys(worksheet),
            *missed,
        ],
    }
