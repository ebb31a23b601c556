"""Checks hand work line by line against a problem that is solved once."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from exactpca import limits
from exactpca.check.answers import Answers
from exactpca.check.carry import Ledger
from exactpca.check.claims import Cell, Claim, Fit, fit_either_sign
from exactpca.check.findings import VERDICTS, Finding, Link, Verdict
from exactpca.check.frame import CLASHES, Frame, Match
from exactpca.check.mentions import Mention, Mentions, is_settled, quantity
from exactpca.check.mistakes import Slips
from exactpca.check.mistakes.diagnosis import diagnose
from exactpca.check.names import SIGNED, family
from exactpca.check.sides import SideReader
from exactpca.derive.quantities import Kind, kind_of, split
from exactpca.derive.reconcile import Worked
from exactpca.derive.rule import RULES, UndefinedError
from exactpca.errors import ExactPCAError, LimitError, ProblemError, ReadError
from exactpca.exact.number import Number
from exactpca.exact.work import Allowance
from exactpca.model import formula as f
from exactpca.model.sheet import Statement, Unreadable

Links = tuple[tuple[f.Relation, f.Formula], ...]


class Checker:
    def __init__(self, worked: Worked) -> None:
        self.answers = Answers(worked.derivation)
        self.slips = Slips(self.answers)
        self.reader = SideReader(worked.problem)
        if worked.problem.matrix:
            self.answers.get("eigenvalues")

    def check(self, lines: Iterable[Statement | Unreadable]) -> list[Finding]:
        """One finding for each line. Nothing of one call's work is seen by the next."""
        paper = _Paper(self)
        return [paper.mark(line) for line in lines]


class _Side(NamedTuple):
    formula: f.Formula
    claim: Claim
    """With the student's own values for the quantities that it mentions."""
    meant: Claim
    """With their right values."""
    mentions: list[Mention]


class _Paper:
    """One student's work."""

    def __init__(self, checker: Checker) -> None:
        self._checker, self._answers = checker, checker.answers
        self._frame = Frame(self._answers)
        self._ledger = Ledger(self._answers)
        self._mentions = Mentions(self._answers, self._ledger)
        self._seconds = 0.0

    def mark(self, line: Statement | Unreadable) -> Finding:
        blank = Finding(line.name, line.line, line.text, "unreadable")
        started = time.thread_time()
        try:
            if isinstance(line, Unreadable):
                raise ReadError(line.message)
            blank = replace(blank, name=quantity(self._answers, line.name))
            if self._seconds > limits.CHECK_SECONDS:
                raise LimitError("the lines before this one took too long to work out")
            with Allowance():
                return self._statement(blank, line.links)
        except UndefinedError as error:
            return replace(blank, verdict="wrong", reason=str(error))
        except ExactPCAError as error:
            return replace(blank, reason=str(error))
        except (RecursionError, MemoryError):
            return replace(blank, reason="it is too large to work out")
        finally:
            self._seconds += time.thread_time() - started

    def _statement(self, blank: Finding, links: Links) -> Finding:
        name, pattern = blank.name, split(blank.name)[0]
        if name == "Sigma" and self._answers.task == "pca":
            # Many textbooks write Σ for the covariance matrix.
            trial = _Paper(self._checker)
            trial._frame = self._frame.copy()
            if not is_settled(self._answers, name) or (
                trial._quantity(replace(blank, name="S"), links).is_ok or not _is_diagonal(links)
            ):
                return self._quantity(replace(blank, name="S"), links)
        # In `lambda2 = lambda3 = 1` each name gets the value.
        twins = [
            (place, other)
            for place, (relation, side) in enumerate(links[:-1])
            if isinstance(side, f.Sym) and relation == "=" and pattern.endswith("#")
            if (other := self._mentions.name_of(side, name)) and split(other)[0] == pattern
        ]
        rest = tuple(link for place, link in enumerate(links) if place not in dict(twins))
        names = dict.fromkeys((name, *(other for _, other in twins)))
        found = [self._quantity(replace(blank, name=each), rest) for each in names]
        return max(found, key=lambda finding: VERDICTS.index(finding.verdict))

    def _require_settled(self, name: str) -> None:
        answers, (pattern, number) = self._answers, split(name)
        if is_settled(answers, name):
            return
        if pattern == "v#" and answers.task == "eigen" and answers.meanings(number)[1:]:
            return  # In a defective matrix, the student's numbers may skip other ones.
        if pattern in RULES and not any(answers.task in rule.tasks for rule in RULES[pattern]):
            raise ProblemError(f"{name} is not part of a problem whose task is {answers.task}.")
        most = answers.count("n" if pattern == "u#" else "p")
        if 0 < most < number:
            raise UndefinedError(f"There is no {name}: the last is number {most}.")
        if number <= limits.VARIABLES:
            answers.derivation.has(name)  # This says why, if the quantity cannot exist.
        raise ProblemError(f"The problem's givens do not settle {name}, so it cannot be checked.")

    def _quantity(self, blank: Finding, links: Links) -> Finding:
        name = blank.name
        self._require_settled(name)
        sides = self._sides(name, links)
        judged = [self._side(name, side) for side in sides]
        link = None
        for place in range(1, len(sides)):
            before, after = judged[place - 1], judged[place]
            if not _holds(name, sides[place - 1], sides[place], before[0], after[0]):
                left, right = sides[place - 1], sides[place]
                link = link or Link(
                    place + 1, left.formula, right.formula, left.claim.value, right.claim.value
                )
            elif after[0] == "wrong" and _leads_on(sides[place - 1], sides[place], before[0]):
                judged[place] = ("carried", after[1], before[2], after[3])
        wrong = [place for place, (verdict, *_) in enumerate(judged) if verdict == "wrong"]
        last = sides[-1].claim
        if wrong or link:
            finding = self._wrong(replace(blank, link=link), sides, judged, wrong)
        else:
            # A side that only names earlier values says nothing about rounding.
            own = [x for x, side in zip(judged, sides, strict=True) if not side.mentions] or judged
            verdict, _, sources, _ = max(own, key=lambda x: VERDICTS.index(x[0]))
            finding = replace(blank, verdict=verdict, claim=last, sources=sources)
        if judged[-1][1].fit:
            self._frame = judged[-1][3]
        is_flawed = judged[-1][1].fit is not Fit.EXACT and judged[-1][1].fault not in CLASHES
        self._ledger.record(name, last, is_flawed)
        self._mentions.lines[name] = (last, is_flawed)
        return finding

    def _wrong(
        self, blank: Finding, sides: list[_Side], judged: list[Any], wrong: list[int]
    ) -> Finding:
        name, slips = blank.name, {}
        for place in dict.fromkeys(wrong[:1] + wrong[-1:]):
            claim, match = sides[place].claim, judged[place][1]
            for slip in diagnose(self._checker.slips, self._frame, name, claim, match):
                slips.setdefault(slip.mistake, slip)
        place = wrong[0] if wrong else -1
        claim = sides[place].claim
        return replace(
            blank,
            verdict="wrong",
            claim=claim,
            expected=self._frame.expected(name, claim),
            slips=tuple(slips.values()),
            match=judged[place][1] if wrong else None,
        )

    def _sides(self, name: str, links: Links) -> list[_Side]:
        any_length = name == "charpoly" and len(links) > 1 and links[-1][1] == f.Num("0")
        sides = []
        for relation, written in links[:-1] if any_length else links:
            if relation not in "=≈∝":
                raise ReadError(f"a line states a value with =, ≈ or ∝, not with {relation}")
            if relation == "∝" and kind_of(name) is Kind.NUMBER:
                relation = "≈"  # Typed as ~, which for a single number means "about".
            if relation == "∝" and family(name) not in ("u", "v", "charpoly", "c"):
                relation = "≈"
            any_length = any_length or relation == "∝"
            formula, mentions = self._mentions.of(written, name, self._frame)
            read = self._checker.reader.claim
            claim = meant = read(name, formula, {x: m.own for x, m in mentions.items()})
            if any(m.source for m in mentions.values()):
                meant = read(name, formula, {x: m.right for x, m in mentions.items()})
            if any_length:
                claim, meant = replace(claim, any_length=True), replace(meant, any_length=True)
            sides.append(_Side(written, claim, meant, list(mentions.values())))
        if not any(map(self._is_worked_out, sides)):
            raise ReadError(f"it names other quantities, but never says what {name} comes to")
        return sides

    def _is_worked_out(self, side: _Side) -> bool:
        """Naming a quantity that the student has not found is no answer."""
        open_ = [m for m in side.mentions if not m.is_stated and m.name != "I"]
        if not all(self._answers.derivation.is_given(m.name) or m.name in "np" for m in open_):
            return False
        return len(open_) < len(side.mentions) or all(isinstance(m.own, Number) for m in open_)

    def _side(self, name: str, side: _Side) -> tuple[Verdict, Match, tuple[str, ...], Frame]:
        frame = self._frame.copy()
        match = frame.judge(name, side.claim)
        if match.fit:
            return "exact" if match.fit is Fit.EXACT else "rounded", match, (), frame
        if match.fault in CLASHES or match.fault == "zero-vector":
            return "wrong", match, (), frame
        if side.meant is not side.claim and self._frame.copy().judge(name, side.meant).fit:
            return (
                "carried",
                match,
                tuple(dict.fromkeys(m.source for m in side.mentions if m.source)),
                frame,
            )
        carried = self._ledger.follows(name, side.claim, self._frame)
        if carried and carried.is_by_elimination:
            slips = diagnose(self._checker.slips, self._frame, name, side.claim, match)
            carried = None if {x.mistake for x in slips} - {"last-digit"} else carried
        return (
            ("carried", match, carried.sources, frame) if carried else ("wrong", match, (), frame)
        )


def _is_diagonal(links: Links) -> bool:
    side = links[-1][1]
    rows = side.rows if isinstance(side, f.Matrix) else ()
    return all(x == f.Num("0") for i, row in enumerate(rows) for j, x in enumerate(row) if i != j)


def _holds(name: str, left: _Side, right: _Side, before: Verdict, after: Verdict) -> bool:
    """Whether two neighbouring sides are equal, as far as their decimals say."""
    are_right = "wrong" not in (before, after)
    if are_right and (left.mentions or right.mentions or right.claim.any_length):
        return True
    if are_right and name in ("eigenvalues", "singular_values", "charpoly"):
        return True
    if len(left.claim.cells) != len(right.claim.cells):
        return False
    if right.claim.any_length and not are_right and "wrong" == before == after:
        return True
    for a in (left.claim, left.meant) if left.meant is not left.claim else (left.claim,):
        # A longer decimal may follow a shorter one only if both are right.
        shares = are_right or not _is_plain(left.formula)
        cells = [
            Cell(y.value, {k: y.slack.get(k, 0) + x.slack.get(k, 0) for k in {*x.slack, *y.slack}})
            if shares
            else y
            for x, y in zip(a.cells, right.claim.cells, strict=True)
        ]
        both = right.claim.with_cells(cells)
        is_unsigned = name == "charpoly" or a.any_sign or right.claim.any_sign
        is_unsigned |= family(name) in SIGNED and not all(m.is_stated for m in left.mentions)
        values = [cell.value for cell in a.cells]
        if both.fit(a.value) or (is_unsigned and fit_either_sign(both.cells, values)):
            return True
    return False


def _is_plain(formula: f.Formula) -> bool:
    arithmetic = (f.Sum, f.Product, f.Frac, f.Power, f.Sqrt, f.Call, f.Sym)
    return not any(isinstance(x, arithmetic) for x in f.walk(formula))


def _leads_on(left: _Side, right: _Side, before: Verdict) -> bool:
    """Whether the right side is the correct result of a calculation with rounded numbers."""
    is_calculation = before == "carried" or (before == "rounded" and not _is_plain(left.formula))
    return is_calculation and bool(right.claim.fit(left.claim.value))
