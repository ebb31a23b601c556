import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactpca
from exactpca.errors import ExactPCAError, LimitError, ReadError
from exactpca.model import formula as f
from exactpca.model.sheet import Statement, Unreadable
from exactpca.read.formula import read_conditions, read_formula
from exactpca.read.names import canonical
from exactpca.read.options import TableOptions
from exactpca.read.sheet import parse_work, read_sheet, read_work
from tests.read.support import rows_of


@pytest.mark.parametrize(
    ("name", "spellings"),
    {
        "lambda1": ["λ₁", r"\lambda_1", r"\hat{\lambda}_{1}", "Lambda 1", "𝜆1"],
        "s1": ["σ1", r"\sigma_1", "s_1"],
        "v2": [r"\mathbf{v}_2", "e2", r"\vec v_2"],
        "eigenvalues": ["lambda", "λ_{1,2}", "λ1, λ2", "Eigenvalues"],
        "singular_values": ["singular values", "σ"],
        "gram": ["Z^T Z", "ZᵀZ", "A'A", r"Z^{\mathsf{T}}Z", r"Z^\top Z"],
        "Sigma": ["Σ", r"\Sigma"],
        "mean": ["x̄", r"\bar{x}", "μ"],
        "charpoly": ["det(S-λI)", "p(λ)", r"\det(\lambda I - A)", "|S − λI|", r"\chi_A(\lambda)"],
        "trace": ["tr(S)", "tr S"],
        "det": ["det(A)", "|S|"],
        "variance1": ["Var(PC1)", "variance_1"],
        "loadings": ["loadings"],
        "X^T X": ["X^T X"],
        "lambada": [" lambada "],
    }.items(),
)
def test_spellings(name, spellings):
    assert {canonical(spelling) for spelling in spellings} == {name}


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        (r"\( \lambda_1 &= \frac{4}{2} \approx 2.0 \\", [("lambda1", r"=\frac42", "≈2.0")]),
        (r"$\lambda_1 = 6$, $\lambda_2 = 2$.", [("lambda1", "=6"), ("lambda2", "=2")]),
        ("So λ1 = 6 and λ2 = 1.  # done", [("lambda1", "=6"), ("lambda2", "=1")]),
        ("(a) s1 = 6 s2 = 2", [("s1", "=6"), ("s2", "=2")]),
        (r"v1 ~ (2,1); v2 \propto <1,-2>", [("v1", "∝(2,1)"), ("v2", "∝(1,-2)")]),
        ("lambda2 = lambda3 = 1", [("lambda2", "=λ3", "=1")]),
        ("λ_{2,3} = 1", [("lambda2", "=λ3", "=1")]),
        ("eigenvalues: 6, 2", [("eigenvalues", "=6, 2")]),
        ("det(S-λI) = λ² - 4 = 0", [("charpoly", "=λ²-4", "=0")]),
        ("λ²-4 = 0 ⇒ λ = 2 or λ = -2", [("charpoly", "=λ²-4", "=0"), ("eigenvalues", "=2, -2")]),
        ("S = 4 2; 2 4; n = 3", [("S", "=[4 2; 2 4]"), ("n", "=3")]),
        ("S = [[1,2],\n\n [3,4]]", [("S", "=[1 2; 3 4]")]),
        ("S =\n4 2\n2 4\nn = 3", [("S", "=[4 2; 2 4]"), ("n", "=3")]),
        ("V^T = [1 2; 3 4]", [("V", "=[1 2; 3 4]'")]),
        ("v1 = (1 -1)/√2", [("v1", "=(1,-1)/√2")]),
        ("eigenvalues = 6 -2", [("eigenvalues", "=(6,-2)")]),
        (r"\boxed{v_1 = (1,1)T}", [("v1", "=(1,1)^T")]),
        ("lambda1 = (8 -2)/2", [("lambda1", "=(8-2)/2")]),
        ("lambda1 ≈ 3,8028", [("lambda1", "≈3.8028")]),
        (
            "\\begin{align*}\n\\lambda_1 &= 8/2 \\\\\n &= 4 \\\\\ns_1 &= 2\n\\end{align*}",
            [("lambda1", "=8/2", "=4"), ("s1", "=2")],
        ),
    ],
)
def test_work_as_people_write_it(work, expected):
    assert [(line.name, *line.links) for line in parse_work(work)] == [
        (name, *((link[0], read_formula(link[1:])) for link in links)) for name, *links in expected
    ]


def test_answers_and_quantities():
    answer, share = parse_work("is_eigenvector_c = True.\npve1 = 6/trace")
    assert answer.links == (("=", f.Words("yes")),)
    assert share.links == (("=", f.Frac(f.Num("6"), f.Sym("trace"), flat=True)),)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("lambda1 = (3+3", "lambda1"),
        ("S = [[1,2],", "S"),
        ("lambda1 = 6 (the largest)", "lambda1"),
        ("lambda1 = 6; wrong", "lambda1"),
        ("lambda1 = 1 1/2", "lambda1"),
        ("lambda1 =", "lambda1"),
        ("lambda1 = 1e999999999", "lambda1"),
        ("I ran out of time", ""),
        (f"X = {__file__}", "X"),
    ],
)
def test_an_unreadable_line_spoils_only_itself(line, name):
    before, spoiled, after = parse_work(f"n = 3\n{line}\nlambda2 = 1")
    assert isinstance(spoiled, Unreadable) and (spoiled.name, spoiled.line) == (name, 2)
    assert (before.name, after.name, after.line) == ("n", "lambda2", 3)
    assert isinstance(before, Statement) and isinstance(after, Statement)


@given(st.lists(st.sampled_from(["v1", "λ2", "=", "≈", "7", "(", ")", *",;& \n", "\\\\", "+"])))
def test_no_part_of_the_work_is_dropped(parts):
    work = "".join(parts)
    kept = "".join(line.text for line in parse_work(work))
    assert [kept.count(part) for part in ("v1", "λ2", "=")] == [
        work.count(part) for part in ("v1", "λ2", "=")
    ]


def test_work_files(tmp_path):
    file = tmp_path / "work.txt"
    file.write_text("λ₁ = 6\r\n", encoding="utf-16")
    assert read_work(str(file)) == parse_work("λ₁ = 6")
    file.write_bytes(bytes(range(256)))
    with pytest.raises(ReadError, match=r"work\.txt: this is not a text file"):
        read_work(file)
    file.write_text("n = 1\n" * 100_000)
    with pytest.raises(LimitError):
        read_work(file)
    for special in (tmp_path, os.devnull, tmp_path / "absent.txt"):
        with pytest.raises(ExactPCAError):
            read_work(special)


def test_sheet(tmp_path):
    (tmp_path / "my data.csv").write_text("a,b,c\n1,2,3\nNA,4,5\n6,7,8\n")
    (tmp_path / "problem.txt").write_text(
        "n = 2; title = Costs; in $ (part 1, x = 2  # not the title\n"
        "X = my data.csv\ncolumns = c, a\ndrop_missing = yes\n"
        "divisor = n-1, find = lambda1, v1\nassume = rho > 0\nn = 3\n"
    )
    sheet = read_sheet(tmp_path / "problem.txt")
    assert sheet.settings == {
        "title": "Costs; in $ (part 1, x = 2",
        "divisor": "n-1",
        "find": "lambda1, v1",
    }
    assert sheet.conditions == read_conditions("rho > 0")
    assert rows_of(sheet.matrices["X"]) == [[3, 1], [8, 6]]
    assert [(statement.name, statement.line) for statement in sheet.statements] == [
        ("n", 1),
        ("n", 7),
    ]
    overridden = read_sheet(tmp_path / "problem.txt", TableOptions(columns=("b",)))
    assert rows_of(overridden.matrices["X"]) == [[2], [4], [7]]


@pytest.mark.parametrize(
    "text",
    [
        "Σ = 1 2; 3 4; k = 1",
        "Σ = 1 2\n3 4\nk = 1",
        "Σ =\n| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\nk = 1",
        "Σ = (1,2), (3,4), k = 1",
        "Σ <- matrix(c(1,2,3,4),\n  nrow = 2, byrow = TRUE)\nk = 1",
        "$\\Sigma = \\begin{pmatrix} 1 & 2 \\\\\n 3 & 4 \\end{pmatrix}$, $k = 1$.",
    ],
)
def test_a_matrix_in_a_sheet(text):
    sheet = read_sheet(text)
    assert rows_of(sheet.matrices["Sigma"]) == [[1, 2], [3, 4]]
    assert [statement.name for statement in sheet.statements] == ["k"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S = [1]\ncov = [2]", "line 2: S is given twice"),
        ("task = pca; task = svd", "task is given twice"),
        ("X = absent.csv", "no such file: absent.csv"),
        ("n = 3\nS = [[1,2],\n  [3,4!]]", "(line 3, column 7)"),
        ("[[1,2],[3,4]]", "is not of the form name = value"),
        ("X = [1]; transpose = maybe", "transpose is yes or no"),
        ("# nothing", "the sheet is empty"),
        ("problem.txt", "no such file"),
    ],
)
def test_refusal(text, message):
    with pytest.raises(ReadError, match=re.escape(message)):
        read_sheet(text)


@pytest.mark.parametrize("work", ["charpoly = λ^2 - 8/3λ + 4/3", "λ² - 8/3 λ + 4/3 = 0"])
def test_a_fraction_before_the_unknown_is_its_coefficient(work):
    assert exactpca.pca(cov="[[2,0],[0,2/3]]").check(work).ok


def test_a_sum_in_superscripts_is_refused():
    with pytest.raises(exactpca.ReadError, match="exponent"):
        exactpca.eigen("[[2¹⁺¹]]")


def test_work_saved_on_windows(tmp_path):
    file = tmp_path / "work.txt"
    file.write_text("lambda = 4 ± 2", encoding="cp1252")
    assert read_work(file) == parse_work("lambda = 4 ± 2")
