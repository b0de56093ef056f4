"""A scene as a picture."""

from __future__ import annotations

from PIL import Image

from railtracks_engine.hints.types import Highlight

from . import cells, margins, signs
from .layout import layout_of
from .palette import png
from .scene import Scene
from .themes import COLOURS, Colours, Theme
from .tiles import Mosaic

_NO_HIGHLIGHT = Highlight()


def draw_board(scene: Scene, theme: Theme = Theme.LIGHT) -> bytes:
    """The scene as a PNG."""
    return png(compose(scene, COLOURS[theme]))


def compose(scene: Scene, colours: Colours) -> Image.Image:
    puzzle, highlight = scene.board.puzzle, scene.highlight or _NO_HIGHLIGHT
    layout = layout_of(puzzle)
    mosaic = Mosaic(layout.size, layout.pixels, colours)
    margins.draw_frame(mosaic, layout)
    margins.draw_coordinates(mosaic, layout, puzzle.width, puzzle.height)
    margins.draw_counts(mosaic, layout, scene.board, highlight)
    margins.draw_stations(mosaic, layout, puzzle)
    grounds = cells.grounds(scene, highlight, colours)
    stacks = cells.stacks(scene, highlight, colours)
    lines = (colours.grid, signs.GRID_LINES)
    for cell in puzzle.cells:
        layers = (lines, *stacks.get(cell, ()))
        mosaic.put(layout.corner(cell), grounds.get(cell, colours.cell), layers)
    return mosaic.image
