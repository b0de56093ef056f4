"""PNG files put together from strips, each compressed alone, so that a strip can be used again.

Pillow's own encoder takes eight times as long as ISA-L's deflate on these rows.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

try:
    from isal.isal_zlib import Z_SYNC_FLUSH, adler32, compressobj, crc32
except ImportError:  # isal has no wheel for 32-bit ARM
    from zlib import Z_SYNC_FLUSH, adler32, compressobj, crc32  # type: ignore[assignment]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3
_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"
_NO_HEADER = -15
_ADLER_MODULUS = 65521


class Strip(NamedTuple):
    """Whole rows of a picture."""

    deflated: bytes
    checksum: int
    length: int


def strip_of(rows: memoryview) -> Strip:
    """The flush ends its blocks on a whole byte, so that any other strip can follow."""
    deflater = compressobj(1, wbits=_NO_HEADER)
    return Strip(deflater.compress(rows) + deflater.flush(Z_SYNC_FLUSH), adler32(rows), len(rows))


def png_of(size: tuple[int, int], palette: bytes, strips: Sequence[Strip]) -> bytes:
    blocks = [strip.deflated for strip in strips]
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", *size, 8, _PALETTED),
        b"PLTE": palette,
        b"IDAT": b"".join([_ZLIB_HEADER, *blocks, _LAST_BLOCK, _checksum(strips)]),
        b"IEND": b"",
    }
    parts = [_SIGNATURE]
    for name, data in chunks.items():
        parts += len(data).to_bytes(4), name, data, crc32(data, crc32(name)).to_bytes(4)
    return b"".join(parts)


def _checksum(strips: Sequence[Strip]) -> bytes:
    """The Adler-32 of them all, from each one's. Python's zlib cannot combine them."""
    low, high = 1, 0
    for _, checksum, length in strips:
        high += (checksum >> 16) + length * (low - 1)
        low += (checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)
