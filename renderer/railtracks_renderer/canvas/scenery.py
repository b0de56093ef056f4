"""The stations, and the trees beside a finished line. `tools.artwork` copies them to the page."""

from __future__ import annotations

from railtracks_engine.grid import Cell

from . import signs
from .stencils import Pen, Point, stencil
from .themes import Colours
from .tiles import Layer


@stencil
def _walls(pen: Pen) -> None:
    pen.box((0, 0.08), 0.26, 0.22)
    pen.box((0, 0.305), 0.35, 0.035, 0.03)


@stencil
def _roof(pen: Pen) -> None:
    pen.polygon([(-0.36, -0.12), (-0.22, -0.35), (0.22, -0.35), (0.36, -0.12)])


def station(name: str, colours: Colours) -> list[Layer]:
    """A building with the letter on it, so that nobody takes it for the name of a column."""
    letter = signs.label(name, (0, 0.1), 0.38, True)
    return [(colours.station, _walls()), (colours.livery, _roof()), (colours.page, letter)]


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


COPSES = (  # each tree's crown, place and size
    ((_fir, (0, -0.02), 0.27),),
    (),
    ((_oak, (0.04, 0), 0.23),),
    ((_fir, (-0.17, -0.1), 0.2), (_fir, (0.17, 0.1), 0.22)),
    (),
    ((_oak, (0.17, -0.13), 0.17), (_fir, (-0.15, 0.1), 0.22)),
    (),
)


def copse(number: int, colours: Colours) -> list[Layer]:
    layers = []
    for crown, at, size in COPSES[number % len(COPSES)]:
        layers += [(colours.sleeper, _trunk(at, size)), (colours.tree, crown(at, size))]
    return layers


def trees(cell: Cell, colours: Colours) -> list[Layer]:
    """A cell's trees. They look scattered, but the same cell always has the same ones."""
    return copse(cell.col * 3 + cell.row**2 + cell.col * cell.row, colours)
