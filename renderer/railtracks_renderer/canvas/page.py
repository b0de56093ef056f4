"""A paletted page that is kept as a PNG's rows, so that encoding it copies nothing."""

from __future__ import annotations

from typing import cast

from PIL import Image

from .png import Strip, png_of, strip_of


class Page:
    def __init__(self, size: tuple[int, int], palette: bytes, rows: bytearray) -> None:
        """Each row begins with its filter, 0 for none. Pillow wants one byte more at the end."""
        self.palette, self._rows = palette, rows
        pixels = cast(bytearray, memoryview(rows)[1:])
        self.image = Image.frombuffer("P", size, pixels, "raw", "P", size[0] + 1, 1)
        self.image.readonly = 0  # or it would draw on a copy
        self.image.putpalette(palette)

    @classmethod
    def blank(cls, size: tuple[int, int], palette: bytes, index: int) -> Page:
        return cls(size, palette, bytearray([0, *[index] * size[0]]) * size[1] + b"\0")

    def copy(self, top: int, bottom: int) -> Page:
        """Of those rows."""
        width = self.image.width
        rows = self._rows[top * (width + 1) : bottom * (width + 1) + 1]
        return Page((width, bottom - top), self.palette, rows)

    def strip(self) -> Strip:
        return strip_of(memoryview(self._rows)[:-1])

    def png(self) -> bytes:
        return png_of(self.image.size, self.palette, [self.strip()])
