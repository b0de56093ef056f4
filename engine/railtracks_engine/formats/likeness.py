"""Whether one puzzle is another in disguise."""

import hashlib
import json
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from ..grid import Cell
from ..puzzle import Puzzle

_SHARE = 0.75
"""So much of a long line, in one stretch, gives the rest away."""
_CHANCE = 24
"""Fewer cells than this can take the same turns by chance."""
_CROPPED = 2

_MIRRORED = str.maketrans("LR", "RL")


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


def same_clues(puzzle: Puzzle, daily: Puzzle) -> bool:
    """Whether the counts are the same, however padded with empty lines, turned or mirrored."""
    return _bare_counts(puzzle) == _bare_counts(daily)


def holds_line(solution: Sequence[Cell], daily_solution: Sequence[Cell]) -> bool:
    """Whether `solution` shows nearly all of the daily's line, however placed, turned or mirrored.

    It may run on past the daily's ends, stop short of them, or be stretched across added lines.
    """
    line, daily = tuple(solution), tuple(daily_solution)
    turns = _turns(line)
    for stretch in _telling_stretches(daily):
        at = turns.find(stretch)
        if at >= 0 and _crowd(line[at : at + len(stretch) + 2], line) <= len(daily):
            return True
    return _turns(_squeezed(line)) in _views(_turns(_squeezed(daily)))


def _bare_counts(puzzle: Puzzle) -> list[bytes]:
    trimmed = (bytes(counts).strip(b"\0") for counts in (puzzle.cols, puzzle.rows))
    return sorted(min(counts, counts[::-1]) for counts in trimmed)


@lru_cache(maxsize=128)
def _turns(line: tuple[Cell, ...]) -> str:
    """Left, right or straight on, at each cell but the ends: the same wherever the line lies."""
    return "".join(
        "SRL"[(at.col - last.col) * (to.row - at.row) - (at.row - last.row) * (to.col - at.col)]
        for last, at, to in zip(line, line[1:], line[2:], strict=False)
    )


def _views(turns: str) -> set[str]:
    """From either end, and in a mirror."""
    mirrored = turns.translate(_MIRRORED)
    return {turns, turns[::-1], mirrored, mirrored[::-1]}


def _crowd(stretch: tuple[Cell, ...], line: tuple[Cell, ...]) -> int:
    """How much of `line` is in the box around `stretch`. Padding stays outside, unlike chance."""
    cols, rows = (range(min(axis), max(axis) + 1) for axis in zip(*stretch, strict=True))
    return sum(col in cols and row in rows for col, row in line)


def _telling_stretches(daily: tuple[Cell, ...]) -> set[str]:
    turns = _turns(daily)
    cells = min(max(ceil(len(daily) * _SHARE), _CHANCE), len(daily) - _CROPPED)
    length = max(cells - 2, 1)
    return {
        view[at : at + length] for view in _views(turns) for at in range(len(view) - length + 1)
    }


@lru_cache(maxsize=128)
def _squeezed(line: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Without the rows and columns that the line only crosses."""
    corners = [cell for cell, turn in zip(line[1:], _turns(line), strict=False) if turn != "S"]
    kept = [*line[:1], *corners, *line[-1:]]
    cols = {col: at for at, col in enumerate(sorted({cell.col for cell in kept}))}
    rows = {row: at for at, row in enumerate(sorted({cell.row for cell in kept}))}
    return tuple(Cell(cols[col], rows[row]) for col, row in line if col in cols and row in rows)
