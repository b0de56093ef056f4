from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence

from railtracks_engine.board import Board
from railtracks_engine.grid import Cell, Side
from railtracks_engine.puzzle import Puzzle, Terminal
from railtracks_renderer import Scene, Theme, draw_train
from railtracks_renderer.canvas.layout import layout_of
from railtracks_renderer.canvas.themes import COLOURS
from tests.renderer.pictures import SOLVED, changed_box, picture, snake, within
from tests.samples import BLANK_SOLUTION

CORNER = Cell(0, 0)
ONE_CELL = Board(
    Puzzle((1, 0, 0), (1, 0, 0), Terminal(CORNER, Side.UP), Terminal(CORNER, Side.LEFT))
)


def frames(data):
    return (frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(data))))


@pytest.mark.parametrize(
    ("board", "theme"),
    [(SOLVED, Theme.DARK), (ONE_CELL, Theme.CONTRAST), (snake(20, 3), Theme.LIGHT)],
)
def test_it_starts_and_ends_on_the_finished_board_and_leaves_no_trail(board, theme):
    still, layout = picture(Scene(board), theme), layout_of(board.puzzle)
    first, *running, last = (changed_box(still, f) for f in frames(draw_train(board, theme)))
    assert first is None and last is None
    assert sum(box is not None for box in running) >= 8
    for box in filter(None, running):
        assert within(box, layout.grid)
        assert max(box[2] - box[0], box[3] - box[1]) < 3 * layout.pixels


def test_the_engine_visits_the_cells_in_order_from_a_to_b():
    layout, visited = layout_of(SOLVED.puzzle), []
    for whole in frames(draw_train(SOLVED)):
        frame = whole.crop(layout.grid)  # The stations' roofs have the engine's colour.
        livery = Image.new("RGB", frame.size, ImageColor.getrgb(COLOURS[Theme.LIGHT].livery))
        painted = ImageChops.difference(frame, livery).convert("L").point([255] + [0] * 255)
        if box := painted.getbbox():
            x, y = ((box[at] + box[at + 2]) // 2 for at in (0, 1))
            visited.append(Cell(x // layout.pixels, y // layout.pixels))
    assert tuple(dict.fromkeys(visited)) == BLANK_SOLUTION


def test_the_longest_expert_sized_line_is_short_and_small():
    data = draw_train(snake(8, 8))
    animation = Image.open(BytesIO(data))
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(animation)) < 7000
    assert len(data) < 400_000


def test_an_unfinished_board_has_no_train():
    with pytest.raises(ValueError, match="solved board"):
        draw_train(replace(SOLVED, joins=frozenset()))
