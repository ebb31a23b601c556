"""Tables saved in random combinations of ways are read rightly or refused, never misread."""

import csv
import io
import random
from fractions import Fraction

from exactpca.errors import ReadError
from tests.read.support import read

LABELS = ["Ohio", "New York", "Mazda RX4", "O'Neil", "Smith, J.", "2024-01-02", "a", "Köln"]
NAMES = ["x", "Height", "x2", "cost $", "Weight (kg)", "Größe"]
TITLES = ["Table 1", "Results", "Arrests per 100,000 in 1973", "# made today", "Data\n"]


def written(value, places, mark, grouped):
    text = f"{float(value):{',' * grouped}.{places}f}"
    return text.translate(str.maketrans(".,", ",.")) if mark == "," else text


def saved(rng):
    """A table's text, its numbers, and whether a cell of it is spoiled."""
    height, width = rng.choice((3, 4, 9)), rng.choice((2, 3, 5))
    places = [rng.choice((0, 1, 2, 3)) for _ in range(width)]
    size = rng.choice((10, 1000, 100_000))
    numbers = [
        [Fraction(rng.randint(-size, size * 10**count), 10**count) for count in places]
        for _ in range(height)
    ]
    separator, mark, grouped = rng.choice(",;\t| "), rng.choice("..,"), rng.random() < 0.2
    # With a point as the only mark in sight, 1.250 is taken at its word.
    grouped = grouped and mark == "."
    rows = [
        [written(value, count, mark, grouped) for value, count in zip(row, places, strict=True)]
        for row in numbers
    ]
    if spoiled := rng.random() < 0.4:
        rng.choice(rows)[rng.randrange(width)] = rng.choice(("", "NA", "6S", "#DIV/0!", "abc"))
    header = rng.sample(NAMES, width)
    if rng.random() < 0.5:
        rows = [[rng.choice(LABELS), *row] for row in rows]
        header.insert(0, rng.choice(("", "name")))
    if rng.random() < 0.7:
        rows.insert(0, header)
    text = io.StringIO()
    if rng.random() < 0.3:
        text.write(rng.choice(TITLES) + "\n")
    if separator == " ":
        text.writelines("".join(cell.rjust(15) for cell in row) + "\n" for row in rows)
    else:
        csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue(), numbers, spoiled


def test_no_table_is_misread():
    rng = random.Random(1)
    clean = refused = 0
    for _ in range(1500):
        text, numbers, spoiled = saved(rng)
        clean += not spoiled
        try:
            found = read(text)
        except ReadError:
            refused += not spoiled
        else:
            assert not spoiled and found == numbers, text
    assert refused < clean / 20
