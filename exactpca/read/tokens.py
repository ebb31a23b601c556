"""Typed mathematics as tokens. The spellings of plain text, Unicode and LaTeX all end here."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from exactpca import limits
from exactpca.errors import ExactPCAError, LimitError, ReadError
from exactpca.model.formula import Frac, Mark, Num, Sym, Vector
from exactpca.read.names import GREEK, GREEK_NAMES, QUANTITY_WORDS, tidy
from exactpca.read.numerals import check_size, quoted


@dataclass(slots=True)
class Piece:
    """A token, or a part of a formula already parsed, with its place in the text."""

    type: str
    value: Any
    start: int
    end: int
    source: str
    spaced: bool = False
    """White space comes before it."""
    new_line: bool = False
    listed: bool = False
    """It is a bracket that holds a list."""

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    def to(self, last: "Piece", kind: str, value: object) -> "Piece":
        """A piece that reaches from this one to `last`."""
        return Piece(kind, value, self.start, last.end, self.source)

    def error(self, cause: str, kind: type[ExactPCAError] = ReadError) -> ExactPCAError:
        """The cause, then the line with a pointer under the place."""
        before = self.source[: self.start].rpartition("\n")[2]
        after = self.source[self.start :].partition("\n")[0]
        place = f"column {len(before) + 1}"
        if "\n" in self.source.strip():
            line = self.source.count("\n", 0, self.start) + 1
            place = f"line {line}, {place}"
        before = before.lstrip() if len(before) <= 40 else "…" + before[-39:]
        after = after if len(after) <= 30 else after[:29] + "…"
        shown = "".join(c if c.isprintable() else " " for c in before + after)
        return kind(f"{cause} ({place}):\n  {shown}\n  {' ' * len(before)}^")

    def ambiguous(self, one: str, other: str) -> ExactPCAError:
        return self.error(f"{quoted(self.text)} can mean {one} or {other}; write one of those")


_FIXED = {
    spelling: (kind, value)
    for kind, value, spellings in (
        ("SIGN", "+", "+"),
        ("SIGN", "-", "-"),
        ("SIGN", "±", r"± +/- \pm"),
        ("SIGN", "∓", r"∓ -/+ \mp"),
        ("OP", "*", r"* · ⋅ ∙ • × ∗ @ %*% \cdot \times \ast"),
        ("OP", "/", r"/ ÷ ∕ ⁄ \div"),
        ("POW", "^", "^ **"),
        ("POST", "percent", r"% \%"),
        ("POST", "transpose", "' ′ ’ ᵀ ⊤ .'"),
        ("REL", "=", "= == :="),
        ("REL", "≈", r"≈ ≃ ≅ ≐ ~= \approx \simeq \doteq \cong"),
        ("REL", "∝", r"∝ ~ ∼ \propto \sim"),
        ("REL", "≠", r"≠ != \ne \neq"),
        ("REL", "<", r"< \lt"),
        ("REL", ">", r"> \gt"),
        ("REL", "≤", r"≤ <= ⩽ \le \leq \leqslant"),
        ("REL", "≥", r"≥ >= ⩾ \ge \geq \geqslant"),
        ("SEP", ",", ", and or"),
        ("SEP", "&", "&"),
        ("SEP", ";", r"; \\ \cr"),
        ("OPEN", "(", r"( ⟨ \langle"),
        ("CLOSE", "(", r") ⟩ \rangle"),
        ("OPEN", "[", r"[ \{ \lbrack"),
        ("CLOSE", "[", r"] \} \rbrack"),
        ("OPEN", "{", "{"),
        ("CLOSE", "{", "}"),
        ("BAR", "abs", r"| \lvert \rvert \vert"),
        ("BAR", "norm", r"‖ \| \lVert \rVert \Vert"),
        ("FRAC", "", r"\frac \dfrac \tfrac \cfrac \sfrac \nicefrac"),
        ("ROOT", 2, r"√ \sqrt \surd sqrt Sqrt SQRT"),
        ("ROOT", 3, "∛ cbrt CubeRoot"),
        ("ROOT", 4, "∜"),
        ("VALUE", Mark("?"), "?"),
        ("VALUE", Sym("i"), r"i I ⅈ \imath"),
        ("VALUE", Sym("pi"), "Pi"),
        ("FUNC", "cos", r"cos Cos \cos"),
        ("FUNC", "sin", r"sin Sin \sin"),
        ("FUNC", "arccos", r"arccos acos ArcCos \arccos"),
        ("FUNC", "abs", "abs Abs"),
        ("FUNC", "det", r"det Det \det"),
        ("FUNC", "tr", r"tr Tr \tr"),
        ("FUNC", "diag", r"diag \diag DiagonalMatrix"),
        ("FUNC", "CRootOf", "CRootOf RootOf"),
        ("FUNC", "ratio", "Rational Fraction"),
        ("FUNC", "array", "array asarray tensor mat float32 float64 int32 int64 Integer"),
        ("FUNC", "Matrix", "Matrix ImmutableMatrix ImmutableDenseMatrix MutableDenseMatrix"),
        ("FUNC", "matrix", "matrix"),
        ("FUNC", "rbind", "rbind"),
        ("FUNC", "cbind", "cbind"),
    )
    for spelling in spellings.split()
}
_SHORT_WORDS = frozenset("na no in is if of to so as at be by it on we eg ie ln oo".split())  # noqa: SIM905
_INDEX = r"(?:_?[0-9]+|_[A-Za-z]|_\{[A-Za-z0-9, ]{1,12}\}|[₀-₉]+)"
_TOKEN = re.compile(
    rf"""
    (?P<range>(?<=matrix\()[0-9]{{1,4}}:[0-9]{{1,4}})
  | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?P<suffix>[jL](?![\w]))?
  | (?P<space>\s+|\\[,;:\ ]|\\q?quad|\\hline|\\phantom\{{[-+0-9]*\}})
  | (?P<nothing>[$"\u200b\ufeff\u2061\u2062]|\\[][()!]|\\(?:left|right)\.
      |\\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|boxed)(?![A-Za-z])
      |(?:np|numpy|sp|sym|sympy|math|torch|as)\.(?=[A-Za-z])|,\s*dtype\s*=\s*[\w.'"]+)
  | (?P<transpose>\^\u200b*(?:(?:[T⊤]|\\top|\\intercal|\\prime)(?![A-Za-z])
      |\{{\s*\u200b*(?:\\!)?\u200b*(?:[T⊤]|\\top|\\intercal|\\prime)\s*\}})|\.T\b)
  | (?P<begin>\\begin\s*\{{(?:[pbBv]?(?:small)?matrix\*?\}}(?:\[[lcr]\](?<=\*\}}...))?
      |array\}}\s*\{{[lcr|\ ]*\}}))
  | (?P<end>\\end\s*\{{(?:[pbBv]?(?:small)?matrix\*?|array)\}})
  | (?P<row>\\\\\[[0-9.]+[a-z]{{2}}\])
  | (?P<root>\\sqrt\s*\[\s*[0-9]{{1,4}}\s*\])
  | (?P<tight>\\[dt]?frac\s*[0-9]\s*[0-9]?|\\sqrt\s*[0-9]{{2,}}|\+-|S\([0-9]+\))
  | (?P<key>(?:nrow|ncol|data|byrow)\s*=|(?<=[=\ ,])(?:TRUE|FALSE)\b)
  | (?P<name>\\?[A-Za-z]+(?:_variance)?|[Α-Ωα-ω])(?P<index>{_INDEX})?
  | (?P<power>[⁺⁻]?[⁰¹²³⁴-⁹]+)
  | (?P<vulgar>[¼-¾⅐-⅞])
  | (?P<other>\*\*|\+/-|-/\+|%\*%|[=:~!<>]=|\.'|\.\.\.|\\?.)
    """,
    re.VERBOSE | re.DOTALL,
)
_FONT = re.compile(
    r"\\(?:math(?:bf|rm|sf|it)|text(?:bf|rm|it|sf)?|boldsymbol|bm|vec|operatorname)"
    r"\s*(?:\{\s*(\\?[A-Za-z]+)\s*\}|(?<=\s)([A-Za-z]))"
)


def tokens(source: str, start: int = 0, *, quantities: bool = False) -> list[Piece]:
    """`quantities` lets words such as `trace` and `pve1` stand in a formula."""
    if len(source) > limits.TYPED_CHARACTERS:
        raise LimitError(f"typed input is limited to {limits.TYPED_CHARACTERS:,} characters")
    text = tidy(source)
    if "\\" in text:
        # Padding of no width keeps every later character at its place.
        text = _FONT.sub(lambda font: (font[1] or font[2]).rjust(len(font[0]), "\u200b"), text)
    found: list[Piece] = []
    spaced = new_line = False
    for match in _TOKEN.finditer(text, start):
        group, word = match.lastgroup, match[0]
        if group == "space":
            spaced, new_line = True, new_line or "\n" in word
        elif group != "nothing":
            piece = Piece("", None, match.start(), match.end(), source, spaced, new_line)
            if word in _FIXED:
                piece.type, piece.value = _FIXED[word]
                found.append(piece)
            else:
                for kind, value in _meanings(match, piece, quantities):
                    found.append(
                        Piece(kind, value, piece.start, piece.end, source, spaced, new_line)
                    )
                    spaced = new_line = False
            spaced = new_line = False
            if len(found) > limits.TYPED_TOKENS:
                raise LimitError(
                    f"typed input is limited to {limits.TYPED_TOKENS:,} numbers and signs; "
                    "save a long table as CSV"
                )
    return found


def _meanings(match: re.Match[str], piece: Piece, quantities: bool) -> Iterator[tuple[str, object]]:
    word = match[0]
    match match.lastgroup:
        case "number" | "suffix":
            yield "NUMBER", _number(match["number"], piece)
            if match["suffix"] == "j":
                yield "VALUE", Sym("i")
        case "name" | "index":
            yield from _named(match["name"], match["index"] or "", piece, quantities)
        case "transpose":
            yield "POST", "transpose"
        case "begin" | "end":
            kind = "OPEN" if match["begin"] else "CLOSE"
            yield kind, "vmatrix" if "vmatrix" in word else "matrix"
        case "row":
            yield "SEP", ";"
        case "root":
            yield "ROOT", int(word.partition("[")[2][:-1])
        case "tight":
            yield from _tight(word, piece)
        case "key" if word in ("TRUE", "FALSE"):
            yield "VALUE", Sym(word[0])
        case "key":
            yield "KEY", word[:-1].strip()
        case "range":
            first, last = map(int, word.split(":"))
            step = 1 if first <= last else -1
            yield "VALUE", Vector(tuple(Num(str(k)) for k in range(first, last + step, step)))
        case "power":
            exponent = tidy(unicodedata.normalize("NFKC", word))
            yield "POST", (exponent[0] == "-", _number(exponent.lstrip("+-"), piece))
        case "vulgar":
            top, bottom = unicodedata.normalize("NFKC", word).split("⁄")
            yield "VALUE", Frac(Num(top), Num(bottom))
        case _ if word in ("...", "…"):
            raise piece.error("entries are left out here; give them all")
        case _:
            raise piece.error(f"{quoted(word)} has no meaning in a formula")


def _number(digits: str, piece: Piece) -> Num:
    try:
        check_size(digits)
    except LimitError as error:
        raise piece.error(str(error), LimitError) from None
    return Num(digits)


def _tight(word: str, piece: Piece) -> Iterator[tuple[str, object]]:
    """Short forms in which the usual split into tokens would be wrong."""
    digits = re.sub("[^0-9]", "", word)
    if word == "+-":
        raise piece.ambiguous("±", "-")
    if word.startswith("\\sqrt"):
        raise piece.ambiguous(f"\\sqrt{{{digits[:20]}}}", f"{digits[1:20]}\\sqrt{{{digits[0]}}}")
    if word.startswith("S"):
        yield "NUMBER", _number(digits, piece)
        return
    yield "FRAC", ""
    for digit in digits:
        yield "VALUE", Num(digit)


def _named(name: str, index: str, piece: Piece, quantities: bool) -> Iterator[tuple[str, object]]:
    if name in _FIXED and _FIXED[name][0] != "VALUE":
        yield _FIXED[name]
        if index.isdecimal() and index.isascii():
            yield "NUMBER", _number(index, piece)  # sqrt2, \pm1
        elif index:
            raise piece.error(f"{quoted(name)} cannot have a subscript")
        return
    index = re.sub("[_{} ]", "", unicodedata.normalize("NFKC", index))
    if len(index) > 12:
        raise piece.error("this subscript is too long")
    plain = GREEK.get(name) or name.removeprefix("\\").removeprefix("var").replace(
        "lamda", "lambda"
    )
    if plain in GREEK_NAMES:
        yield "VALUE", Sym(plain, index)
    elif len(name) == 1 or (quantities and name in QUANTITY_WORDS):
        yield "VALUE", Sym(name, index)
    elif len(name) == 2 and name.isalpha() and name.lower() not in _SHORT_WORDS:
        yield _FIXED.get(name[0], ("VALUE", Sym(name[0])))
        yield "VALUE", Sym("i" if name[1] == "I" else name[1], index)
    elif name[1:] == "sqrt" and name.isalpha():
        yield _FIXED.get(name[0], ("VALUE", Sym(name[0])))
        yield from _named("sqrt", index, piece, quantities)
    elif name.startswith("\\"):
        raise piece.error(f"the LaTeX command {quoted(name)} is not known here")
    else:
        raise piece.error(
            f"{quoted(name)} is not a number, a function or a symbol (one letter or a Greek name)"
        )
