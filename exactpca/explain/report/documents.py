"""The report on one piece of work, and the table for a class."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from exactpca.check.findings import VERDICTS, Finding
from exactpca.explain.prose import capitalized, count_word, counted, listed, say, table, text
from exactpca.explain.report.kinds import description
from exactpca.model.document import Block, Document, Heading, Paragraph, Text

_LONGEST_QUOTE = 70


class Marked(NamedTuple):
    finding: Finding
    message: Text


def first_fault(findings: Sequence[Finding]) -> Finding | None:
    """The first wrong line or, failing that, the first that could not be read."""
    faults = [x for x in findings if not x.is_ok]
    return next((x for x in faults if x.verdict == "wrong"), faults[0] if faults else None)


def place(finding: Finding) -> str:
    if not finding.line:
        return "the whole file"
    return f"line {finding.line}" + (f" ({_short(finding.name)})" if finding.name else "")


def _short(written: str) -> str:
    written = " ".join(written.split())
    return written if len(written) <= _LONGEST_QUOTE else f"{written[: _LONGEST_QUOTE - 1]}…"


def _summary(findings: Sequence[Finding]) -> Paragraph:
    counts = Counter(x.verdict for x in findings)
    right = counts["exact"] + counts["rounded"]
    if right == len(findings):
        return say("Every line is right." if right > 1 else "This is right.")
    parts = [
        f"{count_word(count)} {one if count == 1 else many}"
        for count, one, many in (
            (right, "is right", "are right"),
            (counts["carried"], "follows from earlier values", "follow from earlier values"),
            (counts["wrong"], "is wrong", "are wrong"),
            (counts["unreadable"], "could not be checked", "could not be checked"),
        )
        if count
    ]
    return say("Of {}, {}.", counted(len(findings), "statement"), listed(parts))


def work_report(marked: Sequence[Marked], title: str, detail: str) -> Document:
    """Leads with the first real error. With the detail `answer`, that is all."""
    findings = [x.finding for x in marked]
    first = first_fault(findings)
    blocks: list[Block] = [Heading(title)]
    blocks += [
        Paragraph(
            x.message,
            f"First {'error' if x.finding.verdict == 'wrong' else 'fault'}, in {place(x.finding)}.",
        )
        for x in marked
        if x.finding is first
    ]
    if not findings[0].line:
        return Document(title, tuple(blocks))
    if len(findings) > 1 or not first:
        blocks.append(_summary(findings))
    if detail != "answer":
        rows = ((str(x.line), _short(x.text), x.verdict, ", ".join(x.mistakes)) for x in findings)
        width = 4 if any(x.slips for x in findings) else 3
        header = ("Line", "Your work", "Verdict", "Mistakes")
        blocks.append(table(header[:width], (row[:width] for row in rows)))
        blocks += [
            Paragraph(x.message, f"{capitalized(place(x.finding))}.")
            for x in marked
            if x.finding is not first and x.finding.verdict not in ("exact", "rounded")
        ]
    return Document(title, tuple(blocks))


def hint_report(marked: Sequence[Marked]) -> Document:
    findings = [x.finding for x in marked]
    first = first_fault(findings)
    blocks: list[Block] = [
        Paragraph(x.message, f"Look again at {place(x.finding)}.")
        for x in marked
        if x.finding is first
    ]
    return Document("Hint", (Heading("Hint"), *(blocks or [_summary(findings)])))


def mistake_counts(papers: Sequence[Sequence[Finding]]) -> dict[str, int]:
    """In how many pieces of work each mistake appears, commonest first."""
    counts = Counter(
        m for paper in papers for m in dict.fromkeys(m for x in paper for m in x.mistakes)
    )
    return dict(counts.most_common())


def class_report(names: Sequence[str], papers: Sequence[Sequence[Finding]]) -> Document:
    passed = sum(all(x.is_ok for x in paper) for paper in papers)
    rows = []
    for name, paper in zip(names, papers, strict=True):
        counts, first = Counter(x.verdict for x in paper), first_fault(paper)
        fault = "" if first is None else ": ".join((place(first), *first.mistakes[:1]))
        right = str(counts["exact"] + counts["rounded"])
        rows.append((_short(name), right, *(str(counts[x]) for x in VERDICTS[2:]), fault))
    blocks: list[Block] = [
        Heading("Class Report"),
        say(
            "No line is wrong or unreadable in {} of {} pieces of work.",
            f"{passed:,}",
            f"{len(papers):,}",
        ),
        table(("Work", "Right", "Carried", "Wrong", "Unreadable", "First error"), rows),
    ]
    if counts_by_id := mistake_counts(papers):
        tally = ((x, f"{count:,}", description(x)) for x, count in counts_by_id.items())
        blocks += [Heading("Mistakes", 2), table(("Mistake", "Students", "Meaning"), tally)]
    if lost := [
        (name, paper[0]) for name, paper in zip(names, papers, strict=True) if not paper[0].line
    ]:
        blocks.append(Heading("Not Checked", 2))
        blocks += [
            Paragraph(text("{}.", capitalized(x.reason.rstrip("."))), f"{_short(name)}.")
            for name, x in lost
        ]
    return Document("Class Report", tuple(blocks))
