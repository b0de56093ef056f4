"""Reads the small words that are also steps or columns, by where they stand.

In `Ligue A1 a B1` the `a` is "to", and in `croix en D4` the `en` is not east and then north. Such
a word has its everyday meaning just before a cell, and between the ends of a range of lines.
"""

import re

from ..messages import Language, trc
from ..vocabulary import Vocabulary
from .spelling import fold

SMALL_WORDS = Vocabulary(
    (
        # Translators: only words that are also steps or columns, like the a of B3 a E3.
        trc("typed before a cell", "to"),
        trc("typed before a cell", "and"),
        trc("typed before a cell", "at"),
    ),
    lambda word: None,  # These words are meant to have a second meaning.
    fold,
)

_WORD = r"(?P<word>[a-z]{1,2})"
_PLACES = [
    re.compile(pattern)
    for pattern in (
        # In "B3 e s2", and in "B3 a w2" with WASD, a run follows rather than a cell.
        rf"(?P<before>(?<![^ ,;\n]))(?!en? +[nsw]\d|a +[sw]\d){_WORD}(?= +[a-z]\d)",
        rf"(?P<before>\brows? [\d ,]*\d +){_WORD}(?= +\d)",
        rf"(?P<before>\bcolumns? (?:[a-z], *)*[a-z] +){_WORD}(?= +[a-z]\b)",
    )
]


def small_words_in_english(text: str, language: Language) -> str:
    """Takes text whose other words are already English."""

    def translated(found: re.Match[str]) -> str:
        return found["before"] + SMALL_WORDS.in_english(found["word"], language)

    for place in _PLACES:
        text = place.sub(translated, text)
    return text
