"""Puzzles as text: typed by hand, our JSON, and the game IDs and saves of Simon Tatham's Tracks.

No refusal repeats the text it was given, so every message is safe to show anywhere.
"""

from .json_form import puzzle_from_json, puzzle_to_json
from .likeness import fingerprint
from .reading import read_puzzle
from .spelling import MAX_CHARACTERS
from .typed import EXAMPLE, read_parts

__all__ = [
    "EXAMPLE",
    "MAX_CHARACTERS",
    "fingerprint",
    "puzzle_from_json",
    "puzzle_to_json",
    "read_parts",
    "read_puzzle",
]
