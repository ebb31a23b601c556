"""Every relation that a derivation prints is evaluated, in symbols and in numbers, by SymPy."""

import itertools

import mpmath
import pytest
import sympy
from click.testing import CliRunner
from sympy import Matrix, Rational, flatten

import exactpca
from exactpca.cli import main
from exactpca.explain.style import Style
from exactpca.explain.topics import TOPICS
from exactpca.model import formula as f
from exactpca.model.document import Numbered, Paragraph
from tests.support import DATA
from tests.truth import chains

DIGITS = 50
LAMBDA = f.Sym("lambda")
# A convention for places past the diagonal, which no value can confirm.
CONVENTIONS = {f.Chain(f.Sym("s", "j"), (("=", f.Num("0")),))}


class World:
    """What the letters stand for, given centered data Z with the SVD U·D·Vᵀ, or S alone."""

    def __init__(self, **values):
        self.values = values

    def but(self, **changes):
        return World(**{**self.values, **changes})

    def letter(self, name, index):
        if f"{name}_{index}" in self.values:
            return self.values[f"{name}_{index}"]
        if not index or (name, index) == ("Z", "s"):
            return self.values[name]
        at = (int(index) if index.isdigit() else self.values[index]) - 1
        get = self.values.get
        return {
            "z": lambda: get("Z")[at, :].T,
            "x": lambda: get("X")[at, :].T,
            "y": lambda: get("y")[at],
            "a": lambda: get("a")[at],
            "v": lambda: get("V")[:, at],
            "u": lambda: get("U")[:, at],
            "e": lambda: get("I")[:, at],
            "t": lambda: get("V")[:, at].dot(get("a")),
            "s": lambda: get("singular")[at],
            "lambda": lambda: get("eigenvalues")[at],
        }[name]()

    def __call__(self, node):
        match node:
            case f.Num(digits):
                return Rational(digits)
            case f.Sym(name, index):
                return self.letter(name, index)
            case f.Signed("-", body):
                return -self(body)
            case f.Sum((first, *others)):
                return sum(map(self, others), self(first))
            case f.Product((f.Sym("L"), f.Vector((at, multiplier)))):
                a = self(at)
                return a.dot(self.values["subject"] * a) - self(multiplier) * (a.dot(a) - 1)
            case f.Product((first, *others)):
                value = self(first)
                for factor in others:
                    value = value * self(factor)
                    value = value[0] if getattr(value, "shape", None) == (1, 1) else value
                return value
            case f.Frac(top, bottom):
                return self(top) / self(bottom)
            case f.Power(base, exponent):
                return self(base) ** self(exponent)
            case f.Sqrt(body):
                return sympy.sqrt(self(body))
            case f.Decorated(body, "transpose"):
                return self(body).T
            case f.Decorated(f.Sym("y"), "bar"):
                return sum(self.values["y"]) / self.values["n"]
            case f.Decorated(f.Sym("x"), "bar"):
                return self.values["X"].T * sympy.ones(self.values["n"], 1) / self.values["n"]
            case f.Fence(body, "norm"):
                return sympy.sqrt(sympy.factor(self(body).dot(self(body))))
            case f.Fence(body, kind):
                return abs(self(body)) if kind == "abs" else self(body)
            case f.BigSum(index, upper, body):
                first, *rest = (self.but(**{index.name: k + 1})(body) for k in range(self(upper)))
                return sum(rest, first)
            case f.Call("Var", (body,)):
                return self.variance(body)
            case f.Call("det", (body,)):
                return self(body).det()
            case f.Call("min", arguments):
                return min(map(self, arguments))
            case f.Call("rank", (body,)):
                return sympy.Integer(self(body).rank(iszerofunc=is_zero))
            case f.Vector(entries):
                return Matrix([[self(x) for x in entries if not isinstance(x, f.Mark)]])
            case f.Matrix(rows):
                return Matrix([list(map(self, r)) for r in rows if not isinstance(r[0], f.Mark)])
        raise NotImplementedError(node)

    def variance(self, body):
        """From its definition: of the entries of a vector, or of a function of the rows."""
        rows = range(self.values["n"])
        if f.Sym("z") in f.walk(body):
            sample = [self.but(z=self.values["Z"][i, :].T)(body) for i in rows]
        else:
            sample = list(self(body))
        mean = sum(sample) / len(sample)
        return sum((x - mean) ** 2 for x in sample) / self.values["divisor"]


def is_zero(x):
    if x.is_number:
        return abs(x.n(DIGITS)) < 1e-20
    return sympy.expand(sympy.numer(sympy.together(x))) == 0


def holds(left, relation, right, written):
    if relation in "≤≥":
        gap = right - left if relation == "≤" else left - right
        points = (
            {x: Rational(k * i + 1, 7) for i, x in enumerate(ordered(gap))} for k in (1, 3, 8)
        )
        return all(gap.subs(point) > -1e-20 for point in points)
    if isinstance(left, Matrix):
        right = left * 0 if right == 0 else right
        if any(isinstance(x, f.Mark) for x in f.walk(written)):
            left = left[: right.rows, :]
    gaps = list(left - right) if isinstance(left, Matrix) else [left - right]
    if relation == "=":
        return all(map(is_zero, gaps))
    places = max(len(x.digits.partition(".")[2]) for x in f.walk(written) if isinstance(x, f.Num))
    return all(abs(gap) <= Rational(1, 2 * 10**places) + 1e-20 for gap in gaps)


def ordered(expression):
    return sorted(expression.free_symbols, key=str)


def assert_true(blocks, world):
    """Returns the number of relations tested. Free indices run over their first two values."""
    tested = 0
    for chain in set(chains(blocks)) - CONVENTIONS:
        nodes = list(f.walk(chain))
        if f.Mark("⋯") in (side for _, side in chain.links):
            continue
        free = {x.index for x in nodes if isinstance(x, f.Sym)} & {"i", "j"}
        for places in itertools.product(range(1, min(world.values["p"], 2) + 1), repeat=len(free)):
            here = world.but(**dict(zip(free, places, strict=True)))
            if LAMBDA in nodes and f.Sym("L") not in nodes:
                # These are said of a stationary point, so they are tested at one.
                point = {"a": here.letter("v", "1"), "lambda": here.letter("lambda", "1")}
                here = here.but(**point)
            left = here(chain.first)
            for relation, side in chain.links:
                assert holds(left, relation, here(side), side), chain
                left = left if relation == "≈" else here(side)
        tested += len(chain.links)
    return tested


def world_of(subject, vectors, eigenvalues, a, **more):
    size = subject.rows
    values = {"subject": subject, "V": vectors, "eigenvalues": eigenvalues, "a": a, "p": size}
    values |= dict.fromkeys("SRC", subject) | {"I": sympy.eye(size), "c": 3 * a}
    values |= {"lambda": Rational(2, 7), "h": Matrix(range(2, size + 2))}
    if "Z" in more:
        values |= {"y": more["Z"] * a, "n": more["Z"].rows}
    if "X" in more:
        values["M"] = more["X"].T * more["X"] / more["divisor"]
    return World(**values | more)


def rotation(t):
    return Matrix([[1 - t**2, -2 * t], [2 * t, 1 - t**2]]) / (1 + t**2)


def symbolic_world(topic, divisor):
    """Any three observations of two variables, any unit vector, any multiplier."""
    t, r, w, k, gap, low = sympy.symbols("t r w k gap low", positive=True)
    more = {"divisor": divisor, "lambda": sympy.Symbol("m"), "h": Matrix(sympy.symbols("h1 h2"))}
    a, vectors, singular = rotation(t)[:, 0], rotation(r), [low + gap, low]
    eigenvalues = [s**2 / divisor for s in singular]
    if topic in ("projected-variance", "centering"):
        data = Matrix(3, 2, sympy.symbols("x:6"))
        centered = data - sympy.ones(3, 3) * data / 3
        more |= {"X": data, "c": k * a}
    else:
        plane = Matrix([[1, -1, 0], [1, 1, -2]]).T * sympy.diag(2, 6) ** Rational(-1, 2)
        more |= {"U": plane * rotation(w), "D": sympy.diag(*singular), "singular": singular}
        centered = more["U"] * more["D"] * vectors.T
    subject = (centered.T * centered / divisor).applyfunc(sympy.factor)
    return world_of(subject, vectors, eigenvalues, a, Z=centered, **more)


@pytest.mark.parametrize("divisor", ["n-1", "n"])
@pytest.mark.parametrize("topic", TOPICS)
def test_identities_hold_in_symbols(topic, divisor):
    document = exactpca.derivation(topic, divisor=divisor).document(Style())
    assert assert_true(document, symbolic_world(topic, 3 if divisor == "n" else 2)) >= 14


def test_a_wrong_divisor_would_be_caught():
    document = exactpca.derivation("svd-covariance", divisor="n").document(Style())
    with pytest.raises(AssertionError):
        assert_true(document, symbolic_world("svd-covariance", 2))


def numeric_world(topic, solution):
    """Worked from the givens by mpmath. Only the choice of vectors comes from the solution."""
    problem, q = solution.worked.problem, solution.worked.derivation
    letters = {f"{name}_{index}": Rational(1, 3) for name, index in problem.scope.symbols}

    def value(name):
        found = Matrix(solution[name])
        if not found.free_symbols:
            return Matrix(
                *found.shape, [Rational(str(x)) for x in flatten(solution.decimal(name, DIGITS))]
            )
        return found.subs(dict.fromkeys(found.free_symbols, Rational(1, 3)))

    name, more = problem.matrix.name, {}
    subject = value(name).n(DIGITS)
    if name in "XZ":
        data, rows = value(name), value(name).rows
        divisor = rows - (problem.conventions.divisor != "n")
        table = data - sympy.ones(rows, 1) * (sympy.ones(1, rows) * data) / rows
        if problem.conventions.standardize and topic != "centering":
            scale = rows - (problem.conventions.scale_divisor != "n")
            table *= sympy.diag(
                *((scale / x) ** 0.5 for x in (table.T * table).diagonal().n(DIGITS))
            )
        subject, more = table.T * table / divisor, {"X": data, "Z": table, "divisor": divisor}
    elif problem.conventions.standardize:
        shrink = sympy.diag(*(1 / sympy.sqrt(x) for x in subject.diagonal()))
        more, subject = {"S": subject}, shrink * subject * shrink
    with mpmath.workdps(DIGITS):
        roots = mpmath.eigsy(mpmath.matrix(subject.n(DIGITS).tolist()), eigvals_only=True)
        eigenvalues = [sympy.Float(x, DIGITS) * int(x > 1e-40) for x in roots][::-1]
    vectors = value("V")
    if q.is_given("c"):
        more["c"] = value("c")
        a = (more["c"] / more["c"].norm()).n(DIGITS)
    else:
        a = sympy.eye(subject.rows)[:, 0] if topic == "lagrange" else vectors[:, 0]
    if topic == "svd-covariance":
        singular = [sympy.sqrt(x * divisor) for x in eigenvalues]
        diagonal = sympy.diag(*singular)[: min(table.shape), :]
        more |= {"singular": singular, "U": value("U"), "D": diagonal}
    return world_of(subject, vectors, eigenvalues, a, **more, **letters)


def examples(document):
    """The blocks that hold the problem's numbers, step by step."""
    (steps,) = (block for block in document.blocks if isinstance(block, Numbered))
    return [
        tuple(itertools.dropwhile(lambda x: getattr(x, "lead", "") != "In the example.", step))
        for step in steps.items
    ]


WITH_DATA = [
    "X = [[1,1],[2,4],[3,4]]",
    "X = [[1,2],[3,4],[2,3]]; c = (3,4); divisor = n",
    "X = [[1,1],[2,4],[3,4]]; like = sklearn; standardize = yes; flip = 1",
    "Z = [[1,0,1],[0,1,1],[-1,-1,-2]]; c = (1,1,0)/sqrt(2); full = yes",
    "X = [[1,2,0],[3,1,1],[0,0,4],[5,2,2],[1,7,3]]",
    "X = [[1,2,0,5],[3,1,1,2]]",
    "X = [[1.5,2],[2.25,2],[4,2]]",
    "X = [[b,0],[-b,1],[0,-1]]; assume = 0 < b < 1",
    "X = [[b,1],[2,2],[0,4]]; standardize = yes; assume = 0 < b < 1",
    f"X = {DATA}/USArrests.csv; standardize = yes",
]
WITH_MATRIX = [
    "S = [[5,2],[2,2]]; c = (1,1)/sqrt(2)",
    "S = [[14,4,13],[4,6,5],[13,5,13]]; c = (1,2,3)",
    "S = [[5,2],[2,2]]; standardize = yes",
    "S = [[2,0],[0,2]]",
    "S = [[2,sqrt(2)/2],[sqrt(2)/2,1]]",
    "R = [[1,rho,rho],[rho,1,rho],[rho,rho,1]]; assume = rho > 0",
]


@pytest.mark.parametrize(
    ("topic", "sheet"),
    [*itertools.product(TOPICS, WITH_DATA), *itertools.product(TOPICS[:2], WITH_MATRIX)],
    ids=lambda value: value.replace(str(DATA), ""),
)
def test_numbers_follow_the_steps(topic, sheet):
    solution = exactpca.solve(sheet, full=False)
    steps = examples(exactpca.derivation(topic, sheet).document(Style()))
    assert assert_true(tuple(steps), numeric_world(topic, solution)) >= 5
    if sheet.startswith("X") or topic == "lagrange":
        assert all(steps)


@pytest.mark.parametrize("topic", TOPICS)
def test_shape(topic):
    blocks = exactpca.derivation(topic).document(Style()).blocks
    leads = [x.lead for x in blocks if isinstance(x, Paragraph) and x.lead]
    assert leads == ["Definition.", "Theorem.", "Key takeaway."]
    assert not any(examples(exactpca.derivation(topic).document(Style())))


def test_uncentered_variance_is_the_tutorials():
    assert "21.43" in exactpca.derivation("centering", "X = [[1,2],[3,4],[2,3]]").to_text(
        decimals=2
    )


def test_partial_givens_get_the_steps_they_support():
    derivation = exactpca.derivation("svd-covariance", "n = 4; singular_values = 4, 2, 0")
    assert list(map(bool, examples(derivation.document(Style())))) == [
        True,
        False,
        True,
        False,
        False,
    ]
    assert "Steps 2, 4 and 5 would need the data" in derivation.to_text(width=200)
    assert "16/3" in derivation.to_text()


def test_without_n_singular_values_are_put_in_terms_of_it():
    written = exactpca.derivation("svd-covariance", "S = [[5,2],[2,2]]").to_text()
    assert "s₁² = (n - 1)λ₁ = 6(n - 1)" in written


@pytest.mark.parametrize("topic", ["lagrange", "svd-covariance"])
def test_rounded_givens_are_not_held_to_exact_identities(topic):
    sheet = "n = 5; eigenvalues = 3.8, 0.2; v1 = (0.47, 0.88); v2 = (0.88, -0.47); s1 = 3.9"
    assert "In the example." in exactpca.derivation(topic, sheet).to_text()


def test_a_symbol_of_the_problem_does_not_name_the_direction():
    assert "Su = λu" in exactpca.derivation("lagrange", "S = [[a,1],[1,a]]").to_text(width=200)


def test_a_plain_matrix_is_taken_for_what_the_topic_needs():
    as_given = exactpca.derivation("lagrange", "S = [[2,1],[1,2]]").to_text()
    assert exactpca.derivation("lagrange", exactpca.eigen([[2, 1], [1, 2]])).to_text() == as_given


def run(*arguments):
    return CliRunner().invoke(main, ["explain", *arguments])


def test_the_problem_may_be_an_argument_an_option_or_a_table():
    sheet = f"X = {DATA}/iris.csv"
    outputs = {run("centering", *x).output for x in ([sheet], ["--problem", sheet], [sheet[4:]])}
    assert len(outputs) == 1
    assert "rank(Z) = 4" in outputs.pop()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["eigenvalues"], "projected-variance, lagrange, svd-covariance or centering"),
        (["svd-covariance", "v1 = (0.6, 0.8)"], "Give the data X or Z"),
        (["lagrange", "n = 9; s1 = 2"], "Give a covariance matrix"),
        (["lagrange", "A = [[1,2],[3,4]]"], "takes A as S"),
        (["lagrange", "--standardize"], "none is given"),
        (["lagrange", "S = [[1]]", "--problem", "S = [[2]]"], "not both"),
        (["lagrange", "--format", "json"], "another format"),
    ],
)
def test_refusals(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
