"""Real solutions compile with plain pdflatex, and every word stays on the page."""

import random

import pytest

import exactpca
from exactpca.explain.style import Style
from exactpca.model.document import Document
from exactpca.render.formats import render_text
from tests import problems
from tests.render.tools import assert_within_margins, compile_tex, pdf_text
from tests.support import DATA, cases


def _compiled(solutions, folder, **style):
    blocks = tuple(block for x in solutions for block in x.document(Style(**style)).blocks)
    source = render_text(Document("Solutions", blocks), "latex", standalone=True)
    assert source.startswith("% !TeX program = pdflatex")
    pdf = compile_tex(source, folder)
    assert_within_margins(pdf)
    return pdf_text(pdf)


def test_a_table_of_fifty_rows(tmp_path):
    text = _compiled([exactpca.pca(DATA / "USArrests.csv", standardize=True)], tmp_path)
    assert all(variance in text for variance in ("2.4802", "0.9898", "0.3566", "0.1734"))


@pytest.mark.parametrize("detail", ["steps", "full"])
def test_twenty_one_variables(tmp_path, detail):
    rows = problems.grid(random.Random(21), 24, 21, 9)
    solutions = [exactpca.eigen(problems.gram(rows)), exactpca.svd(rows), exactpca.pca(rows)]
    text = _compiled(solutions, tmp_path, detail=detail)
    assert str(solutions[0].decimal("lambda21")) in text


@pytest.mark.parametrize("style", [{}, {"detail": "full"}, {"detail": "answer", "decimals": 30}])
def test_published_problems(tmp_path, style):
    published = cases("tutorials") + cases("matrices") + cases("exam")
    text = _compiled([exactpca.solve(case["problem"]) for case in published], tmp_path, **style)
    assert text.count("Worked Example") == len(published)
