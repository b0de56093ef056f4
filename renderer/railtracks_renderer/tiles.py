"""Pictures as mosaics of cached tiles, each a stack of stencils in colour."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from .palette import blank_page, index_of, indexed
from .stencils import Stencil, mask
from .themes import Colours

Layer = tuple[str, Stencil]
Box = tuple[int, int, int, int]


def paint(image: Image.Image, at: tuple[int, int], pixels: int, layers: Iterable[Layer]) -> None:
    """Layers on a full-colour image, in the square whose top left is `at`."""
    for colour, shape in layers:
        image.paste(colour, at, mask(shape, pixels))


@lru_cache(maxsize=1024)  # at most 12 kB each
def _tile(
    colours: Colours, pixels: int, ground: str, layers: tuple[Layer, ...], part: Box | None
) -> Image.Image:
    image = Image.new("RGB", (pixels, pixels), ground)
    paint(image, (0, 0), pixels, layers)
    return indexed(image.crop(part), colours)


class Mosaic:
    """A page in a theme's palette, to be covered with tiles `pixels` wide."""

    def __init__(self, size: tuple[int, int], pixels: int, colours: Colours) -> None:
        self.image = blank_page(size, colours)
        self.pixels = pixels
        self.colours = colours

    def fill(self, box: Box, colour: str) -> None:
        self.image.paste(index_of(colour, self.colours), box)

    def put(self, at: tuple[int, int], ground: str, layers: Iterable[Layer]) -> None:
        self.image.paste(_tile(self.colours, self.pixels, ground, tuple(layers), None), at)

    def put_within(self, box: Box, ground: str, layers: Iterable[Layer]) -> None:
        """The middle of a tile, for a place that is smaller than a cell."""
        width, height = box[2] - box[0], box[3] - box[1]
        left, top = (self.pixels - width) // 2, (self.pixels - height) // 2
        part = (left, top, left + width, top + height)
        self.image.paste(_tile(self.colours, self.pixels, ground, tuple(layers), part), box)
