"""One palette for each theme, so that pictures are assembled and encoded at a byte a pixel."""

from __future__ import annotations

from dataclasses import astuple
from functools import lru_cache
from itertools import combinations
from math import dist

from PIL import Image

from .themes import Colours, Theme

TRANSPARENT = 255
"""The one index that no colour takes: in an animation it means "as before"."""

_BLEND_STEPS = 8
# Pillow looks colours up at six bits a channel, so a blend this near could stand in for a pure one.
_TOO_NEAR = 10


@lru_cache(maxsize=len(Theme))
def _palette(colours: Colours) -> Image.Image:
    """The theme's own colours, then the blends between them that smooth edges need."""
    pure = sorted({bytes.fromhex(colour[1:]) for colour in astuple(colours)})
    blends = _choose_blends(pure, TRANSPARENT - len(pure))
    apart = (blend for blend in blends if all(dist(blend, other) > _TOO_NEAR for other in pure))
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join([*pure, *apart]))
    image.load()
    return image


def _choose_blends(pure: list[bytes], count: int) -> list[bytes]:
    channels = bytes(
        start + (end - start) * step // _BLEND_STEPS
        for one, other in combinations(pure, 2)
        for step in range(1, _BLEND_STEPS)
        for start, end in zip(one, other, strict=True)
    )
    swatch = Image.frombytes("RGB", (len(channels) // 3, 1), channels)
    chosen = bytes(swatch.quantize(count, Image.Quantize.MAXCOVERAGE).getpalette() or ())
    return [chosen[at : at + 3] for at in range(0, min(len(chosen), 3 * count), 3)]


def indexed(image: Image.Image, colours: Colours) -> Image.Image:
    """An RGB image in the theme's palette."""
    return image.quantize(palette=_palette(colours), dither=Image.Dither.NONE)


@lru_cache(maxsize=128)
def index_of(colour: str, colours: Colours) -> int:
    return indexed(Image.new("RGB", (1, 1), colour), colours).tobytes()[0]


def blank_page(size: tuple[int, int], colours: Colours) -> Image.Image:
    page = Image.new("P", size, index_of(colours.page, colours))
    page.putpalette(bytes(_palette(colours).getpalette() or ()).ljust(3 * 256, b"\0"))
    return page
