"""The nouns of a grid: sides, cells, joins and lines. A1 is top left; indexes start at 0."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from .errors import RailTracksError
from .messages import Message, tr, trc


class Side(StrEnum):
    """A side of a cell, which is also the direction of a step across it."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def letter(self) -> str:
        return self.name[0]

    @property
    def opposite(self) -> Side:
        return _OPPOSITES[self]

    @property
    def label(self) -> Message:
        return _SIDE_LABELS[self]


_SIDE_LABELS = {
    Side.UP: trc("direction", "up"),
    Side.DOWN: trc("direction", "down"),
    Side.LEFT: trc("direction", "left"),
    Side.RIGHT: trc("direction", "right"),
}
_OFFSETS = {Side.UP: (0, -1), Side.DOWN: (0, 1), Side.LEFT: (-1, 0), Side.RIGHT: (1, 0)}
_SIDES = {offset: side for side, offset in _OFFSETS.items()}
_OPPOSITES = {side: _SIDES[-across, -down] for side, (across, down) in _OFFSETS.items()}
_CELL_NAME = re.compile(r"([A-Za-z])([1-9][0-9]?)")

Piece = frozenset[Side]
"""The sides by which track leaves a cell: two for a whole piece."""


def piece_name(piece: Piece) -> str:
    """Such as `UR`: always in the order U, D, L, R."""
    return "".join(side.letter for side in Side if side in piece)


def column_letter(col: int) -> str:
    return chr(ord("A") + col)


class Cell(NamedTuple):
    col: int
    row: int

    def __str__(self) -> str:
        return f"{column_letter(self.col)}{self.row + 1}"

    @classmethod
    def named(cls, name: str) -> Cell:
        match = _CELL_NAME.fullmatch(name)
        if not match:
            raise RailTracksError(tr("A cell is a column letter and a row number, such as B3."))
        return cls(ord(match[1].upper()) - ord("A"), int(match[2]) - 1)

    def step(self, side: Side) -> Cell:
        across, down = _OFFSETS[side]
        return Cell(self.col + across, self.row + down)

    def side_towards(self, other: Cell) -> Side | None:
        """The side shared with `other`, or None if they are not neighbours."""
        return _SIDES.get((other.col - self.col, other.row - self.row))


class Join(NamedTuple):
    """The side between two neighbouring cells. `first` is the left or upper one."""

    first: Cell
    second: Cell

    def __str__(self) -> str:
        return f"{self.first}–{self.second}"

    @classmethod
    def between(cls, one: Cell, other: Cell) -> Join:
        return cls(one, other) if one < other else cls(other, one)


def joins_along(cells: Iterable[Cell]) -> list[Join]:
    return [Join.between(one, other) for one, other in pairwise(cells)]


class Axis(StrEnum):
    COLUMN = "column"
    ROW = "row"


class Line(NamedTuple):
    """A row or a column."""

    axis: Axis
    at: int

    def __str__(self) -> str:
        return str(self.label)

    @property
    def label(self) -> Message:
        if self.axis is Axis.COLUMN:
            return tr("column {letter}", letter=column_letter(self.at))
        return tr("row {number}", number=self.at + 1)
