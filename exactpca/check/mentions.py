"""The quantities that a student's formula names, as in `pve1 = lambda1/trace`."""

from __future__ import annotations

from typing import Any, NamedTuple

from exactpca import limits
from exactpca.check.answers import Answers
from exactpca.check.carry import Ledger
from exactpca.check.claims import Claim
from exactpca.check.expected import expected
from exactpca.check.frame import Frame
from exactpca.check.names import family
from exactpca.derive.quantities import Kind, kind_of, known_name, split
from exactpca.errors import ProblemError, ReadError
from exactpca.exact.number import ONE
from exactpca.linalg.matrix import Matrix
from exactpca.model import formula as f
from exactpca.read.evaluate import rewritten
from exactpca.read.names import canonical

_UNKNOWNS = ("lambda", "x", "t")
_IDENTITY = "I"
_SQUARE = ("A", "S", "R", "Sigma")
_CALLS = {"tr": "trace", "trace": "trace", "rank": "rank"}


def quantity(answers: Answers, written: str) -> str:
    """What a name means in this problem. An unknown one is an error with a suggestion."""
    name = known_name(written)
    if answers.task != "pca" and name in ("S", "R", "X", "Z"):
        return "A"
    if answers.task == "pca" and name == "A":
        return answers.subject
    return name


def is_settled(answers: Answers, name: str) -> bool:
    is_near = split(name)[1] <= max(limits.VARIABLES, answers.count("n"))
    return is_near and answers.get(name) is not None


class Mention(NamedTuple):
    name: str
    right: Any
    own: Any
    """The student's value, or the right one if none was stated."""
    source: str
    """The line that states it, if it is flawed."""
    is_stated: bool


class Mentions:
    """One student's."""

    def __init__(self, answers: Answers, ledger: Ledger) -> None:
        self._answers, self._ledger = answers, ledger
        self._symbols = answers.derivation.problem.scope.symbols
        self.lines: dict[str, tuple[Claim, bool]] = {}
        """The last value of each name, and whether it is flawed."""

    def name_of(self, symbol: f.Sym, line_name: str) -> str | None:
        if (symbol.name, symbol.index) in self._symbols or symbol.name in ("i", "pi"):
            return None
        if not symbol.index and (
            symbol.name in ("lambda", "s", "sigma")
            or (line_name == "charpoly" and symbol.name in _UNKNOWNS)
        ):
            return None
        try:
            name = quantity(self._answers, canonical(symbol.name + symbol.index))
        except ProblemError:
            return None
        if name == "Sigma" and self._answers.task == "pca" and name not in self.lines:
            name = "S"
        if is_settled(self._answers, name):
            return name
        if len(symbol.name) > 1 or symbol.index:
            raise ReadError(f"it uses {name}, which has no value in this problem")
        return None

    def of(
        self, formula: f.Formula, line_name: str, frame: Frame
    ) -> tuple[f.Formula, dict[f.Sym, Mention]]:
        """The formula with `tr(S)` written `trace`, and what it mentions."""
        nodes = list(f.walk(formula))
        if any(isinstance(x, f.Call) and x.name in _CALLS for x in nodes):
            formula = rewritten(formula, self._named_call)
            nodes = list(f.walk(formula))
        # A capital I is read as the imaginary unit, as SymPy prints it.
        if f.Sym("i") in nodes and self._means_identity(nodes, line_name):
            formula = rewritten(formula, lambda x: f.Sym(_IDENTITY) if x == f.Sym("i") else None)
            nodes = list(f.walk(formula))
        found = {}
        for symbol in {x for x in nodes if isinstance(x, f.Sym)}:
            if symbol.name == _IDENTITY and (size := self._identity_size(symbol, line_name)):
                identity = Matrix.diagonal_of([ONE] * size)
                found[symbol] = Mention(_IDENTITY, identity, identity, "", False)
            elif name := self.name_of(symbol, line_name):
                found[symbol] = self._mention(name, frame)
        return formula, found

    def _means_identity(self, nodes: list[f.Formula], line_name: str) -> bool:
        """As in `det(A - λI)` and `Σ = 2I`."""
        has_matrix = any(
            isinstance(x, f.Matrix) or (isinstance(x, f.Sym) and x.name in _SQUARE) for x in nodes
        )
        if line_name == "charpoly":
            return has_matrix and any(isinstance(x, f.Call | f.Fence) for x in nodes)
        has_entries = any(isinstance(x, f.Matrix | f.Vector | f.Call) for x in nodes)
        return kind_of(line_name) is Kind.MATRIX and not has_entries

    def _identity_size(self, symbol: f.Sym, line_name: str) -> int:
        rows = self._answers.count("n" if line_name == "U" else "p")
        size = int(symbol.index) if symbol.index.isdecimal() else rows
        return size if size <= limits.VARIABLES else 0

    def _named_call(self, node: Any) -> f.Formula | None:
        if isinstance(node, f.Call) and node.name in _CALLS and len(node.arguments) == 1:
            (matrix,) = node.arguments
            if isinstance(matrix, f.Sym) and self.name_of(matrix, "") in (
                self._answers.subject,
                "Sigma",
            ):
                return f.Sym(_CALLS[node.name])
            if isinstance(matrix, f.Matrix) and node.name != "rank":
                return f.Sum(tuple(row[i] for i, row in enumerate(matrix.rows) if i < len(row)))
        return None

    def _mention(self, name: str, frame: Frame) -> Mention:
        piece = self._ledger.stated.get(name)
        if piece is not None:
            own, source = piece.value, piece.name * piece.is_flawed
        elif name in self.lines:
            own, source = self.lines[name][0].value, name * self.lines[name][1]
        else:
            right = expected(frame, name)
            if isinstance(right, bool):
                raise ReadError(f"{name} is yes or no, so it cannot be used in a formula")
            own, source = self._ledger.implied(name) or (right, "")
            return Mention(name, right, own, source, False)
        is_free = self._answers.task == "eigen" and family(name) == "v"
        right = expected(frame, name, Claim.of(own)) if source and not is_free else own
        return Mention(name, right, own, source, True)
