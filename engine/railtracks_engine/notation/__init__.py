"""Reads the moves that people type, on phones, into `Move` values.

Text passes through `spelling` (one alphabet), `tokens`, `words` (numbers bound to letters),
`clauses` (one verb each) and `walks` (cells). Only the grid and the player's own board ever choose
between readings, never the solution. No message repeats anything but letters and digits.
"""

from .path import read_path
from .reading import Reading
from .spelling import MAX_TEXT
from .steps import read_steps
from .words import read_cell

__all__ = ["MAX_TEXT", "Reading", "read_cell", "read_path", "read_steps"]
