"""A paletted page that is kept as a PNG's rows, so that encoding it copies nothing.

Pillow's own encoder takes eight times as long as ISA-L's deflate on these rows.
"""

from __future__ import annotations

import struct
from typing import cast

from PIL import Image

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # isal has no wheel for 32-bit ARM
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3


class Page:
    def __init__(self, size: tuple[int, int], palette: bytes, rows: bytearray) -> None:
        """Each row begins with its filter, 0 for none. Pillow wants one byte more at the end."""
        self._palette, self._rows = palette, rows
        pixels = cast(bytearray, memoryview(rows)[1:])
        self.image = Image.frombuffer("P", size, pixels, "raw", "P", size[0] + 1, 1)
        self.image.readonly = 0  # or it would draw on a copy
        self.image.putpalette(palette)

    @classmethod
    def blank(cls, size: tuple[int, int], palette: bytes, index: int) -> Page:
        return cls(size, palette, bytearray([0, *[index] * size[0]]) * size[1] + b"\0")

    def copy(self) -> Page:
        return Page(self.image.size, self._palette, self._rows.copy())

    def png(self) -> bytes:
        chunks = {
            b"IHDR": struct.pack(">IIBB3x", *self.image.size, 8, _PALETTED),
            b"PLTE": self._palette,
            b"IDAT": compress(memoryview(self._rows)[:-1], 1),
            b"IEND": b"",
        }
        return _SIGNATURE + b"".join(_chunk(name, data) for name, data in chunks.items())


def _chunk(name: bytes, data: bytes) -> bytes:
    check = crc32(data, crc32(name))
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", check)
