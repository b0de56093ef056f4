"""The game IDs and save files of Simon Tatham's Tracks."""

import re

from ..errors import PuzzleError
from ..grid import Cell, Piece, Side
from ..messages import Message, tr
from ..puzzle import Puzzle, Terminal, check_size

GAME_ID = re.compile(r"(?<!\d)(\d{1,4}) ?[x×] ?(\d{1,4})[a-z]{0,4} ?([:#])", re.IGNORECASE)
SAVE_FILE = re.compile(r"SAVEFILE\s*:41:")

_GAME_NAMES = ("Train Tracks", "Tracks")
_BITS = {Side.RIGHT: 1, Side.UP: 2, Side.LEFT: 4, Side.DOWN: 8}


def read_save_file(text: str) -> Puzzle:
    """The puzzle as it was set. The player's moves are left behind."""
    if _field("GAME", text) not in _GAME_NAMES:
        raise PuzzleError(tr("That save file is from another of Tatham's games, not from Tracks."))
    return read_game_id(f"{_field('CPARAMS', text)}:{_field('DESC', text)}")


def _field(name: str, text: str) -> str:
    """A line is `NAME:length:value`, so it can be read even when its line break was lost."""
    if found := re.search(rf"(?<!PRIV){name} ?:([0-9]{{1,4}}):", text):
        value = text[found.end() :][: int(found[1])]
        if len(value) == int(found[1]):
            return value
    raise PuzzleError(tr("That save file is cut short: its {name} line is not whole.", name=name))


def read_game_id(text: str) -> Puzzle:
    header = GAME_ID.search(text)
    if not header:
        raise PuzzleError(tr("A game ID starts with its size, such as 8x8, and a colon."))
    if header[3] == "#":
        raise PuzzleError(
            tr("That is a random seed. Give the game ID, with a colon after the size.")
        )
    width, height = int(header[1]), int(header[2])
    check_size(width, height)
    body = text[header.end() :].replace(" ", "").rstrip("`|>)\"'.,;")
    grid, *counts = body.split(",")
    if len(counts) != width + height:
        raise PuzzleError(
            tr(
                "A {width}×{height} game ID has {needed} counts, but this has {found}.",
                width=width,
                height=height,
                needed=width + height,
                found=len(counts),
            )
        )
    cols, exit_col = _marked_counts(
        counts[:width], tr("The game ID must mark exactly one column with S.")
    )
    rows, entry_row = _marked_counts(
        counts[width:], tr("The game ID must mark exactly one row with S.")
    )
    a = Terminal(Cell(0, entry_row), Side.LEFT)
    b = Terminal(Cell(exit_col, height - 1), Side.DOWN)
    return Puzzle(cols, rows, a, b, _grid_pieces(grid, width, height))


def _marked_counts(words: list[str], unmarked: Message) -> tuple[tuple[int, ...], int]:
    """The counts, and the index of the one that an S marks as a terminal's."""
    if not all(re.fullmatch(r"[Ss]?[0-9]{1,6}", word) for word in words):
        raise PuzzleError(tr("A count in the game ID is not a number."))
    marked = [index for index, word in enumerate(words) if word[0] in "Ss"]
    if len(marked) != 1:
        raise PuzzleError(unmarked)
    return tuple(int(word.lstrip("Ss")) for word in words), marked[0]


def _grid_pieces(grid: str, width: int, height: int) -> frozenset[tuple[Cell, Piece]]:
    if not re.fullmatch(r"[a-z0-9A-F]*", grid):
        raise PuzzleError(tr("The game ID's grid may hold only a to z, 0 to 9 and A to F."))
    pieces, index = set(), 0
    for char in grid:
        if char.islower():
            index += ord(char) - ord("a") + 1
            continue
        piece = frozenset(side for side, bit in _BITS.items() if int(char, 16) & bit)
        pieces.add((Cell(index % width, index // width), piece))
        index += 1
    if index != width * height:
        raise PuzzleError(
            tr(
                "The game ID's grid covers {found} cells, not {needed}. "
                "Check that it is whole, with its capital and small letters unchanged.",
                found=index,
                needed=width * height,
            )
        )
    return frozenset(pieces)
