"""Any text gives a move or a clear refusal, and any line can be typed in any style."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError, UnreadableMoveError
from railtracks_engine.grid import Cell, Side, joins_along
from railtracks_engine.moves import apply, read_move, write_move
from railtracks_engine.notation import read_cell, read_path, read_steps
from railtracks_engine.puzzle import Puzzle, Terminal
from tests.samples import BLANK

HARMLESS = re.compile(r"[A-Za-z0-9 .,;:?'()“”…→↓×●-]+")
PARTS = [
    *"abcdeglnorsuvwx0123479",
    *" ,;\n-.>→↓←↑●@*`|<:/",
    *("B3 ", "D2 ", "C2 ", "E7 ", "A6 ", "3b", "T20 ", "99999", "->", " to ", "x ", "x2", "\u200b"),
    *("up ", "down ", "left ", "right ", "erase ", "dot ", "row ", "col ", "join ", "<@1>"),
    "wall ",
]
MOVE_PARTS = ["B3", "C3", "D2", "D3", "A6", "r", "d", "l", "u", "R2", "x", "erase", "to", ";", ","]
MOVE_PARTS += ["wall", "row"]
texts = st.one_of(
    st.text(max_size=40),
    st.lists(st.sampled_from(PARTS), max_size=10).map("".join),
    st.lists(st.sampled_from(MOVE_PARTS), max_size=12).map(" ".join),
)


def square(size, a, b):
    return Puzzle((1,) * size, (1,) * size, Terminal(*a), Terminal(*b))


FIXED = replace(BLANK, fixed=frozenset({(Cell.named("D2"), frozenset({Side.LEFT, Side.DOWN}))}))
BOARDS = [
    Board(BLANK),
    apply(Board(FIXED), read_move("lay A6 A5 B5 B4 B3;cross C3;dot F1")),
    Board(square(3, (Cell(0, 0), Side.UP), (Cell(0, 0), Side.LEFT))),
    Board(square(20, (Cell(3, 0), Side.UP), (Cell(19, 19), Side.RIGHT))),
]


@given(texts, st.booleans())
@settings(max_examples=600)
@example("@everyone <@1> https://example.invalid **b**", False)
@example("a" * 2000, False)
@example("B3 " + "rdlu" * 499, False)
@example("x A1;" * 400, False)
@example("x rows 1-20, cols A-T", False)
@example("A1 " + "r19 d l19 d " * 9, False)
@example("\ud800\ufdfa" * 1000, True)
def test_any_text_gives_a_move_or_a_clear_refusal(text, wasd):
    for board in BOARDS:
        for read in (read_steps, read_path):
            untouched = replace(board)
            try:
                reading = read(text, board, wasd=wasd)
            except (UnreadableMoveError, IllegalMoveError) as refusal:
                assert_clear(str(refusal), 399)
            else:
                apply(board, reading.move)
                assert read_move(write_move(reading.move)) == reading.move
                assert reading.cursor in board.puzzle
                assert_clear(reading.said, 300)
            assert board == untouched


@given(texts)
def test_any_text_gives_a_cell_or_a_clear_refusal(text):
    try:
        cell = read_cell(text)
    except UnreadableMoveError as refusal:
        assert_clear(str(refusal), 399)
    else:
        assert Cell.named(str(cell)) == cell


def assert_clear(message, longest):
    assert len(message) <= longest
    assert HARMLESS.fullmatch(re.sub("/(undo|redo|hint)", "", message))
    assert message.endswith(".")


@st.composite
def lines(draw):
    """A line that does not meet itself, on a grid up to the largest played in Discord."""
    size = draw(st.integers(4, 12))
    puzzle = square(size, (Cell(0, 0), Side.UP), (Cell(size - 1, size - 1), Side.DOWN))
    inside = set(puzzle.cells) - {puzzle.a.cell, puzzle.b.cell}
    line = [draw(st.sampled_from(sorted(inside)))]
    for _ in range(draw(st.integers(1, 14))):
        if onward := sorted(inside.intersection(map(line[-1].step, Side)).difference(line)):
            line.append(draw(st.sampled_from(onward)))
    return Board(puzzle), line


ARROWS = dict(zip(Side, "↑↓←→", strict=True))


@given(lines(), st.sampled_from([" ", ", ", "-", "", " then ", "\n"]))
@settings(max_examples=200)
def test_any_line_can_be_typed_in_any_style(drawn, gap):
    board, line = drawn
    sides = [cell.side_towards(onto) for cell, onto in pairwise(line)]
    runs = [(side, len(list(same))) for side, same in groupby(sides)]
    styles = [
        [str(cell) for cell in line[1:]],
        sides,
        [side.letter for side in sides],
        [ARROWS[side] for side in sides],
        [f"{side}{' ' if gap else ''}{count}" for side, count in runs],
        [f"{side.letter}x{count}" for side, count in runs],
    ]
    for steps in styles:
        text = f"{line[0]} {gap.join(steps)}"
        reading = read_steps(text, board)
        assert apply(board, reading.move).joins == set(joins_along(line)), text
        assert reading.cursor == line[-1]
    said = read_steps(f"{line[0]} {' '.join(sides)}", board).said
    assert apply(board, read_steps(said.removeprefix("Laid"), board).move).joins == set(
        joins_along(line)
    )
