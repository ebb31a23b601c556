"""A document as LaTeX: a whole file, or a fragment to paste."""

import re
from collections.abc import Iterable
from dataclasses import replace

from exactpca.model import document as d
from exactpca.model.figure import Figure
from exactpca.render.math.fit import Stack, fit
from exactpca.render.math.latex import Speller, concatenate, escape, guard_line
from exactpca.render.math.split import Room
from exactpca.render.page import LIST_INDENT, PAGE, inline_parts
from exactpca.render.tables import Part, fit_table

_SECTIONS = {1: "section", 2: "subsection"}
_SIZES = {1.0: "", 0.9: r"\small", 0.8: r"\footnotesize", 0.7: r"\scriptsize"}
_SHORT_TABLE = 15
_LONG_WORD = re.compile(r"\S{17,}")
_MATH = Speller()


def render(document: d.Document, standalone: bool) -> str:
    body = _blocks(document.blocks, PAGE) + "\n"
    if not standalone:
        return body
    return (
        "% !TeX program = pdflatex\n\\documentclass[11pt]{article}\n"
        "\\usepackage[margin=2.4cm]{geometry}\n\\usepackage{amsmath,array,graphicx,longtable}\n"
        "\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{0.5em}\n"
        f"\\begin{{document}}\n\n{body}\n\\end{{document}}\n"
    )


def _blocks(blocks: Iterable[d.Block], room: Room) -> str:
    pieces: list[str] = []
    for block in blocks:
        # A blank line before a display would leave an empty line on the page.
        pieces += ("\n" if isinstance(block, d.Display) else "\n\n", _block(block, room))
    return "".join(pieces[1:])


def _block(block: d.Block, room: Room) -> str:
    match block:
        case d.Heading(text, level):
            return f"\\{_SECTIONS.get(level, 'subsubsection')}*{{{_text((text,), room)}}}"
        case d.Paragraph(text, lead):
            opening = rf"\textbf{{{_text((lead,), room)}}} " if lead else ""
            return (opening + _text(text, room)).strip()
        case d.Display():
            return "\n".join(map(_display, fit(block, room)))
        case d.Table():
            return "\n\n".join(
                _table(part) if isinstance(part, Part) else _block(part, room)
                for part in fit_table(block, room)
            )
        case d.Numbered(items):
            inner = room.narrowed(LIST_INDENT)
            body = "\n\n".join(rf"\item {guard_line(_blocks(item, inner))}" for item in items)
            return f"\\begin{{enumerate}}\n{body}\n\\end{{enumerate}}" if items else ""
        case Figure(_, caption):
            return _text(caption, room)
        case d.PageBreak():
            return r"\newpage"


def _text(text: d.Text, room: Room) -> str:
    return "".join(
        _prose(part)
        if isinstance(part, str)
        else r"\("
        + concatenate(w for run in part for w in (r"\allowbreak", _MATH.row(run)))
        .removeprefix(r"\allowbreak")
        .lstrip()
        + r"\)"
        for part in inline_parts(text, room)
    )


def _prose(text: str) -> str:
    return escape(text)


def aligned(stack: Stack, speller: Speller) -> str:
    if len(stack.lines) == 1:
        return speller.row(stack.lines[0].head + stack.lines[0].body)
    lines = (guard_line(f"{speller.row(head)}&{speller.row(body)}") for head, body in stack.lines)
    return "\\begin{aligned}\n" + "\\\\\n".join(lines) + "\n\\end{aligned}"


def _display(stack: Stack) -> str:
    body = aligned(stack, _MATH)
    if stack.scale < 1:
        body = rf"\scalebox{{{stack.scale}}}{{\(\displaystyle {body}\)}}"
    return rf"\[ {body} \]"


def _table(part: Part) -> str:
    def line(row: tuple[d.Text, ...]) -> str:
        cells = (
            _text(cell, replace(PAGE, width=column.width) if column.wraps else PAGE)
            for cell, column in zip(row, part.columns, strict=True)
        )
        return guard_line(" & ".join(cells)) + r" \\"

    columns = "".join(
        rf">{{\raggedright\arraybackslash}}p{{{column.width:.1f}em}}"
        if column.wraps
        else "lr"[column.numeric]
        for column in part.columns
    )
    lines = [rf"\begin{{longtable}}{{{columns}}}", line(part.table.header) + r" \hline\endhead"]
    lines += [*map(line, part.table.rows), r"\end{longtable}"]
    return "{" + _SIZES[part.scale] + "\n" + "\n".join(lines) + "}"
