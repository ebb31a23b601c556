"""Matrices of exact numbers: row reduction, Gram–Schmidt, eigenvalues and eigenvectors.

This layer knows no statistics and no wording.
"""
