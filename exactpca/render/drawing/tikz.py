"""A figure as a TikZ picture."""

from collections.abc import Callable

from exactpca.model.figure import Figure, Label
from exactpca.render.drawing.layout import lay_out
from exactpca.render.drawing.shapes import DASHES, DOT_RADIUS, Dot, Path, Shape, Writing


def tikz(figure: Figure, spell: Callable[[Label], str]) -> str:
    canvas = lay_out(figure)
    lines = [
        r"\begin{tikzpicture}[x=1pt,y=-1pt,font=\scriptsize]",
        rf"\useasboundingbox (0,0) rectangle ({canvas.width:.0f},{canvas.height:.0f});",
        *(_shape(shape, spell) for shape in canvas.shapes),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _shape(shape: Shape, spell: Callable[[Label], str]) -> str:
    match shape:
        case Path(points, stroke, weight, ink, fill):
            style = f"black!{ink},line width={weight}pt" + f",fill=black!{fill}" * bool(fill)
            if DASHES[stroke]:
                style += ",dash pattern=on {}pt off {}pt".format(*DASHES[stroke])
            places = "--".join(f"({x:.1f},{y:.1f})" for x, y in points)
            return rf"\draw[{style}] {places}{'--cycle' if fill else ''};"
        case Dot((x, y)):
            return rf"\fill ({x:.1f},{y:.1f}) circle ({DOT_RADIUS}pt);"
        case Writing((x, y), label, ink, upward, flush):
            style = f"black!{ink}" + ",rotate=90" * upward + ",right,inner sep=0" * flush
            return rf"\node[{style}] at ({x:.1f},{y:.1f}) {{{spell(label)}}};"
