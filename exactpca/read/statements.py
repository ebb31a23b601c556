"""A sheet's text cut into `name = value` statements. Values are not parsed here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from exactpca.read.names import MATRICES, canonical, tidy

TEXT_SETTINGS = frozenset(
    ("task", "divisor", "standardize", "full", "like", "find", "title", "flip", "assume")
) | {"columns", "transpose", "drop_missing", "encoding", "sheet", "header", "decimal"}

_RELATION = r"(?::=|~=|==|<-|[=≈≃≅≐∝~∼]|\\(?:approx|simeq|doteq|cong|propto|sim)(?![A-Za-z]))"
_LAYOUT = (
    r"\\(?:begin|end)\{(?:align(?:ed|at)?|equation|gather(?:ed)?|eqnarray|split|document)\*?\}"
    r"|\\(?:nonumber|notag|displaystyle)\b|\\(?:label|tag)\{[^{}]*\}|(?<!\\)\\[][()]|(?<!\\)\$"
)
_NOISE = re.compile(rf"{_LAYOUT}|&(?=\s*{_RELATION})|(?<==)&|^\s*&|```\w*|`")
_OPENING = re.compile(
    r"(?:[\s&]|\\[,;: ]|\\q?quad|[-*•] |\(?(?:[a-h]|[0-9]{1,2})\) |[0-9]{1,2}\. (?=\D)|[⇒⟹∴]|\\item\b"
    r"|(?i:so|thus|hence|then|therefore|and)\b[,:]? |\\(?:Rightarrow|implies|therefore)\b)*"
)
_CLOSING = re.compile(r"(?:[\s,;&]|\\\\(?:\[\w+\])?|\\[,;: ]|\\q?quad|(?<!\.)\.(?!\.))+$")
_NAME = r"(?:[^\W\d]|[\\|])(?:[^=≈∝~,;&\[\](){}]|\{[^=]{0,30}?\}|\([^=()]{0,30}\)){0,60}?"
_HEAD = re.compile(rf"{_NAME}\s*(?<![<>!]){_RELATION}")
_CONTINUES = re.compile(_RELATION)
_MARKS = re.compile(
    rf"(?P<open>[(\[{{⟨]|\\begin\b)|(?P<close>[)\]}}⟩]|\\end\b)|(?P<relation>{_RELATION})"
    r"|(?P<hard>;|\\\\(?:\[\w+\])?)|(?P<soft>\\text\{\s*(?:and|or)\s*\}|[,&⇒⟹\t]|=>|  +|\b(?:and|or|so)\b"
    r"|\\(?:q?quad|Rightarrow|implies))|\\[,; ]|[<>!]="
)


@dataclass(slots=True)
class Written:
    """One statement as it stands: `name`, then `rest` from the first relation on."""

    line: int
    name: str
    rest: str

    @property
    def text(self) -> str:
        return (self.name + self.rest).strip()

    @property
    def value(self) -> str:
        return _CONTINUES.sub("", self.rest, count=1).strip(" \t")


def split(text: str, *, problem: bool) -> list[Written]:
    """In a `problem`, settings are free text, and a matrix may go on over bare lines."""
    found: list[Written] = []
    depth = 0
    continued = False
    for number, raw in enumerate(re.split(r"\r\n?|[\n\u2028]", text.removeprefix("\ufeff")), 1):
        line = _uncommented(raw)
        if not line.strip():
            continue
        last = found[-1] if found else None
        start = _skip_opening(_NOISE.sub("", line))
        head = _HEAD.match(start) and not re.match(r"(?:nrow|ncol|byrow|dtype)\b", start)
        if last is None or head or not last.rest:
            joins = False
        elif depth > 0 or _CONTINUES.match(start):
            joins = True
        else:
            bare_rows = problem and canonical(last.name) in MATRICES
            continued = (
                bare_rows or not last.value.strip() or (continued and not _CONTINUES.search(start))
            )
            joins = continued or last.rest.rstrip()[-1] in "+-*/=("
        if not joins:
            depth, continued = 0, False
        depth = _scan(line, number, found, depth, joins, problem)
    for written in found:
        if not (problem and canonical(written.name) in TEXT_SETTINGS):
            written.rest = _closed(written.rest)
    return [written for written in found if _closed(written.text)]


def _closed(text: str) -> str:
    """Without the punctuation that ends a sentence or a line of LaTeX."""
    head, tail = text[:-200], text[-200:]
    return head + _CLOSING.sub("", tail)


def _uncommented(line: str) -> str:
    if line.lstrip().startswith("%"):
        return ""
    if "#" not in line:
        return line
    return re.sub(r'("[^"]*")|#.*', lambda match: match[1] or "", line)


def _skip_opening(text: str) -> str:
    opening = _OPENING.match(text)
    return text[opening.end() :] if opening else text


def _scan(
    line: str, number: int, found: list[Written], depth: int, joins: bool, problem: bool
) -> int:
    """Add the line's statements to those found, and give the depth of brackets left open."""
    rest: str | None = line
    while rest is not None:
        if not joins and problem and (setting := _setting(rest, number)):
            written, rest = setting
            found.append(written)
            continue
        text = _NOISE.sub("", rest)
        text = text if joins else _skip_opening(text)
        relation, end, after, depth = _extent(text, depth, joins)
        if joins:
            if _CONTINUES.match(text.lstrip()):
                found[-1].rest = _closed(found[-1].rest)
            found[-1].rest += "\n" + text[:end]
        elif text[:end].strip():
            at = end if relation is None else relation
            found.append(Written(number, text[:at], text[at:end]))
        rest, joins = (None if after is None else text[after:]), False
    return depth


def _setting(text: str, number: int) -> tuple[Written, str | None] | None:
    """A setting at the start of the text, and what follows it."""
    match = re.match(r"\s*([A-Za-z_ -]{1,20})(=\s*(?:\"[^\"]*\")?)", text)
    if match is None or canonical(match[1]) not in TEXT_SETTINGS:
        return None
    free = canonical(match[1]) in ("title", "assume", "columns", "sheet")
    for stop in re.finditer(";" if free else "[;,]", text[match.end() :]):
        at = match.end() + stop.start()
        after = text[at + 1 :]
        if _HEAD.match(after.lstrip()) or not after.strip():
            return Written(number, match[1], text[match.start(2) : at]), after
    return Written(number, match[1], text[match.start(2) :]), None


def _extent(text: str, depth: int, named: bool) -> tuple[int | None, int, int | None, int]:
    """Where the first statement's relation is, where it ends, where the next starts; the depth."""
    relation = None
    for mark, kind in _marks(text):
        if kind == "open":
            depth += 1
        elif kind == "close":
            depth = max(depth - 1, 0)
        elif kind == "relation":
            if depth == 0 and relation is None and not named:
                relation = mark.start()
        elif kind == "hard" or (depth == 0 and (named or relation is not None)):
            after = _skip_opening(text[mark.end() : mark.end() + 200])
            before = text[max(mark.start() - 20, 0) : mark.start()].rstrip()
            dangling = kind == "soft" and before.endswith(tuple("=≈∝~+-*/·"))
            if not dangling and _starts_statement(after, strict=kind == "soft" or depth > 0):
                return relation, mark.start(), mark.end(), 0
            if kind == "hard" and depth == 0 and relation is None and not named:
                return None, mark.start(), mark.end(), 0
    return relation, len(text), None, depth


def _marks(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for mark in _MARKS.finditer(tidy(text)):
        if mark.lastgroup:
            yield mark, mark.lastgroup


def _starts_statement(text: str, strict: bool) -> bool:
    """If `strict`, only a single name will do: after a comma, `a + b = 3` goes on a chain."""
    head = _HEAD.match(text)
    if head is None:
        return False
    name = _CONTINUES.sub("", head[0]).strip()
    return not strict or name.isidentifier() or canonical(name) != name
