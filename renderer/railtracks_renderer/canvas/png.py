"""A paletted picture as a PNG file.

Every move encodes a board, and Pillow's own encoder takes eight times as long as ISA-L's deflate
does on these rows.
"""

import struct

from isal.isal_zlib import compress, crc32
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3


def png_of(image: Image.Image) -> bytes:
    # Each row must begin with its filter, 0 for none. Cropping past the left edge adds those zeros.
    rows = image.crop((-1, 0, image.width, image.height)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", *image.size, 8, _PALETTED),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": compress(rows, 1),
        b"IEND": b"",
    }
    parts = [_SIGNATURE]
    for name, data in chunks.items():
        parts += len(data).to_bytes(4), name, data, crc32(data, crc32(name)).to_bytes(4)
    return b"".join(parts)
