"""Formulas in print.

`typeset` turns a formula into boxes, settling every bracket and dot. `fit` breaks boxes into
lines. Each of the other modules spells boxes in one notation and decides nothing.
"""
