"""Prints a `Document` in each format. Nothing here knows PCA or imports SymPy."""

from exactpca.render.math.latex import latex
from exactpca.render.math.plain import plain, plain_text
from exactpca.render.math.source import source

__all__ = ["latex", "plain", "plain_text", "source"]
