"""Every node prints in every nesting."""

import random
from xml.etree import ElementTree

import pytest

from exactpca.model import formula as f
from exactpca.model.document import Numbered, Paragraph
from exactpca.render import source
from exactpca.render.characters import columns
from exactpca.render.formats import render_text
from exactpca.render.math import mathml, omml
from exactpca.render.math.typeset import typeset
from tests.render.samples import HOSTILE, document, of, show, table
from tests.render.tools import assert_within_margins, compile_tex, save

LEAVES = [
    *map(
        of, (7, 123456789012, ".5", "3.", "1.1e-3", "x", "Sigma", "lambda_j", "a_1,2", "PC_1", "W")
    ),
    *map(f.Mark, "?…⋯⋮⋱"),
    *map(f.Words, HOSTILE),
]


def any_formula(chance, depth):
    def one():
        return any_formula(chance, depth - 1)

    def some():
        return tuple(one() for _ in range(chance.randint(1, 4)))

    def flag():
        return chance.random() < 0.5

    if depth == 0 or chance.random() < 0.1:
        return chance.choice(LEAVES)
    makers = [
        lambda: f.Signed(chance.choice("-±∓"), one()),
        lambda: f.Sum(some()),
        lambda: f.Product(some(), flag()),
        lambda: f.Frac(one(), one(), flag()),
        lambda: f.Power(one(), one()),
        lambda: f.Sqrt(one()),
        lambda: f.Decorated(one(), chance.choice(["transpose", "percent", "bar"])),
        lambda: f.Fence(one(), chance.choice(["round", "abs", "norm"])),
        lambda: f.Call(chance.choice(["cos", "Var", "w"]), some()),
        lambda: f.BigSum(f.Sym("j"), one(), one()),
        lambda: f.Vector(some(), flag()),
        lambda: f.Matrix(((one(), one()), (one(), one())), flag()),
        lambda: f.Chain(one(), tuple((chance.choice("=≈≠<>≤≥∝→←↔"), side) for side in some())),
    ]
    return chance.choice(makers)()


def sample(seed, count=120):
    chance = random.Random(seed)
    formulas = [any_formula(chance, chance.randint(2, 4)) for _ in range(count)]
    items = tuple((Paragraph(("So ", formula, ",")), show(formula)) for formula in formulas)
    cells = table(("j", "value"), list(enumerate(formulas[:20])))
    return formulas, document(Numbered(items), cells)


FORMULAS, DOCUMENT = sample(2)


def test_on_paper(tmp_path):
    compile_tex(render_text(DOCUMENT, "latex", standalone=True), tmp_path)
    save(DOCUMENT, tmp_path / "typst.pdf")
    assert_within_margins(tmp_path / "typst.pdf")


@pytest.mark.parametrize("width", [40, 80])
def test_in_the_terminal(width):
    lines = render_text(DOCUMENT, "text", standalone=True, width=width).splitlines()
    assert not [line for line in lines if columns(line) > width]


def test_as_xml_and_ascii():
    for formula in FORMULAS:
        row = typeset(formula)
        xml = f'<a xmlns:m="m" xmlns:w="w">{mathml.spell(row)}{omml.equation(row)}</a>'
        assert len(ElementTree.fromstring(xml)) == 2
        assert source(formula).isascii()
