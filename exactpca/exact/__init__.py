"""Exact numbers: rationals, square roots, roots of polynomials and symbols, in one type.

This layer knows arithmetic, signs, rounding and factoring. It knows no matrix and no wording.
"""
