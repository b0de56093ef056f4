"""A puzzle as people copy it from a newspaper, in one text or with a box for each part."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from itertools import groupby

from ..errors import PuzzleError
from ..grid import Axis, Cell, Line, Piece, Side
from ..messages import ENGLISH, Language, Message, one_of, tr, trc
from ..puzzle import Puzzle, Terminal, check_size
from ..vocabulary import Vocabulary, unaccented
from .printed import line_named, with_headings, with_names
from .spelling import SIDE_WORDS, piece_at, plain, sides_in

EXAMPLE = "cols 2 1 3 1  rows 1 3 1 2  A A1 left  B D4 down  C2 DL"


class Part(Enum):
    COLUMNS = auto()
    ROWS = auto()
    A = auto()
    B = auto()
    PIECES = auto()


_COUNTS = (Part.COLUMNS, Part.ROWS)
_HEADINGS = {
    word: part
    for part, words in {
        Part.COLUMNS: "cols col columns column",
        Part.ROWS: "rows row",
        Part.A: "a start entry entrance",
        Part.B: "b end exit finish",
        Part.PIECES: "fixed pieces piece given givens",
    }.items()
    for word in words.split()
}
_FILLER = {"and", "at", "is", "are", "the", "of", "on", "to", "from", "in", "along", "edge"}
_FILLER |= {"terminal", "station", "village", "town", "enters", "exits", "leaves", "hand"}
_FILLER |= {"count", "counts", "clues", "totals", "numbers", "none"}

_CELL = re.compile(r"[a-z][1-9][0-9]?")
_SIZE = re.compile(r"(?<![a-z0-9])[0-9]{1,2} ?[x×] ?[0-9]{1,2}(?![0-9])")
# Anything else that is no separator is a word too, so that a ? for a count is never skipped.
_WORD = re.compile(r"[a-z][0-9]+|[a-z]+|[0-9]+|[^\s,;:=/\\|.()\[\]{}<>\"'`“”„‘’*_+&@·•→、。–—−-]")
_DOWN_THE_SIDE = re.compile(r"\bdown the (?=side|left|right)")
_USUAL_SIDES = {Axis.ROW: (Side.LEFT, Side.RIGHT), Axis.COLUMN: (Side.DOWN, Side.UP)}
"""The ends of each kind of line. Newspapers put a terminal at the first of them."""


def _meaning_of(word: str) -> object:
    if word in _FILLER:
        return "filler"
    if word in ("side", "across"):
        return word
    return _HEADINGS.get(word) or sides_in(word) or (word if len(word) == 1 else None)


PUZZLE_WORDS = Vocabulary(
    (
        # Translators: the heading of the column counts.
        trc("typed in a puzzle", "cols"),
        trc("typed in a puzzle", "rows"),
        # Translators: another name for terminal A.
        trc("typed in a puzzle", "start"),
        trc("typed in a puzzle", "end"),
        # Translators: the heading of the fixed pieces.
        trc("typed in a puzzle", "fixed"),
        # Translators: a side of a cell.
        trc("typed in a puzzle", "up"),
        trc("typed in a puzzle", "down"),
        trc("typed in a puzzle", "left"),
        trc("typed in a puzzle", "right"),
        trc("typed in a puzzle", "horizontal"),
        trc("typed in a puzzle", "vertical"),
        # Translators: where the row counts are printed.
        trc("typed in a puzzle", "side"),
        # Translators: small words that are skipped, such as and, station and counts.
        trc("typed in a puzzle", "the"),
    ),
    _meaning_of,
    labels={str(side): side for side in Side},
    has_cells=True,
)
_typed = PUZZLE_WORDS.example

_UNREADABLE = {
    Part.COLUMNS: tr("The column counts must be whole numbers, such as 2 1 3 1."),
    Part.ROWS: tr("The row counts must be whole numbers, such as 1 3 1 2."),
    Part.A: tr(
        "Terminal A must be a cell and its outer side, such as {example}, or just {line}.",
        example=_typed("A1 left"),
        line=Line(Axis.ROW, 0),
    ),
    Part.B: tr(
        "Terminal B must be a cell and its outer side, such as {example}, or just {line}.",
        example=_typed("D4 down"),
        line=Line(Axis.COLUMN, 3),
    ),
    Part.PIECES: tr("Each fixed piece must be a cell and two sides, such as C2 DL or C2 ┐."),
}
_MISSING = {
    Part.COLUMNS: tr(
        "The column counts are missing. Give them like this: {example}",
        example=_typed("cols 2 1 3 1"),
    ),
    Part.ROWS: tr(
        "The row counts are missing. Give them like this: {example}", example=_typed("rows 1 3 1 2")
    ),
    Part.A: tr("Terminal A is missing. Give it like this: {example}", example=_typed("A A1 left")),
    Part.B: tr("Terminal B is missing. Give it like this: {example}", example=_typed("B D4 down")),
}
_STRAY_WORD = {
    Part.COLUMNS: tr("I do not know the word after the column counts. Leave it out."),
    Part.ROWS: tr("I do not know the word after the row counts. Leave it out."),
}
_TWICE = {
    Part.COLUMNS: tr("The column counts are given twice. Give one puzzle at a time."),
    Part.ROWS: tr("The row counts are given twice. Give one puzzle at a time."),
    Part.A: tr("Terminal A is given twice."),
    Part.B: tr("Terminal B is given twice."),
}


def in_english(text: str, language: Language) -> str:
    return PUZZLE_WORDS.in_english(unaccented(plain(text)), language)


def parts_in(text: str) -> set[Part]:
    """Which of the counts and terminals `text` has a heading for."""
    words = _words(text)
    return {part for at in range(len(words)) if (part := _heading_at(words, at))}


def read_typed(text: str) -> Puzzle:
    words = _words(text)
    if not any(_HEADINGS.get(word) in _COUNTS for word in words):
        words = with_headings(words)
    found: dict[Part, list[str]] = {Part.PIECES: []}
    part = Part.PIECES
    for word in words[_title_length(words) :]:
        if (heading := _HEADINGS.get(word)) is None:
            if _starts_pieces(word, part, found[part]):
                part = Part.PIECES
            found[part].append(word)
        elif heading is not part or found[part]:
            if heading in _TWICE and heading in found:
                raise PuzzleError(_TWICE[heading])
            part = heading
            found.setdefault(part, [])
    return _puzzle(found)


def read_parts(
    columns: str, rows: str, a: str, b: str, pieces: str = "", *, language: Language = ENGLISH
) -> Puzzle:
    """From a form with a box for each part. A box may repeat its own heading."""
    texts = (in_english(text, language) for text in (columns, rows, a, b, pieces))
    boxes = zip(Part, texts, strict=True)
    return _puzzle(
        {part: [w for w in _words(text) if _HEADINGS.get(w) is not part] for part, text in boxes}
    )


def _words(text: str) -> list[str]:
    words = _WORD.findall(_SIZE.sub(" ", _DOWN_THE_SIDE.sub("", plain(text).lower())))
    named = with_names([word for word in words if word not in _FILLER])
    return [word for word in named if word != "side"]


def _is_position(word: str) -> bool:
    return bool(_CELL.fullmatch(word) or line_named(word) or word.isdecimal())


def _heading_at(words: list[str], at: int) -> Part | None:
    """The counts or terminal that a word heads. In "a hard one", the `a` heads nothing."""
    part = _HEADINGS.get(words[at])
    if part not in (Part.A, Part.B):
        return part if part in _COUNTS else None
    following = words[at + 1 : at + 3]
    others = [word for word in following if word not in SIDE_WORDS]
    has_side = others != following
    if others and _is_position(others[0]) and (has_side or not others[0].isdecimal()):
        return part
    return None


def _title_length(words: list[str]) -> int:
    starts = (
        at for at, word in enumerate(words) if _CELL.fullmatch(word) or _heading_at(words, at)
    )
    return next(starts, 0)


def _starts_pieces(word: str, part: Part, so_far: list[str]) -> bool:
    """Pieces need no heading: they begin with a cell that the part before has no use for."""
    if part is Part.PIECES or not _CELL.fullmatch(word):
        return False
    return part in _COUNTS or any(map(_is_position, so_far))


def _puzzle(found: Mapping[Part, list[str]]) -> Puzzle:
    for part, message in _MISSING.items():
        if not found.get(part):
            raise PuzzleError(message)
    cols, rows = (_counts(part, found[part]) for part in _COUNTS)
    check_size(len(cols), len(rows))
    pieces = _pieces(found[Part.PIECES])
    a, b = (
        _terminal(part, found[part], len(cols), len(rows), dict(pieces))
        for part in (Part.A, Part.B)
    )
    return Puzzle(cols, rows, a, b, pieces)


def _counts(part: Part, words: list[str]) -> tuple[int, ...]:
    if len(words) > 1 and words[-1] in ("left", "right"):  # It began "right side 1 3 1 2".
        words = words[:-1]
    if len(words) == 1:  # The counts are run together, as in 2131.
        words = list(words[0])
    if not all(re.fullmatch("[0-9]{1,6}", word) for word in words):
        stray = re.fullmatch(r"(?:(?:[0-9]+ ){3,}|[0-9]{3,} )[a-z]{2}[a-z ]*", " ".join(words))
        raise PuzzleError(_STRAY_WORD[part] if stray else _UNREADABLE[part])
    return tuple(map(int, words))


def _terminal(
    part: Part, words: list[str], width: int, height: int, pieces: Mapping[Cell, Piece]
) -> Terminal:
    sides = [SIDE_WORDS[word] for word in words if word in SIDE_WORDS]
    others = [word for word in words if word not in SIDE_WORDS]
    if len(others) != 1 or len(sides) > 1:
        raise PuzzleError(_UNREADABLE[part])
    if line := _line_of(others[0], sides):
        ends = _ends_of(line, width, height)
        if sides:
            ends = [end for end in ends if end.side in sides]
        if not ends:
            raise PuzzleError(_UNREADABLE[part])
        # A fixed piece that runs off the grid shows which end is meant.
        return max(ends, key=lambda end: end.side in pieces.get(end.cell, ()))
    if not _CELL.fullmatch(others[0]):
        raise PuzzleError(_UNREADABLE[part])
    cell = Cell.named(others[0])

    def is_inside(cell: Cell) -> bool:
        return 0 <= cell.col < width and 0 <= cell.row < height

    if sides or not is_inside(cell):  # a `Puzzle` says what is wrong with either
        return Terminal(cell, sides[0] if sides else Side.LEFT)
    outer = [side for side in Side if not is_inside(cell.step(side))]
    outer = [side for side in outer if side in pieces.get(cell, ())] or outer
    if len(outer) != 1:
        raise PuzzleError(_no_one_side(part.name, cell, outer))
    return Terminal(cell, outer[0])


def _line_of(word: str, sides: list[Side]) -> Line | None:
    """The line in `row 2`, or in `left 2`, where the side tells a row from a column."""
    if sides and re.fullmatch("[1-9][0-9]?", word):
        axis = Axis.ROW if sides[0] in _USUAL_SIDES[Axis.ROW] else Axis.COLUMN
        return Line(axis, int(word) - 1)
    return line_named(word)


def _ends_of(line: Line, width: int, height: int) -> list[Terminal]:
    if line.axis is Axis.ROW:
        cells = Cell(0, line.at), Cell(width - 1, line.at)
    else:
        cells = Cell(line.at, height - 1), Cell(line.at, 0)
    if line.at >= (height if line.axis is Axis.ROW else width):
        last = Cell(width - 1, height - 1)
        raise PuzzleError(
            tr("There is no such row: cells run from A1 to {last}.", last=last)
            if line.axis is Axis.ROW
            else tr("There is no such column: cells run from A1 to {last}.", last=last)
        )
    return list(map(Terminal, cells, _USUAL_SIDES[line.axis]))


def _no_one_side(name: str, cell: Cell, outer: list[Side]) -> Message:
    if not outer:
        return tr("Terminal {name} is at {cell}, which is not on the border.", name=name, cell=cell)
    return tr(
        "Terminal {name} is in the corner {cell}, so give its side too: {sides}.",
        name=name,
        cell=cell,
        sides=one_of(outer),
    )


def _pieces(words: list[str]) -> frozenset[tuple[Cell, Piece]]:
    runs = [list(run) for _, run in groupby(words, lambda word: bool(_CELL.fullmatch(word)))]
    if runs and not _CELL.fullmatch(runs[0][0]):
        raise PuzzleError(_UNREADABLE[Part.PIECES])
    pieces = set()
    for (name, *others), ends in zip(runs[::2], [*runs[1::2], []], strict=False):
        cell = Cell.named(name)
        pieces.add((cell, piece_at(cell, [] if others else ends)))
    return frozenset(pieces)
