"""What each mistake would give for a quantity, worked out when first asked for."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import fields, replace
from typing import Any

from exactpca.check.answers import FAILURES, Altered, Answers
from exactpca.check.claims import Claim, entries_of, fit_any_order, fit_either_sign, shape_of
from exactpca.check.frame import Frame
from exactpca.check.mistakes import rules
from exactpca.check.mistakes.catalogue import Slip
from exactpca.check.names import COLUMNS, DIAGONALS, LISTS, SIGNED, SPACES, family
from exactpca.derive.engine import Derivation
from exactpca.derive.quantities import Kind, kind_of, split
from exactpca.derive.rule import Compute, require
from exactpca.derive.rules.eigenvalues import descending, root_of, square_scale
from exactpca.exact.number import ZERO, Number, Rational
from exactpca.exact.polynomial import Polynomial
from exactpca.linalg.matrix import Matrix
from exactpca.linalg.vectors import scaled

Attempt = tuple[Slip, Callable[[], Any]]
"""A slip without its value, and the way to work that out."""

_VARIANCES = ("lambda", "variance", "total_variance", "trace")
_PROJECTIONS = ("scores", "score")
_SCALE_FREE = ("v", "u", "pve", "cumulative", "correlations")
_FROM_POLYNOMIAL = ("charpoly", "det", "lambda", "variance", "s", "sdev", "pve", "cumulative")
_HAND_SIZE = 12


def slips(derivation: Derivation, name: str) -> dict[str, list[Any]]:
    """The wrong values that each mistake gives, without any that is right after all."""
    answers = Answers(derivation)
    found: dict[str, list[Any]] = {}
    for slip in Slips(answers).of(name):
        claim = Claim.of(slip.value)
        is_new = not any(resembles(name, claim, x) for x in found.get(slip.mistake, ()))
        if is_new and claim.cells and not Frame(answers).judge(name, claim).fit:
            found.setdefault(slip.mistake, []).append(slip.value)
    return found


def resembles(name: str, claim: Claim, value: Any) -> bool:
    """Whether the claim is this value, but for signs and order where those are free."""
    if claim.shape != shape_of(value):
        return False
    if name in ("eigenvalues", "singular_values", "D"):
        return bool(fit_any_order(claim.cells, entries_of(value)))
    if name == "components":
        return resembles("V", claim.transposed(), value.transposed())
    if family(name) not in SIGNED and name != "charpoly":
        return bool(claim.fit(value))
    columns = value.columns if isinstance(value, Matrix) else [entries_of(value)]
    return all(fit_either_sign(a.cells, b) for a, b in zip(claim.columns, columns, strict=True))


class Slips:
    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._q = answers.derivation
        self._found: dict[str, list[Slip]] = {}
        self._worlds: dict[Hashable, Derivation] = {}

    def of(self, name: str) -> list[Slip]:
        """Some of these may have the right value, which no wrong claim can match."""
        if name not in self._found:
            found = []
            is_open = self._answers.get(name) is not None and kind_of(name) is not Kind.BOOLEAN
            for slip, compute in self._attempts(name) if is_open else ():
                try:
                    found.append(slip._replace(value=compute()))
                except FAILURES:
                    continue
            self._found[name] = found
        return self._found[name]

    def _attempts(self, name: str) -> Iterator[Attempt]:
        if self._q.task == "pca" and not self._q.is_given(name) and name not in ("n", "p", "rank"):
            yield from self._conventions(name)
        if self._q.task != "eigen":
            yield from self._squares(name)
            yield from self._order(name)
        yield from self._lengths(name)
        yield from self._transposes(name)
        if self._answers.get("spectrum") and self._answers.count("p") <= _HAND_SIZE:
            yield from self._eigenvalues(name)

    def _in(self, key: Hashable, build: Callable[[], Derivation], name: str) -> Callable[[], Any]:
        def compute() -> Any:
            if key not in self._worlds:
                self._worlds[key] = build()
            return self._worlds[key][name]

        return compute

    def _varied(self, key: Hashable, variants: rules.Variants, name: str) -> Callable[[], Any]:
        def compute() -> Any:
            require(not self._answers.ancestry(name).isdisjoint(variants))
            return self._in(key, lambda: Altered(self._answers, {}, variants), name)()

        return compute

    def _under(self, conventions: Any, name: str) -> Callable[[], Any]:
        problem = replace(self._q.problem, conventions=conventions)
        return self._in(conventions, lambda: Derivation(problem, self._q.givens), name)

    def _mapped(self, name: str, compute: Compute) -> Callable[[], Any]:
        """For a component's value, or for the list, diagonal or total of them all."""

        def gather() -> Any:
            right, number = self._answers.get(name), split(name)[1] or int(name == "norm")
            if number:
                return compute(self._q, number)
            count = min(shape_of(right) or (self._q.count("size"),))
            values = tuple(compute(self._q, j + 1) for j in range(count))
            if name in DIAGONALS:
                return Matrix.diagonal_of(values, right.shape)
            return values if name in LISTS else sum(values, ZERO)

        return gather

    def _conventions(self, name: str) -> Iterator[Attempt]:
        q, own, stem = self._q, self._q.conventions, family(name)
        is_data = q.is_given("X") or q.is_given("Z") or q.is_given("gram")
        is_scale_free = bool(q.problem.matrix) and stem in _SCALE_FREE
        if not is_scale_free:
            other = replace(own, divisor=own.other_divisor)
            yield Slip("divisor", None), self._under(other, name)
        if name == "mean":
            yield Slip("divisor", None, "mean"), lambda: scaled(q[name], q["n"] / (q["n"] - 1))
        if own.standardize and not is_scale_free and name not in ("S", "sd", "divisor"):
            settings = {x.name: getattr(own, x.name) for x in fields(own)}
            for divisor in ("n-1", "n"):
                mixed = replace(rules.MixedDivisors(**settings), divisor=divisor)
                target = "subject" if name == "R" else name
                yield Slip("mixed-divisors", None, divisor), self._under(mixed, target)
        elif name == "R" and is_data:
            yield Slip("mixed-divisors", None, "n-1"), lambda: q[name] * (q["n"] / (q["n"] - 1))
            yield Slip("mixed-divisors", None, "n"), lambda: q[name] * ((q["n"] - 1) / q["n"])
        if stem in (*_PROJECTIONS, "u"):
            raw = self._varied("raw projection", rules.RAW_PROJECTION, name)
            yield Slip("not-centered", None, "projection"), raw
            if own.standardize:
                unscaled = self._varied("unscaled", rules.UNSCALED_PROJECTION, name)
                yield Slip("not-scaled", None, "projection"), unscaled
        if q.is_given("X"):
            yield Slip("not-centered", None), self._varied("raw", rules.RAW_DATA, name)
            if name == "approximation":
                yield Slip("not-centered", None, "restore"), lambda: q[name].shifted(q["mean"])
        if q.problem.matrix and (own.standardize or self._answers.count("p") <= _HAND_SIZE):
            mistake = "not-scaled" if own.standardize else "needless-scaling"
            other = replace(own, standardize=not own.standardize)
            if name == "R":
                yield Slip("not-scaled", None), lambda: q["S"]
            elif name == "S" and not own.standardize:
                yield Slip(mistake, None), lambda: q["R"]
            elif name not in ("S", "Z", "gram", "mean", "sd") and q.exists("R"):
                yield Slip(mistake, None), self._under(other, name)

    def _squares(self, name: str) -> Iterator[Attempt]:
        q, stem = self._q, family(name)
        is_pca = q.task == "pca"
        if stem in _VARIANCES:
            plain = self._mapped(name, lambda q, j: q[f"s{j}"])
            yield Slip("singular-value-as-variance", None), plain
        if stem in _VARIANCES and is_pca:
            squared = self._mapped(name, lambda q, j: q[f"lambda{j}"] * q["divisor"])
            yield Slip("squared-singular-value", None), squared
            divided = self._mapped(name, lambda q, j: q[f"s{j}"] / q["divisor"])
            yield Slip("singular-value-as-variance", None, "divided"), divided
        if name == "S":
            yield Slip("squared-singular-value", None, "gram"), lambda: q["gram"]
        if stem == "s":
            squared = self._mapped(name, lambda q, j: q[f"lambda{j}"] * square_scale(q))
            yield Slip("missing-square-root", None), squared
        if stem == "s" and is_pca:
            rooted = self._mapped(name, lambda q, j: root_of(q[f"lambda{j}"]))
            yield Slip("squared-singular-value", None, "root"), rooted
            plain = self._mapped(name, lambda q, j: q[f"lambda{j}"])
            yield Slip("singular-value-as-variance", None, "reverse"), plain
        if stem == "sdev":
            plain = self._mapped(name, lambda q, j: q[f"s{j}"])
            yield Slip("squared-singular-value", None, "root"), plain
        if stem == "u":
            yield Slip("missing-square-root", None), self._varied("u", rules.over_square(q), name)
        if stem in ("pve", "cumulative", "k"):
            spreads = self._varied("sd shares", rules.shares_of(rules.spread), name)
            yield Slip("share-of-sd", None), spreads
            if q.is_given("singular_values") or q.task == "svd":
                yield Slip("singular-value-as-variance", None, "share"), spreads
            squares = rules.shares_of(lambda q, j: q[f"lambda{j}"] ** 2)
            yield Slip("share-of-squares", None), self._varied("square shares", squares, name)
        if stem == "cumulative":
            yield Slip("not-cumulative", None), self._mapped(name, lambda q, j: q[f"pve{j}"])

    def _lengths(self, name: str) -> Iterator[Attempt]:
        q, stem = self._q, family(name)
        if name == "error":
            yield Slip("missing-square-root", None), lambda: q[name] ** 2
        if q.task == "eigen" and stem == "v":
            return
        if stem in ("sd", "R", "sdev", "v", "correlations", "coordinates", *_PROJECTIONS):
            for place, variants in enumerate(rules.NO_ROOT):
                if name == "R" or "correlation" not in variants:
                    yield Slip("missing-square-root", None), self._varied(place, variants, name)
        if stem in SIGNED or stem in ("variance", "variance_c"):
            for how, variants in zip(("", "partly"), rules.NOT_UNIT, strict=True):
                yield Slip("not-unit", None, how), self._varied(("unit", how), variants, name)
        if split(name)[0] == "lambda#" and q.task == "pca":
            along = self._varied(("unit", ""), rules.NOT_UNIT[0], f"variance{split(name)[1]}")
            yield Slip("not-unit", None), along
        if split(name)[0] in ("lambda#", "variance#") and self._answers.get("is_eigenvector_c"):
            is_own = q["variance_c"] == q[name]
            yield from [(Slip("not-unit", None, "candidate"), lambda: q["quadratic_c"])] * is_own

    def _order(self, name: str) -> Iterator[Attempt]:
        q, stem, number = self._q, family(name), split(name)[1]
        numbers = self._answers.numbers
        if stem == "cumulative":

            def from_smallest(q: Any, j: int) -> Number:
                last = q.count("size")
                return sum((q[f"pve{last - k}"] for k in range(j)), ZERO)

            yield Slip("wrong-order", None, "ascending"), self._mapped(name, from_smallest)
        elif number:
            for k in numbers:
                if k != number:
                    other = f"{stem}{k}"
                    for mistake in ["wrong-pairing"] * (stem in SIGNED) + ["wrong-order"]:
                        yield Slip(mistake, None, "", k, other), self._in("right", lambda: q, other)
        elif name in ("pve", "sdev", "Sigma"):
            last = min(shape_of(q[name])) + 1
            backwards = self._mapped(name, lambda q, j: q[f"{stem}{last - j}"])
            yield Slip("wrong-order", None), backwards
        elif name in COLUMNS:
            yield Slip("wrong-order", None), lambda: Matrix.of_columns(q[name].columns[::-1])

    def _transposes(self, name: str) -> Iterator[Attempt]:
        q, stem, number = self._q, family(name), split(name)[1]
        is_small = max(self._answers.count("n"), self._answers.count("p")) <= 10 * _HAND_SIZE
        if not is_small:
            return
        if kind_of(name) is Kind.MATRIX and name not in SPACES:
            yield Slip("transposed", None), q[name].transposed
        if stem in ("v", "u") and number:
            whole = stem.upper()

            def row() -> Any:
                require(q[whole].shape[0] == q[whole].shape[1] >= number)
                return q[whole].rows[number - 1]

            yield Slip("transposed", None, "row", number, whole), row
        if stem in _PROJECTIONS:
            yield (
                Slip("transposed", None, "projection"),
                self._varied("rows", rules.ROWS_OF_V, name),
            )
        if name in ("gram", "S"):
            source = "A" if q.task == "svd" else "Z"
            over = (lambda: q["divisor"]) if name == "S" else (lambda: Rational(1))
            outer = lambda: q[source].transposed().gram() * (1 / over())  # noqa: E731
            yield Slip("transposed", None, "outer"), outer
        if name == "mean":
            across = lambda: scaled(q["X"].transposed().column_sums(), 1 / q["p"])  # noqa: E731
            yield Slip("transposed", None, "means"), across
        if stem in ("v", "u") and q.is_given("A") and not q["A"].is_symmetric:
            flipped = lambda: Derivation(q.problem, {"A": q["A"].transposed()})  # noqa: E731
            yield Slip("transposed", None, "matrix"), self._in("flipped", flipped, name)

    def _eigenvalues(self, name: str) -> Iterator[Attempt]:
        q, stem = self._q, family(name)
        if stem in ("lambda", "variance"):
            mistake = "direction-variance" if q.spectrum.is_symmetric else "diagonal-entries"
            diagonal = q.spectrum.matrix.diagonal
            if split(name)[1]:
                if q.is_given("c") and q.spectrum.is_symmetric:
                    yield Slip(mistake, None, "candidate"), lambda: q["variance_c"]
                for place in range(len(diagonal)):
                    yield Slip(mistake, None, "axis", place + 1), diagonal[place].__pos__
            else:
                ordered = self._mapped(name, lambda _, j: descending(diagonal)[j - 1])
                yield Slip(mistake, None, "diagonal"), ordered
        has_roots = q.spectrum.size < 3 or not q.spectrum.matrix.is_symbolic
        if stem not in _FROM_POLYNOMIAL[: None if has_roots else 2] or name == "D":
            return

        def negated(place: int) -> Polynomial:
            right = q.vector("charpoly")
            return (*right[:place], -right[place], *right[place + 1 :])

        matrix, size = q.spectrum.matrix, q.spectrum.size
        polynomials: list[tuple[str, str, Callable[[], Polynomial]]] = [
            ("determinant-sign", "", lambda: rules.misexpanded(matrix, size)),
            ("determinant-sign", "cofactors", lambda: rules.misexpanded(matrix, 1)),
            ("determinant-sign", "constant", lambda: negated(size)),
            ("trace-sign", "", lambda: negated(1)),
            ("dropped-sign", "matrix", lambda: rules.without_signs(q["subject"]).charpoly),
        ]
        for mistake, how, polynomial in polynomials if size > 1 else ():
            if (how == "cofactors" and size == 2) or (how == "matrix" and q.spectrum.weights):
                continue

            def solved(polynomial: Callable[[], Polynomial] = polynomial) -> Derivation:
                counts = {x: q[x] for x in ("n", "p") if q.has(x)}
                wrong = polynomial()
                return Derivation(
                    q.problem,
                    counts
                    | {"charpoly": wrong, "det": wrong[-1] * (-1) ** size, "trace": -wrong[1]},
                )

            yield Slip(mistake, None, how), self._in((mistake, how), solved, name)
