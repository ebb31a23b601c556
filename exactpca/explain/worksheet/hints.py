"""What to do next in a drill, without any of the problem's values."""

from exactpca.check.names import family
from exactpca.derive.engine import Derivation
from exactpca.explain.prose import text
from exactpca.explain.symbols import words
from exactpca.model.document import Text

_HOW = {
    "mean": "Divide each column's total by the number of observations.",
    "Z": "Subtract each column's mean from its entries.",
    "gram": "Each entry is the dot product of two columns.",
    "S": "Divide the cross-products of the centered columns by n − 1.",
    "charpoly": "Subtract λ from the diagonal, and expand the determinant.",
    "lambda": "They are the roots of the characteristic polynomial.",
    "v": "Subtract the eigenvalue from the diagonal, find a vector that this matrix sends to zero,"
    " and divide it by its length.",
    "s": "Take the square root of each eigenvalue of AᵀA.",
    "u": "Multiply A by your right singular vector, and divide by the singular value.",
    "total_variance": "Add up the variances.",
    "pve": "Divide each eigenvalue by the sum of them all.",
    "cumulative": "Keep a running total of the proportions.",
    "k": "Add up the proportions, largest first, until they reach the threshold.",
    "quadratic_c": "Work out Sc, and then its dot product with c.",
    "variance_c": "Divide cᵀSc by the squared length of c.",
    "is_eigenvector_c": "See whether Sc is a multiple of c. Answer yes or no.",
    "diagonalizable": "Count the independent eigenvectors. Answer yes or no.",
    "variance": "The variance along a unit eigenvector is its eigenvalue.",
    "scores": "Take the dot product of each centered row with your unit eigenvector.",
    "score": "Subtract the means, and take the dot product with the unit eigenvector.",
    "approximation": "Keep only the first term of the decomposition: s₁u₁v₁ᵀ.",
    "error": "Take the square root of the sum of the squared singular values that are dropped.",
}
_WITHOUT_MATRIX = {
    "lambda": "Square each singular value, and divide by n − 1.",
    "s": "Multiply each eigenvalue by n − 1, and take the square root.",
    "v": "The squares of its entries must add up to 1.",
}
_COMPLETING = (
    "Its singular value is zero, so take a unit vector perpendicular to the other columns of U."
)


def next_step(derivation: Derivation, name: str) -> Text:
    how = (_HOW if derivation.problem.matrix else _HOW | _WITHOUT_MATRIX).get(family(name), "")
    if derivation.trace([name])[-1].rule == "completing_vector":
        how = _COMPLETING
    return text("Find {}. {} Start your line with “{} =”.", words(name), how, name)
