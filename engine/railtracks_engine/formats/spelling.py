"""What every form shares: plain text, and the ways to write a side or a piece."""

import re
import unicodedata

from ..errors import PuzzleError
from ..grid import Cell, Piece, Side
from ..messages import tr

MAX_CHARACTERS = 32_000
"""Room for a 20×20 puzzle, indented, with every cell fixed and its solution beside it."""

SIDE_WORDS = {
    word: side
    for side, words in {
        Side.UP: "up u top above north n",
        Side.DOWN: "down d bottom below south s",
        Side.LEFT: "left l west w",
        Side.RIGHT: "right r east e",
    }.items()
    for word in words.split()
}
_BOX_DRAWING = "[\u2500-\u257f]"

_PIECE_WORDS = {
    **{
        one + other: (SIDE_WORDS[one], SIDE_WORDS[other])
        for one in SIDE_WORDS
        for other in SIDE_WORDS
        if (len(one) == 1) == (len(other) == 1)
    },
    "horizontal": (Side.LEFT, Side.RIGHT),
    "vertical": (Side.UP, Side.DOWN),
}


def plain(text: str) -> str:
    """Without what phones and editors add: wide letters, invisible marks, odd spaces."""
    if len(text) > MAX_CHARACTERS:
        raise PuzzleError(
            tr("That is too long for a puzzle: over {most} characters.", most=MAX_CHARACTERS)
        )
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = re.sub("[\ufe0e\ufe0f]", "", text)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(text.split())


def sides_in(word: str) -> tuple[Side, ...]:
    """The sides that a lower-case word names: one for `left`, two for `dl`, `sw` or `┐`."""
    if re.fullmatch(_BOX_DRAWING, word):  # named like BOX DRAWINGS LIGHT DOWN AND LEFT
        return tuple(
            side for part in unicodedata.name(word).lower().split() for side in sides_in(part)
        )
    return (SIDE_WORDS[word],) if word in SIDE_WORDS else _PIECE_WORDS.get(word, ())


def piece_at(cell: Cell, words: list[str]) -> Piece:
    named = [sides_in(word) for word in words]
    sides = [side for each in named for side in each]
    if len(sides) != 2 or not all(named):
        raise PuzzleError(
            tr(
                "The fixed piece at {cell} must be two of U, D, L and R, "
                "two compass letters, or a shape such as ┐.",
                cell=cell,
            )
        )
    return frozenset(sides)
