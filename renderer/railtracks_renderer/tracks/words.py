"""A scene in words: a picture's alt text, and a whole board for screen readers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from railtracks_engine.board import Board, CountStatus
from railtracks_engine.grid import Axis, Cell, Line, Piece, Side, column_letter, piece_name
from railtracks_engine.hints.types import Highlight
from railtracks_engine.messages import ENGLISH, Language, Text, all_of, joined, tr, trc, trn
from railtracks_engine.puzzle import Puzzle, Terminal

from .scene import Scene

ALT_TEXT_LIMIT = 1024
TEXT_LIMIT = 1900
"""Leaves room for a status line in a 2,000-character message."""

_LARGEST_IN_CHAT = 12
_FEW, _MANY = 8, 24
_KEY = tr("U, D, L, R: a piece's ends. f: fixed. x: marked empty. o: marked track.")
_BLANK = trc("a row with nothing in it", "blank")
# Whole labels, since the adjective agrees with the shape in many languages.
_HALVES = {
    # Translators: track that has only one end so far, on that side of its cell.
    Side.UP: tr("half up"),
    Side.DOWN: tr("half down"),
    Side.LEFT: tr("half left"),
    Side.RIGHT: tr("half right"),
}
_FIXED = {
    # Translators: a piece that the puzzle gives, and the two sides that it joins.
    "UD": tr("fixed up-down"),
    "UL": tr("fixed up-left"),
    "UR": tr("fixed up-right"),
    "DL": tr("fixed down-left"),
    "DR": tr("fixed down-right"),
    "LR": tr("fixed left-right"),
}


def alt_text(scene: Scene, language: Language = ENGLISH) -> str:
    """The puzzle, then as much about the game as fits in 1,024 characters."""
    puzzle = scene.board.puzzle
    extras = [
        *_progress(scene),
        *_cursor(scene),
        *_hint(scene.highlight),
        *_notes(scene, _FEW),
    ]
    return with_what_fits(
        _opening(puzzle, language), map(language.say, extras), " ", ALT_TEXT_LIMIT
    )


@lru_cache(maxsize=32)
def _opening(puzzle: Puzzle, language: Language) -> str:
    columns, rows = (", ".join(map(str, counts)) for counts in (puzzle.cols, puzzle.rows))
    return language.say(
        joined(
            " ",
            _title(puzzle),
            tr("Column counts, left to right: {counts}.", counts=columns),
            tr("Row counts, top to bottom: {counts}.", counts=rows),
            *_fixed(puzzle),
        )
    )


def text_board(scene: Scene, language: Language = ENGLISH) -> str:
    """The whole board, row by row. A crowded one is abbreviated to fit a message, up to 12×12."""
    puzzle = scene.board.puzzle
    text = language.say(_board_text(scene, _in_words))
    rest = [*_hint(scene.highlight), *_proved(scene)]
    if max(puzzle.width, puzzle.height) > _LARGEST_IN_CHAT:
        return language.say(joined("\n", text, *_notes(scene, None), *rest))
    notes = [language.say(note) for note in _notes(scene, None)]
    if len("\n".join([text, *notes])) > TEXT_LIMIT:
        text = language.say(_board_text(scene, _in_letters, _KEY))
    if len("\n".join([text, *notes])) > TEXT_LIMIT:
        notes = [language.say(note) for note in _notes(scene, _FEW)]
    return with_what_fits(text[:TEXT_LIMIT], [*notes, *map(language.say, rest)], "\n", TEXT_LIMIT)


def piece_label(piece: Piece) -> Text:
    """Names a piece by its ends, such as `up-right` or `half up`."""
    first, *rest = (side for side in Side if side in piece)
    return joined("-", first, *rest) if rest else _HALVES[first]


def with_what_fits(text: str, extras: Iterable[str], gap: str, limit: int) -> str:
    for extra in extras:
        if len(text) + len(gap) + len(extra) <= limit:
            text += gap + extra
    return text


def _title(puzzle: Puzzle) -> Text:
    return joined(
        " ",
        tr(
            "Rail Tracks, {width} columns by {height} rows.",
            width=puzzle.width,
            height=puzzle.height,
        ),
        tr("Station A is {a}, station B is {b}.", a=_place(puzzle.a), b=_place(puzzle.b)),
    )


def _place(terminal: Terminal) -> Text:
    cell = terminal.cell
    match terminal.side:
        case Side.UP:
            return tr("above {cell}", cell=cell)
        case Side.DOWN:
            return tr("below {cell}", cell=cell)
        case Side.LEFT:
            return tr("left of {cell}", cell=cell)
        case Side.RIGHT:
            return tr("right of {cell}", cell=cell)


def _fixed(puzzle: Puzzle) -> Iterator[Text]:
    if puzzle.pieces:
        pieces = (
            joined(" ", cell, piece_label(puzzle.pieces[cell])) for cell in sorted(puzzle.pieces)
        )
        yield tr("Fixed pieces: {pieces}.", pieces=all_of(pieces, 16))


def _progress(scene: Scene) -> Iterator[Text]:
    board = scene.board
    if not (board.joins or board.empty or board.dots):
        return
    if board.solved and scene.gave_up:
        yield trn(
            "The solution runs from A to B through {count} cell.",
            "The solution runs from A to B through {count} cells.",
            len(board.route),
        )
    elif board.solved:
        yield trn(
            "Solved: the line runs from A to B through {count} cell.",
            "Solved: the line runs from A to B through {count} cells.",
            len(board.route),
        )
    else:
        yield from _counts_so_far(board)


def _counts_so_far(board: Board) -> Iterator[Text]:
    statuses = board.statuses
    yield trn(
        "Track is in {filled} of {count} cell, and from A it reaches {cell}.",
        "Track is in {filled} of {count} cells, and from A it reaches {cell}.",
        sum(board.puzzle.cols),
        filled=len(board.counted),
        cell=board.route[-1],
    )
    met = sum(status is CountStatus.MET for status in statuses.values())
    yield tr("Counts met: {met} of {lines}.", met=met, lines=len(statuses))
    if broken := [line for line, status in statuses.items() if status is CountStatus.BROKEN]:
        yield tr("Counts broken: {lines}.", lines=all_of(broken, _FEW))


def _cursor(scene: Scene) -> Iterator[Text]:
    if scene.cursor is not None and scene.pen_down:
        yield tr("Cursor at {cell}, pen down.", cell=scene.cursor)
    elif scene.cursor is not None:
        yield tr("Cursor at {cell}, pen up.", cell=scene.cursor)


def _notes(scene: Scene, most: int | None) -> Iterator[Text]:
    """Describes what lies between cells or over them, and so has no place in a row."""
    board, pencil = scene.board, scene.pencil
    if board.solved:
        return
    if board.walls:
        yield tr("Walls: {sides}.", sides=all_of(sorted(board.walls), most))
    if pencil and (
        tried := [*sorted(pencil.joins | pencil.walls), *sorted(pencil.empty | pencil.dots)]
    ):
        yield tr("In pencil: {places}.", places=all_of(tried, most))
    if scene.others:
        yield trn(
            "Another player is at {cells}.",
            "Other players are at {cells}.",
            len(scene.others),
            cells=all_of(sorted(set(scene.others.values())), _FEW),
        )


def _hint(highlight: Highlight | None) -> Iterator[Text]:
    if highlight is None:
        return
    if wrong := [*sorted(highlight.wrong_joins), *sorted(highlight.wrong_cells)]:
        yield tr("Mistakes: {places}.", places=all_of(wrong, _FEW))
    if walls := sorted(highlight.wrong_walls):
        yield tr("Wrong walls: {sides}.", sides=all_of(walls, _FEW))
    if join := highlight.join:
        yield tr("Hint: join {cell} to {other}.", cell=join.first, other=join.second)
    elif area := [*sorted(highlight.lines), *sorted(highlight.cells)]:
        yield tr("Hint: look at {places}.", places=all_of(area, _FEW))
    if broken := [*sorted(highlight.broken_lines), *sorted(highlight.broken_cells)]:
        yield tr("The assumption breaks at {places}.", places=all_of(broken, _FEW))


def _proved(scene: Scene) -> Iterator[Text]:
    board, known = scene.board, scene.known
    if board.solved:
        return
    if joins := sorted(known.joined - board.track):
        yield tr("Proved joins: {sides}.", sides=all_of(joins, _MANY))
    if track := sorted(known.track - board.counted):
        yield tr("Proved track: {cells}.", cells=all_of(track, _MANY))
    if empty := sorted(known.empty - board.empty):
        yield tr("Proved empty: {cells}.", cells=all_of(empty, _MANY))
    if closed := sorted(known.closed - board.walls):
        yield tr("Proved closed: {sides}.", sides=all_of(closed, _MANY))


def _board_text(scene: Scene, describe: Callable[[Board, Line], Text], *key: Text) -> Text:
    board = scene.board
    ending = tr("This is the solution.") if scene.gave_up else tr("Solved.")
    columns = (
        joined(" ", column_letter(line.at), _count(board, line))
        for line in board.puzzle.lines
        if line.axis is Axis.COLUMN
    )
    rows = (
        tr(
            "{row:capital}, {track}: {cells}.",
            row=line,
            track=_count(board, line),
            cells=describe(board, line),
        )
        for line in board.puzzle.lines
        if line.axis is Axis.ROW
    )
    return joined(
        "\n",
        joined(" ", _title(board.puzzle), ending if board.solved else None),
        *_cursor(scene),
        *key,
        tr("Columns: {counts}.", counts=joined("; ", *columns)),
        *rows,
    )


def _count(board: Board, line: Line) -> Text:
    filled, needed = board.filled(line), board.puzzle.count_of(line)
    match board.status(line):
        case CountStatus.MET:
            return tr("{filled} of {needed} met", filled=filled, needed=needed)
        case CountStatus.BROKEN if filled > needed:
            return tr("{filled} of {needed} over", filled=filled, needed=needed)
        case CountStatus.BROKEN:
            return tr("{filled} of {needed} blocked", filled=filled, needed=needed)
        case CountStatus.OPEN:
            return tr("{filled} of {needed}", filled=filled, needed=needed)


def _in_words(board: Board, row: Line) -> Text:
    """A row such as `A3 to C3 marked empty; D3 fixed up-right`. Blank cells are left out."""
    runs = []
    for holds, alike in groupby(board.puzzle.cells_in(row), lambda cell: _cell_words(board, cell)):
        first, *rest = alike
        if holds:
            cells = tr("{first} to {last}", first=first, last=rest[-1]) if rest else first
            runs.append(joined(" ", cells, holds))
    return joined("; ", *runs) or _BLANK


def _cell_words(board: Board, cell: Cell) -> Text:
    ends = board.ends.get(cell, frozenset())
    if cell in board.puzzle.pieces:
        return _FIXED[piece_name(board.puzzle.pieces[cell])]
    return joined(
        ", ",
        piece_label(ends) if ends else None,
        tr("marked empty") if cell in board.empty else None,
        tr("marked track") if cell in board.dots and not ends else None,
    )


def _in_letters(board: Board, row: Line) -> Text:
    """A row such as `A x, D URf`. At seven characters a cell at most, any 12×12 board fits."""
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
            said.append(f"{column_letter(cell.col)} {name}")
    return ", ".join(said) or _BLANK
