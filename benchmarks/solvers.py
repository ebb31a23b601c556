"""The same work in each system: exact eigenvalues and unit eigenvectors, with 15 decimals.

Run as a script, this times one system on the matrices that standard input lists. For each it
prints the seconds taken and the largest eigenvalue. It imports only that system.
"""

import json
import shutil
import subprocess
import sys
import time
from fractions import Fraction

DIGITS = 15
ABSENT = 3


def exactpca_solver():
    import exactpca

    def solve(rows):
        solution = exactpca.eigen(rows)
        solution.decimal("V", DIGITS)
        return solution.decimal("eigenvalues", DIGITS)

    return solve


def sympy_solver():
    import sympy

    def solve(rows):
        sympy.core.cache.clear_cache()
        values = []
        for value, _, vectors in sympy.Matrix(rows).eigenvects():
            values.append(sympy.re(value.n(DIGITS)))
            for vector in vectors:
                (vector / sympy.sqrt(vector.dot(vector))).n(DIGITS)
        return values

    return solve


def sage_solver():
    import sage.all__sagemath_modules as sage

    __import__("sage.all__sagemath_flint")
    from sage.rings.qqbar import QQbar

    def solve(rows):
        values = []
        matrix = sage.matrix(sage.QQ, [[sage.QQ(x) for x in row] for row in rows])
        for value, vectors, _ in matrix.eigenvectors_right():
            values.append(value.n(digits=DIGITS).real())
            for vector in vectors:
                length = QQbar(vector.dot_product(vector)).sqrt()
                [(x / length).n(digits=DIGITS) for x in vector]
        return values

    return solve


def flint_solver():
    """Horner's rule on an integer matrix, for distinct eigenvalues only: about the limit."""
    import flint

    def solve(rows):
        size = len(rows)
        entries = [[flint.fmpq(x.numerator, x.denominator) for x in row] for row in rows]
        whole, scale = flint.fmpq_mat(entries).numer_denom()
        polynomial = whole.charpoly()
        start = flint.fmpz_mat([[i + 1] for i in range(size)])
        columns = [start]
        for coefficient in polynomial.coeffs()[-2:0:-1]:
            columns.append(whole * columns[-1] + start * coefficient)
        formulas = [flint.fmpz_poly([c[i, 0] for c in reversed(columns)]) for i in range(size)]
        values = []
        with flint.ctx.workprec(128 + 4 * size):
            for factor, _ in polynomial.factor()[1]:
                for root, _ in factor.complex_roots():
                    vector = [formula(root.real) for formula in formulas]
                    length = sum(x * x for x in vector).sqrt()
                    [(x / length).str(DIGITS, radius=False) for x in vector]
                    values.append((root.real / scale).str(DIGITS, radius=False))
        return values

    return solve


_GP = """
work(A) = my(F = factor(charpoly(A, 'y))[,1], top = -oo);\\
  for(i = 1, #F, my(K = lift(matker(A - Mod('y, F[i]))), r = polrootsreal(F[i]));\\
    for(j = 1, #r, top = max(top, r[j]);\\
      for(k = 1, #K, my(v = subst(K[,k], 'y, r[j])); v / sqrt(norml2(v))))); top;
A = [MATRIX]; rounds = 0; start = getwalltime();
until(getwalltime() - start > 40, found = work(A); rounds++);
printf("%.9f %.12f\\n", (getwalltime() - start) / 1000 / rounds, found);
"""


def time_pari(rows):
    """GP's clock counts milliseconds, so it repeats a quick problem."""
    script = _GP.replace("MATRIX", ";".join(",".join(map(str, row)) for row in rows))
    command = ["gp", "-q", "-f", "-s", "1G"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    return tuple(map(float, done.stdout.split()))


def main():
    name = sys.argv[1]
    try:
        solve = None if name == "pari" else globals()[f"{name}_solver"]()
    except ImportError:
        sys.exit(ABSENT)
    if solve is None and shutil.which("gp") is None:
        sys.exit(ABSENT)
    for written in json.load(sys.stdin):
        rows = [[Fraction(x) for x in row] for row in written]
        if solve is None:
            print(*time_pari(rows), flush=True)
            continue
        start = time.perf_counter()
        values = solve(rows)
        print(time.perf_counter() - start, max(map(float, values)), flush=True)


if __name__ == "__main__":
    main()
