"""A scene as a picture."""

from __future__ import annotations

from functools import lru_cache

from railtracks_engine.board import Board
from railtracks_engine.hints.types import Highlight
from railtracks_engine.messages import ENGLISH, Language, Text
from railtracks_engine.puzzle import Puzzle
from railtracks_renderer.canvas import margins, signs
from railtracks_renderer.canvas.layout import layout_of
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Mosaic, Type

from . import cells
from .scene import Scene

_NO_HIGHLIGHT = Highlight()
_CAPTION = 92  # pixels


def draw_board(scene: Scene, theme: Theme = Theme.LIGHT) -> bytes:
    """The scene as a PNG."""
    return compose(scene, COLOURS[theme]).png()


def draw_poster(puzzle: Puzzle, caption: Text, language: Language = ENGLISH) -> bytes:
    """The puzzle as it is set, under a caption. It is square, so that a gallery crops nothing."""
    colours = COLOURS[Theme.LIGHT]
    board = compose(Scene(Board(puzzle)), colours).image
    side = max(board.width, board.height + _CAPTION)
    poster = Mosaic((side, side), side, colours)
    poster.write(
        language.say(caption), (side // 2, _CAPTION - 20), Type(64, colours.station, True, "centre")
    )
    poster.image.paste(board, ((side - board.width) // 2, (side - board.height + _CAPTION) // 2))
    return poster.png()


def compose(scene: Scene, colours: Colours) -> Mosaic:
    """Draws only the counts and cells that differ from the bare puzzle's."""
    puzzle, highlight = scene.board.puzzle, scene.highlight or _NO_HIGHLIGHT
    mosaic, layout = _bare(puzzle, colours).copy(), layout_of(puzzle)
    for count in margins.changed_counts(scene.board, highlight, colours):
        margins.draw_count(mosaic, layout, puzzle, count)
    backgrounds = cells.backgrounds(scene, highlight, colours)
    stacks = cells.stacks(scene, highlight, colours)
    for cell in backgrounds.keys() | stacks.keys():
        layers = [(colours.grid, signs.GRID_LINES), *stacks.get(cell, ())]
        mosaic.put(layout.corner(cell), backgrounds.get(cell, colours.cell), layers)
    return mosaic


@lru_cache(maxsize=8)  # half a megabyte each; most games are of today's four puzzles
def _bare(puzzle: Puzzle, colours: Colours) -> Mosaic:
    """The parts of the picture that no move changes."""
    layout = layout_of(puzzle)
    mosaic = Mosaic(layout.size, layout.pixels, colours)
    margins.draw_frame(mosaic, layout)
    margins.draw_coordinates(mosaic, layout, puzzle.width, puzzle.height)
    for line in puzzle.lines:
        margins.draw_count(mosaic, layout, puzzle, margins.Count(line))
    margins.draw_stations(mosaic, layout, puzzle)
    for cell in puzzle.cells:
        mosaic.put(layout.corner(cell), colours.cell, [(colours.grid, signs.GRID_LINES)])
    return mosaic
