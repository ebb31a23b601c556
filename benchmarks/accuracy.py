"""Compares seeded random problems with mpmath: `python -m benchmarks.accuracy [COUNT]`."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from tests.oracle import KINDS, compare


def attempt(seed):
    start = time.process_time()
    try:
        compare(seed)
    except Exception as error:
        return f"seed {seed} ({list(KINDS)[seed % len(KINDS)]}): {error!r}", 0
    return None, time.process_time() - start


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(attempt, range(count), chunksize=50))
    failures = [failure for failure, _ in results if failure]
    print(*failures[:20], sep="\n")
    slowest = max(seconds for _, seconds in results)
    print(
        f"{count:,} problems, {len(failures)} failures; the slowest took {slowest:.1f} s with"
        f" mpmath"
    )
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
