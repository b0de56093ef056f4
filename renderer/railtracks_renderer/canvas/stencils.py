"""Shapes without colour, drawn large once and scaled down to smooth masks.

A shape is drawn in a cell's own measure: (0, 0) is its centre and its sides are at ±0.5. Whatever
lies beyond them is cut off, so a sign on a side is drawn as a half by each of the two cells.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import Concatenate, NamedTuple, ParamSpec, cast

from PIL import Image, ImageDraw

from railtracks_engine.grid import Side

from .fonts import drawable, font

Point = tuple[float, float]
CENTRE: Point = (0, 0)
OUTWARD: dict[Side, Point] = {
    Side.UP: (0, -1),
    Side.DOWN: (0, 1),
    Side.LEFT: (-1, 0),
    Side.RIGHT: (1, 0),
}

_OVERSAMPLE = 4
_Args = ParamSpec("_Args")


def towards(side: Side, out: float, along: float = 0) -> Point:
    """The point `out` from the centre towards `side`, and `along` that side, clockwise."""
    x, y = OUTWARD[side]
    return x * out - y * along, y * out + x * along


class Pen:
    """Draws on a mask. With `erasing` set, it cuts holes in what it has drawn."""

    def __init__(self, pixels: int) -> None:
        self.image = Image.new("L", (pixels, pixels))
        self.erasing = False
        self._draw = ImageDraw.Draw(self.image)
        self._scale = pixels

    @property
    def _fill(self) -> int:
        return 0 if self.erasing else 255

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return round((x + 0.5) * self._scale), round((y + 0.5) * self._scale)

    def _bounds(self, at: Point, across: float, down: float) -> tuple[int, int, int, int]:
        right, bottom = self._pixel(at[0] + across, at[1] + down)
        return *self._pixel(at[0] - across, at[1] - down), right - 1, bottom - 1

    def polygon(self, points: Sequence[Point]) -> None:
        self._draw.polygon([self._pixel(*point) for point in points], self._fill)

    def disc(self, at: Point, radius: float) -> None:
        self._draw.ellipse(self._bounds(at, radius, radius), self._fill)

    def box(self, at: Point, across: float, down: float, corner: float = 0) -> None:
        """A rectangle that reaches `across` and `down` either way from `at`."""
        self._draw.rounded_rectangle(
            self._bounds(at, across, down), round(corner * self._scale), self._fill
        )

    def line(self, points: Sequence[Point], width: float) -> None:
        """Draws a line with round ends and corners."""
        for (x1, y1), (x2, y2) in pairwise(points):
            stretch = width / 2 / hypot(x2 - x1, y2 - y1)
            x, y = (y1 - y2) * stretch, (x2 - x1) * stretch
            self.polygon([(x1 + x, y1 + y), (x2 + x, y2 + y), (x2 - x, y2 - y), (x1 - x, y1 - y)])
        for point in points:
            self.disc(point, width / 2)

    def text(self, text: str, at: Point, size: float, bold: bool) -> None:
        """Draws text centred on the height of a capital, so that labels share a baseline."""
        face = font(round(size * self._scale), bold)
        baseline = self._pixel(at[0], at[1] + size * 0.35)
        self._draw.text(baseline, drawable(text), self._fill, face, "ms")


class Stencil(NamedTuple):
    """A shape, named by how it is drawn, so that it can be a cache key."""

    draw: Callable[..., None]
    args: tuple[Hashable, ...]


def stencil(draw: Callable[Concatenate[Pen, _Args], None]) -> Callable[_Args, Stencil]:
    """Turns `draw(pen, *args)` into a function of `args` that names the shape."""

    def name(*args: _Args.args, **kwargs: _Args.kwargs) -> Stencil:
        if kwargs:
            raise TypeError("A stencil takes its arguments by position.")
        return Stencil(draw, args)

    # Cached, because every picture names the same few shapes again.
    return cast("Callable[_Args, Stencil]", lru_cache(256)(name))


@lru_cache(maxsize=512)
def mask(shape: Stencil, pixels: int) -> Image.Image:
    pen = Pen(pixels * _OVERSAMPLE)
    shape.draw(pen, *shape.args)
    return pen.image.reduce(_OVERSAMPLE)
