"""A paletted image as a PNG. Pillow's encoder takes six times as long as ISA-L's deflate."""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3


def png(image: Image.Image) -> bytes:
    # Each row begins with its filter, 0 for none, which is what cropping past the edge fills in.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", *image.size, 8, _PALETTED),
        b"PLTE": image.palette.tobytes() if image.palette else b"",
        b"IDAT": isal_zlib.compress(rows, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(name, data) for name, data in chunks.items())


def _chunk(name: bytes, data: bytes) -> bytes:
    check = isal_zlib.crc32(data, isal_zlib.crc32(name))
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", check)
