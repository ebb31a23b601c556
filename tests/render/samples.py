"""Formulas and documents for the renderers' tests."""

from exactpca.model.document import Display, Document, Heading, Numbered, Paragraph, Table
from exactpca.model.figure import Arrow, Bars, Curve, Dots, Figure, Panel
from exactpca.model.formula import (
    BigSum,
    Call,
    Chain,
    Decorated,
    Fence,
    Frac,
    Mark,
    Matrix,
    Num,
    Power,
    Product,
    Signed,
    Sqrt,
    Sum,
    Sym,
    Vector,
    Words,
)

LAMBDA = Sym("lambda")
HOSTILE = ("cost_$ & 5%", "<script>alert(1)</script>", r"\input{x}", "Größe", '#a *b* `c` "d" ~^|')


def of(value):
    """A formula from a number, a symbol's name or a formula."""
    if isinstance(value, str) and value[0].isalpha():
        return Sym(*value.split("_"))
    if isinstance(value, int | str):
        text = str(value)
        return Signed("-", Num(text[1:])) if text.startswith("-") else Num(text)
    return value


def add(*terms):
    return Sum(tuple(map(of, terms)))


def neg(body):
    return Signed("-", of(body))


def mul(*factors):
    return Product(tuple(map(of, factors)))


def div(top, bottom, flat=False):
    return Frac(of(top), of(bottom), flat)


def power(base, exponent):
    return Power(of(base), of(exponent))


def root(body):
    return Sqrt(of(body))


def row(*entries):
    return Vector(tuple(map(of, entries)))


def column(*entries):
    return Decorated(row(*entries), "transpose")


def matrix(rows, determinant=False):
    return Matrix(tuple(tuple(map(of, entries)) for entries in rows), determinant)


def equal(first, *sides):
    return Chain(of(first), tuple(("=", of(side)) for side in sides))


def table(header, rows):
    def cells(values):
        return tuple((value if isinstance(value, str) else of(value),) for value in values)

    return Table(cells(header), tuple(map(cells, rows)))


def document(*blocks):
    return Document("Sample", blocks)


def show(*formulas):
    return Display(formulas, ".")


def decimals(rows, columns):
    """Entries that are all different, so that a lost one can be noticed."""
    return [
        [of(f"{'-' * ((i + j) % 2)}{i + 1}.{j + 1:03}7") for j in range(columns)]
        for i in range(rows)
    ]


SURD = div(add(4, root(13)), 2)
_SHIFTED = add("S", neg(mul(LAMBDA, "I")))
_MEAN = Decorated(Sym("x", "j"), "bar")
_ANGLE = div(add("theta", neg(mul(2, "pi", add("j", -1)))), 3)

SOLUTION = document(
    Heading("Worked Example: Three Observations"),
    Paragraph(("Two variables are observed: ", row(1, 1), " and ", row(2, 4), " – a 3×2 “table”.")),
    Paragraph(("Center the data and solve ", equal(Call("det", (_SHIFTED,)), 0), "."), "Method."),
    Numbered(
        (
            (
                Paragraph(("With ", equal(add("n", -1), 2), ","), "Form the covariance matrix."),
                show(
                    equal(
                        "S",
                        div(mul(Decorated(Sym("Z"), "transpose"), "Z"), add("n", -1)),
                        mul(div(1, 2), matrix([[2, 3], [3, 6]])),
                        matrix([[1, div(3, 2, True)], [div(3, 2, True), 3]]),
                    )
                ),
                Paragraph(("Each mean is ", equal(_MEAN, div(add(1, 2, 3), 3, True), 2), ".")),
                show(equal(_MEAN, mul(div(1, "n"), BigSum(Sym("i"), of("n"), of("x_ij"))))),
            ),
            (
                Paragraph((), "Write the characteristic equation."),
                show(
                    equal(
                        Call("det", (_SHIFTED,)),
                        matrix(
                            [[add(1, neg(LAMBDA)), div(3, 2)], [div(3, 2), add(3, neg(LAMBDA))]],
                            True,
                        ),
                        add(
                            mul(add(1, neg(LAMBDA)), add(3, neg(LAMBDA))), neg(power(div(3, 2), 2))
                        ),
                        add(power(LAMBDA, 2), neg(mul(4, LAMBDA)), div(3, 4)),
                        0,
                    )
                ),
            ),
            (
                Paragraph(("Divide by ", Fence(Sym("w"), "norm"), ":"), "Scale to unit length."),
                show(
                    equal("v_1", div(column(3, add(2, root(13))), root(add(26, mul(4, root(13)))))),
                    equal("v_2", div(column(1, -1, 2), root(6), True)),
                ),
                show(equal("lambda_j", add(11, mul(2, root(div(229, 3)), Call("cos", (_ANGLE,)))))),
                show(equal("X", matrix([[1, -2], [Mark("⋮"), Mark("⋮")], [Mark("?"), "1.5e-7"]]))),
            ),
        ),
        steps=True,
    ),
    Paragraph((), "Answer."),
    show(Chain(of("lambda_1"), (("=", SURD), ("≈", of("3.8028"))))),
    table(
        ("", Sym("PC", "1"), Sym("PC", "2")),
        [("Murder", of("0.5359"), of("-0.4182")), ("share", Decorated(of(62), "percent"), SURD)],
    ),
    Paragraph((equal(Sym("PC", "1"), add(mul("0.53", Words("Urban Pop")), Mark("⋯"))),), "Check."),
)


def figure(name):
    arrows = (Arrow((0, 0), (1, 1), (name,)), Arrow((0, 0), (1, 1.01), (SURD,), "dashed"))
    scatter = Panel((Dots(((1, -1), (-2, 0)), (("a",), ("b",))), *arrows), (name,), ("y",), True)
    bars = Panel((Bars((3, 1), ("share",)), Curve(((1, 3), (2, 4)), "dotted", ("total",))))
    return Figure((scatter, bars), ("The caption of ", name), f"Arrows for {name}")


ILLUSTRATED = document(*SOLUTION.blocks, figure("height"))


def with_names(names):
    """Users' text in every place where a document can hold it."""
    return Document(
        names[0],
        (
            *(Heading(name, 2) for name in names),
            *(Paragraph((name, " and ", mul(2, Words(name))), name) for name in names),
            Numbered(tuple((Paragraph((name,)),) for name in names)),
            *(show(equal("y", Words(name))) for name in names),
            table(("name", names[0]), [(name, Words(name)) for name in names]),
            *map(figure, names),
        ),
    )


NUMERAL = Num("1234567890" * 100)
_LONG_SUM = add(*(mul(1000 + k, power(LAMBDA, k)) for k in range(2, 60)))
_LONG_VECTOR = column(*decimals(1, 60)[0])
_LONG = (
    NUMERAL,
    _LONG_SUM,
    _LONG_VECTOR,
    div(_LONG_SUM, root(_LONG_SUM)),
    mul(*(add(LAMBDA, -k) for k in range(1, 40))),
    power(2, NUMERAL),
    matrix([[NUMERAL, 1], [2, div(NUMERAL, 7)]]),
    Words("long name " * 30),
)
OVERSIZED = document(
    Heading("W" * 150),
    *(show(equal("x", formula)) for formula in _LONG),
    Numbered(tuple((Paragraph(("So ", equal("x", formula), ".")),) for formula in _LONG)),
    show(equal("x", *(add(k, mul(k, root(k))) for k in range(100, 130)))),
    show(*(equal(Sym("lambda", str(k)), SURD) for k in range(1, 41))),
    show(equal("S", matrix([[(i * j) % 19 - 9 for j in range(21)] for i in range(21)]))),
    show(equal("V", matrix(decimals(21, 21)))),
    show(equal("Z", matrix(decimals(90, 3)))),
    Paragraph(("Inline ", matrix(decimals(12, 12)), " and ", "x" * 300)),
    table(["", *(f"variable {k}" for k in range(21))], [("row", *r) for r in decimals(4, 21)]),
    table(("row", "a", "b", "c", "d"), [(k, *r) for k, r in enumerate(decimals(120, 4))]),
    table(("line", "verdict", "why"), [(SURD, "wrong", "It is not a unit vector. " * 12)] * 2),
    table("abcd", [("WMWMWMWMWMWMWMWM and more words " * 2,) * 4]),
    table(("j", "value"), [(1, Num("7" * 200))]),
    table(("j", "value"), [(1, Num("7" * 5000))]),
)
