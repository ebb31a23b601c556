"""Plain data that the layers hand to each other: formulas, documents and tables.

Nothing here computes, parses or prints, and nothing here imports SymPy.
"""
