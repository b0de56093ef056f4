"""Pictures as mosaics of cached tiles, each a stack of stencils in colour."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from PIL import Image, ImageDraw

from .fonts import drawable, font
from .palette import blank_page, index_of, indexed
from .png import png_of
from .stencils import Stencil, mask
from .themes import Colours

Layer = tuple[str, Stencil]
Box = tuple[int, int, int, int]

_SMALLEST_TYPE = 18


def paint(image: Image.Image, at: tuple[int, int], pixels: int, layers: Iterable[Layer]) -> None:
    """Paints layers on a full-colour image, in the square whose top left is `at`."""
    for colour, shape in layers:
        image.paste(colour, at, mask(shape, pixels))


@lru_cache(maxsize=1024)  # at most 12 kB each
def _tile(
    colours: Colours, pixels: int, ground: str, layers: tuple[Layer, ...], part: Box | None
) -> Image.Image:
    image = Image.new("RGB", (pixels, pixels), ground)
    paint(image, (0, 0), pixels, layers)
    return indexed(image.crop(part), colours)


class Type(NamedTuple):
    """How a line of text is set."""

    size: int
    colour: str
    bold: bool = False
    align: Literal["left", "centre", "right"] = "left"


@lru_cache(maxsize=128)
def _lettering(colours: Colours, text: str, style: Type, room: int) -> tuple[Image.Image, int]:
    """The text on the page's colour, shrunk to fit, and how far down its baseline is."""
    size, text = style.size, drawable(text)
    while size > _SMALLEST_TYPE and font(size, style.bold).getlength(text) > room:
        size -= 2
    face = font(size, style.bold)
    _, top, right, bottom = map(int, face.getbbox(text, anchor="ls"))
    image = Image.new("RGB", (max(min(right, room), 1), max(bottom - top, 1)), colours.page)
    ImageDraw.Draw(image).text((0, -top), text, style.colour, face, "ls")
    return indexed(image, colours), -top


class Mosaic:
    """A page in a theme's palette, to be covered with tiles `pixels` wide."""

    def __init__(self, size: tuple[int, int], pixels: int, colours: Colours) -> None:
        self.image = blank_page(size, colours)
        self.pixels = pixels
        self.colours = colours

    def copy(self) -> Self:
        twin = copy(self)
        twin.image = self.image.copy()
        return twin

    def png(self) -> bytes:
        return png_of(self.image)

    def fill(self, box: Box, colour: str) -> None:
        self.image.paste(index_of(colour, self.colours), box)

    def put(
        self, at: tuple[int, int], ground: str, layers: Iterable[Layer], pixels: int | None = None
    ) -> None:
        tile = _tile(self.colours, pixels or self.pixels, ground, tuple(layers), None)
        self.image.paste(tile, at)

    def put_within(self, box: Box, ground: str, layers: Iterable[Layer]) -> None:
        """Draws only the middle of a tile, for a box that is smaller than a cell."""
        width, height = box[2] - box[0], box[3] - box[1]
        left, top = (self.pixels - width) // 2, (self.pixels - height) // 2
        part = (left, top, left + width, top + height)
        tile = _tile(self.colours, self.pixels, ground, tuple(layers), part)
        self.image.paste(tile, box[:2])

    def write(self, text: str, at: tuple[int, int], style: Type, room: int | None = None) -> int:
        """Writes text with `at` on its baseline, shrunk to fit `room`. Returns where it ends."""
        image, baseline = _lettering(self.colours, text, style, room or self.image.width)
        shift = {"left": 0, "centre": image.width // 2, "right": image.width}[style.align]
        self.image.paste(image, (at[0] - shift, at[1] - baseline))
        return at[0] - shift + image.width
