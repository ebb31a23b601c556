"""Seeded random problem sheets of every kind."""

import random
from fractions import Fraction

_FINDS = {
    "pca": [
        "correlations",
        "kaiser",
        "sdev",
        "rank,det,trace",
        "charpoly",
        "lambda1",
        "v2",
        "pve1",
        "variance1",
        "sd,R",
    ],
    "data": ["U,Sigma,V", "scores1", "s1", "mean", "gram", "coordinates"],
    "svd": ["pseudoinverse", "column_space,row_space,null_space,left_null_space", "norm", "u1"],
    "eigen": ["diagonalizable", "algebraic_multiplicity,geometric_multiplicity", "v1", "rank"],
}


def text(rows):
    return "[" + ",".join("[" + ",".join(map(str, row)) + "]" for row in rows) + "]"


def grid(rng, height, width, size=5):
    return [[rng.randint(-size, size) for _ in range(width)] for _ in range(height)]


def product(a, b):
    return [
        [sum(x * y for x, y in zip(row, column, strict=True)) for column in zip(*b, strict=True)]
        for row in a
    ]


def transpose(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def gram(rows):
    return product(transpose(rows), rows)


def with_eigenvalues(rng, values):
    """Q·diag(values)·Qᵀ for a rational reflection Q."""
    size = len(values)
    w = [rng.randint(1, 3), *(rng.randint(-2, 2) for _ in range(size - 1))]
    q = [
        [(i == j) - Fraction(2 * w[i] * w[j], sum(x * x for x in w)) for j in range(size)]
        for i in range(size)
    ]
    return product([[x * value for x, value in zip(row, values, strict=True)] for row in q], q)


def low_rank(rng, height, width):
    rank = rng.randint(1, max(1, min(height, width) - 1))
    return product(grid(rng, height, rank, 2), grid(rng, rank, width, 2))


def _data(rng, size):
    height = rng.choice([2, 3, 3, 4, 5, 7, 15])
    rows = rng.choice([grid, low_rank])(rng, height, size)
    if rng.random() < 0.25:
        rows = [[f"{x * 7 / 10:.1f}" for x in row] for row in rows]
    return rows


def _surds(rng, size):
    entries = [
        [f"{x}*sqrt({rng.choice([1, 1, 2, 3, 5])})" for x in row]
        for row in grid(rng, size, size, 3)
    ]
    return [[entries[min(i, j)][max(i, j)] for j in range(size)] for i in range(size)]


def _vector(rng, size):
    return (
        "(" + ",".join(str(rng.randint(1, 4) * rng.choice([1, 1, -1])) for _ in range(size)) + ")"
    )


def sheet(seed):
    rng = random.Random(seed)
    size = rng.choice([2, 2, 2, 3, 3, 3, 4, 5])
    tied = with_eigenvalues(rng, [rng.choice([0, 1, 1, 4, 9]) for _ in range(size)])
    kind = rng.choice(["data", "data", "pca", "svd", "eigen"])
    if kind == "data":
        lines = [f"X = {text(_data(rng, size))}"]
        lines += rng.choice([[], [], ["divisor = n"], ["like = sklearn"], ["like = factominer"]])
        lines += rng.choice([[], [], [f"x = {_vector(rng, size)}"]])
    elif kind == "pca":
        options = [tied, gram(grid(rng, size + 1, size, 3)), gram(low_rank(rng, size, size))]
        lines = [f"S = {text(rng.choice(options))}"]
    elif kind == "svd":
        height = rng.randint(1, 5)
        rows = rng.choice(
            [grid(rng, height, size, 3), low_rank(rng, height, size), tied, _surds(rng, 2)]
        )
        lines = ["task = svd", f"A = {text(rows)}", f"full = {rng.choice(['yes', 'no'])}"]
    else:
        symmetric = gram(grid(rng, size, size, 2))
        rows = rng.choice(
            [
                tied,
                symmetric,
                grid(rng, size, size, 1),
                grid(rng, size, size),
                _surds(rng, min(size, 4)),
            ]
        )
        lines, size = [f"A = {text(rows)}"], len(rows)
    if kind in ("data", "pca"):
        lines += rng.choice([[], [], ["standardize = yes"]])
        lines += rng.choice([[], [], [f"c = {_vector(rng, size)}"], ["threshold = 80%"]])
    if kind != "eigen" and "threshold = 80%" not in lines:
        lines += rng.choice([[], [], [], ["k = 1"], ["k = 2"]])
    lines += rng.choice([[], [], [], ["flip = 1"]])
    if rng.random() < 0.4:
        lines.append(f"find = {rng.choice(_FINDS[kind] + _FINDS['pca'] * (kind == 'data'))}")
    return "\n".join(lines)
