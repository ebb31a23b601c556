"""Each kind of mistake in words that hold for any problem, and so give no answer away."""

from exactpca.model.document import Text

_KINDS = {
    "zero-vector": (
        "the zero vector",
        "The zero vector solves every such equation, so it does not count. Look for another"
        " solution.",
    ),
    "sign-mismatch": (
        "a sign that does not go with your other vectors",
        "Its sign does not go with a vector that you chose before. Work it out from that vector.",
    ),
    "not-orthogonal": (
        "vectors that are not perpendicular",
        "Vectors for a repeated value must still be perpendicular. Take their dot product.",
    ),
    "not-independent": (
        "vectors that are not independent",
        "This vector adds no new direction to those that you have.",
    ),
    "multiplicity": (
        "a value counted too often",
        "Count how many times each root of the characteristic polynomial occurs.",
    ),
    "divisor": ("the wrong divisor", "Check the divisor: what does this problem divide by?"),
    "mixed-divisors": (
        "different divisors for scaling and for the covariances",
        "Check the divisor in the standard deviations against that in the covariances.",
    ),
    "not-centered": ("leaving the means out of account", "Check what you did about the means."),
    "not-scaled": (
        "not dividing by the standard deviations",
        "Check the scaling: were the variables divided by their standard deviations?",
    ),
    "needless-scaling": (
        "standardizing when it was not asked for",
        "Check whether this problem asks for standardized variables.",
    ),
    "missing-square-root": ("a missing square root", "A square root is missing somewhere."),
    "squared-singular-value": (
        "taking a sum of squares for a variance",
        "A squared singular value is a sum of squares. What turns that into a variance?",
    ),
    "share-of-sd": (
        "shares of the standard deviations",
        "Proportions are taken of variances. What did you take them of?",
    ),
    "singular-value-as-variance": (
        "confusing a singular value with an eigenvalue",
        "Singular values and eigenvalues are not the same. How are they related?",
    ),
    "not-unit": ("a vector that is not of unit length", "Check the length of the vector."),
    "wrong-pairing": (
        "the vector of another eigenvalue",
        "Check which eigenvalue each vector goes with.",
    ),
    "wrong-order": ("components in the wrong order", "Check the order of the components."),
    "direction-variance": (
        "taking some direction's variance for an eigenvalue",
        "This is the variance along some direction. Is that direction a principal one?",
    ),
    "diagonal-entries": (
        "reading eigenvalues off the diagonal",
        "Eigenvalues can be read off the diagonal only in a triangular matrix.",
    ),
    "determinant-sign": (
        "a wrong sign in the determinant",
        "Check the signs in your expansion of the determinant.",
    ),
    "trace-sign": (
        "a wrong sign on the trace in the characteristic polynomial",
        "Check the sign of each term of the characteristic polynomial.",
    ),
    "transposed": ("mixing up rows and columns", "Check what goes in rows and what in columns."),
    "share-of-squares": (
        "shares of the squared eigenvalues",
        "The eigenvalues are variances already. Did you square them?",
    ),
    "not-cumulative": (
        "a single share for a running total",
        "A cumulative proportion is a running total.",
    ),
    "dropped-sign": ("a dropped sign", "Follow the minus signs through your work."),
    "last-digit": ("a wrong last digit", "Check your rounding, and carry more places on the way."),
}


def description(mistake: str) -> str:
    """A noun phrase."""
    return _KINDS[mistake][0]


def hint(mistake: str) -> Text:
    return (_KINDS[mistake][1],)
