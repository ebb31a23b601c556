"""What a problem is solved for, and what more it would take when the givens fall short."""

from itertools import combinations
from typing import Any

from exactpca.derive.engine import Derivation
from exactpca.derive.quantities import split
from exactpca.derive.reconcile import Worked
from exactpca.derive.rule import RULES
from exactpca.errors import ExactPCAError, NotEnoughGivenError, ProblemError
from exactpca.exact.number import ONE, ZERO, Rational, is_integer
from exactpca.notation.portable import show

_TOOL_RESULTS = {
    "prcomp": ["sdev"],
    "princomp": ["sdev"],
    "sklearn": ["components"],
    "factominer": ["coordinates"],
}
_CANDIDATE = ["quadratic_c", "variance_c", "is_eigenvector_c"]


def goals(worked: Worked) -> list[str]:
    """What `find` asks for, or else the main results that the givens settle."""
    derivation = worked.derivation
    if worked.problem.find:
        for name in worked.problem.find:
            value_of(worked, name)
        return list(worked.problem.find)
    if worked.problem.matrix:
        value_of(worked, "eigenvalues")
        wanted = _for_matrix(derivation)
    else:
        wanted = _for_partial_givens(derivation)
    if derivation.is_given("c"):
        wanted += _CANDIDATE if derivation.task == "pca" else ["is_eigenvector_c"]
    if derivation.is_given("x"):
        is_partial = not worked.problem.matrix and derivation.mentioned
        wanted += [
            f"score{j}" for j in (derivation.mentioned if is_partial else _numbers(derivation))
        ]
    if derivation.is_given("threshold"):
        wanted += ["k"]
    found = [name for name in wanted if not derivation.is_given(name) and derivation.exists(name)]
    for given, result in (("c", "is_eigenvector_c"), ("threshold", "k"), ("x", "score1")):
        if derivation.is_given(given) and not any(split(x)[0] == split(result)[0] for x in found):
            value_of(worked, result)
    if derivation.is_given("k"):
        found += [name for name in ("approximation", "error") if derivation.exists(name)] or [
            "error"
        ]
        value_of(worked, found[-1])
    if not found and not worked.contradictions:
        value_of(worked, next(name for name in wanted if not derivation.is_given(name)))
    return found


def _for_matrix(derivation: Derivation) -> list[str]:
    if derivation.task == "svd":
        return ["eigenvalues", "singular_values", "U", "Sigma", "V"]
    if derivation.task == "eigen":
        if derivation.spectrum.is_symmetric:
            return ["eigenvalues", "V", "P", "D"]
        return ["eigenvalues", "V", "diagonalizable", "P", "D"]
    extras = _TOOL_RESULTS.get(derivation.conventions.like or "", [])
    return ["eigenvalues", "V", "singular_values", "pve", "cumulative", "scores", *extras]


def _numbers(derivation: Derivation) -> list[int]:
    if derivation.exists("size") and is_integer(derivation["size"]):
        return list(range(1, derivation.count("size") + 1))
    return sorted({1, *derivation.mentioned})


def _for_partial_givens(derivation: Derivation) -> list[str]:
    def together(whole: str, stem: str) -> list[str]:
        if derivation.exists(whole):
            return [whole]
        return [f"{stem}{j}" for j in _numbers(derivation)]

    if derivation.task == "eigen":
        return [*together("eigenvalues", "lambda"), "trace", "det", "A"]
    stated = [
        j for j in derivation.mentioned if {f"direction{j}", f"partial{j}"} & set(derivation.givens)
    ]
    with_vector = [j for j in derivation.mentioned if j in stated or derivation.is_given(f"v{j}")]
    return [
        *(f"v{j}" for j in stated),
        *together("eigenvalues", "lambda"),
        *together("singular_values", "s"),
        *(f"variance{j}" for j in with_vector),
        "n",
        "total_variance",
        *together("pve", "pve"),
        *(["cumulative"] if derivation.exists("pve") else []),
    ]


def value_of(worked: Worked, name: str) -> Any:
    """The value, or an error that says why there is none."""
    derivation = worked.derivation
    if derivation.has(name):
        return derivation[name]
    pattern, number = split(name)
    rules = RULES.get(pattern, [])
    if rules and not any(derivation.task in rule.tasks for rule in rules):
        other = "svd" if derivation.is_given("A") and "svd" in rules[0].tasks else rules[0].tasks[0]
        raise ProblemError(
            f"{name} belongs to the task {other}, and this task is {derivation.task}."
        )
    limit = "n" if pattern == "u#" else "p"
    if number and derivation.exists(limit) and (derivation[limit] - number).sign() == -1:
        raise ProblemError(f"There is no {name}: there are only {show(derivation[limit])}.")
    if worked.contradictions:
        raise ProblemError(f"{worked.contradictions[0].cause} Correct one of them to find {name}.")
    raise NotEnoughGivenError(f"The givens do not settle {name}. {_advice(derivation, name)}")


def _advice(derivation: Derivation, name: str) -> str:
    """Tries each further given, then each few, with a stand-in value."""
    extras = {
        other: value
        for other, value in _stand_ins(derivation, name).items()
        if other != name and not derivation.exists(other)
    }
    for count in (1, 2, 3):
        ways = [
            " and ".join(added)
            for added in combinations(list(extras)[: 24 // count], count)
            if _settles(derivation, {other: extras[other] for other in added}, name)
        ]
        if ways:
            return f"Also give {', or '.join(ways[:3])}."
    if not RULES.get(split(name)[0]):
        return "It can only be given."
    return "Give the matrix A." if derivation.task != "pca" else "Give the data X."


def _stand_ins(derivation: Derivation, name: str) -> dict[str, Any]:
    size = len(_numbers(derivation)) if derivation.exists("size") else max(_numbers(derivation)) + 1
    size = max(size, split(name)[1])
    ones, big = (ONE,) * size, Rational(10**6)
    found: dict[str, Any] = {"n": big, "total_variance": big, "p": Rational(size), "x": ones}
    found |= {"mean": ones, "sd": ones, "c": ones, "threshold": 1 / big, "k": ONE}
    for j in dict.fromkeys((split(name)[1] or 1, *range(1, size + 1))):
        found[f"lambda{j}"] = Rational(size + 1 - j)
        found[f"v{j}"] = tuple(ONE if i == j else ZERO for i in range(1, size + 1))
    return {"eigenvalues": ones, **found} if len(found) > 20 else {**found, "eigenvalues": ones}


def _settles(derivation: Derivation, added: dict[str, Any], name: str) -> bool:
    try:
        return Derivation(derivation.problem, {**derivation.givens, **added}).has(name)
    except ExactPCAError:
        return False
