"""The checker on 1,000 random problems, and its speed on a class of 500.

Run `python -m benchmarks.checker`. It prints Markdown table rows, and exits with 1 on a miss.
"""

import argparse
import compileall
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import mpmath as mp

import exactpca
from tests.check import planted, trials

DATA = [[2, 4, 1], [3, 7, 0], [5, 6, 4], [8, 9, 3], [6, 3, 7], [1, 2, 2]]
NAMES = ("mean", "S", "lambda1", "lambda2", "lambda3", "v1", "v2", "s1", "pve1", "scores1")
STUDENTS = 500
MOST_RATIO = 15


def properties(count):
    tried, missed = Counter(), Counter()
    for seed in range(count):
        counts, failures = trials.run(seed)
        tried += counts
        for failure in failures:
            missed[failure[0]] += 1
            print(f"seed {seed}:", *failure, sep="\n  ", file=sys.stderr)
    mistakes = set(tried) - {trials.RIGHT, trials.PERTURBED}
    for label, kinds in (
        ("right lines rejected", [trials.RIGHT]),
        ("perturbed answers accepted", [trials.PERTURBED]),
        (f"planted mistakes ({len(mistakes)} kinds) not named", mistakes),
    ):
        bad, total = (sum(counter[x] for x in kinds) for counter in (missed, tried))
        print(f"| {count:,} random problems: {label} | {bad:,} of {total:,} | 0 |")
    return not missed


def submission(rng, right, slips):
    """Half of the class is right, a third follows a slip through, and the rest miscalculate."""
    luck, places, sign = rng.random(), rng.randint(2, 6), rng.choice((1, -1))
    values = dict(rng.choice(slips) if luck > 2 / 3 else right)
    for name in rng.sample(NAMES, 2) if 1 / 2 < luck <= 2 / 3 else ():
        values[name] = values[name] * rng.uniform(0.7, 1.3)
    signs = dict.fromkeys(("v1", "scores1"), sign)
    return "".join(f"{x} = {trials.rounded(values[x] * signs.get(x, 1), places)}\n" for x in NAMES)


def seconds(*arguments, folder=None):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True)
        times.append(time.perf_counter() - start)
        if done.returncode > 1 or done.stderr:
            sys.exit(done.stderr.decode())
    return min(times)


def write_class(folder):
    rng, data, usual = random.Random(0), mp.matrix(DATA), planted.Setting("n-1", False)
    right = planted.pca(data, usual)
    slips = [planted.pca(data, usual._replace(divisor="n")), planted.pca(data, usual, center=False)]
    names = [f"student{number:03}.txt" for number in range(STUDENTS)]
    for name in names:
        Path(folder, name).write_text(submission(rng, right, slips), encoding="utf-8")
    return names


def speed():
    compileall.compile_dir(Path(exactpca.__file__).parent, quiet=1)
    is_fast = True
    with tempfile.TemporaryDirectory() as folder:
        command = ("-m", "exactpca", "check", f"X = {DATA}", *write_class(folder))
        for format in ("text", "json"):
            ratio = seconds(*command, "--format", format, folder=folder) / seconds(
                "-c", "import sympy"
            )
            label = f"{STUDENTS} ten-line submissions, as {format}, over `import sympy`"
            print(f"| {label} | {ratio:.1f} | at most {MOST_RATIO} |")
            is_fast &= ratio <= MOST_RATIO
    return is_fast


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=1000)
    count = parser.parse_args().problems
    print("| measure | result | target |\n| --- | --- | --- |")
    sys.exit(0 if all([properties(count), speed()]) else 1)


if __name__ == "__main__":
    main()
