"""Every known slip that gives just the value of a wrong claim."""

from collections.abc import Iterator
from dataclasses import replace

from exactpca.check.answers import FAILURES, Answers
from exactpca.check.claims import Cell, Claim, entries_of, fit_any_order, pairing, shape_of
from exactpca.check.frame import CLASHES, Frame, Match
from exactpca.check.mistakes.catalogue import MISTAKES, Slip
from exactpca.check.mistakes.variants import Slips, resembles
from exactpca.check.names import COLUMNS, DIAGONALS, LISTS, SIGNED, family
from exactpca.check.subspace import fit_span
from exactpca.derive.quantities import Kind, kind_of, split
from exactpca.exact.number import Vector

# Rounding the wrong way, or cutting the digits off, lands within three half units.
_ONE_DIGIT_OFF = 3
_MOST_SIGNS = 8


def diagnose(slips: Slips, frame: Frame, name: str, claim: Claim, match: Match) -> list[Slip]:
    """In the order of the catalogue, with one form of each mistake."""
    found: dict[str, Slip] = {}
    if match.fault in MISTAKES:
        found[match.fault] = Slip(match.fault, claim.value, "clash", match.number, match.other)
    searches = () if match.fault in CLASHES else (_variants, _shapes, _vectors, _signs, _digits)
    for search in searches:
        try:
            for slip in search(slips, frame, name, claim):
                found.setdefault(slip.mistake, slip)
        except FAILURES:
            continue
    return [found[mistake] for mistake in MISTAKES if mistake in found]


def _fits(answers: Answers, name: str, claim: Claim) -> bool:
    return bool(Frame(answers).judge(name, claim).fit)


def _variants(slips: Slips, frame: Frame, name: str, claim: Claim) -> Iterator[Slip]:
    answers, (pattern, number) = frame.answers, split(name)
    meanings = dict.fromkeys((number, *answers.meanings(number))) if number else [0]
    for meant in (pattern.replace("#", str(k)) for k in meanings):
        for slip in slips.of(meant):
            if _gives(answers, name, claim, slip):
                yield slip


def _gives(answers: Answers, name: str, claim: Claim, slip: Slip) -> bool:
    if slip.how == "row":
        # The student's V may have any signs in its columns.
        return _same_sizes(claim.cells, slip.value)
    if name == "singular_values" and not any(slip.value[len(claim.cells) :]):
        return bool(fit_any_order(claim.cells, slip.value[: len(claim.cells)]))
    is_free = family(name) in SIGNED and answers.task == "eigen"
    if (claim.any_length or is_free) and claim.shape == shape_of(slip.value):
        pairs = zip(claim.columns, Claim.of(slip.value).columns, strict=True)
        return all(any(b.value) and any(a.value) and fit_span(a.cells, [b.value]) for a, b in pairs)
    return resembles(name, claim, slip.value)


def _same_sizes(cells: tuple[Cell, ...], values: Vector) -> bool:
    return len(cells) == len(values) and all(
        cell.fit(x) or cell.negated().fit(x) for cell, x in zip(cells, values, strict=True)
    )


def _shapes(_: Slips, frame: Frame, name: str, claim: Claim) -> Iterator[Slip]:
    """Rows for columns, and entries or columns in another order, in any sign or basis."""
    answers, stem = frame.answers, family(name)
    if len(claim.shape) == 2 and kind_of(name) is Kind.MATRIX:
        if _fits(answers, name, claim.transposed()):
            yield Slip("transposed", claim.value)
        if name in DIAGONALS or name in COLUMNS:
            free = Frame(answers)
            numbers = frozenset(range(1, max(claim.shape[1], len(answers.numbers)) + 1))
            free.numbering = {("", j): (numbers, "") for j in range(1, claim.shape[1] + 1)}
            is_moved = answers.task != "eigen" and not _fits(answers, name, claim)
            if is_moved and free.judge(name, claim).fit:
                yield Slip("wrong-order", claim.value)
                yield from [Slip("wrong-pairing", claim.value)] * (name in COLUMNS)
    elif name == "eigenvalues" and len(claim.shape) == 1:
        right = answers.get(name)
        options = [[k for k, x in enumerate(right) if cell.fit(x)] for cell in claim.cells]
        if all(options) and len({k for row in options for k in row}) == len(right):
            yield Slip("multiplicity", claim.value, "list")
    elif name in LISTS and stem != "cumulative" and fit_any_order(claim.cells, answers.get(name)):
        yield Slip("wrong-order", claim.value)


def _vectors(_: Slips, frame: Frame, name: str, claim: Claim) -> Iterator[Slip]:
    answers, stem, number = frame.answers, family(name), split(name)[1]
    if stem not in SIGNED or stem == "score" or answers.task == "eigen":
        return
    if not claim.any_length and stem in ("u", "v", "scores") and not _fits(answers, name, claim):
        is_right = _fits(answers, name, replace(claim, any_length=True))
        # A vector that is merely rounded badly still has the right direction.
        if (
            is_right
            and stem != "scores"
            and not _fits(answers, name, claim.widened(_ONE_DIGIT_OFF))
        ):
            yield Slip("not-unit", claim.value, "length")
    for k in answers.numbers if number else ():
        if k not in answers.tied(number) and answers.get(other := f"{stem}{k}") is not None:
            if _fits(answers, other, claim):
                yield Slip("wrong-pairing", claim.value, "", k, other)
                yield Slip("wrong-order", claim.value, "", k, other)


def _signs(_: Slips, frame: Frame, name: str, claim: Claim) -> Iterator[Slip]:
    """Right but for the signs of some entries."""
    answers, stem = frame.answers, family(name)
    if kind_of(name) is Kind.BOOLEAN or _fits(answers, name, claim):
        return
    if name in ("eigenvalues", "singular_values", "D"):
        right = entries_of(answers.get(name))
        options = [[k for k, x in enumerate(right) if _same_sizes((c,), (x,))] for c in claim.cells]
        is_signs = len(pairing(options)) == len(right) == len(options)
    elif stem in SIGNED or split(name)[1]:
        places = [i for i, cell in enumerate(claim.cells) if cell.value]
        flips = (
            ([i] for i in places)
            if len(places) > _MOST_SIGNS or claim.shape[1:]
            else _subsets(places)
        )
        is_signs = any(_fits(answers, name, _flipped(claim, each)) for each in flips)
    else:
        right = answers.get(name)
        is_signs = claim.shape == shape_of(right) and _same_sizes(claim.cells, entries_of(right))
    if is_signs:
        yield Slip("dropped-sign", claim.value)


def _subsets(places: list[int]) -> Iterator[list[int]]:
    """A vector's own sign is free, so its first entry never needs to change."""
    rest = places[1:] or places
    for mask in range(1, 1 << len(rest)):
        yield [place for bit, place in enumerate(rest) if mask >> bit & 1]


def _flipped(claim: Claim, places: list[int]) -> Claim:
    return claim.with_cells(x.negated() if i in places else x for i, x in enumerate(claim.cells))


def _digits(_: Slips, frame: Frame, name: str, claim: Claim) -> Iterator[Slip]:
    if not claim.is_exact and frame.copy().judge(name, claim.widened(_ONE_DIGIT_OFF)).fit:
        yield Slip("last-digit", claim.value)
