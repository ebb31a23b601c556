"""Exact eigenvalues, SVD and PCA, written out step by step."""
