"""A puzzle as it is set: counts, terminals and fixed pieces.

A `Puzzle` that exists is well formed. Whether it has one solution is the solver's question.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from .errors import PuzzleError
from .grid import Axis, Cell, Join, Line, Piece, Side
from .messages import Message, tr, trn

MIN_SIZE = 3
MAX_SIZE = 20


def check_size(width: int, height: int) -> None:
    if not (MIN_SIZE <= width <= MAX_SIZE and MIN_SIZE <= height <= MAX_SIZE):
        raise PuzzleError(
            tr(
                "The grid is {width}×{height}; sizes run from {least}×{least} to {most}×{most}.",
                width=width,
                height=height,
                least=MIN_SIZE,
                most=MAX_SIZE,
            )
        )


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def label(self) -> Message:
        return _LEVEL_LABELS[self]


_LEVEL_LABELS = {
    Level.EASY: tr("Easy"),
    Level.MEDIUM: tr("Medium"),
    Level.HARD: tr("Hard"),
    Level.EXPERT: tr("Expert"),
}


class Terminal(NamedTuple):
    """Where the line enters the grid: a border cell, and its side that faces out."""

    cell: Cell
    side: Side


@dataclass(frozen=True)
class Puzzle:
    cols: tuple[int, ...]
    rows: tuple[int, ...]
    a: Terminal
    b: Terminal
    fixed: frozenset[tuple[Cell, Piece]] = frozenset()

    def __post_init__(self) -> None:
        self._check_counts()
        self._check_terminals()
        self._check_pieces()
        self._check_ends()

    @property
    def width(self) -> int:
        return len(self.cols)

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.col < len(self.cols) and 0 <= cell.row < len(self.rows)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Row by row."""
        return tuple(Cell(col, row) for row in range(self.height) for col in range(self.width))

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        columns = (Line(Axis.COLUMN, col) for col in range(self.width))
        return (*columns, *(Line(Axis.ROW, row) for row in range(self.height)))

    def cells_in(self, line: Line) -> tuple[Cell, ...]:
        if line.axis is Axis.COLUMN:
            return self.cells[line.at :: self.width]
        return self.cells[line.at * self.width : (line.at + 1) * self.width]

    def count_of(self, line: Line) -> int:
        return (self.cols if line.axis is Axis.COLUMN else self.rows)[line.at]

    @cached_property
    def counts(self) -> Mapping[Line, tuple[frozenset[Cell], int]]:
        """Each line's cells, and how many of them hold track."""
        return {line: (frozenset(self.cells_in(line)), self.count_of(line)) for line in self.lines}

    @cached_property
    def pieces(self) -> Mapping[Cell, Piece]:
        """The fixed pieces by cell."""
        return dict(self.fixed)

    @cached_property
    def fixed_joins(self) -> frozenset[Join]:
        return frozenset(
            Join.between(cell, cell.step(side))
            for cell, piece in self.fixed
            for side in piece
            if cell.step(side) in self
        )

    def _check_counts(self) -> None:
        check_size(self.width, self.height)
        for line in self.lines:
            count, room = self.count_of(line), len(self.cells_in(line))
            if not 0 <= count <= room:
                raise PuzzleError(
                    trn(
                        "The count of {line} is {given}, but it has {count} cell.",
                        "The count of {line} is {given}, but it has {count} cells.",
                        room,
                        line=line,
                        given=str(count),
                    )
                )
        if sum(self.cols) != sum(self.rows):
            raise PuzzleError(
                tr(
                    "The column counts add up to {columns}, but the row counts to {rows}.",
                    columns=sum(self.cols),
                    rows=sum(self.rows),
                )
            )

    def _check_terminals(self) -> None:
        for name, (cell, side) in (("A", self.a), ("B", self.b)):
            if cell not in self:
                raise PuzzleError(
                    tr("Terminal {name} is at {cell}, outside the grid.", name=name, cell=cell)
                )
            if cell.step(side) in self:
                raise PuzzleError(
                    tr(
                        "Terminal {name} is not on the border: {cell} {direction} is inside.",
                        name=name,
                        cell=cell,
                        direction=side,
                    )
                )
            if cell in self.pieces and side not in self.pieces[cell]:
                raise PuzzleError(
                    tr(
                        "The fixed piece at {cell} does not meet terminal {name}.",
                        cell=cell,
                        name=name,
                    )
                )
        if self.a == self.b:
            raise PuzzleError(tr("Terminals A and B are in the same place."))

    def _check_pieces(self) -> None:
        if len(self.pieces) != len(self.fixed):
            raise PuzzleError(tr("A cell has two fixed pieces."))
        for cell, piece in sorted(self.pieces.items()):
            if cell not in self:
                raise PuzzleError(tr("The fixed piece at {cell} is outside the grid.", cell=cell))
            if len(piece) != 2:
                raise PuzzleError(
                    tr("The fixed piece at {cell} needs two different ends.", cell=cell)
                )
            for side in sorted(piece):
                beside = cell.step(side)
                if beside not in self and (cell, side) not in (self.a, self.b):
                    raise PuzzleError(
                        tr(
                            "The fixed piece at {cell} runs {direction} off the grid.",
                            cell=cell,
                            direction=side,
                        )
                    )
                if beside in self.pieces and side.opposite not in self.pieces[beside]:
                    raise PuzzleError(
                        tr(
                            "The fixed pieces at {cell} and {other} do not meet.",
                            cell=cell,
                            other=beside,
                        )
                    )

    def _check_ends(self) -> None:
        ends = Counter(cell for join in self.fixed_joins for cell in join)
        ends.update((self.a.cell, self.b.cell))
        for cell in sorted(ends):
            if ends[cell] > 2:
                raise PuzzleError(
                    tr("The fixed pieces beside {cell} give it more than two ends.", cell=cell)
                )
