"""A steam engine and its carriages, seen from above and heading right."""

from __future__ import annotations

from functools import lru_cache

from PIL import Image

from .stencils import CENTRE, Pen, Point, stencil
from .themes import Colours
from .tiles import Layer, paint

HEADINGS = 48
"""How many ways a vehicle can face."""

COUPLING = 0.78
"""Cells from the middle of one vehicle to the middle of the next."""

_OUTLINE = 0.03  # parts a vehicle from the track beneath


@stencil
def _part(pen: Pen, at: Point, across: float, down: float, corner: float) -> None:
    pen.box(at, across, down, corner)


@stencil
def _cowcatcher(pen: Pen, grow: float) -> None:
    pen.polygon(
        [
            (0.26, -0.2 - grow),
            (0.33, -0.2 - grow),
            (0.45 + grow, 0),
            (0.33, 0.2 + grow),
            (0.26, 0.2 + grow),
        ]
    )


def engine(colours: Colours) -> list[Layer]:
    edge, body, brass = colours.page, colours.livery, colours.gold
    return [
        (edge, _part((-0.05, 0), 0.38, 0.25, 0.08)),
        (edge, _cowcatcher(_OUTLINE)),
        (brass, _cowcatcher(0)),
        (colours.ink, _part((-0.05, 0), 0.35, 0.21, 0.05)),
        (body, _part((0.06, 0), 0.27, 0.165, 0.1)),
        (brass, _part((-0.03, 0), 0.02, 0.165, 0)),
        (brass, _part((0.07, 0), 0.02, 0.165, 0)),
        (edge, _part((-0.255, 0), 0.16, 0.25, 0.06)),
        (body, _part((-0.265, 0), 0.145, 0.235, 0.05)),
        (brass, _part((-0.265, 0), 0.055, 0.09, 0.02)),
        (brass, _part((0.21, 0), 0.09, 0.09, 0.09)),
        (colours.page, _part((0.21, 0), 0.05, 0.05, 0.05)),
    ]


def carriage(colour: str, colours: Colours) -> list[Layer]:
    lights = [(colours.page, _part((x, 0), 0.05, 0.1, 0.02)) for x in (-0.17, 0, 0.17)]
    return [
        (colours.ink, _part((0.3, 0), 0.15, 0.04, 0)),
        (colours.page, _part(CENTRE, 0.32 + _OUTLINE, 0.22 + _OUTLINE, 0.1)),
        (colour, _part(CENTRE, 0.32, 0.22, 0.07)),
        *lights,
    ]


def train(colours: Colours) -> list[list[Layer]]:
    """The vehicles that run a finished line, from the front."""
    return [engine(colours), carriage(colours.cursor, colours), carriage(colours.gold, colours)]


@lru_cache(maxsize=9)
def _facing_right(layers: tuple[Layer, ...], pixels: int) -> Image.Image:
    image = Image.new("RGBA", (pixels, pixels))
    paint(image, (0, 0), pixels, layers)
    # With colour multiplied by opacity, edges keep their colour as they are smoothed.
    return image.convert("RGBa")


@lru_cache(maxsize=3 * HEADINGS)  # one whole train: at most 7 MB
def sprite(layers: tuple[Layer, ...], pixels: int, heading: int) -> Image.Image:
    """A vehicle turned clockwise by `heading` steps."""
    large = _facing_right(layers, 2 * pixels)
    turned = large.rotate(-360 * heading / HEADINGS, Image.Resampling.BILINEAR)
    return turned.reduce(2).convert("RGBA")
