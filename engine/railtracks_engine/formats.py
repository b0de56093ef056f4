"""Puzzles as text: our JSON, and the game IDs of Simon Tatham's Tracks.

No refusal repeats the text it was given, so every message is safe to show anywhere.
"""

from __future__ import annotations

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from .errors import PuzzleError, RailTracksError
from .grid import Cell, Piece, Side, piece_name
from .puzzle import Puzzle, Terminal, check_size

MAX_CHARACTERS = 32_000
"""Room for a 20×20 puzzle, indented, with every cell fixed and its solution beside it."""

_PUNCTUATION = str.maketrans("“”„‟‘’", '""""\'\'')
_SIDE_WORDS = {
    word: side
    for side, words in {
        Side.UP: "up u top north",
        Side.DOWN: "down d bottom south",
        Side.LEFT: "left l west",
        Side.RIGHT: "right r east",
    }.items()
    for word in words.split()
}
_SIDE_LETTERS = {side.letter: side for side in Side}
_TATHAM_BITS = {Side.RIGHT: 1, Side.UP: 2, Side.LEFT: 4, Side.DOWN: 8}
_GAME_ID = re.compile(r"(?<!\d)(\d{1,4}) ?[x×] ?(\d{1,4})[a-z]{0,4} ?([:#])", re.IGNORECASE)


def read_puzzle(text: str) -> Puzzle:
    """The puzzle in `text`: JSON, a game ID, or a link that holds a game ID."""
    if len(text) > MAX_CHARACTERS:
        raise PuzzleError(f"That is too long for a puzzle: over {MAX_CHARACTERS:,} characters.")
    text = _plain(text)
    if not text:
        raise PuzzleError("There is no puzzle here: the text is empty.")
    if "{" in text:
        return puzzle_from_json(_parse_json(text))
    return _from_game_id(_plain(unquote(text)))


def puzzle_to_json(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "cols": list(puzzle.cols),
        "rows": list(puzzle.rows),
        "a": [str(puzzle.a.cell), puzzle.a.side.value],
        "b": [str(puzzle.b.cell), puzzle.b.side.value],
        "fixed": {str(cell): piece_name(puzzle.pieces[cell]) for cell in sorted(puzzle.pieces)},
    }


def puzzle_from_json(data: object) -> Puzzle:
    """The inverse of `puzzle_to_json`. Other keys are ignored."""
    if not isinstance(data, Mapping):
        raise PuzzleError('A puzzle is a JSON object with "cols", "rows", "a" and "b".')
    fields = {str(key).strip().lower(): value for key, value in data.items()}
    for key in ("cols", "rows", "a", "b"):
        if key not in fields:
            raise PuzzleError(f'The puzzle has no "{key}".')
    return Puzzle(
        _counts("cols", fields["cols"]),
        _counts("rows", fields["rows"]),
        _terminal("a", fields["a"]),
        _terminal("b", fields["b"]),
        _pieces(fields.get("fixed") or {}),
    )


def fingerprint(puzzle: Puzzle) -> str:
    """The same for puzzles with the same counts and terminals, however turned or mirrored.

    Fingerprints are stored, so this must give the same answer for ever.
    """
    cols, rows = puzzle.cols, puzzle.rows
    outside = [tuple(cell.step(side)) for cell, side in (puzzle.a, puzzle.b)]
    views = []
    for _ in range(4):  # mirroring and transposing in turn passes through all eight views
        cols, outside = cols[::-1], [(len(cols) - 1 - col, row) for col, row in outside]
        views.append((cols, rows, sorted(outside)))
        cols, rows, outside = rows, cols, [(row, col) for col, row in outside]
        views.append((cols, rows, sorted(outside)))
    return hashlib.sha256(json.dumps(min(views)).encode()).hexdigest()[:32]


def _plain(text: str) -> str:
    """Without what phones and editors add: wide letters, invisible marks, odd spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(text.split())


def _parse_json(text: str) -> object:
    start, end = text.index("{"), text.rfind("}")
    text = text[start : end + 1] if end > start else text[start:]  # drops code fences
    try:
        try:
            return json.loads(text, object_pairs_hook=_object)
        except json.JSONDecodeError:
            return json.loads(_mended(text), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise PuzzleError("There is more text after the puzzle. Give one at a time.") from None
        cause = f"{error.msg.removesuffix(' at').lower()} at character {error.pos + 1}"
    except PuzzleError:
        raise
    except (RecursionError, ValueError):
        cause = "it is nested too deeply or holds a huge number"
    raise PuzzleError(f"The puzzle is not valid JSON: {cause}.")


def _mended(text: str) -> str:
    """JSON as people type it: curly or single quotes, and a comma after the last item."""
    return re.sub(r", ?(?=[]}])", "", text.translate(_PUNCTUATION).replace("'", '"'))


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise PuzzleError("The JSON gives one key twice, with different values.")
    return fields


def _words(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _counts(key: str, value: object) -> tuple[int, ...]:
    value = _words(value)
    if isinstance(value, list | tuple):
        found = [re.fullmatch(r" *(-?[0-9]{1,6})(?:\.0*)? *", str(count)) for count in value]
        if all(found):
            return tuple(int(match[1]) for match in found if match)
    raise PuzzleError(f'"{key}" must be a list of whole numbers, such as [1, 4, 2].')


def _terminal(key: str, value: object) -> Terminal:
    match _words(value):
        case [str(cell), str(side)] if side.strip().lower() in _SIDE_WORDS:
            return Terminal(_cell(key, cell), _SIDE_WORDS[side.strip().lower()])
    raise PuzzleError(
        f'"{key}" must be a cell and a side (up, down, left or right), such as ["A4", "left"].'
    )


def _cell(key: str, name: object) -> Cell:
    try:
        return Cell.named(str(name).strip())
    except RailTracksError as error:
        raise PuzzleError(f'"{key}" names something that is not a cell. {error}') from None


def _pieces(value: object) -> frozenset[tuple[Cell, Piece]]:
    if not isinstance(value, Mapping):
        raise PuzzleError('"fixed" must give cells their pieces, such as {"E1": "DR"}.')
    pieces = set()
    for name, letters in value.items():
        cell = _cell("fixed", name)
        ends = re.sub(r"[ ,-]", "", letters.upper()) if isinstance(letters, str) else ""
        if len(ends) != 2 or not _SIDE_LETTERS.keys() >= set(ends):
            raise PuzzleError(f"The fixed piece at {cell} must be two of U, D, L and R.")
        pieces.add((cell, frozenset(_SIDE_LETTERS[end] for end in ends)))
    return frozenset(pieces)


def _from_game_id(text: str) -> Puzzle:
    header = _GAME_ID.search(text)
    if not header:
        raise PuzzleError(
            "That is not a puzzle. Give JSON with cols, rows, a and b, "
            "or a Tracks game ID, which starts like 8x8: and ends with the counts."
        )
    if header[3] == "#":
        raise PuzzleError("That is a random seed. Give the game ID, with a colon after the size.")
    width, height = int(header[1]), int(header[2])
    check_size(width, height)
    body = text[header.end() :].replace(" ", "").rstrip("`|>)\"'.,;")
    grid, *counts = body.split(",")
    if len(counts) != width + height:
        raise PuzzleError(
            f"A {width}×{height} game ID has {width + height} counts, but this has {len(counts)}."
        )
    cols, exit_col = _marked_counts("column", counts[:width])
    rows, entry_row = _marked_counts("row", counts[width:])
    a = Terminal(Cell(0, entry_row), Side.LEFT)
    b = Terminal(Cell(exit_col, height - 1), Side.DOWN)
    return Puzzle(cols, rows, a, b, _grid_pieces(grid, width, height))


def _marked_counts(axis: str, words: list[str]) -> tuple[tuple[int, ...], int]:
    """The counts, and the index of the one that an S marks as a terminal's."""
    if not all(re.fullmatch(r"[Ss]?[0-9]{1,6}", word) for word in words):
        raise PuzzleError(f"A {axis} count in the game ID is not a number.")
    marked = [index for index, word in enumerate(words) if word[0] in "Ss"]
    if len(marked) != 1:
        raise PuzzleError(f"The game ID must mark one {axis} with S, but marks {len(marked)}.")
    return tuple(int(word.lstrip("Ss")) for word in words), marked[0]


def _grid_pieces(grid: str, width: int, height: int) -> frozenset[tuple[Cell, Piece]]:
    if not re.fullmatch(r"[a-z0-9A-F]*", grid):
        raise PuzzleError("The game ID's grid may hold only a to z, 0 to 9 and A to F.")
    pieces, index = set(), 0
    for char in grid:
        if char.islower():
            index += ord(char) - ord("a") + 1
            continue
        piece = frozenset(side for side, bit in _TATHAM_BITS.items() if int(char, 16) & bit)
        pieces.add((Cell(index % width, index // width), piece))
        index += 1
    if index != width * height:
        raise PuzzleError(
            f"The game ID's grid covers {index} cells, not {width * height}. "
            "Check that it is whole, with its capital and small letters unchanged."
        )
    return frozenset(pieces)
