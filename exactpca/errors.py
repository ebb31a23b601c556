"""Everything that exactpca raises on purpose. Each message names the cause and the place."""


class ExactPCAError(Exception):
    """The input cannot be worked. The command line prints the message and exits with status 2."""


class ReadError(ExactPCAError):
    """Text, a file or a Python object could not be read as mathematics."""


class ProblemError(ExactPCAError):
    """The problem was read, but it makes no sense as stated."""


class NotEnoughGivenError(ProblemError):
    """The givens do not settle a quantity that was asked for."""


class LimitError(ExactPCAError):
    """The input is past a limit that docs/limits.md states."""


class OutputError(ExactPCAError):
    """A document could not be made or written."""
