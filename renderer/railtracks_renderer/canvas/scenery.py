"""Trees, for the cells beside a finished line."""

from __future__ import annotations

from railtracks_engine.grid import Cell

from .stencils import Pen, Point, stencil
from .themes import Colours
from .tiles import Layer


@stencil
def _fir(pen: Pen, at: Point, size: float) -> None:
    x, y = at
    for top, bottom, reach in ((-1, -0.15, 0.45), (-0.6, 0.3, 0.62), (-0.2, 0.75, 0.78)):
        foot = y + bottom * size
        pen.polygon([(x, y + top * size), (x + reach * size, foot), (x - reach * size, foot)])


@stencil
def _oak(pen: Pen, at: Point, size: float) -> None:
    for across, down in ((0, -0.4), (-0.38, 0.18), (0.38, 0.18), (0, 0.2)):
        pen.disc((at[0] + across * size, at[1] + down * size), 0.5 * size)


@stencil
def _trunk(pen: Pen, at: Point, size: float) -> None:
    pen.box((at[0], at[1] + 0.8 * size), 0.12 * size, 0.3 * size)


_COPSES = (  # each tree's crown, place and size
    ((_fir, (0, -0.02), 0.27),),
    (),
    ((_oak, (0.04, 0), 0.23),),
    ((_fir, (-0.17, -0.1), 0.2), (_fir, (0.17, 0.1), 0.22)),
    (),
    ((_oak, (0.17, -0.13), 0.17), (_fir, (-0.15, 0.1), 0.22)),
    (),
)


def trees(cell: Cell, colours: Colours) -> list[Layer]:
    """They look scattered, but a cell always has the same ones."""
    copse = _COPSES[(cell.col * 3 + cell.row**2 + cell.col * cell.row) % len(_COPSES)]
    layers = []
    for crown, at, size in copse:
        layers += [(colours.sleeper, _trunk(at, size)), (colours.tree, crown(at, size))]
    return layers
