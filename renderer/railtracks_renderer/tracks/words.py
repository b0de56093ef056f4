"""A scene in words: a picture's alt text, and a whole board for screen readers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from railtracks_engine.board import Board, CountStatus
from railtracks_engine.grid import Axis, Cell, Line, Piece, Side, piece_name
from railtracks_engine.hints.types import Highlight
from railtracks_engine.puzzle import Puzzle, Terminal

from .scene import Scene

ALT_TEXT_LIMIT = 1024
TEXT_LIMIT = 1900
"""Leaves room for a status line in a 2,000-character message."""

_LARGEST_IN_CHAT = 12
_LISTED = 8
_PLACES = {Side.UP: "above", Side.DOWN: "below", Side.LEFT: "left of", Side.RIGHT: "right of"}
_KEY = "U, D, L, R: a piece's ends. f: fixed. x: marked empty. o: marked track."


def alt_text(scene: Scene) -> str:
    """The puzzle, then as much about the game as fits in 1,024 characters."""
    puzzle = scene.board.puzzle
    opening = (
        f"{_title(puzzle)} Column counts, left to right: {_commas(puzzle.cols)}. "
        f"Row counts, top to bottom: {_commas(puzzle.rows)}."
    )
    extras = [*_fixed(puzzle), *_progress(scene.board), *_cursor(scene), *_hint(scene.highlight)]
    return with_what_fits(opening, extras, " ", ALT_TEXT_LIMIT)


def text_board(scene: Scene) -> str:
    """The whole board, row by row. A crowded one is abbreviated to fit a message, up to 12×12."""
    puzzle = scene.board.puzzle
    extras = [*_hint(scene.highlight), *_proved(scene)]
    text = _board_text(scene, _in_words)
    if max(puzzle.width, puzzle.height) > _LARGEST_IN_CHAT:
        return "\n".join([text, *extras])
    if len(text) > TEXT_LIMIT:
        text = _board_text(scene, _in_letters, _KEY)
    return with_what_fits(text, extras, "\n", TEXT_LIMIT)


def piece_words(piece: Piece) -> str:
    """Such as `up-right`, or `half up`."""
    sides = "-".join(side for side in Side if side in piece)
    return sides if len(piece) > 1 else f"half {sides}"


def with_what_fits(text: str, extras: Iterable[str], gap: str, limit: int) -> str:
    for extra in extras:
        if len(text) + len(gap) + len(extra) <= limit:
            text += gap + extra
    return text


def _commas(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def _some(things: Iterable[object], most: int = _LISTED) -> str:
    listed = list(things)
    rest = f" and {len(listed) - most} more" if len(listed) > most else ""
    return _commas(listed[:most]) + rest


def _title(puzzle: Puzzle) -> str:
    return (
        f"Rail Tracks, {puzzle.width} columns by {puzzle.height} rows. "
        f"Station A is {_place(puzzle.a)}, station B is {_place(puzzle.b)}."
    )


def _place(terminal: Terminal) -> str:
    return f"{_PLACES[terminal.side]} {terminal.cell}"


def _fixed(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.pieces:
        pieces = (f"{cell} {piece_words(puzzle.pieces[cell])}" for cell in sorted(puzzle.pieces))
        yield f"Fixed pieces: {_some(pieces, 16)}."


def _progress(board: Board) -> Iterator[str]:
    if not (board.joins or board.empty or board.dots):
        return
    if board.solved:
        yield f"Solved: the line runs from A to B through {len(board.route)} cells."
        return
    statuses = {line: board.status(line) for line in board.puzzle.lines}
    met = sum(status is CountStatus.MET for status in statuses.values())
    yield (
        f"Track is in {len(board.counted)} of {sum(board.puzzle.cols)} cells, and from A it "
        f"reaches {board.route[-1]}. Counts met: {met} of {len(statuses)}."
    )
    if broken := [line for line, status in statuses.items() if status is CountStatus.BROKEN]:
        yield f"Counts broken: {_some(broken)}."


def _cursor(scene: Scene) -> Iterator[str]:
    if scene.cursor is not None:
        yield f"Cursor at {scene.cursor}, pen {'down' if scene.pen_down else 'up'}."


def _hint(highlight: Highlight | None) -> Iterator[str]:
    if highlight is None:
        return
    if wrong := [*sorted(highlight.wrong_joins), *sorted(highlight.wrong_cells)]:
        yield f"Mistakes: {_some(wrong)}."
    if highlight.join:
        yield f"Hint: join {highlight.join.first} to {highlight.join.second}."
    elif area := [*sorted(highlight.lines), *sorted(highlight.cells)]:
        yield f"Hint: look at {_some(area)}."
    if broken := [*sorted(highlight.broken_lines), *sorted(highlight.broken_cells)]:
        yield f"The assumption breaks at {_some(broken)}."


def _proved(scene: Scene) -> Iterator[str]:
    board, known = scene.board, scene.known
    for what, found in (
        ("track", sorted(known.track - board.counted)),
        ("empty", sorted(known.empty - board.empty)),
        ("closed", sorted(known.closed)),
    ):
        if found and not board.solved:
            yield f"Proved {what}: {_some(found, 24)}."


def _board_text(scene: Scene, describe: Callable[[Board, Line], str], *key: str) -> str:
    board = scene.board
    columns = [line for line in board.puzzle.lines if line.axis is Axis.COLUMN]
    rows = [line for line in board.puzzle.lines if line.axis is Axis.ROW]
    counts = "; ".join(f"{chr(ord('A') + line.at)} {_count(board, line)}" for line in columns)
    return "\n".join(
        [
            _title(board.puzzle) + (" Solved." if board.solved else ""),
            *_cursor(scene),
            *key,
            f"Columns: {counts}.",
            *(f"Row {row.at + 1}, {_count(board, row)}: {describe(board, row)}." for row in rows),
        ]
    )


def _count(board: Board, line: Line) -> str:
    filled, count = board.filled(line), board.puzzle.count_of(line)
    match board.status(line):
        case CountStatus.MET:
            return f"{filled} of {count} met"
        case CountStatus.BROKEN:
            return f"{filled} of {count} {'over' if filled > count else 'blocked'}"
        case CountStatus.OPEN:
            return f"{filled} of {count}"


def _in_words(board: Board, row: Line) -> str:
    """Such as `A3 to C3 marked empty; D3 fixed up-right`. Blank cells are passed over."""
    runs = []
    for words, alike in groupby(board.puzzle.cells_in(row), lambda cell: _cell_words(board, cell)):
        first, *rest = alike
        if words:
            runs.append(f"{first} to {rest[-1]} {words}" if rest else f"{first} {words}")
    return "; ".join(runs) or "blank"


def _cell_words(board: Board, cell: Cell) -> str:
    ends = board.ends.get(cell, frozenset())
    if cell in board.puzzle.pieces:
        return f"fixed {piece_words(ends)}"
    said = [piece_words(ends)] if ends else []
    if cell in board.empty:
        said.append("marked empty")
    elif cell in board.dots and not ends:
        said.append("marked track")
    return ", ".join(said)


def _in_letters(board: Board, row: Line) -> str:
    """Such as `A x, D URf`. At seven characters a cell at most, any 12×12 board fits."""
    said = []
    for cell in board.puzzle.cells_in(row):
        name = piece_name(board.ends.get(cell, frozenset()))
        if cell in board.puzzle.pieces:
            name += "f"
        elif cell in board.empty:
            name += "x"
        elif cell in board.dots:
            name = name or "o"
        if name:
            said.append(f"{chr(ord('A') + cell.col)} {name}")
    return _commas(said) or "blank"
