import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError
from railtracks_engine.formats import read_puzzle
from railtracks_engine.game import Game
from railtracks_engine.grid import Axis, Cell, Join, Line, Side
from railtracks_engine.history import UNDO_DEPTH
from railtracks_engine.moves import Action, Edit, apply, read_move
from railtracks_engine.pad import Pad, press_arrow
from railtracks_engine.puzzle import Level, Puzzle, Terminal
from tests.bot.fakes import seeded_puzzle, typed
from tests.samples import BLANK, BLANK_SOLUTION, cells

VECTORS = json.loads((Path(__file__).parents[1] / "data" / "move-vectors.json").read_text())


def after(text):
    return apply(Board(BLANK), read_move(text))


@pytest.mark.parametrize(
    ("move", "status"),
    [
        ("cross B1", "open"),
        ("dot B1", "met"),
        ("lay B1 C1", "met"),
        ("lay B1 B2", "broken"),
        ("cross B1 B2 B3 B4 B5 B6 B7", "broken"),
    ],
)
def test_a_count_is_met_exceeded_or_out_of_reach(move, status):
    assert after(move).status(Line(Axis.COLUMN, 1)) == status


def test_the_win_is_decided_on_joins_alone():
    line = f"lay {typed(BLANK_SOLUTION)}"
    assert after(f"{line};dot G1;cross B2").solved
    with_stray = after(f"{line};lay B5 C5")
    assert with_stray.linked and not with_stray.solved and len(with_stray.stray) == 1


def test_a_line_and_a_detached_loop_do_not_win_though_they_meet_every_count():
    a, b = Terminal(Cell.named("A1"), Side.LEFT), Terminal(Cell.named("C1"), Side.RIGHT)
    board = apply(
        Board(Puzzle((3, 3, 1), (3, 2, 2), a, b)), read_move("lay A1 B1 C1;lay A2 B2 B3 A3 A2")
    )
    assert board.linked and not board.unmet and not board.solved


@pytest.mark.parametrize("vector", VECTORS["vectors"], ids=lambda vector: vector["name"])
def test_the_moves_that_the_browser_repeats(vector):
    puzzle = read_puzzle(json.dumps(VECTORS["puzzles"][vector["puzzle"]]))

    def board(written):
        def sides(key):
            return frozenset(Join(*cells(name.replace("-", " "))) for name in written.get(key, ()))

        empty, dots = (frozenset(map(Cell.named, written.get(k, ()))) for k in ("empty", "dots"))
        return Board(puzzle, sides("joins"), empty, dots, sides("walls"))

    move = (Edit(Action(vector["do"]), tuple(map(Cell.named, vector["cells"]))),)
    if vector.get("refused"):
        with pytest.raises(IllegalMoveError):
            apply(board(vector["before"]), move)
        return
    found = apply(board(vector["before"]), move)
    assert found == board(vector["after"])
    assert list(map(found.status, puzzle.lines)) == vector["cols"] + vector["rows"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [("lay B1 B2 B3;lay C2 B2", "C2 left would give B2 three"), ("lay G1 H1", "leaves the grid")],
)
def test_an_illegal_move_names_its_step(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        after(move)


@given(st.integers(1, 8), st.lists(st.sampled_from(Side), max_size=60))
def test_any_arrows_leave_a_sound_game_that_undoes(number, sides):
    puzzle, _ = seeded_puzzle(Level.EASY, number)
    game, pad = Game(puzzle), Pad(puzzle.a.cell)
    for side in sides:
        try:
            game, pad = press_arrow(game, pad, side)
        except IllegalMoveError:
            pad = pad.at(pad.cursor)
    assert all(len(ends) <= 2 for ends in game.board.ends.values())
    assert all(game.board.ends[cell] == piece for cell, piece in puzzle.fixed)
    while game.can_undo:
        assert game.undo().redo().board == game.board
        game = game.undo()
    assert game.board == Board(puzzle)


def test_a_long_game_stays_bounded_and_keeps_its_board():
    game = Game(BLANK).play(read_move("lay A1 B1"))
    for turn in range(3 * UNDO_DEPTH):
        game = game.play((Edit((Action.CROSS, Action.DOT)[turn % 2], BLANK.cells[-1:]),))
    assert game.board == after("lay A1 B1;dot G7")
    for _ in range(UNDO_DEPTH):
        game = game.undo()
    assert not game.can_undo and game.board == after("lay A1 B1;dot G7")
