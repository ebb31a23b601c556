"""Words that people put beside a value: a multiplicity, a number of places, "span".

Each is read and then blanked out, so that later messages still point at the right column.
"""

import re
from itertools import pairwise

from exactpca import limits
from exactpca.errors import ReadError
from exactpca.model.formula import Formula, Num, Vector, walk
from exactpca.read.tokens import tokens

_TIMES = {"once": 1, "simple": 1, "twice": 2, "double": 2, "triple": 3, "three times": 3}
_TEXT = r"\\(?:text|mathrm|operatorname)\{ ?"
_GAP = r"(?:\\[,; ]|\\q?quad|[ ~]){0,9}+"
_COUNT = (
    r"(?:with |of )?(?:algebraic |alg\. ?)?mult(?:iplicity|\.)?(?: of| ?[:=])?"
    rf"|(?:repeated )?(?P<word>{'|'.join(_TIMES)})(?: root)?|(?<=\()[x×](?= ?\d+\))"
)
_MULTIPLICITY = re.compile(
    rf",?{_GAP}(?P<outer>{_TEXT})?(?P<open>\()?(?P<inner>{_TEXT})?(?<![a-z])(?:{_COUNT})"
    rf"(?(inner) ?\}})(?(word)|{_GAP}(?P<count>[1-9][0-9]{{0,2}}))(?(open)\))(?(outer) ?\}})",
    re.IGNORECASE | re.ASCII,
)
_PRECISION = re.compile(
    rf"(?P<outer>{_TEXT})?(?P<open>\()?(?:to )?(?<![\d.])(?P<count>[0-9]{{1,2}}) ?"
    r"(?:(?P<places>d\.?p|decimal places?)|s\.f|significant figures?|sf)\.?"
    r"(?(open)\))(?(outer)\})\Z"
)
_MISPLACED = "a multiplicity goes right after its value, as in 5, 3 (multiplicity 2)"
_SPAN = re.compile(rf"\A=\s*+(?:{_TEXT}[Ss]pan\}}|\\?[Ss]pan\b)")


def blanked(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def without_span(rest: str, relation: str) -> str:
    """`= span{…}` as this relation to the vectors in the braces."""
    return _SPAN.sub(lambda match: relation + blanked(match)[1:], rest)


def without_precision(rest: str) -> tuple[str, re.Match[str] | None]:
    """Takes off a closing `(2 d.p.)`. Pass what it found to `check_precision`."""
    match = _PRECISION.search(rest, max(len(rest) - 50, 0))
    return (rest[: match.start()] if match else rest), match


def check_precision(side: Formula, stated: re.Match[str]) -> None:
    numerals = [x.digits for x in walk(side) if isinstance(x, Num)]
    for digits in [x for x in numerals if "." in x] or numerals:
        mantissa = digits.lower().partition("e")[0]
        figures = mantissa.replace(".", "").lstrip("0")
        if len(mantissa.partition(".")[2] if stated["places"] else figures) != int(stated["count"]):
            unit = "decimal places" if stated["places"] else "significant figures"
            raise ReadError(f"{digits[:40]} is not written to {stated['count']} {unit}")


def without_multiplicities(rest: str) -> tuple[str, list[int]]:
    """Also the multiplicity of each entry of the last side, if any has one."""
    matches = list(_MULTIPLICITY.finditer(rest))
    if not matches:
        return rest, []
    rest = _MULTIPLICITY.sub(blanked, rest).rstrip()
    ends = _entry_ends(rest)
    counts: dict[int, int] = {}
    for match in matches:
        place = ends.get(len(rest[: match.start()].rstrip()))
        if place is None or place in counts:
            raise ReadError(_MISPLACED)
        counts[place] = _TIMES[match["word"].lower()] if match["word"] else int(match["count"])
        if sum(counts.values()) > limits.VARIABLES:
            raise ReadError(f"the multiplicities add up to more than {limits.VARIABLES}")
    return rest, [counts.get(place, 1) for place in range(max(ends.values()) + 1)]


def _entry_ends(rest: str) -> dict[int, int]:
    """Where each entry of the last side ends, and its place in the list."""
    found = tokens(rest, quantities=True)
    found = found[max((at for at, x in enumerate(found) if x.type == "REL"), default=-1) + 1 :]
    ends = [before.end for before, token in pairwise(found) if token.type == "SEP"]
    is_bracketed = ends and found[0].type == "OPEN" and found[-1].type == "CLOSE"
    last = {token.end: len(ends) for token in found[-2 if is_bracketed else -1 :]}
    return {end: place for place, end in enumerate(ends)} | last


def listed(side: Formula) -> tuple[Formula, ...]:
    return side.entries if isinstance(side, Vector) else (side,)


def repeated(side: Formula, counts: list[int]) -> Vector:
    """The list with each entry as often as its multiplicity says."""
    if len(counts) != len(listed(side)):
        raise ReadError(_MISPLACED)
    pairs = zip(listed(side), counts, strict=True)
    return Vector(tuple(entry for entry, count in pairs for _ in range(count)), bare=True)
