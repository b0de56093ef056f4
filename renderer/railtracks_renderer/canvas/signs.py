"""Marks, badges and outlines."""

from __future__ import annotations

from math import cos, pi, sin, tau

from railtracks_engine.grid import Side

from .stencils import CENTRE, Pen, Point, stencil, towards


@stencil
def label(pen: Pen, text: str, at: Point, size: float, bold: bool) -> None:
    pen.text(text, at, size, bold)


@stencil
def disc(pen: Pen, at: Point, radius: float) -> None:
    pen.disc(at, radius)


@stencil
def square(pen: Pen, at: Point, reach: float, corner: float) -> None:
    pen.box(at, reach, reach, corner)


@stencil
def ring(pen: Pen, radius: float, width: float) -> None:
    pen.disc(CENTRE, radius)
    pen.erasing = True
    pen.disc(CENTRE, radius - width)


@stencil
def cross(pen: Pen, at: Point, reach: float, width: float) -> None:
    x, y = at
    for slope in (-reach, reach):
        pen.line([(x - reach, y - slope), (x + reach, y + slope)], width)


@stencil
def dashed_ring(pen: Pen) -> None:
    pen.disc(CENTRE, 0.17)
    pen.erasing = True
    pen.disc(CENTRE, 0.095)
    pen.box(CENTRE, 0.2, 0.025)
    pen.box(CENTRE, 0.025, 0.2)


@stencil
def dashed_cross(pen: Pen) -> None:
    for side in Side:
        pen.line([towards(side, 0.075, 0.075), towards(side, 0.15, 0.15)], 0.075)


@stencil
def plus(pen: Pen, at: Point, reach: float, width: float) -> None:
    pen.box(at, reach, width / 2)
    pen.box(at, width / 2, reach)


@stencil
def check(pen: Pen, at: Point) -> None:
    x, y = at
    pen.line([(x - 0.1, y + 0.01), (x - 0.03, y + 0.09), (x + 0.1, y - 0.11)], 0.075)


@stencil
def tick(pen: Pen) -> None:
    """A check mark large enough to fill a round badge."""
    pen.line([(-0.18, 0.01), (-0.05, 0.15), (0.19, -0.14)], 0.1)


@stencil
def wave(pen: Pen, at: Point) -> None:
    shares = (step / 30 - 0.5 for step in range(31))
    points = [(at[0] + 0.58 * share, at[1] + 0.04 * sin(2.5 * tau * share)) for share in shares]
    pen.line(points, 0.065)


@stencil
def border(pen: Pen, sides: frozenset[Side], width: float) -> None:
    for side in sides:
        _strip(pen, side, 0.5 - width / 2, 0.5, width / 2)


@stencil
def barrier(pen: Pen, side: Side, reach: float, width: float) -> None:
    """A bar across a side that track cannot pass."""
    pen.line([towards(side, 0.5, -reach), towards(side, 0.5, reach)], width)


@stencil
def dotted_barrier(pen: Pen, side: Side) -> None:
    for along in (-0.21, 0, 0.21):
        _strip(pen, side, 0.5, 0.07, 0.06, along)


def _strip(pen: Pen, side: Side, out: float, reach: float, depth: float, along: float = 0) -> None:
    across, down = (reach, depth) if side in (Side.UP, Side.DOWN) else (depth, reach)
    pen.box(towards(side, out, along), across, down)


@stencil
def bolts(pen: Pen) -> None:
    for side in Side:
        pen.disc(towards(side, 0.385, 0.385), 0.045)


@stencil
def outline(pen: Pen, reach: float, width: float, gap: float) -> None:
    """A rounded square; with a `gap` in each side, only its corners."""
    pen.box(CENTRE, reach, reach, 0.15)
    pen.erasing = True
    pen.box(CENTRE, reach - width, reach - width, max(0.15 - width, 0))
    if gap:
        pen.box(CENTRE, gap, 0.5)
        pen.box(CENTRE, 0.5, gap)


@stencil
def hatching(pen: Pen) -> None:
    for step in range(-4, 5):
        pen.line([(step / 4 - 1, 1), (step / 4 + 1, -1)], 0.075)


@stencil
def triangle(pen: Pen, at: Point, radius: float) -> None:
    corners = _around(at, [radius] * 3)
    pen.polygon(corners)
    pen.line([*corners, corners[0]], 0.06)


@stencil
def star(pen: Pen, at: Point, radius: float) -> None:
    pen.polygon(_around(at, [radius, radius * 0.48] * 5))


@stencil
def crack(pen: Pen, start: Point, end: Point, width: float) -> None:
    (x1, y1), (x2, y2) = start, end
    zigzag = ((0, 0), (0.3, 0.07), (0.7, -0.07), (1, 0))
    pen.line(
        [
            (x1 + (x2 - x1) * along - (y2 - y1) * aside, y1 + (y2 - y1) * along + (x2 - x1) * aside)
            for along, aside in zigzag
        ],
        width,
    )


@stencil
def lightning(pen: Pen, at: Point, size: float) -> None:
    points = ((0.5, -1), (0.2, -0.25), (0.75, -0.25), (-0.5, 1), (-0.2, 0.25), (-0.75, 0.25))
    pen.polygon([(at[0] + x * size, at[1] + y * size) for x, y in points])


@stencil
def snowflake(pen: Pen) -> None:
    tips = _around(CENTRE, [0.3] * 6)
    for tip, opposite in zip(tips[:3], tips[3:], strict=True):
        pen.line([tip, opposite], 0.07)
    for bud in _around(CENTRE, [0.22] * 6):
        pen.disc(bud, 0.07)


def _around(at: Point, radii: list[float]) -> list[Point]:
    """Points evenly spaced around `at`, the first straight above it."""
    angles = (tau * step / len(radii) - pi / 2 for step in range(len(radii)))
    return [
        (at[0] + radius * cos(angle), at[1] + radius * sin(angle))
        for radius, angle in zip(radii, angles, strict=True)
    ]


@stencil
def person(pen: Pen, at: Point, size: float) -> None:
    x, y = at
    pen.disc((x, y - 0.42 * size), 0.36 * size)
    pen.box((x, y + 0.38 * size), 0.62 * size, 0.32 * size, 0.3 * size)


GRID_LINES = border(frozenset(Side), 0.014)
