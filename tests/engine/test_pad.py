"""The arrow pad: gliding over fixed pieces, long strokes, and the jump to a loose end."""

from dataclasses import replace

import pytest

from railtracks_engine.board import Board
from railtracks_engine.game import Game
from railtracks_engine.grid import Axis, Cell, Line, Side
from railtracks_engine.hints import Highlight
from railtracks_engine.moves import apply, cross_finished_lines, read_move
from railtracks_engine.pad import Pad, next_stop, press_arrow
from tests.samples import BLANK, cells

SIDES = {side.letter: side for side in Side}


def with_pieces(**pieces):
    fixed = {(Cell.named(name), frozenset(map(SIDES.get, ends))) for name, ends in pieces.items()}
    return replace(BLANK, fixed=frozenset(fixed))


def pressed(puzzle, start, arrows, before=""):
    game, pad = Game(puzzle).play(read_move(before)), Pad(Cell.named(start))
    for letter in arrows:
        game, pad = press_arrow(game, pad, SIDES[letter])
    return game, pad


@pytest.mark.parametrize(
    ("start", "arrows", "cursor"),
    [("A5", "U", "B3"), ("A5", "UL", "A5"), ("F7", "L", "E7"), ("A4", "DU", "A4")],
)
def test_the_pen_glides_through_fixed_pieces_but_never_off_the_grid(start, arrows, cursor):
    _, pad = pressed(with_pieces(A4="UD", A3="DR", E7="DR"), start, arrows)
    assert str(pad.cursor) == cursor


def test_going_round_and_round_keeps_the_stroke_short():
    _, pad = pressed(BLANK, "C3", "RDLU" * 30)
    assert len(pad.stroke) <= len(BLANK.cells) + 1


def test_the_jump_goes_to_the_next_loose_end_or_where_the_hint_points():
    board, (cursor,) = apply(Board(BLANK), read_move("lay B2 C2")), cells("B2")
    row = Highlight(lines=frozenset([Line(Axis.ROW, 6)]))
    assert [str(next_stop(board, cursor, hint)) for hint in (None, row)] == ["C2", "E7"]


def test_only_blank_cells_of_a_finished_line_are_crossed():
    board = apply(Board(BLANK), read_move("dot B1;cross B2"))
    assert cross_finished_lines(board)[0].cells == cells("B3 B4 B5 B6 B7")


@pytest.mark.parametrize(
    ("before", "start", "arrows", "after", "cursor"),
    [
        ("lay B2 C2 C3", "A2", "R", "lay A2 B2 C2 C3", "C3"),
        ("lay B2 C2 C3", "A2", "RR", "lay A2 B2 C2 C3 D3", "D3"),
        ("lay B2 C2 C3", "A1", "DRU", "lay B2 C2 C3;lay A1 A2", "A2"),
        ("lay B2 C2 C3", "B2", "R", "lay C2 C3", "C2"),
        ("lay B2 C2 C3 C4;lay D2 E2", "C4", "UURL", "lay B2 C2;lay D2 E2", "C2"),
        ("lay B2 C2 C3 B3", "B3", "U", "lay B2 C2 C3 B3 B2", "B2"),
        ("lay A6 A5", "A4", "D", "lay A6 A5 A4", "A6"),
    ],
    ids=["meets", "goes on", "steps back", "erases", "erases, meets, steps back", "loop", "to A"],
)
def test_the_pen_runs_to_the_far_end_of_track_that_it_meets(before, start, arrows, after, cursor):
    game, pad = pressed(BLANK, start, arrows, before)
    assert (game.board, str(pad.cursor)) == (apply(Board(BLANK), read_move(after)), cursor)
    assert game.undo().board == apply(Board(BLANK), read_move(before))
