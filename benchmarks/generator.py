"""500 practice problems for each task and level, and the speed of making 100.

Run `python -m benchmarks.generator`. It prints Markdown table rows, and exits with 1 on a miss.
"""

import argparse
import compileall
import sys
from itertools import product
from pathlib import Path

import exactpca
from benchmarks.commands import EXACTPCA, alternately
from exactpca.generate.options import LEVELS, TYPES
from tests.practice.audit import audit

MOST_RATIO = 10


def quality(count):
    print("| problems | distinct | diagonal | largest entry | wrong choices | faults |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    is_good = True
    for task, level in product(TYPES, LEVELS):
        found = audit(exactpca.practice(task, count=count, seed=1, level=level), level)
        faults = found.pop("faults")
        cells = [f"{count} `{task}`, {level}", *found.values(), len(faults)]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
        for fault in faults:
            print(fault, file=sys.stderr)
        is_good &= found["distinct"] == count and not faults
    return is_good


def speed():
    compileall.compile_dir(Path(exactpca.__file__).parent, quiet=1)
    print("\n| 100 problems with keys | time | against importing SymPy | target |")
    print("| --- | ---: | ---: | --- |")
    is_fast = True
    for task, level in product(TYPES, LEVELS):
        command = [EXACTPCA, "practice", task, "--count", "100", "--seed", "1", "--level", level]
        (own, _), (base, _) = alternately(
            [*command, "--parts", "worksheet,key"], [sys.executable, "-c", "import sympy"], rounds=3
        )
        print(f"| `{task}`, {level} | {own:.2f} s | {own / base:.1f}× | at most {MOST_RATIO}× |")
        is_fast &= own / base <= MOST_RATIO
    return is_fast


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=500, help="0 measures only the speed")
    count = parser.parse_args().problems
    sys.exit(0 if all([not count or quality(count), speed()]) else 1)


if __name__ == "__main__":
    main()
