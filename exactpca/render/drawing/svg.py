"""A figure as SVG, drawn in the color of the text around it."""

from html import escape

from exactpca.model.figure import Figure
from exactpca.render.characters import printable
from exactpca.render.drawing.layout import lay_out
from exactpca.render.drawing.shapes import DASHES, DOT_RADIUS, FONT_SIZE, Dot, Path, Shape, Writing
from exactpca.render.math.plain import plain_text


def svg(figure: Figure, *, paper: bool) -> str:
    """With `paper` it brings a white ground, for viewers that cannot tell it their colors."""
    canvas = lay_out(figure)
    size = f'width="{canvas.width:.0f}pt" height="{canvas.height:.0f}pt"'
    ground = '<rect width="100%" height="100%" fill="white"/>' if paper else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
        f'viewBox="0 0 {canvas.width:.0f} {canvas.height:.0f}" '
        f'aria-label="{escape(printable(figure.alt))}" fill="currentColor" '
        f'font-family="Times New Roman, Liberation Serif, serif" font-size="{FONT_SIZE}">'
        f"{ground}{''.join(map(_shape, canvas.shapes))}</svg>"
    )


def _shape(shape: Shape) -> str:
    match shape:
        case Path(points, stroke, weight, ink, fill):
            places = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            dashes = " ".join(map(str, DASHES[stroke])) or "none"
            return (
                f'<{"polygon" if fill else "polyline"} points="{places}" stroke="currentColor" '
                f'stroke-width="{weight}" stroke-dasharray="{dashes}" '
                f'stroke-opacity="{ink / 100}" fill-opacity="{fill / 100}"/>'
            )
        case Dot((x, y)):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{DOT_RADIUS}"/>'
        case Writing((x, y), label, ink, upward, flush):
            turn = " rotate(-90)" if upward else ""
            return (
                f'<text transform="translate({x:.1f} {y:.1f}){turn}" dy="0.33em" '
                f'text-anchor="{"start" if flush else "middle"}" '
                f'opacity="{ink / 100}">{escape(plain_text(label))}</text>'
            )
