"""A looping GIF, written as a first picture and then only what changes.

Pillow's own writer compares whole frames; writing only the patches is many times faster.
"""

from __future__ import annotations

from PIL import GifImagePlugin, Image, ImageChops

from .palette import TRANSPARENT

_KEEP_FRAME = 1  # GIF's disposal method: each frame is drawn over the last
_UNCHANGED = [255] + [0] * 255


class Animation:
    """Every image it is given must be in the palette of the first."""

    def __init__(self, first: Image.Image, milliseconds: int) -> None:
        self._shown = first.copy()
        header, _ = GifImagePlugin.getheader(first.copy(), info={"loop": 0, "optimize": False})
        frame = GifImagePlugin.getdata(self._shown, duration=milliseconds, disposal=_KEEP_FRAME)
        self._chunks = [*header, *frame]

    def add(self, patch: Image.Image, corner: tuple[int, int], milliseconds: int) -> None:
        """A frame like the last, but with `patch` laid over it."""
        left, top = corner
        before = self._shown.crop((left, top, left + patch.width, top + patch.height))
        changed = ImageChops.difference(_raw(patch), _raw(before))
        self._shown.paste(patch, corner)
        box = changed.getbbox() or (0, 0, 1, 1)
        patch = patch.crop(box)
        patch.paste(TRANSPARENT, mask=changed.crop(box).point(_UNCHANGED))
        self._chunks += GifImagePlugin.getdata(
            patch,
            (left + box[0], top + box[1]),
            duration=milliseconds,
            disposal=_KEEP_FRAME,
            transparency=TRANSPARENT,
        )

    def gif(self) -> bytes:
        return b"".join([*self._chunks, b";"])


def _raw(image: Image.Image) -> Image.Image:
    return Image.frombytes("L", image.size, image.tobytes())
