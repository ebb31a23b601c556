"""Typed text and Python values as formulas."""

from collections.abc import Iterator

from exactpca import limits
from exactpca.errors import LimitError, ReadError
from exactpca.model.formula import Chain, Formula, Relation, Vector, parts
from exactpca.read.grammar import parse
from exactpca.read.spacing import separate
from exactpca.read.tokens import Piece, tokens

Links = tuple[tuple[Relation, Formula], ...]


def read_formula(text: str, *, matrix: bool = False) -> Formula:
    """One value. In a `matrix` with no brackets, spaces and new lines separate the entries."""
    found = tokens(text)
    if not found:
        raise ReadError("there is nothing to read")
    return _formula(found, matrix)


def read_links(text: str, start: int, *, quantities: bool = False) -> Links:
    """The links of `name = a = b ≈ c`, whose first relation is at `start`."""
    return _links(tokens(text, start, quantities=quantities))


def read_conditions(text: str) -> tuple[Chain, ...]:
    """Conditions such as `0 < rho < 1, a >= b`. `a, b > 0` holds for both symbols."""
    conditions: list[Chain] = []
    subjects: list[Formula] = []
    for separator, part in _split(tokens(text), "SEP"):
        if not part:
            raise separator.error("a condition is missing") if separator else ReadError(_WANTED)
        at = next((at for at, token in enumerate(part) if token.type == "REL"), len(part))
        if at == 0:
            raise part[0].error(_WANTED)
        subjects.append(_formula(part[:at]))
        if links := _links(part[at:]):
            conditions.extend(Chain(subject, links) for subject in subjects)
            subjects = []
    if subjects:
        raise part[0].error(_WANTED)
    return tuple(conditions)


_WANTED = "a condition compares two things, as in rho > 0"


def formula_of(value: object) -> Formula:
    """A Python number, text, list or array as a formula."""
    from exactpca.read.objects import converted

    return converted(value)


def _links(found: list[Piece]) -> Links:
    links: list[tuple[Relation, Formula]] = []
    for relation, side in _split(found, "REL"):
        if relation is None and side:
            raise side[0].error("an = is missing")
        if relation is not None:
            if not side:
                raise relation.error(f"a value is missing after {relation.text}")
            links.append((relation.value, _formula(side)))
    return tuple(links)


def _split(found: list[Piece], kind: str) -> Iterator[tuple[Piece | None, list[Piece]]]:
    """The runs between tokens of this kind outside brackets, each with the token before it."""
    depth, start = 0, 0
    before = None
    for at, token in enumerate(found):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if token.type == kind and depth <= 0:
            yield before, found[start:at]
            before, start = token, at + 1
    yield before, found[start:]


def _formula(found: list[Piece], matrix: bool = False) -> Formula:
    if len(found) == 1 and found[0].type in ("NUMBER", "VALUE"):
        only: Formula = found[0].value
        return only
    ready = separate(found, matrix=matrix)
    if not ready:
        raise found[0].error("a value is missing")
    formula = parse(ready)
    if len(ready) > limits.NESTING:
        _check_depth(formula, ready[0])
    if not matrix and isinstance(formula, Vector) and formula.bare:
        _check_mixed_number(found)
    return formula


def _check_depth(formula: Formula, place: Piece) -> None:
    """Signs, roots and powers nest without brackets, and later layers recurse."""
    level = [formula]
    for _ in range(2 * limits.NESTING):
        level = [part for outer in level for part in parts(outer)]
    if level:
        raise place.error(f"the formula nests more than {2 * limits.NESTING} deep", LimitError)


def _check_mixed_number(found: list[Piece]) -> None:
    if [token.type for token in found[-4:]] == ["NUMBER", "NUMBER", "OP", "NUMBER"] and (
        len(found) == 4 or (len(found) == 5 and found[0].type == "SIGN")
    ):
        whole, part = found[-4].text, found[-3].to(found[-1], "", None).text
        raise found[-4].to(found[-1], "", None).ambiguous(f"({whole} + {part})", f"{whole}, {part}")
