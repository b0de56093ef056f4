"""The eighteen tiles: six shapes in each of three kinds."""

from __future__ import annotations

from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from ..grid import Piece, Side


class Kind(StrEnum):
    NORMAL = "normal"
    BONUS = "bonus"
    BROKEN = "broken"


class Tile(NamedTuple):
    piece: Piece
    kind: Kind


SHAPES: tuple[Piece, ...] = tuple(frozenset(sides) for sides in combinations(Side, 2))
TILES = tuple(Tile(piece, kind) for kind in Kind for piece in SHAPES)
"""One cycle, in the order it is always shown in."""
