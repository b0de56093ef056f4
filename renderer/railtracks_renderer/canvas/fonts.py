"""The one typeface, and how text is fitted to the characters that it has."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

_FOLDER = Path(__file__).parent.with_name("fonts")
_NO_CHARACTER = "\uffff"
_LONGEST_NAME = 64  # twice what Discord allows


@lru_cache(maxsize=32)
def font(pixels: int, bold: bool = True) -> ImageFont.FreeTypeFont:
    # Its zero has no slash, so at a phone's size a count of 0 is not taken for 8.
    file = _FOLDER / f"Lexend-{'SemiBold' if bold else 'Regular'}.ttf"
    # The basic layout is in every build of Pillow, so every host draws the same picture.
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str:
    """The text with each character that the font lacks replaced by its plainer form, or left out.

    French groups digits with a narrow space, for example, which becomes an ordinary one.
    """
    return "".join(map(_nearest, text))


def drawable_name(name: str, size: int, room: int) -> str | None:
    """A member's name, cut to `room` pixels. None if the font lacks most of its letters."""
    # NFKC turns the decorative alphabets that people use in names into plain letters.
    name = " ".join(unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).split())
    kept = " ".join(drawable(name).split())
    if not kept or 2 * _letters(kept) < _letters(name):
        return None
    face = font(size)
    if face.getlength(kept) <= room:
        return kept
    while kept and face.getlength(kept + "…") > room:
        kept = kept[:-1].rstrip()
    return kept + "…"


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


@lru_cache(maxsize=1024)
def _nearest(character: str) -> str:
    if unicodedata.category(character)[0] in "CM":  # controls, and marks that pile up
        return ""
    for candidate in (character, unicodedata.normalize("NFKD", character)[0]):
        if _glyph(candidate) != _glyph(_NO_CHARACTER):
            return candidate
    return ""


def _glyph(character: str) -> tuple[float, bytes]:
    face = font(16)
    return face.getlength(character), bytes(face.getmask(character))
