"""Random problems with right, perturbed and mistaken work. The benchmark runs them too.

Every value here comes from mpmath or from how the problem was built, never from the checker.
"""

import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import mpmath as mp

import exactpca
from tests.check import planted

RIGHT, PERTURBED = "right", "perturbed"


class Trial(NamedTuple):
    expect: str
    """`right` for every line, or what the last line is: `perturbed`, or a mistake's id."""
    work: str


def decimal(x, places=6):
    if mp.im(x) and abs(mp.im(x)) > 1e-30:
        return f"{decimal(mp.re(x), places)} + ({decimal(mp.im(x), places)})i"
    return f"{Decimal(int(mp.nint(mp.re(x) * 10**places))).scaleb(-places):f}"


def written(value, form=str):
    """A number, a list, or a list of rows."""
    if isinstance(value, mp.matrix):
        value = value.tolist() if value.cols > 1 else list(value)
    if not isinstance(value, list):
        return form(value)
    return "[" + ", ".join(written(x, form) for x in value) + "]"


def rounded(value, places=6):
    return written(value, lambda x: decimal(x, places))


def integers(rng, height, width, size=6):
    return [[rng.randint(-size, size) for _ in range(width)] for _ in range(height)]


def product(a, b):
    columns = list(zip(*b, strict=True))
    return [[sum(x * y for x, y in zip(r, c, strict=True)) for c in columns] for r in a]


def transposed(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def diagonal(values, height, width):
    return [[values[i] if i == j else 0 for j in range(width)] for i in range(height)]


def orthogonal(rng, size):
    """A product of two reflections, which is rational."""
    found = diagonal([1] * size, size, size)
    for _ in range(2):
        w = [rng.randint(1, 2) * rng.choice((1, -1)) for _ in range(size)]
        scale = Fraction(2, sum(x * x for x in w))
        found = product(
            found, [[(i == j) - scale * a * b for j, b in enumerate(w)] for i, a in enumerate(w)]
        )
    return found


def real(rows):
    return mp.matrix([[mp.mpf(x.numerator) / x.denominator for x in row] for row in rows])


def disguised(rng, x):
    """An equal form of a rational number."""
    x, k = Fraction(x), rng.choice((2, 3, 5, 7))
    return rng.choice(
        (
            f"{x}",
            f"{x.numerator * k}/{x.denominator * k}",
            f"({x})*sqrt({k * 4})/(2√{k})",
            f"({x - 1}) + sqrt({k + 1} + 2√{k}) - √{k}",
            f"({x * (k - 1)})/(√{k} + 1)/(√{k} - 1)",
            rf"\frac{{{x.numerator}}}{{{x.denominator}}}",
        )
    )


def nudged(rng, exact):
    return f"{exact} {rng.choice('+-')} 1/10^{rng.choice((3, 12, 40, 150))}"


def off(rng, value, places):
    """A decimal that misses by over half a unit, in one entry."""
    step = mp.mpf(rng.choice((1, -1)) * rng.uniform(1.1, 9)) / 10**places
    if not isinstance(value, mp.matrix):
        return decimal(value + step, places)
    value = value.copy()
    value[rng.randrange(value.rows), rng.randrange(value.cols)] += step
    return rounded(value, places)


def data_problem(rng):
    """Its characteristic polynomial is nearly always irreducible."""
    while True:
        p = rng.randint(2, 5)
        rows = [[x + 3 for x in row] for row in integers(rng, p + rng.randint(1, 3), p)]
        setting = planted.Setting(rng.choice(("n-1", "n")), rng.random() < 0.4)
        if all(len(set(column)) > 1 for column in transposed(rows)):
            right = planted.pca(mp.matrix(rows), setting)
            if planted.is_separated([*right["eigenvalues"], 0]):
                break
    sheet = f"X = {rows}; divisor = {setting.divisor}; standardize = {setting.standardize}"
    places, j, sign = rng.randint(2, 9), rng.randint(1, p), rng.choice((1, -1))
    names = ["mean", "S", f"lambda{j}", f"s{j}", f"cumulative{j}", "sd"]
    signed = [f"v{j}", f"scores{j}", f"correlations{j}"]
    lines = [f"{name} ≈ {rounded(right[name], places)}" for name in names]
    lines += [f"{name} = {rounded(right[name] * sign, places)}" for name in signed]
    lines.append(f"eigenvalues = {rounded(rng.sample(right['eigenvalues'], p), places)}")
    lines.append(f"pve{j} = {decimal(100 * right[f'pve{j}'], places)}%")
    trials = [Trial(RIGHT, "\n".join(rng.sample(lines, len(lines))))]
    trials += [Trial(PERTURBED, f"{x} = {off(rng, right[x], places + 2)}") for x in names + signed]
    near = Fraction(decimal(right["lambda1"], 30)) + Fraction(1, 10**31)
    trials.append(Trial(PERTURBED, f"lambda1 = {near}"))
    for mistake, name, value in planted.in_data(mp.matrix(rows), setting, j):
        if planted.differs(name, value, right[name]):
            trials.append(Trial(mistake, f"{name} = {rounded(value)}"))
    cut = mp.floor(right["lambda1"] * 10**places) / 10**places
    if right["lambda1"] - cut > 0.51 / 10**places:
        trials.append(Trial("last-digit", f"lambda1 = {decimal(cut, places)}"))
    return sheet, trials


def tied_covariance(rng):
    p = rng.randint(2, 5)
    values = sorted((rng.choice((1, 4, 4, 4, 9, 0)) for _ in range(p)), reverse=True)
    values[0] = values[0] or 2
    basis = orthogonal(rng, p)
    matrix = product(product(basis, diagonal(values, p, p)), transposed(basis))
    vectors, loose, trials = transposed(basis), real(basis), []
    for j in [j for j in range(p - 1) if values[j] == values[j + 1]]:
        turn = [[Fraction(5, 13), Fraction(12, 13)], [Fraction(12, 13), Fraction(-5, 13)]]
        skew = [3 * a / 5 + 4 * b / 5 for a, b in zip(*vectors[j : j + 2], strict=True)]
        trials.append(
            Trial("not-orthogonal", f"v{j + 1} = {written(vectors[j])}; v{j + 2} = {written(skew)}")
        )
        vectors[j : j + 2] = product(turn, vectors[j : j + 2])
        angle, (a, b) = rng.uniform(0, 6), (loose[:, j], loose[:, j + 1])
        loose[:, j] = mp.cos(angle) * a + mp.sin(angle) * b
        loose[:, j + 1] = mp.cos(angle) * b - mp.sin(angle) * a
    j, places = rng.randrange(p), rng.randint(1, 6)
    factors = "".join(f"({x} - λ)" for x in rng.sample(values, p))
    lines = [f"charpoly = {factors}", f"pve1 = {disguised(rng, Fraction(values[0], sum(values)))}"]
    lines += [f"λ_{k + 1} = {disguised(rng, x)}" for k, x in enumerate(values)]
    lines += [
        f"v{k + 1} = {rng.choice(('', '-', '±'))}({', '.join(disguised(rng, x) for x in v)})"
        for k, v in enumerate(vectors)
    ]
    wrong = [str(x) for x in vectors[j]]
    wrong[0] = nudged(rng, wrong[0])
    trials += [
        Trial(RIGHT, "\n".join(lines)),
        Trial(RIGHT, f"V = {rounded(loose, places)}"),
        Trial(RIGHT, f"v{j + 1} ∝ {written([-7 * x for x in vectors[j]])}"),
        Trial(PERTURBED, f"lambda{j + 1} = {nudged(rng, values[j])}"),
        Trial(PERTURBED, f"v{j + 1} = {written(wrong)}"),
        Trial(PERTURBED, f"v{j + 1} = {rounded(loose[:, j] * (1 + mp.mpf(4) / 10**4), 4)}"),
        Trial("not-unit", f"v{j + 1} = {written([3 * x for x in vectors[j]])}"),
        Trial("zero-vector", f"v{j + 1} = {[0] * p}"),
    ]
    if values[-1] != values[0]:
        trials.append(Trial("wrong-pairing", f"lambda1 = {values[0]}; v1 = {written(vectors[-1])}"))
        astray = loose[:, 0] + loose[:, p - 1] * 2 / 10**4
        trials.append(Trial(PERTURBED, f"v1 = {rounded(astray, 5)}"))
        if values[0] == values[1]:
            trials.append(Trial("multiplicity", f"eigenvalues = {[*values[1:], values[-1]]}"))
    return f"S = {written(matrix)}", trials


def surd_covariance(rng):
    (a, b), (_, d) = matrix = [[rng.randint(5, 12), b := rng.randint(1, 4)], [b, rng.randint(4, 9)]]
    gap, c = (a - d) ** 2 + 4 * b * b, (rng.randint(2, 5), rng.randint(-4, 4))
    top = f"({a + d} + √{gap})/2"
    entries = [f"sqrt((1 {sign} ({a - d})/sqrt({gap}))/2)" for sign in "+-"]
    lines = [
        f"det(S - λI) = ({a} - λ)({d} - λ) - {b}^2 = λ² - {a + d}λ + {a * d - b * b} = 0",
        f"eigenvalues = ({a + d} ± √{gap})/2",
        f"lambda1 = {top} = {2 * (a * d - b * b)}/({a + d} - sqrt({gap}))"
        f" ≈ {decimal((a + d + mp.sqrt(gap)) / 2, 3)}",
        f"v1 = ({entries[0]}, {entries[1]})",
        f"v2 ∝ ({-b}, {top} - {d})^T",
        f"pve1 = lambda1/trace = 1/2 + sqrt({gap}/{4 * (a + d) ** 2})",
    ]
    quadratic = a * c[0] ** 2 + 2 * b * c[0] * c[1] + d * c[1] ** 2
    trials = [
        Trial(RIGHT, "\n".join(lines)),
        Trial(PERTURBED, f"lambda1 = {nudged(rng, top)}"),
        Trial(PERTURBED, f"v1 = ({nudged(rng, entries[0])}, {entries[1]})"),
        Trial(PERTURBED, f"lambda1 = ({a + d} + √{gap + 1})/2 = {top}"),
        Trial("not-unit", f"variance_c = {quadratic}"),
        Trial("determinant-sign", f"charpoly = λ^2 - {a + d}λ + {a * d + b * b}"),
        Trial("determinant-sign", f"eigenvalues = ({a + d} ± sqrt({gap - 8 * b * b}))/2"),
        Trial("trace-sign", f"charpoly = λ^2 + {a + d}λ + {a * d - b * b}"),
        Trial("dropped-sign", f"v1 = ({entries[0]}, -{entries[1]})"),
    ]
    along = Fraction(quadratic, c[0] ** 2 + c[1] ** 2)
    if abs(along - (a + d + gap**0.5) / 2) > 1e-9:
        trials.append(Trial("direction-variance", f"lambda1 = {along}"))
    return f"S = {matrix}; c = {c}", trials


def cubic_matrix(rng):
    """Its eigenvalues are written exactly, with cosines."""
    while True:
        rows = integers(rng, 3, 3, 3)
        rows = [[rows[min(i, j)][max(i, j)] for j in range(3)] for i in range(3)]
        values = sorted(mp.eigsy(mp.matrix(rows), eigvals_only=True), reverse=True)
        if planted.is_separated(values):
            break
    mean = Fraction(sum(rows[i][i] for i in range(3)), 3)
    shifted = [[x - mean * (i == j) for j, x in enumerate(row)] for i, row in enumerate(rows)]
    square = product(shifted, shifted)
    spread = sum(square[i][i] for i in range(3)) / 6
    half_det = sum(product(square, shifted)[i][i] for i in range(3)) / 6
    angle = f"arccos(({half_det / spread})/sqrt({spread}))/3"
    roots = [f"{mean} + 2*sqrt({spread})*cos({angle} + {2 * k}*pi/3)" for k in range(3)]
    return f"A = {rows}", [
        Trial(RIGHT, "\n".join(f"lambda{k} = {x}" for k, x in enumerate(roots, 1))),
        Trial(PERTURBED, f"lambda1 = {nudged(rng, roots[0])}"),
    ]


def general_matrix(rng):
    """Not symmetric, and often with complex eigenvalues."""
    while True:
        p = rng.randint(2, 4)
        rows = integers(rng, p, p, 4)
        values, vectors = mp.eig(mp.matrix(rows))
        if all(abs(a - b) > 0.01 for i, a in enumerate(values) for b in values[:i]):
            break
    order, places, lines = rng.sample(range(p), p), rng.randint(3, 7), []
    for j, k in enumerate(order, 1):
        multiple = mp.mpc(rng.uniform(1, 3), rng.choice((0, rng.uniform(-2, 2))))
        vector = vectors[:, k] * multiple / mp.norm(vectors[:, k])
        lines += [f"lambda{j} = {decimal(values[k], places)}", f"v{j} = {rounded(vector, places)}"]
    trials = [
        Trial(RIGHT, "\n".join(lines)),
        Trial(PERTURBED, f"lambda1 = {off(rng, values[0], places + 1)}"),
        Trial(PERTURBED, f"v1 = {rounded(vectors[:, 0] + vectors[:, 1] / 10**3, 9)}"),
        Trial("wrong-pairing", f"lambda1 = {decimal(values[0])}; v1 = {rounded(vectors[:, 1])}"),
        Trial("multiplicity", f"lambda1 = {decimal(values[0])}; lambda2 = {decimal(values[0])}"),
    ]
    if negative := [k for k, x in enumerate(values) if abs(mp.im(x)) < 1e-30 and mp.re(x) < -0.01]:
        dropped = [-x if k == negative[0] else x for k, x in enumerate(values)]
        trials.append(Trial("dropped-sign", f"eigenvalues = {rounded(dropped)}"))
    return f"A = {rows}", trials


def symbolic_matrix(rng):
    p, a, b = rng.randint(2, 4), rng.randint(1, 4), rng.randint(1, 3)
    rows = [[f"{a}" if i == j else f"{b}rho" for j in range(p)] for i in range(p)]
    top = f"{a} + {(p - 1) * b}ρ"
    lines = [
        f"lambda1 = ({a * a} - {((p - 1) * b) ** 2}rho^2)/({a} - {(p - 1) * b}rho)",
        f"lambda{p} = {a} - {b}\\rho",
        f"charpoly = (λ - ({top}))(λ - {a} + {b}rho)^{p - 1}",
        f"v1 = -{[1] * p}/√{p}",
        f"v{p} = {[1, *[0] * (p - 2), -1]}/√2",
        f"pve1 = ({top})/{a * p}",
    ]
    return f"S = {written(rows)}; assume = rho > 0", [
        Trial(RIGHT, "\n".join(lines)),
        Trial(PERTURBED, f"lambda1 = {nudged(rng, top)}"),
        Trial(PERTURBED, f"lambda1 = {top} + rho^2/10^30"),
        Trial("wrong-order", f"lambda1 = {a} - {b}rho"),
    ]


def singular_values(rng):
    """Tall, wide or square, with ties and zeros."""
    m, n = rng.randint(2, 5), rng.randint(2, 5)
    values = sorted([5, *(rng.choice((5, 3, 3, 2, 0)) for _ in range(min(m, n) - 1))], reverse=True)
    left, right = orthogonal(rng, m), orthogonal(rng, n)
    matrix = product(product(left, diagonal(values, m, n)), transposed(right))
    height, width = rng.choice(((m, n), (min(m, n),) * 2))
    factors = {
        "U": [row[:height] for row in left],
        "Σ": diagonal(values, height, width),
        "V": [row[:width] for row in right],
    }
    exact = [f"{name} = {written(x)}" for name, x in factors.items()]
    places = rng.randint(2, 5)
    loose = [f"{name} = {rounded(real(factors[name]), places)}" for name in "UV"]
    flipped = [[-row[0], *row[1:]] for row in factors["U"]]
    trials = [
        Trial(RIGHT, "\n".join([*rng.sample(exact, 3), "A = U Σ V^T"])),
        Trial(RIGHT, "\n".join(rng.sample(loose, 2))),
        Trial(PERTURBED, f"s1 = {nudged(rng, 5)}"),
        Trial("sign-mismatch", f"{exact[2]}\nU = {written(flipped)}"),
        Trial("missing-square-root", f"singular_values = {[x * x for x in values]}"),
        Trial("singular-value-as-variance", "lambda1 = 5"),
    ]
    gram = product(transposed(matrix), matrix)
    if (outer := product(matrix, transposed(matrix))) != gram:
        trials.append(Trial("transposed", f"A^T A = {written(outer)}"))
    return f"task = svd; A = {written(matrix)}", trials


KINDS = (data_problem, tied_covariance, singular_values, general_matrix, surd_covariance)
KINDS += (data_problem, tied_covariance, data_problem, cubic_matrix, symbolic_matrix)


def run(seed):
    """How many lines were tried for each expectation, and the trials that failed."""
    with mp.workdps(50):
        sheet, trials = KINDS[seed % len(KINDS)](random.Random(seed))
    solution, counts, failures = exactpca.solve(sheet), Counter(), []
    for expect, work in trials:
        lines = solution.check(work).lines
        *earlier, last = lines
        is_met = all(line.verdict in ("exact", "rounded") for line in earlier)
        if expect == RIGHT:
            is_met &= last.verdict in ("exact", "rounded")
        else:
            is_met &= last.verdict == "wrong" and expect in (PERTURBED, *last.mistakes)
        counts[expect] += len(lines) if expect == RIGHT else 1
        if not is_met:
            failures.append((expect, sheet, work, [x for x in lines if x.verdict != "exact"]))
    return counts, failures
