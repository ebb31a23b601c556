"""A student's work on one exercise, as it grows a line at a time."""

from exactpca.check.findings import Finding
from exactpca.check.names import family
from exactpca.derive.quantities import KINDS, split
from exactpca.generate.exercise import Exercise
from exactpca.model.sheet import Statement, Unreadable
from exactpca.read.sheet import parse_work

_NO_STEPS = ("n", "p", "divisor", "trace", "rank", "variance#")
"""These come up on the way, but no student thinks of them as something to find."""


class Progress:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._lines: list[Statement | Unreadable] = []
        self.right: list[str] = []
        self.error: Finding | None = None
        """The latest line if it was wrong, or the wrong one that it follows from."""

    def add(self, typed: str) -> list[Finding]:
        """A line replaces an earlier one of its name. A bare value answers the next question."""
        new = parse_work(typed)
        if not any(isinstance(x, Statement) for x in new) and "=" not in typed:
            named = parse_work(f"{self.open[0]} = {typed}")
            new = named if all(isinstance(x, Statement) for x in named) else new
        names = {x.name for x in new if isinstance(x, Statement)}
        lines = [*(x for x in self._lines if x.name not in names), *new]
        findings = self.exercise.checker.check(lines)
        latest = findings[len(lines) - len(new) :]
        if all(x.verdict == "unreadable" for x in latest):
            return latest
        self._lines = [x for x, y in zip(lines, findings, strict=True) if y.verdict != "unreadable"]
        # What follows from rounded values counts as right. What follows from wrong ones does not.
        is_sound = all(x.verdict != "wrong" for x in findings)
        self.right = [
            x.name
            for x in findings
            if x.is_ok and (is_sound or x.verdict != "carried") and not self.lacks_length(x)
        ]
        suspects = latest + findings * any(x.verdict == "carried" for x in latest)
        self.error = next((x for x in suspects if x.verdict == "wrong"), None)
        return latest

    def lacks_length(self, finding: Finding) -> bool:
        """Whether it gives only a direction, where a unit vector is wanted."""
        is_direction = finding.claim is not None and finding.claim.any_length
        is_unit_wanted = self.exercise.worked.problem.task != "eigen"
        return is_direction and is_unit_wanted and family(finding.name) in ("u", "v")

    def is_found(self, name: str) -> bool:
        """A list or a matrix may be given whole or piece by piece."""
        own = [x for x in self.right if family(x) == family(name)]
        if name in own or any(not split(x)[1] and x != "norm" for x in own):
            return True
        if not split(name)[1]:
            value = self.exercise.worked.derivation[name]
            return isinstance(value, tuple) and len(own) >= len(value)
        # Where the numbering is the student's own, enough vectors will do.
        asked = [x for x in self.exercise.asked if family(x) == family(name)]
        return self.exercise.worked.problem.task == "eigen" and len(own) >= len(asked) > 0

    @property
    def open(self) -> list[str]:
        return [name for name in self.exercise.asked if not self.is_found(name)]

    @property
    def next_step(self) -> str:
        """The first quantity still missing on the way to the next answer."""
        derivation, goal = self.exercise.worked.derivation, self.open[0]
        behind = {x.name for x in derivation.trace(self.right)}
        for fact in derivation.trace([goal]):
            pattern = split(fact.name)[0]
            is_step = fact.inputs and pattern in KINDS and pattern not in _NO_STEPS
            is_piece = family(fact.name) == family(goal)
            if is_step and not (is_piece or fact.name in behind or self.is_found(fact.name)):
                return fact.name
        return goal
