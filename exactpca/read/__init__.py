"""Text, files and Python objects become the plain data of `exactpca.model`.

Typed mathematics: `tokens` -> `spacing` -> `grammar` (with `lists`) -> `formula`.
Tables: `source` -> `dialect` or `workbook` -> `layout` -> `table` (with `numerals`) -> `rows`.
`matrix` and `sheet` are the ways in. Only `evaluate` computes with formulas.
"""
