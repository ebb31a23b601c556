"""What the checker finds about a line. There are no sentences here."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from exactpca.check.claims import Claim
from exactpca.check.frame import Match
from exactpca.check.mistakes import Slip
from exactpca.model.formula import Formula

Verdict: TypeAlias = Literal["exact", "rounded", "carried", "wrong", "unreadable"]
VERDICTS: tuple[Verdict, ...] = ("exact", "rounded", "carried", "wrong", "unreadable")
"""From best to worst."""


class Link(NamedTuple):
    """Two neighbouring sides of a chain that are not equal."""

    place: int
    """The second relation of the line is link 2."""
    left: Formula
    right: Formula
    left_value: Any


@dataclass(frozen=True)
class Finding:
    name: str
    line: int
    text: str
    verdict: Verdict
    claim: Claim | None = None
    """The value judged: the first that is wrong, or else the last of the line."""
    expected: Any = None
    """For a wrong line, the right value in the student's own signs and numbering."""
    slips: tuple[Slip, ...] = ()
    match: Match | None = None
    sources: tuple[str, ...] = ()
    """The lines that a carried value follows from. No line means rounding within its own line."""
    link: Link | None = None
    ends_right: bool = False
    """A wrong chain arrives at a good value all the same."""
    reason: str = ""
    """Why the line could not be read or checked, or why its quantity does not exist."""

    @property
    def is_ok(self) -> bool:
        return self.verdict not in ("wrong", "unreadable")

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(slip.mistake for slip in self.slips))
