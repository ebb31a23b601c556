"""A figure as a Typst box."""

from collections.abc import Callable

from exactpca.model.figure import Figure, Label
from exactpca.render.drawing.layout import lay_out
from exactpca.render.drawing.shapes import DASHES, DOT_RADIUS, FONT_SIZE, Dot, Path, Shape, Writing


def typst_box(figure: Figure, spell: Callable[[Label], str]) -> str:
    canvas = lay_out(figure)
    shapes = "\n".join(_shape(shape, spell) for shape in canvas.shapes)
    return (
        f"box(width: {canvas.width}pt, height: {canvas.height}pt, {{\n"
        f"set text({FONT_SIZE}pt)\nset align(top + left)\n{shapes}\n}})"
    )


def _shape(shape: Shape, spell: Callable[[Label], str]) -> str:
    match shape:
        case Path(points, stroke, weight, ink, fill):
            dashes = "({}pt, {}pt)".format(*DASHES[stroke]) if DASHES[stroke] else "none"
            pen = f"stroke: (paint: luma({100 - ink}%), thickness: {weight}pt, dash: {dashes})"
            first, *others = (f"({x:.1f}pt, {y:.1f}pt)" for x, y in points or ((0, 0),))
            if fill:
                corners = ", ".join((first, *others))
                return f"place(polygon({pen}, fill: luma({100 - fill}%), {corners}))"
            lines = "".join(f", curve.line({point})" for point in others)
            return f"place(curve({pen}, curve.move({first}){lines}))"
        case Dot((x, y)):
            corner = f"dx: {x - DOT_RADIUS:.1f}pt, dy: {y - DOT_RADIUS:.1f}pt"
            return f"place({corner}, circle(radius: {DOT_RADIUS}pt, fill: black))"
        case Writing((x, y), label, ink, upward, flush):
            side, shift = ("left", 0) if flush else ("center", 200)
            words = f"align({side} + horizon, text(luma({100 - ink}%))[{spell(label)}])"
            turned = f"rotate({-90 * upward}deg, box(width: 400pt, height: 20pt, {words}))"
            return f"place(dx: {x - shift:.1f}pt, dy: {y - 10:.1f}pt, {turned})"
