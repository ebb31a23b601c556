"""What a figure comes down to. Lengths are in points, from the top left corner."""

from dataclasses import dataclass
from typing import TypeAlias

from exactpca.model.figure import Label, Point, Stroke

FONT_SIZE = 8.0
DOT_RADIUS = 1.7
DASHES = {"solid": (), "dashed": (4, 2.5), "dotted": (1, 2)}


@dataclass(frozen=True, slots=True)
class Path:
    """`ink` and `fill` run from 0 for the paper to 100 for black; with no `fill` it stays open."""

    points: tuple[Point, ...]
    stroke: Stroke = "solid"
    weight: float = 0.8
    ink: int = 100
    fill: int = 0


@dataclass(frozen=True, slots=True)
class Dot:
    center: Point


@dataclass(frozen=True, slots=True)
class Writing:
    """Centered on `place`, or starting there if `flush`."""

    place: Point
    label: Label
    ink: int = 100
    upward: bool = False
    flush: bool = False


Shape: TypeAlias = Path | Dot | Writing


@dataclass(frozen=True, slots=True)
class Canvas:
    width: float
    height: float
    shapes: tuple[Shape, ...]
