"""Ways to look at a picture, and boards to draw."""

import re
from io import BytesIO

from hypothesis import strategies as st
from PIL import Image, ImageChops

from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError
from railtracks_engine.grid import Cell, Side, joins_along
from railtracks_engine.messages import Language
from railtracks_engine.moves import Action, Edit, apply
from railtracks_engine.puzzle import Puzzle, Terminal
from railtracks_renderer import Scene, Theme, draw_board
from tests.samples import BLANK, BLANK_SOLUTION, cells

PHONE = 265
SOLVED = Board(BLANK, frozenset(joins_along(BLANK_SOLUTION)))


class Shouted(Language):
    """Any lower-case letter left in what it says was never offered for translation."""

    def template(self, message):
        return re.sub(
            r"{.*?}|([a-z])", lambda m: m[1].upper() if m[1] else m[0], super().template(message)
        )

    def list_of(self, items, style):
        return " & ".join(items)


SHOUTED = Shouted()


def named(names):
    return frozenset(cells(names))


def joins(names):
    return frozenset(joins_along(cells(names)))


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def picture(scene, theme=Theme.LIGHT):
    return opened(draw_board(scene, theme))


def on_a_grey_phone(image):
    size = (PHONE, round(image.height * PHONE / image.width))
    return image.convert("L").resize(size, Image.Resampling.LANCZOS)


def changed_box(one, other):
    return ImageChops.difference(one, other).getbbox()


def plainly_different(one, other):
    """How many pixels of two greyscale pictures differ by a sixth of the range or more."""
    return sum(ImageChops.difference(one, other).histogram()[42:])


def within(box, outer):
    return box[0] >= outer[0] and box[1] >= outer[1] and box[2] <= outer[2] and box[3] <= outer[3]


def snake(width, height):
    """A solved board whose line runs through every cell, row by row."""
    path = [
        Cell(width - 1 - col if row % 2 else col, row)
        for row in range(height)
        for col in range(width)
    ]
    a, b = Terminal(path[0], Side.UP), Terminal(path[-1], Side.DOWN)
    return Board(Puzzle((height,) * width, (width,) * height, a, b), frozenset(joins_along(path)))


def terminals(width, height):
    return [
        *(Terminal(Cell(col, 0), Side.UP) for col in range(width)),
        *(Terminal(Cell(col, height - 1), Side.DOWN) for col in range(width)),
        *(Terminal(Cell(0, row), Side.LEFT) for row in range(height)),
        *(Terminal(Cell(width - 1, row), Side.RIGHT) for row in range(height)),
    ]


@st.composite
def scenes(draw, largest=20):
    """Any size, terminals anywhere, and whatever random moves leave on the board."""
    width, height = draw(st.integers(3, largest)), draw(st.integers(3, largest))
    rng = draw(st.randoms(use_true_random=False))
    cols = tuple(rng.randint(0, height) for _ in range(width))
    rows = tuple(sum(count > row for count in cols) for row in range(height))
    board = Board(Puzzle(cols, rows, *rng.sample(terminals(width, height), 2)))
    for _ in range(draw(st.integers(0, 60))):
        cell, action = rng.choice(board.puzzle.cells), rng.choice([*"LLL", "X", "O"])
        edit = {
            "L": Edit(Action.LAY, (cell, cell.step(rng.choice(list(Side))))),
            "X": Edit(Action.CROSS, (cell,)),
            "O": Edit(Action.DOT, (cell,)),
        }[action]
        try:
            board = apply(board, (edit,))
        except IllegalMoveError:
            continue
    return Scene(board, rng.choice(board.puzzle.cells), draw(st.booleans()))
