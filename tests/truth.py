"""Evaluates both sides of every equality in a document, with mpmath."""

from dataclasses import fields, is_dataclass
from decimal import Decimal

import mpmath
from mpmath import matrix, mpf

from exactpca.derive.quantities import split
from exactpca.exact.number import Number
from exactpca.exact.rounding import decimals
from exactpca.linalg.matrix import Matrix
from exactpca.model import formula as f

DIGITS = 80
_LAMBDA = f.Sym("lambda")
_ANY_LAMBDA = mpf("0.6171875")


class Unknown(Exception):
    """The side has a letter in it that stands for no number here."""


def chains(node):
    if isinstance(node, f.Chain):
        yield node
    elif isinstance(node, tuple):
        for part in node:
            yield from chains(part)
    elif is_dataclass(node):
        for field in fields(node):
            yield from chains(getattr(node, field.name))


def to_mpmath(value):
    if isinstance(value, Matrix):
        return matrix([[to_mpmath(x) for x in row] for row in value.rows])
    if isinstance(value, tuple):
        return matrix([to_mpmath(x) for x in value])
    found = decimals([value], DIGITS)[0]
    if found is None:
        raise Unknown
    return mpf(str(found)) if isinstance(found, Decimal) else mpmath.mpc(*map(str, found))


class Evaluator:
    """Letters take the solution's values, which other tests compare with mpmath's own."""

    def __init__(self, derivation):
        self.q = derivation
        self.sign = 1
        self.symbols = {
            f.Sym(*key): mpf(3 + i) / 17 for i, key in enumerate(derivation.problem.scope.symbols)
        }

    def quantity(self, name):
        if not self.q.exists(name) or not isinstance(self.q[name], Number | tuple | Matrix):
            raise Unknown
        return to_mpmath(self.q[name])

    def letter(self, symbol):
        name, index, q = symbol.name, symbol.index, self.q
        weights = q.has("spectrum") and q.spectrum.weights
        if symbol == f.Sym("lambda"):
            return _ANY_LAMBDA
        if symbol in self.symbols:
            return self.symbols[symbol]
        if not index and name in ("i", "pi"):
            return 1j if name == "i" else mpmath.pi
        if symbol == f.Sym("I"):
            return mpmath.eye(q.count("p"))
        if symbol == f.Sym("M") and weights:
            return to_mpmath(q.spectrum.matrix)
        if symbol == f.Sym("D") and weights:
            return mpmath.diag(to_mpmath(weights))
        if index.isdigit() and name in "SR" and len(index) == 2:
            return self.quantity(name)[int(index[0]) - 1, int(index[1]) - 1]
        if index.isdigit() and name == ("z" if q.task == "pca" else "a"):
            is_scaled = q.conventions.standardize and not weights and self.is_relation
            return self.quantity("table" if is_scaled else "Z" if name == "z" else "A")[
                :, int(index) - 1
            ]
        if index.isdigit() and name == "sd":
            return self.quantity("sd")[int(index) - 1]
        if name == "w" and not q.has("spectrum"):
            name = "direction"
        stems = {
            "PVE": "pve",
            "Y": "scores",
            "y": "scores",
            "C": "subject",
        }
        key = "table" if (name, index) == ("Z", "s") else stems.get(name, name) + index
        if split(key)[0] == "x#" or "," in index:
            raise Unknown
        return self.quantity(key)

    def __call__(self, node):
        match node:
            case f.Num(digits):
                return mpf(digits)
            case f.Sym():
                return self.letter(node)
            case f.Signed(sign, body):
                return self(body) * {"-": -1, "±": self.sign, "∓": -self.sign}[sign]
            case f.Sum((first, *others)):
                return sum(map(self, others), self(first))
            case f.Product((first, *others)):
                value = self(first)
                for factor in others:
                    value = _single(value * self(factor))
                return value
            case f.Frac(top, bottom):
                return self(top) / self(bottom)
            case f.Power(base, exponent):
                base, exponent = self(base), self(exponent)
                if isinstance(base, matrix) and exponent == 0.5:
                    return base.apply(mpmath.sqrt)
                return base ** (int(exponent) if exponent == int(exponent) else exponent)
            case f.Sqrt(body):
                return mpmath.sqrt(self(body))
            case f.Decorated(body, "transpose"):
                return self(body).T
            case f.Decorated(body, "percent"):
                return self(body) / 100
            case f.Decorated(f.Sym("x", index), "bar"):
                return self.quantity("mean")[int(index) - 1] if index else self.quantity("mean")
            case f.Fence(body, kind):
                return {"round": lambda x: x, "abs": abs, "norm": mpmath.norm}[kind](self(body))
            case f.Call("det", (argument,)):
                return _determinant(self(argument))
            case f.Call("tr", (argument,)):
                return sum(self(argument)[i, i] for i in range(self(argument).rows))
            case f.Call("cos" | "arccos" as name, (argument,)):
                return (mpmath.cos if name == "cos" else mpmath.acos)(self(argument))
            case f.Vector(entries):
                return matrix([[self(x) for x in entries]])
            case f.Matrix(rows):
                return matrix([[self(x) for x in row] for row in rows])
        raise Unknown

    def check(self, chain):
        """How many pairs of sides were compared."""
        sides, previous, compared = [("=", chain.first), *chain.links], None, 0
        has_lambda = f.Sym("lambda") in f.walk(chain)
        self.is_relation = (
            sides[-1][1] == f.Num("0")
            and len(sides) == 2
            and not isinstance(chain.first, f.Product)
        )
        for relation, side in sides:
            # `λ = …` and `… = 0` are equations to solve, not identities.
            if has_lambda and side in (_LAMBDA, f.Power(_LAMBDA, f.Num("2")), f.Num("0")):
                continue
            try:
                value = self(side)
            except Unknown:
                previous = previous if relation == "=" else None
                continue
            if previous is not None:
                assert _holds(previous, relation, value, side), chain
                compared += 1
            previous = value
        return compared


def _determinant(square):
    try:
        return mpmath.det(square)
    except TypeError:
        # mpmath's elimination fails on a column of exact zeros.
        return mpf(0)


def _single(value):
    return value[0] if isinstance(value, matrix) and value.rows == value.cols == 1 else value


def _entries(value):
    return list(value) if isinstance(value, matrix) else [value]


def _holds(left, relation, right, written):
    if relation in "<>":
        return left < right if relation == "<" else left > right
    if relation not in "=≈∝":
        return True
    left, right = _entries(left), _entries(right)
    right = right * len(left) if right == [0] else right
    tolerance = mpf(10) ** -25 * (1 + max(map(abs, left)))
    if relation == "∝":
        at = max(range(len(left)), key=lambda i: abs(left[i]))
        right = [x * left[at] / right[at] for x in right]
    elif relation == "≈":
        places = [len(x.digits.partition(".")[2]) for x in f.walk(written) if isinstance(x, f.Num)]
        terms = len(written.terms) if isinstance(written, f.Sum) else 1
        is_complex = f.Sym("i") in f.walk(written)
        tolerance += mpf(10) ** -max(places) / 2 * max(terms, 2 * is_complex)
    return len(left) == len(right) and all(
        abs(a - b) <= tolerance for a, b in zip(left, right, strict=True)
    )


def assert_true(document, derivation):
    """Returns how many equalities were tested."""
    compared = 0
    with mpmath.workdps(DIGITS):
        evaluator = Evaluator(derivation)
        for chain in chains(document):
            if chain in derivation.problem.conditions:
                continue
            for evaluator.sign in (1, -1):
                compared += evaluator.check(chain)
    return compared // 2
