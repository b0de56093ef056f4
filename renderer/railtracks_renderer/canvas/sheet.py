"""A full-colour page, for pictures that set text on bands and bars."""

from __future__ import annotations

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw

from railtracks_engine.messages import Language

from .fonts import drawable, font
from .tiles import Layer, Type, paint

_SMALLEST_TYPE = 16
_ANCHORS = {"left": "lm", "centre": "mm", "right": "rm"}


class Sheet:
    def __init__(self, size: tuple[int, int], ground: str, language: Language) -> None:
        self.image = Image.new("RGB", size, ground)
        self.draw, self.language = ImageDraw.Draw(self.image), language

    def write(self, text: object, at: tuple[int, int], style: Type, room: int) -> int:
        """Text with its middle at the height of `at`, shrunk to fit `room`. Gives its width."""
        said, size = drawable(self.language.say(text)), style.size
        while size > _SMALLEST_TYPE and font(size, style.bold).getlength(said) > room:
            size -= 2
        face = font(size, style.bold)
        self.draw.text(at, said, style.colour, face, _ANCHORS[style.align])
        return round(face.getlength(said))

    def put(self, centre: tuple[int, int], pixels: int, layers: Iterable[Layer]) -> None:
        paint(self.image, (centre[0] - pixels // 2, centre[1] - pixels // 2), pixels, layers)

    def png(self) -> bytes:
        file = BytesIO()
        self.image.save(file, "PNG", compress_level=3)
        return file.getvalue()
