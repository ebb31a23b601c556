"""How the student's values and the right ones appear in a message."""

from __future__ import annotations

from typing import Any

from flint import fmpq

from exactpca.check.answers import Answers
from exactpca.check.claims import Cell, Claim, shape_of
from exactpca.check.evidence import Entry, first_wrong_entry
from exactpca.check.names import SIGNED, SPACES, family
from exactpca.exact.number import Number, Rational, Vector
from exactpca.exact.rounding import decimals, rounded
from exactpca.explain.page import Page
from exactpca.explain.prose import counted, text
from exactpca.explain.style import Style
from exactpca.explain.symbols import LAMBDA, words
from exactpca.linalg.matrix import Matrix
from exactpca.model import formula as f
from exactpca.model.document import Text
from exactpca.model.formula import Formula
from exactpca.notation.build import decimal, length, power, related

_MOST_PLACES = 40
_MOST_ENTRIES = 16
_LONGEST = 90


def places_of(cell: Cell) -> int:
    """How many decimal places a rounded value has, roughly where it was calculated."""
    room = min(cell.slack.values(), default=fmpq(1))
    return next((k for k in range(_MOST_PLACES) if room * 10**k * 2 >= 1), _MOST_PLACES)


class Values:
    def __init__(self, answers: Answers, places: int) -> None:
        self.answers = answers
        self._places = places
        self._pages: dict[int, Page] = {}
        self.page = self.page_for(places)

    def page_for(self, places: int) -> Page:
        if places not in self._pages:
            self._pages[places] = Page(self.answers.derivation, Style(decimals=places))
        return self._pages[places]

    def telling(self, own: Vector, right: Vector, least: int = 0) -> Page:
        """With enough decimal places to tell two different values apart."""
        places = max(self._places, least)
        if len(own) == len(right) and not any(x.is_symbolic for x in (*own, *right)):
            while places < _MOST_PLACES and decimals(own, places) == decimals(right, places):
                places += 2
        return self.page_for(places if places < _MOST_PLACES else self._places)

    def symbol(self, name: str) -> Formula:
        return self.page.symbol(name)

    def own(self, cell: Cell) -> Text:
        """As the student wrote it, or nearly."""
        value, places = cell.value, places_of(cell)
        if cell.slack and isinstance(value, Rational) and (value.value * 10**places).q == 1:
            return self._bounded(decimal(rounded(value, places), places))
        if cell.slack and not value.is_symbolic:
            return text("about {}", self._bounded(self.page_for(places + 1).decimal(value)))
        return self.number(value)

    def number(self, x: Number, page: Page | None = None) -> Text:
        """`7/2`, `√2 ≈ 1.4142` or `about 3.2470`."""
        (relation, first), *rest = (page or self.page).links(x)
        return text("about " * (relation == "≈") + "{}", self._bounded(related(first, *rest)))

    def _bounded(self, formula: Formula) -> Text:
        return (formula,) if length(formula) <= _LONGEST * 2 else ("a very long value",)

    def vector(self, left: Formula, vector: Vector, page: Page, is_rounded: bool) -> Formula:
        if is_rounded and not any(x.is_symbolic for x in vector):
            entries = f.Vector(tuple(map(page.cell, vector)))
            return related(left, ("≈", f.Decorated(entries, "transpose")))
        return related(left, *page.column(vector))

    def right(self, name: str, claim: Claim, expected: Any, *working: Formula) -> Text:
        """A sentence that gives the right value, or the first entry of it that the claim misses."""
        if expected is None:
            return ()
        if isinstance(expected, bool):
            return text("The answer is {}.", "yes" if expected else "no")
        least = max(map(places_of, claim.cells))
        page, symbol = self.page_for(max(self._places, least)), self.symbol(name)
        if isinstance(expected, Number):
            page = self.telling((claim.cells[0].value,), (expected,), least)
            if isinstance(symbol, f.Words) or name == "k":
                return text("Here {} is {}.", words(name), self._worked(page, expected, *working))
            stated = page.states(symbol, *working, value=expected, always_decimal=bool(least))
            return text("Here {}.", stated)
        rows, *columns = shape_of(expected)
        if rows * max(columns, default=1) > _MOST_ENTRIES:
            is_alike = claim.shape == shape_of(expected) and family(name) != "v"
            entry = first_wrong_entry(name, claim, expected) if is_alike else None
            return self.entry(name, entry, rows) if entry else ()
        if not rows:
            return text("This subspace holds only the zero vector, so write {}.", f.Num("0"))
        opening = "One right answer is" if family(name) in SIGNED or name in SPACES else "Here"
        if name == "charpoly":
            return text("It should be {}.", page.notation.polynomial(expected, LAMBDA))
        if isinstance(expected, Matrix):
            if name in SPACES:
                symbol = f.Sym("B")
                return text(
                    "One basis is the columns of {}.", related(symbol, page.matrix(expected))
                )
            return text("{} {}.", opening, related(symbol, page.matrix(expected)))
        if family(name) in SIGNED:
            return text("{} {}.", opening, page.states(symbol, *working, value=expected))
        relation, entries = page.row(expected)
        listed = f.Vector(f.parts(entries), bare=True)
        return text("Here {} are {}{}.", words(name), "about " * (relation == "≈"), listed)

    def _worked(self, page: Page, value: Number, *working: Formula) -> Text:
        return (page.states(*working, value=value),) if working else self.number(value, page)

    def entry(self, name: str, entry: Entry, count: int) -> Text:
        page = self.telling((entry.own.value,), (entry.right,), places_of(entry.own))
        if entry.column:
            place = text("The entry in row {}, column {}", str(entry.row), str(entry.column))
        elif name != "charpoly":
            place = text("Entry {}", str(entry.row))
        elif entry.row == count:
            place = text("The constant term")
        else:
            place = text("The coefficient of {}", power(LAMBDA, count - entry.row))
        others = entry.wrong_count - 1
        rest = f"It differs in {counted(others, 'more place')}." if others else "The rest is right."
        own, right = self.own(entry.own), self.number(entry.right, page)
        return text("{} should be {}, not {}. {}", place, right, own, rest)
