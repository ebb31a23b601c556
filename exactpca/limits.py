"""The sizes past which input is refused. docs/limits.md explains each."""

VARIABLES = 200
ROWS = 5_000_000
DIGITS = 2_000
DECIMALS = 10_000
