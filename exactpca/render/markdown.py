"""A document as Markdown with `$` mathematics, as GitHub and Jupyter read it."""

import re
from collections.abc import Iterable
from textwrap import indent

from exactpca.model import document as d
from exactpca.model.figure import Figure
from exactpca.render.tex import aligned
from exactpca.render.math.fit import fit
from exactpca.render.math.latex import Speller
from exactpca.render.page import PAGE, inline_parts
from exactpca.render.tables import is_numeric

_MARKUP = re.compile(r"[\\`*_\[\]<>|$&~#]")
_MATH = Speller()


def render(document: d.Document) -> str:
    return _blocks(document.blocks) + "\n"


def _blocks(blocks: Iterable[d.Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: d.Block) -> str:
    match block:
        case d.Heading(text, level):
            return f"{'#' * level} {_text((text,))}"
        case d.Paragraph(text, lead):
            return ((f"**{_text((lead,))}** " if lead else "") + _text(text)).strip()
        case d.Display():
            return "\n\n".join(f"$$\n{aligned(stack, _MATH)}\n$$" for stack in fit(block, PAGE))
        case d.Table(header, rows):
            rule = ["--:" if is_numeric(block, at) else ":--" for at in range(len(header))]
            lines = [map(_text, header), rule, *(map(_text, row) for row in rows)]
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case d.Numbered(items):
            return "\n\n".join(
                f"{number}. " + indent(_blocks(item), " " * len(f"{number}. ")).lstrip()
                for number, item in enumerate(items, 1)
            )
        case Figure(_, caption):
            return _text(caption)
        case d.PageBreak():
            return "---"


def _text(text: d.Text) -> str:
    return "".join(
        _MARKUP.sub(r"\\\g<0>", part) if isinstance(part, str) else f"${_MATH.row(sum(part, ()))}$"
        for part in inline_parts(text, PAGE)
    )
