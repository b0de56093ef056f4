"""Puzzles that tests share."""

from railtracks_engine.grid import Cell, Side
from railtracks_engine.puzzle import Puzzle, Terminal


def cells(names):
    return tuple(map(Cell.named, names.split()))


BLANK = Puzzle(
    cols=(6, 1, 4, 3, 3, 3, 4),
    rows=(3, 3, 6, 5, 2, 3, 2),
    a=Terminal(Cell.named("A6"), Side.LEFT),
    b=Terminal(Cell.named("E7"), Side.DOWN),
)
BLANK_SOLUTION = cells("A6 A5 A4 A3 A2 A1 B1 C1 C2 D2 D3 C3 C4 D4 E4 E3 F3 G3 G4 G5 G6 F6 F7 E7")

AMBIGUOUS = Puzzle(
    (5, 4, 2, 6, 6, 7, 7), (2, 6, 7, 5, 5, 7, 5), BLANK.a, Terminal(Cell.named("B7"), Side.DOWN)
)
"""Two solutions over the same cells."""
IMPOSSIBLE = Puzzle((1, 6, 4, 3, 3, 3, 4), BLANK.rows, BLANK.a, BLANK.b)

LARGEST = Puzzle(
    cols=(*[1] * 14, 15),
    rows=(15, *[1] * 14),
    a=Terminal(Cell.named("A1"), Side.LEFT),
    b=Terminal(Cell.named("O15"), Side.DOWN),
)
"""As large as can be played. Its line runs along the top and down the right."""
