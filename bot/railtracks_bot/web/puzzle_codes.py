"""A puzzle spelt in digits and lower-case letters, which no chat program cuts short or escapes.

Each character is a number in base 36: the width, the height, the column counts and the row counts.
Then come station A, station B and each fixed piece, as a column, a row, and a side or a piece.
Links that people have sent hold these codes, so the spelling must not change.
"""

from string import ascii_lowercase, digits

from railtracks_engine.errors import PuzzleError
from railtracks_engine.formats import puzzle_from_json, puzzle_to_json
from railtracks_engine.grid import Cell
from railtracks_engine.messages import tr
from railtracks_engine.puzzle import Puzzle

_DIGITS = digits + ascii_lowercase
_SIDES = ("up", "down", "left", "right")
_PIECES = ("LR", "DU", "DR", "DL", "RU", "LU")


def code_of(puzzle: Puzzle) -> str:
    numbers = [puzzle.width, puzzle.height, *puzzle.cols, *puzzle.rows]
    for cell, side in (puzzle.a, puzzle.b):
        numbers += [cell.col, cell.row, _SIDES.index(side.value)]
    for name, piece in puzzle_to_json(puzzle)["fixed"].items():
        cell = Cell.named(name)
        numbers += [cell.col, cell.row, _PIECES.index("".join(sorted(piece)))]
    return "".join(_DIGITS[number] for number in numbers)


def puzzle_in(code: str) -> Puzzle:
    """Punctuation after the code is ignored, since a link often ends a sentence."""
    try:
        width, height, *numbers = map(_DIGITS.index, code.lower().rstrip(".,;:!?)"))
        rest = numbers[width + height :]
        threes = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
        a, b, *pieces = [(str(Cell(col, row)), kind) for col, row, kind in threes]
        data = {
            "cols": numbers[:width],
            "rows": numbers[width : width + height],
            "a": [a[0], _SIDES[a[1]]],
            "b": [b[0], _SIDES[b[1]]],
            "fixed": {cell: _PIECES[kind] for cell, kind in pieces},
        }
    except (ValueError, IndexError):
        raise PuzzleError(tr("That link does not hold a whole puzzle. Ask for it again.")) from None
    return puzzle_from_json(data)
