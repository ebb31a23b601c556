"""PCA in mpmath, done right and done with each slip, as a student would."""

from itertools import pairwise
from typing import NamedTuple

import mpmath as mp


class Setting(NamedTuple):
    divisor: str
    standardize: bool


def is_separated(values):
    return all(a - b > 1e-3 for a, b in pairwise(values))


def pca(data, setting, *, center=True, scale_divisor=None):
    n, p = data.rows, data.cols
    divisors = {"n": n, "n-1": n - 1}
    divisor = divisors[setting.divisor]
    mean = mp.ones(1, n) * data / n
    table = data - mp.ones(n, 1) * mean if center else data
    gram = table.T * table
    sd = [mp.sqrt(gram[i, i] / divisors[scale_divisor or setting.divisor]) for i in range(p)]
    if setting.standardize:
        table = table * mp.diag([1 / x for x in sd])
    subject = table.T * table / divisor
    values, vectors = mp.eigsy(subject)
    values = [max(x, 0) for x in values][::-1]
    found = {"mean": mean.T, "S": gram / divisor, "sd": mp.matrix(sd), "eigenvalues": values}
    found |= {"subject": subject, "table": table, "divisor": divisor}
    for j, value in enumerate(values, 1):
        v = vectors[:, p - j]
        found |= {
            f"lambda{j}": value,
            f"s{j}": mp.sqrt(value * divisor),
            f"pve{j}": value / sum(values),
            f"cumulative{j}": sum(values[:j]) / sum(values),
            f"v{j}": v,
            f"scores{j}": table * v,
            f"correlations{j}": mp.matrix(
                [v[i] * mp.sqrt(value / subject[i, i]) for i in range(p)]
            ),
        }
    found["V"] = mp.matrix([list(found[f"v{j + 1}"]) for j in range(p)]).T
    return found


def differs(name, value, right):
    """By enough to show in six decimal places, whatever signs are free."""
    if not isinstance(value, mp.matrix):
        return abs(value - right) > 1e-4
    signs = (1,) if name in ("S", "sd") else (1, -1)
    return any(
        min(mp.norm(value[:, j] - sign * right[:, j]) for sign in signs) > 1e-4
        for j in range(value.cols)
    )


def in_data(data, setting, j):
    """Each slip's id, a quantity that it spoils, and the value that it gives."""
    right = pca(data, setting)
    value, share, vector, scores = f"lambda{j}", f"pve{j}", f"v{j}", f"scores{j}"
    other_divisor = "n" if setting.divisor == "n-1" else "n-1"
    worlds = {
        "divisor": pca(data, setting._replace(divisor=other_divisor)),
        "not-centered": pca(data, setting, center=False),
        "not-scaled" if setting.standardize else "needless-scaling": pca(
            data, setting._replace(standardize=not setting.standardize)
        ),
    }
    if setting.standardize:
        worlds["mixed-divisors"] = pca(data, setting, scale_divisor=other_divisor)
    for mistake, world in worlds.items():
        is_simple = is_separated([*world["eigenvalues"], 0])
        for name in ("S", value, share, f"s{j}", *(vector, scores) * is_simple):
            yield mistake, name, world[name]
    if not setting.standardize:
        yield "not-centered", scores, data * right[vector]
        yield "direction-variance", value, right["subject"][j - 1, j - 1]
    values, other = right["eigenvalues"], j % data.cols + 1
    yield "squared-singular-value", value, right[f"s{j}"] ** 2
    yield "singular-value-as-variance", value, right[f"s{j}"]
    yield "missing-square-root", f"s{j}", right[value] * right["divisor"]
    yield "missing-square-root", "sd", right["sd"].apply(lambda x: x * x)
    yield "share-of-sd", share, mp.sqrt(right[value]) / sum(map(mp.sqrt, values))
    yield "share-of-squares", share, right[value] ** 2 / sum(x * x for x in values)
    yield "not-cumulative", f"cumulative{j}", right[share]
    yield "wrong-order", value, right[f"lambda{other}"]
    yield "wrong-pairing", vector, right[f"v{other}"]
    yield "not-unit", vector, right[vector] / max(map(abs, right[vector]))
    yield "transposed", "V", right["V"].T
