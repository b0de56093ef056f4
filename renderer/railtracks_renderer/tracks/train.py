"""The reward for a solved board: a train that runs its line from A to B."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, pi, tau
from typing import NamedTuple

from PIL import Image

from railtracks_engine.board import Board
from railtracks_engine.grid import Cell, Side
from railtracks_renderer.canvas import vehicles
from railtracks_renderer.canvas.animation import Animation
from railtracks_renderer.canvas.layout import Layout, layout_of
from railtracks_renderer.canvas.palette import indexed
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Box
from railtracks_renderer.canvas.track import course

from .board import compose
from .scene import Scene

_FRAME_MS, _BEFORE_MS, _AFTER_MS = 40, 400, 2500
_PACE = 0.3  # cells a frame; a long line is run faster, to keep within the most frames
_MOST_FRAMES = 100
_AXLE = 0.2


class _Leg(NamedTuple):
    cell: Cell
    start: Side
    end: Side

    @property
    def length(self) -> float:
        return 1 if self.end is self.start.opposite else pi / 4


class _Railway:
    """Positions along the line, which runs straight on beyond both stations."""

    def __init__(self, board: Board, layout: Layout) -> None:
        a, b = board.puzzle.a, board.puzzle.b
        cells = [a.cell.step(a.side), *board.route, b.cell.step(b.side)]
        sides = [side for one, other in pairwise(cells) if (side := one.side_towards(other))]
        self._legs = [
            _Leg(cells[0], a.side, a.side.opposite),
            *(
                _Leg(cell, into.opposite, out)
                for cell, (into, out) in zip(board.route, pairwise(sides), strict=True)
            ),
            _Leg(cells[-1], b.side.opposite, b.side),
        ]
        self._layout = layout
        self.length = sum(leg.length for leg in self._legs)

    def point(self, distance: float) -> tuple[float, float]:
        for leg in self._legs[:-1]:
            if distance < leg.length:
                break
            distance -= leg.length
        else:
            leg = self._legs[-1]
        x, y = course(leg.start, leg.end, distance / leg.length)
        left, top = self._layout.corner(leg.cell)
        return left + (x + 0.5) * self._layout.pixels, top + (y + 0.5) * self._layout.pixels

    def heading(self, distance: float) -> int:
        (x1, y1), (x2, y2) = self.point(distance - _AXLE), self.point(distance + _AXLE)
        return round(atan2(y2 - y1, x2 - x1) / tau * vehicles.HEADINGS) % vehicles.HEADINGS


Sprites = list[tuple[Image.Image, tuple[int, int]]]


def draw_train(board: Board, theme: Theme = Theme.LIGHT) -> bytes:
    """A looping GIF that starts and ends on the finished board."""
    if not board.solved:
        raise ValueError("A train runs only on a solved board.")
    colours, layout = COLOURS[theme], layout_of(board.puzzle)
    still = compose(Scene(board), colours).image
    animation = Animation(still, _BEFORE_MS)
    patches = list(_patches(still, _journey(board, layout, colours), layout.grid, colours))
    for at, (patch, corner) in enumerate(patches, 1):
        animation.add(patch, corner, _AFTER_MS if at == len(patches) else _FRAME_MS)
    return animation.gif()


def _journey(board: Board, layout: Layout, colours: Colours) -> Iterator[Sprites]:
    """For each frame, what to draw where. In the last, the train has gone."""
    railway, pixels = _Railway(board, layout), layout.pixels
    train = list(map(tuple, vehicles.train(colours)))
    start, end = 0.7, railway.length + vehicles.COUPLING * (len(train) - 1) - 0.6
    frames = min(_MOST_FRAMES, round((end - start) / _PACE))
    for frame in range(frames):
        front = start + (end - start) * frame / frames
        sprites: Sprites = []
        for place, layers in reversed(list(enumerate(train))):
            distance = front - place * vehicles.COUPLING
            if 0.5 < distance < railway.length - 0.5:
                x, y = railway.point(distance)
                image = vehicles.sprite(layers, pixels, railway.heading(distance))
                sprites.append((image, (round(x - pixels / 2), round(y - pixels / 2))))
        yield sprites
    yield []


def _patches(
    still: Image.Image, journey: Iterator[Sprites], grid: Box, colours: Colours
) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
    """The part of each frame that changes. The train shows only inside the grid."""
    before: Sprites = []
    for sprites in journey:
        box = _bounds(before + sprites, grid)
        patch = still.crop(box)
        scene, cover = patch.convert("RGB"), Image.new("L", patch.size)
        for image, (left, top) in sprites:
            scene.paste(image, (left - box[0], top - box[1]), image)
            cover.paste(255, (left - box[0], top - box[1]), image)
        # Only what the train covers is looked up again, so the board keeps its exact pixels.
        patch.paste(indexed(scene, colours), mask=cover.convert("1", dither=Image.Dither.NONE))
        yield patch, box[:2]
        before = sprites


def _bounds(sprites: Sprites, grid: Box) -> Box:
    return (
        max(grid[0], min(left for _, (left, _) in sprites)),
        max(grid[1], min(top for _, (_, top) in sprites)),
        min(grid[2], max(left + image.width for image, (left, _) in sprites)),
        min(grid[3], max(top + image.height for image, (_, top) in sprites)),
    )
