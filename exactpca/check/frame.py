"""Every right answer, given the signs, bases and numbering that the student has chosen so far."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, NamedTuple

from flint import fmpq

from exactpca.check import wholes
from exactpca.check.answers import Answers
from exactpca.check.claims import REAL, Cell, Claim, Fit, bound, fit_all, is_within, pairing
from exactpca.check.names import COLUMNS, DIAGONALS, SIGNED, family
from exactpca.check.subspace import fit_span, fit_unit
from exactpca.derive.quantities import split
from exactpca.exact.number import ONE, ZERO, Number, Vector, dot
from exactpca.linalg.matrix import Matrix
from exactpca.linalg.vectors import scaled, unit

SHAPE, BASIS, RENUMBERED, UNFITTING = "shape", "basis", "renumbered", "unfitting"
CLASHES = ("sign-mismatch", "not-orthogonal", "not-independent", "multiplicity", BASIS)
CLASHES += (RENUMBERED, UNFITTING)  # type: ignore[assignment]
"""Faults of a value that would be right, were it not for another line or column."""
_LONG = 10_000


class Match(NamedTuple):
    fit: Fit
    fault: str = ""
    """A mistake's id or one of the names above, where more is known than that the value is off."""
    number: int = 0
    """The component at fault."""
    other: str = ""
    """The quantity that it clashes with."""


class Choice(NamedTuple):
    """A vector that the student has picked."""

    name: str
    cells: Sequence[Cell]
    """Its coefficients in the engine's basis or, where any length will do, its entries."""
    is_signed: bool = True


class Frame:
    """`judge` records what a claim chooses, so try a claim on a `copy`."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.numbering: dict[tuple[str, int], tuple[frozenset[int], str]] = {}
        """The components that each of the student's numbers may still mean, and who said so.

        P and D have a numbering of their own.
        """
        self.choices: dict[tuple[str, int], Choice] = {}
        self.shapes: dict[str, tuple[int, ...]] = {}
        self.scores: dict[int, Cell] = {}
        self.listed: Sequence[Cell] = ()
        """The eigenvalues, in the student's order."""
        for name in (
            *answers.derivation.givens,
            *(g.name for g in answers.derivation.problem.givens),
        ):
            pattern, j = split(name)
            if (
                pattern in ("v#", "partial#")
                and answers.task != "eigen"
                and len(answers.tied(j)) == 1
            ):
                self.choices["v", j] = Choice(f"v{j}", [Cell(ONE)])

    def copy(self) -> Frame:
        twin = copy(self)
        twin.numbering, twin.choices = dict(self.numbering), dict(self.choices)
        twin.shapes, twin.scores = dict(self.shapes), dict(self.scores)
        return twin

    def judge(self, name: str, claim: Claim) -> Match:
        stem, number = family(name), split(name)[1]
        if name == "components":
            name, claim = "V", claim.transposed()
        if name in COLUMNS or name in DIAGONALS:
            return self._matrix(name, claim)
        if number and stem in SIGNED:
            return self._vector(stem, number, claim, "")
        if number and stem != "cumulative":
            return (
                Match(Fit.NONE, SHAPE)
                if claim.shape
                else self._value(stem, number, claim.cells[0], "")
            )
        fit = wholes.fit(self.answers, name, claim, self.listed)
        if name == "eigenvalues":
            self.listed = claim.cells
        return Match(fit)

    def _numbered(self, stem: str, j: int, book: str, fit_of: Callable[[int], Fit]) -> Match:
        """Narrows what the number `j` means to the components that the claim fits."""
        known, source = self.numbering.get((book, j), (None, ""))
        meanings = self.answers.meanings(j)
        if known is None and len(meanings) == 1:
            return Match(fit_of(meanings[0]), "", j)
        fits = {k: fit for k in sorted({*meanings, *(known or ())}) if (fit := fit_of(k))}
        if not fits:
            return Match(Fit.NONE, "", j)
        if known is None and stem == "v" and self.listed[j - 1 :] and not book.startswith("P"):
            listed = [k for k in meanings if self.listed[j - 1].fit(self.answers.get(f"lambda{k}"))]
            known, source = frozenset((j, *listed)), "eigenvalues"
        left = frozenset(fits if known is None else known.intersection(fits))
        if not left:
            return Match(
                Fit.NONE, RENUMBERED if family(source) == stem else "wrong-pairing", j, source
            )
        others = [entry for (at, i), entry in self.numbering.items() if at == book and i != j]
        if len(pairing([*(options for options, _ in others), left])) <= len(others):
            rival = next(name for options, name in others if options & left)
            is_same = family(rival) == stem
            fault = "not-independent" if stem == "v" else "multiplicity"
            return Match(Fit.NONE, fault if is_same else "wrong-pairing", j, rival)
        self.numbering[book, j] = (left, f"{stem}{j}")
        return Match(max(fits[k] for k in left), "", j)

    def meaning(self, j: int, book: str = "") -> int:
        """The engine's number for the student's."""
        options = self.numbering.get((book, j), ({j}, ""))[0]
        return j if j in options else min(options)

    def _value(self, stem: str, j: int, cell: Cell, book: str) -> Match:
        def fit_of(k: int) -> Fit:
            truth = self.answers.get(f"{stem}{k}")
            return Fit.NONE if truth is None else cell.fit(truth) or self._extreme(stem, j, cell)

        return self._numbered(stem, j, book, fit_of)

    def _extreme(self, stem: str, j: int, cell: Cell) -> Fit:
        """Where symbols leave the order of two eigenvalues open, 1 + |ρ| is the larger."""
        if stem not in ("lambda", "variance") or not cell.value.is_symbolic or j > 2:
            return Fit.NONE
        pair = wholes.ordered_pair(self.answers)
        return cell.fit(pair[j - 1]) if pair else Fit.NONE

    def _vector(self, stem: str, j: int, claim: Claim, book: str) -> Match:
        answers, cells = self.answers, claim.cells
        basis = answers.basis(stem, self.meaning(j, book))
        if len(claim.shape) != (stem != "score") or not basis or len(cells) != len(basis[0]):
            return Match(Fit.NONE, SHAPE, j)
        is_free = answers.task == "eigen" or claim.any_length
        if (is_free or stem in "uv") and not any(cell.value for cell in cells):
            return Match(Fit.NONE, "zero-vector", j)
        fits: dict[tuple[int, bool], Fit] = {}

        def fit_of(k: int) -> Fit:
            key = (answers.tied(k)[0], answers.is_left_null(stem, k))
            if key not in fits:
                basis = [v for v in answers.basis(stem, k) if any(v) or not is_free]
                fits[key] = (fit_span if is_free else fit_unit)(cells, basis)
            return fits[key]

        if not (match := self._numbered(stem, j, book, fit_of)).fit:
            return match
        if answers.task == "eigen":
            return self._independent(j, book, cells) or match
        return self._consistent(stem, j, claim) or match

    def _independent(self, j: int, book: str, cells: Sequence[Cell]) -> Match | None:
        tied = self.answers.tied(self.meaning(j, book))
        others = [
            choice
            for (at, i), choice in self.choices.items()
            if at == book and i != j and self.meaning(i, book) in tied
        ]
        self.choices[book, j] = Choice(f"v{j}", cells)
        if others and wholes.is_dependent(cells, [choice.cells for choice in others]):
            return Match(Fit.NONE, "not-independent", j, others[-1].name)
        return None

    def _consistent(self, stem: str, j: int, claim: Claim) -> Match | None:
        """One choice of eigenvectors must give all the vectors, scores and correlations."""
        answers, k = self.answers, self.meaning(j)
        is_null = answers.is_left_null(stem, k)
        basis, is_signed = answers.basis(stem, k), not (claim.any_length or claim.any_sign)
        cells = _unit_cells(claim.cells, basis[0]) if claim.any_length else claim.cells
        own = "null" if is_null else stem
        for (other, i), choice in self.choices.items():
            if i == j and "null" not in (own, other) and other != own:
                expected = _combined(basis, choice.cells)
                if not _agree(cells, expected):
                    if not _agree([cell.negated() for cell in cells], expected):
                        return Match(Fit.NONE, BASIS, j, choice.name)
                    if is_signed and choice.is_signed:
                        return Match(Fit.NONE, "sign-mismatch", j, choice.name)
        if stem == "score" and len(basis) > 1:
            return self._shared_score(j, cells[0], basis)
        coefficients = _coefficients(cells, basis)
        if coefficients is None:
            return None
        for (other, i), choice in self.choices.items() if len(basis) > 1 else ():
            is_tied = (
                other == "null"
                if is_null
                else other != "null" and self.meaning(i) in answers.tied(k)
            )
            if i != j and is_tied and not _may_be_orthogonal(coefficients, choice.cells):
                return Match(Fit.NONE, "not-orthogonal", j, choice.name)
        if is_signed or (own, j) not in self.choices or len(basis) > 1:
            self.choices[own, j] = Choice(f"{stem}{j}", coefficients, is_signed)
        return None

    def _shared_score(self, j: int, cell: Cell, basis: list[Vector]) -> Match | None:
        """In any basis of an eigenspace, an observation's scores have one sum of squares."""
        tied = self.answers.tied(self.meaning(j))
        known = {
            i: (x.name, _combined(basis, x.cells)[0])
            for (_, i), x in self.choices.items()
            if i in tied and len(x.cells) == len(basis)
        }
        known |= {i: (f"score{i}", x) for i, x in self.scores.items() if i in tied}
        known.pop(j, None)
        self.scores[j] = cell
        scores = [cell, *(x for _, x in known.values())]
        if not known or any(x.value.is_symbolic for x in scores) or basis[0][0].is_symbolic:
            return None
        gap = sum((x.value**2 for x in scores), ZERO) - sum((x * x for (x,) in basis), ZERO)
        room = sum((x.room * (2 * bound(x.value) + x.room) for x in scores), fmpq(0))
        if is_within(gap, room) or (len(scores) < len(tied) and gap.sign() == -1):
            return None
        return Match(Fit.NONE, BASIS, j, next(iter(known.values()))[0])

    def _matrix(self, name: str, claim: Claim) -> Match:
        if claim.shape not in wholes.shapes(self.answers, name):
            return Match(Fit.NONE, SHAPE)
        stem, (height, width) = family(name), claim.shape
        # The V of a defective matrix skips some numbers.
        book = (
            "P"
            if name in "PD"
            else "P short"
            if self.answers.task == "eigen" and width < height
            else ""
        )
        if book == "P short":
            self.numbering = {key: x for key, x in self.numbering.items() if key[0] != book}
        fit = Fit.EXACT
        for j, column in enumerate(claim.columns, 1):
            if name in COLUMNS:
                match = self._vector(stem, j, column, book)
            else:
                off = [cell for i, cell in enumerate(column.cells, 1) if i != j]
                match = Match(fit_all(off, [ZERO] * len(off)), "", j)
                if match.fit and j <= height:
                    match = self._value(stem, j, column.cells[j - 1], book)
            if not match.fit:
                return match
            fit = min(fit, match.fit)
        if self.answers.task == "svd" and name in ("U", "Sigma", "V"):
            self.shapes[name] = claim.shape
            for factor, side in (("U", 0), ("V", 1)):
                pair = {factor, "Sigma"}
                is_new = name in pair and pair <= set(self.shapes)
                if is_new and self.shapes[factor][1] != self.shapes["Sigma"][side]:
                    return Match(Fit.NONE, UNFITTING, 0, (pair - {name}).pop())
        return Match(fit)

    def expected(self, name: str, near: Claim | None = None) -> Any:
        """The right value in the student's terms, with any free sign taken from `near`."""
        stem, number = family(name), split(name)[1]
        right = self.answers.get(name)
        if name == "components":
            return self.expected("V", near and near.transposed()).transposed()
        if (
            stem in ("scores", "u")
            and self.answers.count("n") > len(near.cells if near else ()) + _LONG
        ):
            return right
        if name == "Sigma" and near and near.shape in wholes.shapes(self.answers, name):
            values = (*self.answers.get("singular_values"), *[ZERO] * min(near.shape))
            return Matrix.diagonal_of(values, (near.shape[0], near.shape[1]))
        if name in COLUMNS and right is not None:
            fits = near is not None and near.shape in wholes.shapes(self.answers, name)
            columns: Sequence[Claim | None] = (
                near.columns if near and fits else [None] * right.shape[1]
            )
            found = [
                self._column(stem, j, x, "P" * (name == "P")) for j, x in enumerate(columns, 1)
            ]
            return right if any(x is None for x in found) else Matrix.of_columns(found)
        if number and stem in SIGNED:
            column = self._column(stem, number, near, "")
            return column[0] if column and stem == "score" else column
        return self.answers.get(f"{stem}{self.meaning(number)}") if number else right

    def _column(self, stem: str, j: int, near: Claim | None, book: str) -> Any:
        k = self.meaning(j, book)
        right = self.answers.get(f"{stem}{k}")
        if right is None:
            return None
        right = right if isinstance(right, tuple) else (right,)
        if self.answers.task == "eigen":
            return self.answers.get(f"w{k}") or right
        is_null = self.answers.is_left_null(stem, k)
        for (other, i), choice in self.choices.items():
            if i == j and (other == "null") == is_null and choice.is_signed:
                return tuple(
                    cell.value for cell in _combined(self.answers.basis(stem, k), choice.cells)
                )
        values = [cell.value for cell in near.cells] if near else []
        if len(values) == len(right) and not any(x.is_complex or x.is_symbolic for x in values):
            return scaled(right, -1) if dot(values, right).sign() == -1 else right
        return right


def _radius(cells: Sequence[Cell], weights: Sequence[Number]) -> fmpq:
    pairs = zip(cells, weights, strict=True)
    return sum(
        (cell.room * bound(x) for cell, x in pairs if cell.room and not x.is_symbolic), fmpq(0)
    )


def _applied(rows: Sequence[Sequence[Number]], cells: Sequence[Cell]) -> list[Cell]:
    values = [cell.value for cell in cells]
    return [Cell(dot(row, values), {REAL: r} if (r := _radius(cells, row)) else {}) for row in rows]


def _combined(basis: Sequence[Vector], coefficients: Sequence[Cell]) -> list[Cell]:
    return _applied(list(zip(*basis, strict=True)), coefficients)


def _agree(cells: Sequence[Cell], others: Sequence[Cell]) -> bool:
    return all(a.blurred(b.slack).fit(b.value) for a, b in zip(cells, others, strict=True))


def _unit_cells(cells: Sequence[Cell], model: Vector) -> list[Cell]:
    """A direction scaled to the length of `model`."""
    values = [cell.value for cell in cells]
    at = next(i for i, x in enumerate(values) if x)
    if any(x.is_complex or x.is_symbolic for x in values):
        values = [x / values[at] for x in values]
    ratio = unit(values)[at] / values[at] * wholes.length(model)
    if ratio.is_symbolic or not any(cell.room for cell in cells):
        return [Cell(x * ratio) for x in values]
    room = bound(ratio) * sum((cell.room for cell in cells), fmpq(0))
    return [Cell(x * ratio, {REAL: room}) for x in values]


def _coefficients(cells: Sequence[Cell], basis: Sequence[Vector]) -> list[Cell] | None:
    """Of a claim that fits the basis. None if the claim does not reveal them."""
    if len(basis) == 1 and not any(x.is_symbolic for x in basis[0]):
        is_plus = _agree_roughly(cells, basis[0])
        is_minus = _agree_roughly([cell.negated() for cell in cells], basis[0])
        return None if is_plus == is_minus else [Cell(ONE if is_plus else -ONE)]
    if len(basis) > len(cells) or not any(basis[0]):
        return None
    rows = Matrix(basis)
    products = rows @ Matrix.of_columns(basis)
    return _applied((products.inverse() @ rows).rows, cells)


def _agree_roughly(cells: Sequence[Cell], vector: Vector) -> bool:
    """For a claim known to be the vector or its negative, the first telling entry decides."""
    for cell, x in zip(cells, vector, strict=True):
        if not cell.value.is_symbolic and (sign := cell.value.sign()) and x:
            return sign == x.sign()
    return True


def _may_be_orthogonal(cells: Sequence[Cell], others: Sequence[Cell]) -> bool:
    a, b = [cell.value for cell in cells], [cell.value for cell in others]
    room = _radius(cells, b) + _radius(others, a)
    room += sum((x.room * y.room for x, y in zip(cells, others, strict=True)), fmpq(0))
    return is_within(dot(a, b), room) if room else not dot(a, b)
