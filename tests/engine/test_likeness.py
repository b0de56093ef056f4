import random
from itertools import permutations

import pytest

from railtracks_engine.formats.likeness import holds_line, same_clues
from railtracks_engine.generator import generate
from railtracks_engine.grid import Cell
from railtracks_engine.puzzle import Level, Puzzle, Terminal
from tests.samples import BLANK, BLANK_SOLUTION, IMPOSSIBLE, cells

VIEWS = [(flip, swap) for flip in ((1, 1), (1, -1), (-1, 1), (-1, -1)) for swap in (1, -1)]


def seen(line, view):
    """Turned or mirrored, and moved back to the top left."""
    (across, down), swap = view
    points = [(col * across, row * down)[::swap] for col, row in line]
    left, top = map(min, zip(*points, strict=True))
    return tuple(Cell(col - left, row - top) for col, row in points)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(("above", "right"), [(0, 0), (0, 1), (2, 3)])
def test_a_daily_is_known_by_its_counts(view, above, right):
    outside = [end.cell.step(end.side) for end in (BLANK.a, BLANK.b)]
    padded = [Cell(col, row + above) for col, row in (outside[0], *BLANK_SOLUTION, outside[1])]
    grid = [Cell(0, 0), Cell(BLANK.width + right - 1, BLANK.height + above - 1)]
    *line, one, other = seen([*padded, *grid], view)
    spans = (range(min(pair), max(pair) + 1) for pair in zip(one, other, strict=True))
    cols, rows = (
        tuple(sum(cell[axis] == at for cell in line[1:-1]) for at in span)
        for axis, span in enumerate(spans)
    )
    left, top = map(min, zip(one, other, strict=True))
    a, b = (
        Terminal(Cell(end.col - left, end.row - top), end.side_towards(beyond))
        for end, beyond in ((line[-2], line[-1]), (line[1], line[0]))
    )
    assert same_clues(Puzzle(cols, rows, a, b), BLANK)


def test_the_same_counts_in_another_order_are_another_puzzle():
    assert not same_clues(IMPOSSIBLE, BLANK)


@pytest.mark.parametrize(
    "line",
    [
        BLANK_SOLUTION,
        (Cell(-1, 3), Cell(-1, 4), Cell(-1, 5), *BLANK_SOLUTION, *cells("E8 D8 C8 C9")),
        BLANK_SOLUTION[2:],
        BLANK_SOLUTION[1:-1],
        (*BLANK_SOLUTION[:-2], *cells("F7 F8")),
        cells("A6 A5 A4 A3 A2 A1 B1 C1 D1 D2 E2 E3 D3 D4 E4 F4 F3 G3 H3 H4 H5 H6 G6 G7 F7"),
    ],
    ids=["same", "extended", "cropped", "cropped at both ends", "other exit", "stretched"],
)
def test_a_daily_is_known_by_its_line(line):
    for view in VIEWS:
        assert holds_line(seen(line, view), BLANK_SOLUTION)
        assert holds_line(seen(line[::-1], view), BLANK_SOLUTION)


def test_half_a_line_gives_too_little_away():
    assert not holds_line(BLANK_SOLUTION[:12], BLANK_SOLUTION)


def test_unrelated_puzzles_do_not_match():
    rng = random.Random(1)
    made = [generate(Level.EASY, rng) for _ in range(25)]
    for (puzzle, line), (daily, daily_line) in permutations(made, 2):
        assert not same_clues(puzzle, daily) and not holds_line(line, daily_line)
