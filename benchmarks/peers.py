"""exactpca beside SymPy, Sage, PARI/GP and straight FLINT: `python -m benchmarks.peers [P ...]`.

Sage is used if this Python can import it, or the one that SAGE_PYTHON names.
"""

import contextlib
import json
import math
import os
import random
import signal
import statistics
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

from benchmarks.solvers import ABSENT
from tests.problems import gram

SIZES = (2, 3, 5, 8, 12, 20, 50, 100)
SYSTEMS = ("exactpca", "sympy", "sage", "pari", "flint")
PATIENCE = 10
SKIPPED, TOO_SLOW = "skipped", f"over {PATIENCE} s"


def covariance(rng, size):
    count = size + 3
    data = [[rng.randint(0, 9) for _ in range(size)] for _ in range(count)]
    sums = [sum(column) for column in zip(*data, strict=True)]
    return [
        [
            str(Fraction(count * x - a * b, count * (count - 1)))
            for x, b in zip(row, sums, strict=True)
        ]
        for row, a in zip(gram(data), sums, strict=True)
    ]


def measure(system, matrices):
    """Seconds and the largest eigenvalue for each matrix but the first, which warms up."""
    python = os.environ.get("SAGE_PYTHON", sys.executable) if system == "sage" else sys.executable
    command = [python, Path(__file__).with_name("solvers.py"), system]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    results = []
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        with contextlib.suppress(BrokenPipeError), process.stdin:
            json.dump(matrices, process.stdin)
        for _ in matrices:
            patience = PATIENCE if results else 6 * PATIENCE
            timer = threading.Timer(patience, os.killpg, (process.pid, signal.SIGKILL))
            timer.start()
            line = process.stdout.readline()
            timer.cancel()
            if not line:
                return {ABSENT: SKIPPED, -signal.SIGKILL: TOO_SLOW}.get(process.wait(), "failed")
            results.append(tuple(map(float, line.split())))
    return results[1:]


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def main():
    rng = random.Random(int(os.environ.get("SEED", "1")))
    given_up = {}
    print(
        "| p | exactpca | SymPy | Sage | PARI/GP | straight FLINT | faster than SymPy and"
        " Sage | cost over FLINT |"
    )
    print("| ---: " * 8 + "|")
    for size in map(int, sys.argv[1:] or SIZES):
        matrices = [covariance(rng, 2)] + [
            covariance(rng, size) for _ in range(21 if size < 8 else 5)
        ]
        results = {system: given_up.get(system) or measure(system, matrices) for system in SYSTEMS}
        given_up = {system: found for system, found in results.items() if isinstance(found, str)}
        medians = {}
        for system in SYSTEMS:
            if system not in given_up:
                for (_, own), (_, other) in zip(results["exactpca"], results[system], strict=True):
                    assert math.isclose(own, other, rel_tol=1e-9), (
                        f"{system} disagrees at p = {size}"
                    )
                medians[system] = statistics.median(seconds for seconds, _ in results[system])
        own = medians["exactpca"]
        rivals = [x for x in ("sympy", "sage") if given_up.get(x, TOO_SLOW) == TOO_SLOW]
        best = min(medians.get(system, PATIENCE) for system in rivals)
        cells = [given_up.get(system) or duration(medians[system]) for system in SYSTEMS]
        ratios = [
            f"{'over ' * (best == PATIENCE)}{best / own:.{best / own < 10:d}f}×",
            f"{own / medians['flint']:.1f}×",
        ]
        print("|", " | ".join([str(size), *cells, *ratios]), "|", flush=True)


if __name__ == "__main__":
    main()
