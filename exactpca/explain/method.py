"""The Method: the plan, in two sentences at most."""

from collections.abc import Collection

from exactpca.derive.quantities import split
from exactpca.explain.page import Page
from exactpca.explain.prose import capitalized, listed, say, text
from exactpca.explain.symbols import indexed, shifted
from exactpca.model import formula as f
from exactpca.model.document import Block, Paragraph, Text
from exactpca.notation.build import ZERO, equal, power, times

# What each rule rests on, for a problem with no matrix.
_FACTS = {
    "a unit vector's squared entries add up to 1": "missing_loading normalize_given_direction",
    "the directions are perpendicular": "last_direction",
    "an eigenvalue is its component's variance": "variance_is_eigenvalue eigenvalue_from_sdev"
    " eigenvalue_from_variance component_sd",
    "the eigenvalues add up to the total variance": "eigenvalue_from_trace sum_of_eigenvalues"
    " sum_of_listed_eigenvalues",
    "a proportion is an eigenvalue over the total": "share cumulative_share eigenvalue_from_share"
    " total_from_share total_from_cumulative share_of_squares",
    "a score is the centered observation times a unit direction": "observation_score",
    "the eigenvalues are the roots of the characteristic polynomial": "roots_of_charpoly",
    "the eigenvalues add up to the trace and multiply to the determinant": "one_of_last_pair"
    " eigenvalue_from_det",
    "the eigenpairs determine the matrix": "covariance_from_eigenpairs matrix_from_eigenpairs"
    " correlation_from_eigenpairs",
}
_CONVERSIONS = {"singular_value", "eigenvalue_from_singular_value", "divisor_from_pair"}


def method(page: Page, found: Collection[str]) -> list[Block]:
    if not page.problem.matrix:
        return [_without_a_matrix(page, {fact.rule for fact in page.q.trace(found)})]
    plan = _preparation(page, found)
    if "eigenvalues" not in found:
        if "image_c" in found:
            plan.append(text("apply {} to {} directly", page.subject, f.Sym("c")))
        blocks: list[Block] = [_sentence(plan)] if plan else []
        return [*blocks, say("No eigenvalues are needed.")]
    matrix = page.q.spectrum.matrix
    if matrix.is_triangular:
        plan.append(text("read the eigenvalues off the diagonal"))
    else:
        plan.append(text("solve {}", equal(f.Call("det", (shifted(page.subject),)), ZERO)))
    blocks = [_sentence(plan)]
    if "u1" in found:
        blocks.append(
            say(
                "The unit eigenvectors are the right singular vectors, and {} maps them to"
                " multiples of the left ones.",
                page.table,
            )
        )
    elif any(split(name)[0] == "w#" for name in found) and not matrix.is_diagonal:
        scaling = " and scale it to length 1" * any(split(name)[0] == "v#" for name in found)
        blocks.append(
            say("Then find an eigenvector{}{}.", " for each root" * ("w2" in found), scaling)
        )
    return blocks


def _sentence(plan: list[Text]) -> Paragraph:
    first, *rest = listed(plan)
    return say("{}{}.", capitalized(str(first)), tuple(rest))


def _preparation(page: Page, found: Collection[str]) -> list[Text]:
    def forms(name: str) -> bool:
        return name in found and not page.q.is_given(name)

    plan = [text("center the data")] * forms("Z")
    if page.task == "svd" and forms("gram"):
        plan.append(text("form {}", page.subject))
    elif forms("R") or (page.conventions.standardize and "scales" in found):
        plan.append(text("form the correlation matrix {}", f.Sym("R")))
    elif forms("S"):
        plan.append(text("form the covariance matrix {}", f.Sym("S")))
    return plan


def _without_a_matrix(page: Page, rules: set[str]) -> Paragraph:
    facts = [text(fact) for fact, users in _FACTS.items() if rules & set(users.split())]
    if rules & _CONVERSIONS:
        scale = [page.divisor] * (page.task == "pca")
        link = equal(power(indexed("s", "j")), times(*scale, indexed("lambda", "j")))
        facts.insert(0, text("{}", link))
    if not facts:
        return say("The givens settle this directly.")
    count = ("one fact", "two facts", "three facts")[len(facts := facts[:3]) - 1]
    return say("Use {}: {}.", count, text("; ".join(["{}"] * len(facts)), *facts))
