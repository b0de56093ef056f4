"""How one cell of Railz! looks: its tile, its station, a dashed plan or its name."""

from __future__ import annotations

from math import copysign

from railtracks_engine.grid import Piece
from railtracks_engine.railz import Kind, Tile
from railtracks_renderer.canvas import signs, track
from railtracks_renderer.canvas.stencils import CENTRE, Pen, Point, stencil, towards
from railtracks_renderer.canvas.themes import Colours
from railtracks_renderer.canvas.tiles import Layer


def face(tile: Tile, colours: Colours) -> tuple[str, list[Layer]]:
    """A tile's ground and layers: a bonus tile has a star, a broken one a gap and a bolt."""
    piece, kind = tile
    if kind is Kind.NORMAL:
        return colours.cell, list(track.own(piece, piece, colours))
    start, end = sorted(piece)
    # The sign stands clear of the track, which must stay readable in the smallest slot.
    if end is start.opposite:
        at = towards(start, 0.25, 0.28)
    else:
        x, y = track.course(start, end, 0.5)
        at = copysign(0.26, -x), copysign(0.25, -y)
    if kind is Kind.BONUS:
        return colours.hint_cell, [
            *track.own(piece, piece, colours),
            (colours.fixed_rail, signs.star(at, 0.245)),
            (colours.gold, signs.star(at, 0.17)),
        ]
    across = track.course(start, end, 0.5, -0.26), track.course(start, end, 0.5, 0.26)
    return colours.bad_cell, [
        *track.laid(piece, piece, colours.faint, colours.rail),
        (colours.bad_cell, signs.crack(*across, 0.085)),
        (colours.bad, signs.lightning(at, 0.22)),
    ]


def cell_look(
    colours: Colours, tile: Tile | None, *, station: bool = False, plan: Piece | None = None
) -> tuple[str, list[Layer]]:
    ground, layers = face(tile, colours) if tile else (colours.cell, [])
    layers.insert(0, (colours.grid, signs.GRID_LINES))
    if plan and not tile:
        layers.append((colours.good, track.dashed_rails(plan, plan)))
    if station:
        piece = tile.piece if tile else plan
        layers += station_sign(colours, _clear_of(piece) if piece else None)
    return ground, layers


def station_sign(colours: Colours, corner: Point | None) -> list[Layer]:
    """A frame and a house, which shrinks into `corner` to leave the middle for something else."""
    at, size = (corner, 0.62) if corner else (CENTRE, 1.05)
    return [
        (colours.ghost, signs.outline(0.5, 0.07, 0)),
        (colours.cell, _house(at, size * 1.2)),
        (colours.ghost, _house(at, size)),
        (colours.cell, signs.square((at[0], at[1] + 0.17 * size), 0.1 * size, 0)),
    ]


def name_tag(colours: Colours, name: str) -> list[Layer]:
    return [(colours.cursor, _tag()), (colours.cell, signs.label(name, CENTRE, 0.42, True))]


def _clear_of(piece: Piece) -> Point:
    """The corner that a tile's own sign leaves free, where a station can be drawn."""
    start, end = sorted(piece)
    if end is start.opposite:
        return towards(end, 0.28, 0.28)
    x, y = track.course(start, end, 0.5)
    return copysign(0.3, x), copysign(0.3, y)


@stencil
def _house(pen: Pen, at: Point, size: float) -> None:
    right = [(0, -0.32), (0.34, -0.02), (0.24, -0.02), (0.24, 0.27)]
    corners = [*right, *((-x, y) for x, y in reversed(right))]
    pen.polygon([(at[0] + x * size, at[1] + y * size) for x, y in corners])


@stencil
def _tag(pen: Pen) -> None:
    pen.box(CENTRE, 0.34, 0.23, 0.1)
