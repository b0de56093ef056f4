"""A scene as a picture."""

from __future__ import annotations

from functools import lru_cache

from railtracks_engine.board import Board
from railtracks_engine.grid import Axis, Cell
from railtracks_engine.hints.types import Highlight
from railtracks_engine.messages import ENGLISH, Language, Text
from railtracks_engine.puzzle import Puzzle
from railtracks_renderer.canvas import margins, signs
from railtracks_renderer.canvas.layout import layout_of
from railtracks_renderer.canvas.png import Strip, png_of
from railtracks_renderer.canvas.themes import COLOURS, Colours, Theme
from railtracks_renderer.canvas.tiles import Layer, Mosaic, Type

from . import cells
from .scene import Scene

_NO_HIGHLIGHT = Highlight()
_CAPTION = 92  # pixels

_Square = tuple[Cell, str, tuple[Layer, ...]]
"""How a cell looks: its background, and the layers on that."""
_Marks = frozenset[margins.Count | _Square]
"""What a scene adds to the bare puzzle."""


def draw_board(scene: Scene, theme: Theme = Theme.LIGHT) -> bytes:
    """The scene as a PNG."""
    # A move changes only a few rows of the grid, so the rest need not be drawn or compressed again.
    puzzle, colours = scene.board.puzzle, COLOURS[theme]
    by_strip = enumerate(_marks_by_strip(scene, colours))
    strips = [_strip(puzzle, colours, number, marks) for number, marks in by_strip]
    return png_of(layout_of(puzzle).size, _bare(puzzle, colours).page.palette, strips)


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
    return poster.page.png()


def compose(scene: Scene, colours: Colours) -> Mosaic:
    puzzle = scene.board.puzzle
    mosaic = _bare(puzzle, colours).copy()
    for marks in _marks_by_strip(scene, colours):
        _paint(mosaic, puzzle, marks)
    return mosaic


def _marks_by_strip(scene: Scene, colours: Colours) -> list[_Marks]:
    """The strips are the margin above the grid, each of its rows, and the margin below."""
    board, highlight = scene.board, scene.highlight or _NO_HIGHLIGHT
    strips: list[list[margins.Count | _Square]] = [[] for _ in range(board.puzzle.height + 2)]
    for count in margins.changed_counts(board, highlight, colours):
        strips[count.line.at + 1 if count.line.axis is Axis.ROW else 0].append(count)
    backgrounds = cells.backgrounds(scene, highlight, colours)
    stacks = cells.stacks(scene, highlight, colours)
    for cell in backgrounds.keys() | stacks.keys():
        square = cell, backgrounds.get(cell, colours.cell), tuple(stacks.get(cell, ()))
        strips[cell.row + 1].append(square)
    return list(map(frozenset, strips))


def _paint(mosaic: Mosaic, puzzle: Puzzle, marks: _Marks) -> None:
    layout, grid_lines = layout_of(puzzle), (mosaic.colours.grid, signs.GRID_LINES)
    for mark in marks:
        if isinstance(mark, margins.Count):
            margins.draw_count(mosaic, layout, puzzle, mark)
        else:
            cell, background, layers = mark
            mosaic.put(layout.corner(cell), background, (grid_lines, *layers))


@lru_cache(maxsize=512)  # about 6 kB each
def _strip(puzzle: Puzzle, colours: Colours, number: int, marks: _Marks) -> Strip:
    layout = layout_of(puzzle)
    _, top, _, bottom = layout.grid
    edges = (0, *range(top, bottom + 1, layout.pixels), layout.size[1])
    mosaic = _bare(puzzle, colours).copy((edges[number], edges[number + 1]))
    _paint(mosaic, puzzle, marks)
    return mosaic.page.strip()


@lru_cache(maxsize=8)  # half a megabyte each; most games are of today's four puzzles
def _bare(puzzle: Puzzle, colours: Colours) -> Mosaic:
    """All that no move changes."""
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
