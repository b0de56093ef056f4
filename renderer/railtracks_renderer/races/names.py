"""Members' names, which may be in any script, as far as the one font can write them."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

from railtracks_renderer.canvas.stencils import font

_LONGEST = 64  # twice what Discord allows
_NO_CHARACTER = "\uffff"


def drawable_name(name: str, size: int, room: int) -> str | None:
    """The name without what the font lacks, cut to `room`. None if too little of it is left."""
    # NFKC turns the decorative alphabets that people use in names into plain letters.
    name = " ".join(unicodedata.normalize("NFKC", name[:_LONGEST]).split())
    kept = " ".join("".join(map(_nearest, name)).split())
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
    """The character, or its letter without the accent, or nothing."""
    if unicodedata.category(character)[0] in "CM":  # controls, and marks that pile up
        return ""
    for candidate in (character, unicodedata.normalize("NFD", character)[0]):
        if _glyph(candidate) != _glyph(_NO_CHARACTER):
            return candidate
    return ""


def _glyph(character: str) -> tuple[float, bytes]:
    face = font(16)
    return face.getlength(character), bytes(face.getmask(character))
