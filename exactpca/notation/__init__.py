"""Exact values as formulas, in the forms that a teacher writes: (4 + √13)/2, (1, 1, 2)ᵀ/√6."""
