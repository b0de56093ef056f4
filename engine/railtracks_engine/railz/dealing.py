"""A deal: the opening board and every tile to come. All of a game's luck is here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ..errors import PuzzleError
from ..grid import Cell, piece_name
from ..messages import tr
from .tiles import SHAPES, TILES, Kind, Tile

SIZE = 7
CELLS = tuple(Cell(col, row) for row in range(SIZE) for col in range(SIZE))
CYCLES = 4

_SHAPES_BY_NAME = {piece_name(piece): piece for piece in SHAPES}


@dataclass(frozen=True)
class Deal:
    """A `Deal` that exists is one that `deal` could have made, with any number of cycles."""

    opening: Mapping[Cell, Tile] = field(hash=False)
    tiles: tuple[Tile, ...]

    def __post_init__(self) -> None:
        self._check_opening()
        cycles = (self.tiles[at : at + len(TILES)] for at in range(0, len(self.tiles), len(TILES)))
        if not self.tiles or any(set(cycle) != set(TILES) for cycle in cycles):
            raise PuzzleError(tr("Each cycle of a deal holds each of the 18 tiles once."))

    def to_json(self) -> dict[str, Any]:
        return {
            "opening": {str(cell): piece_name(tile.piece) for cell, tile in self.opening.items()},
            "tiles": [[piece_name(piece), kind.value] for piece, kind in self.tiles],
        }

    @classmethod
    def from_json(cls, data: Any) -> Deal:
        """The inverse of `to_json`. Raises `PuzzleError`."""
        try:
            opening = {
                Cell.named(cell): Tile(_SHAPES_BY_NAME[shape], Kind.NORMAL)
                for cell, shape in data["opening"].items()
            }
            tiles = tuple(Tile(_SHAPES_BY_NAME[shape], Kind(kind)) for shape, kind in data["tiles"])
        except (AttributeError, KeyError, TypeError, ValueError):
            example = '{"opening": {"C1": "UR", …}, "tiles": [["UR", "bonus"], …]}'
            raise PuzzleError(tr("A deal looks like {example}.", example=example)) from None
        return cls(opening, tiles)

    def _check_opening(self) -> None:
        rows = Counter(cell.row for cell in self.opening)
        if self.opening.keys() - CELLS or len(rows) != SIZE or len(self.opening) != SIZE + 1:
            raise PuzzleError(
                tr("An opening has two tiles in one row and one in each of the others.")
            )
        tiles = Counter(self.opening.values())
        if any(tile.kind is not Kind.NORMAL or count > len(Kind) for tile, count in tiles.items()):
            raise PuzzleError(tr("An opening has only normal tiles, at most three of a shape."))


def deal(rng: Random) -> Deal:
    drawn = rng.sample(TILES, SIZE + 1)
    doubled = rng.randrange(SIZE)
    cells = [
        Cell(col, row)
        for row in range(SIZE)
        for col in sorted(rng.sample(range(SIZE), 2 if row == doubled else 1))
    ]
    opening = {cell: Tile(tile.piece, Kind.NORMAL) for cell, tile in zip(cells, drawn, strict=True)}
    return Deal(opening, tuple(t for _ in range(CYCLES) for t in rng.sample(TILES, len(TILES))))
