import pytest

from railtracks_engine.board import Board
from railtracks_engine.errors import MoveError
from railtracks_engine.grid import Cell
from railtracks_engine.moves import apply, read_move
from railtracks_engine.notation import read_path, read_steps
from tests.samples import BLANK


def typed(text, before=""):
    board = after(before)
    return apply(board, read_steps(text, board, Cell.named("B3")).move)


def after(move):
    return apply(Board(BLANK), read_move(move))


@pytest.mark.parametrize(
    "text",
    [
        *("wall B3 right", "wall B3 C3", "Wall C3-B3", "wall b3r", "wallb3c3", "wall B3 → C3"),
        *("wall B3 →", "wall right", "wall between B3 and C3", "wall left of C3", "wall B3, C3"),
        *("B3 right wall", "B3 C3 wall", "B3 wall right", "put walls on the right side of B3"),
    ],
)
def test_the_spellings_of_one_wall(text):
    assert typed(text) == after("wall B3 C3")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("wall D2 D3", "wall D2 D3"),
        ("wall B3 right down", "wall B3 C3 B3 B4"),
        ("wall B3 C3, D2 down", "wall B3 C3 D2 D3"),
        ("wall A1 B1 C1 D1", "wall A1 B1 C1 D1"),
        ("wall B3 right; B3 down; x E5", "wall B3 C3;lay B3 B4;cross E5"),
    ],
)
def test_several_sides_and_other_moves(text, move):
    assert typed(text) == after(move)


def test_a_wall_is_read_back_and_leaves_the_cursor():
    reading = read_steps("wall B3 right", Board(BLANK))
    assert (reading.said, reading.cursor) == ("Put a wall between B3 and C3.", BLANK.a.cell)
    erased = read_steps("erase B3 right", after("wall B3 C3"))
    assert erased.said == "Took away the wall at B3–C3."


@pytest.mark.parametrize(
    "text", ["erase B3 right", "erase B3 C3", "erase B3-C3", "erase wall B3 right", "erase C3"]
)
def test_erase_takes_a_wall_and_nothing_beside_it(text):
    assert typed(text, "wall B3 C3 B3 B4;cross B3") == after("wall B3 B4;cross B3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("wall", "Say where, as in wall B3 right"),
        ("wall B3", "A wall closes one side of a cell. Name the side, as in wall B3 right"),
        ("wall B3 right 2", "A wall closes one side"),
        ("wall B3 D3", "B3 and D3 do not share a side. Name the side"),
        ("wall A1 up", "edge of the grid, which needs no wall"),
        ("wall H3 left", "There is no column H"),
        ("wal B3 right", "Did you mean wall"),
    ],
)
def test_a_wall_that_cannot_be_says_why(text, cause):
    with pytest.raises(MoveError, match=cause):
        typed(text)


def test_a_path_removes_only_the_walls_it_crosses():
    board = after("wall A6 A5 B3 C3")
    assert apply(board, read_path("up 2", board).move) == after("lay A6 A5 A4;wall B3 C3")
