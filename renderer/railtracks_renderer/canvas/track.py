"""Track: ballast, sleepers and rails, along straights and quarter circles.

Each shape takes the `piece` that sets the course and the `ends` of it to draw, so one half of a
curve can be laid and the other a ghost. Unless a piece has two ends, each runs to the centre.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, pi, sin

from railtracks_engine.grid import Piece, Side

from .stencils import OUTWARD, Pen, Point, stencil
from .themes import Colours
from .tiles import Layer

_GAUGE = 0.135  # from the middle of the track to the middle of a rail
_RAIL = 0.034  # this and the next two are half widths
_SLEEPER = 0.245
_BALLAST = 0.31
_SLEEPER_THICKNESS = 0.11
_SEGMENTS = 12


def course(start: Side, end: Side, share: float, aside: float = 0) -> Point:
    """The point `share` of the way through a cell, `aside` from the middle of the track."""
    (x1, y1), (x2, y2) = OUTWARD[start], OUTWARD[end]
    if end is start.opposite:
        return x1 * (0.5 - share) - y1 * aside, y1 * (0.5 - share) + x1 * aside
    radius, angle = 0.5 + aside, share * pi / 2
    first, second = 0.5 - radius * sin(angle), 0.5 - radius * cos(angle)
    return x1 * first + x2 * second, y1 * first + y2 * second


def _halves(piece: Piece, ends: Piece) -> Iterator[tuple[Side, Side]]:
    for start in ends:
        (end,) = piece - {start} if len(piece) == 2 else (start.opposite,)
        yield start, end


def _band(pen: Pen, way: tuple[Side, Side], span: Point, aside: float, reach: float) -> None:
    shares = [span[0] + (span[1] - span[0]) * step / _SEGMENTS for step in range(_SEGMENTS + 1)]
    near = [course(*way, share, aside - reach) for share in shares]
    far = [course(*way, share, aside + reach) for share in reversed(shares)]
    pen.polygon(near + far)


@stencil
def ballast(pen: Pen, piece: Piece, ends: Piece) -> None:
    for way in _halves(piece, ends):
        _band(pen, way, (0, 0.5), 0, _BALLAST)


@stencil
def sleepers(pen: Pen, piece: Piece, ends: Piece) -> None:
    for start, end in _halves(piece, ends):
        # A curve is shorter than a straight, so it has three sleepers to the straight's four.
        for share in (1 / 8, 3 / 8) if end is start.opposite else (1 / 6, 1 / 2):
            (x1, y1), (x2, y2) = (course(start, end, share, to) for to in (-_SLEEPER, _SLEEPER))
            stretch = _SLEEPER_THICKNESS / (4 * _SLEEPER)
            x, y = (y1 - y2) * stretch, (x2 - x1) * stretch
            pen.polygon([(x1 + x, y1 + y), (x2 + x, y2 + y), (x2 - x, y2 - y), (x1 - x, y1 - y)])


@stencil
def rails(pen: Pen, piece: Piece, ends: Piece) -> None:
    for way in _halves(piece, ends):
        for aside in (-_GAUGE, _GAUGE):
            _band(pen, way, (0, 0.5), aside, _RAIL)
            pen.disc(course(*way, 0.5, aside), _RAIL)


@stencil
def dashed_rails(pen: Pen, piece: Piece, ends: Piece) -> None:
    for way in _halves(piece, ends):
        for aside in (-_GAUGE, _GAUGE):
            for span in ((0.06, 0.27), (0.39, 0.5)):
                _band(pen, way, span, aside, _RAIL * 1.15)


def laid(piece: Piece, ends: Piece, sleeper: str, rail: str) -> list[Layer]:
    return [(sleeper, sleepers(piece, ends)), (rail, rails(piece, ends))]


def pencilled(piece: Piece, ends: Piece, colours: Colours) -> list[Layer]:
    """Track that is only being tried: the broken rails of a hint's trial, on a bed."""
    return [(colours.ballast, ballast(piece, ends)), (colours.ghost, dashed_rails(piece, ends))]


@lru_cache(maxsize=128)  # asked for in most cells of every picture
def own(piece: Piece, ends: Piece, colours: Colours) -> Sequence[Layer]:
    """Track as a player lays it: steel on wood, on a bed of ballast."""
    bed = (colours.ballast, ballast(piece, ends))
    return bed, *laid(piece, ends, colours.sleeper, colours.rail)
