"""A puzzle as JSON, which is also how puzzles are stored."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ..errors import PuzzleError, RailTracksError
from ..grid import Cell, Piece, piece_name
from ..messages import joined, tr
from ..puzzle import Puzzle, Terminal
from .spelling import SIDE_WORDS, piece_at

_PUNCTUATION = str.maketrans("“”„‟‘’", '""""\'\'')


def read_json(text: str) -> Puzzle:
    return puzzle_from_json(_parse_json(text))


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
        raise PuzzleError(tr('A puzzle is a JSON object with "cols", "rows", "a" and "b".'))
    fields = {str(key).strip().lower(): value for key, value in data.items()}
    for key in ("cols", "rows", "a", "b"):
        if key not in fields:
            raise PuzzleError(tr('The puzzle has no "{key}".', key=key))
    return Puzzle(
        _counts("cols", fields["cols"]),
        _counts("rows", fields["rows"]),
        _terminal("a", fields["a"]),
        _terminal("b", fields["b"]),
        _pieces(fields.get("fixed") or {}),
    )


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
            message = tr("There is more text after the puzzle. Give one at a time.")
        else:
            message = tr(
                "The puzzle is not valid JSON at character {number}. "
                "Look there for a missing quote, comma or bracket.",
                number=error.pos + 1,
            )
    except PuzzleError:
        raise
    except (RecursionError, ValueError):
        message = tr(
            "The puzzle is not valid JSON: it is nested too deeply or holds a huge number."
        )
    raise PuzzleError(message)


def _mended(text: str) -> str:
    """JSON as people type it: curly or single quotes, and a comma after the last item."""
    return re.sub(r", ?(?=[]}])", "", text.translate(_PUNCTUATION).replace("'", '"'))


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise PuzzleError(tr("The JSON gives one key twice, with different values."))
    return fields


def _words(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _counts(key: str, value: object) -> tuple[int, ...]:
    value = _words(value)
    if isinstance(value, list | tuple):
        found = [re.fullmatch(r" *(-?[0-9]{1,6})(?:\.0*)? *", str(count)) for count in value]
        if all(found):
            return tuple(int(match[1]) for match in found if match)
    raise PuzzleError(tr('"{key}" must be a list of whole numbers, such as [1, 4, 2].', key=key))


def _terminal(key: str, value: object) -> Terminal:
    match _words(value):
        case [str(cell), str(side)] if side.strip().lower() in SIDE_WORDS:
            return Terminal(_cell(key, cell), SIDE_WORDS[side.strip().lower()])
    raise PuzzleError(
        tr(
            '"{key}" must be a cell and a side (up, down, left or right), such as ["A4", "left"].',
            key=key,
        )
    )


def _cell(key: str, name: object) -> Cell:
    try:
        return Cell.named(str(name).strip())
    except RailTracksError as error:
        cause = tr('"{key}" names something that is not a cell.', key=key)
        raise PuzzleError(joined(" ", cause, error.message)) from None


def _pieces(value: object) -> frozenset[tuple[Cell, Piece]]:
    if not isinstance(value, Mapping):
        raise PuzzleError(
            tr('"fixed" must give cells their pieces, such as {example}.', example='{"E1": "DR"}')
        )
    pieces = set()
    for name, letters in value.items():
        cell = _cell("fixed", name)
        words = re.findall(r"[^ ,-]+", letters.lower()) if isinstance(letters, str) else []
        pieces.add((cell, piece_at(cell, words)))
    return frozenset(pieces)
