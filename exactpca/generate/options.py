"""What can be asked for. The command line reads this without loading any mathematics."""

from dataclasses import dataclass

from exactpca import limits
from exactpca.errors import LimitError, ProblemError
from exactpca.phrases import in_words

LEVELS = ("default", "surds", "tricky")
_SINGULAR = ("variances", "singular-values", "find-error")
TYPES = {
    "pca": (
        *("data", "covariance", "candidate", "non-unit"),
        *_SINGULAR,
        *("shares", "scores", "loading"),
    ),
    "eigen": ("matrix", "symmetric"),
    "svd": ("decomposition", "approximation", *_SINGULAR),
}
"""For each task, its types of question. The first is the default."""
MIXED = "mixed"
PARTS = ("worksheet", "key", "solutions")


@dataclass(frozen=True)
class Request:
    task: str
    count: int
    seed: int
    level: str = LEVELS[0]
    types: tuple[str, ...] = ()
    variables: int | None = None
    observations: int | None = None
    versions: int = 1

    def __post_init__(self) -> None:
        _among("The task", self.task, tuple(TYPES))
        _among("The level", self.level, LEVELS)
        for name in self.types:
            _among(f"For {self.task}, the type", name, (*TYPES[self.task], MIXED))
        _between("The seed", self.seed, 0, 10**30)
        _between("The count", self.count, 1, limits.PRACTICE_PROBLEMS)
        _between("The number of versions", self.versions, 1, limits.PRACTICE_PROBLEMS)
        if self.count * self.versions > limits.PRACTICE_PROBLEMS:
            raise LimitError(
                f"{self.versions:,} versions of {self.count:,} problems are too many. At most"
                f" {limits.PRACTICE_PROBLEMS:,} problems can be made at once."
            )
        if self.variables is not None:
            _between("The number of variables", self.variables, 2, 4)
        if self.observations is not None:
            self._check_observations(self.observations)

    def _check_observations(self, count: int) -> None:
        _between("The number of observations", count, 2, limits.PRACTICE_OBSERVATIONS)
        if self.task == "svd" and not set(self.rotation) <= set(_SINGULAR):
            _between("For svd, the number of rows", count, 2, limits.PRACTICE_ROWS)
        if self.task == "eigen":
            raise ProblemError("An eigen problem has a square matrix, and no observations.")
        if self.task == "pca" and self.level == "surds" and count == 2:
            raise ProblemError(
                "Two observations have one non-zero eigenvalue, which is rational."
                " Surds need at least three."
            )

    @property
    def command(self) -> str:
        """The command line that makes these problems."""
        options = {
            "count": self.count,
            "seed": str(self.seed),
            "level": self.level != LEVELS[0] and self.level,
            "type": ",".join(self.types),
            "variables": self.variables,
            "observations": self.observations,
            "versions": self.versions > 1 and self.versions,
        }
        words = (f"--{name} {value}" for name, value in options.items() if value)
        return " ".join(("exactpca practice", self.task, *words))

    @property
    def rotation(self) -> list[str]:
        """The types that a paper's problems take in turn."""
        own = TYPES[self.task]
        return [x for name in self.types or own[:1] for x in (own if name == MIXED else (name,))]


def _among(subject: str, value: object, options: tuple[str, ...]) -> None:
    if value not in options:
        listed = in_words(options, "or")
        raise ProblemError(f"{subject} must be {listed}, not {str(value)[:40]!r}.")


def _between(subject: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or value < least:
        raise ProblemError(f"{subject} must be a whole number, {least} or more.")
    if value > most:
        raise LimitError(f"{subject} can be {most:,} at most.")
