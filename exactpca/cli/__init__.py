"""The command line. It imports the mathematics only once a command runs."""

import gc
import io
import sys

from exactpca.cli.commands import main

_INTERRUPTED = 130


def run() -> None:
    # A command is short and makes few cycles; collecting would only slow SymPy's import.
    gc.set_threshold(500_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        main(prog_name="exactpca")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()
