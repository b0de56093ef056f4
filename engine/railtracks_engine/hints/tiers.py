"""Turns a plan into three tiers: where to look, which technique, and the join with its reasons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile
from operator import or_

from ..board import Board
from ..grid import Cell, Join, Line
from ..logic.planner import Plan
from ..logic.reasons import BREAKS, COUNTING, NO_LOOPS, Rule
from ..logic.techniques import Clues
from ..puzzle import Puzzle
from . import wording
from .points import Point, facts_of, points_of
from .types import Facts, Highlight, Hint, Step, Technique, Tier

MAX_TEXT = 1800
"""Characters in a tier, which leaves room for a heading in one Discord message."""
MOST_LINES = 4
"""How many lines a second tier points at."""

_NAMED_AFTER = {
    Technique.TRY_IT: (Rule.SUPPOSE,),
    Technique.NO_LOOPS: NO_LOOPS,
    Technique.COUNTING: COUNTING,
    Technique.ONLY_WAY: (Rule.DEAD_END, Rule.ONLY_WAY),
}


def hint_of(board: Board, clues: Clues, plan: Plan) -> Hint:
    lattice = clues.lattice
    join = lattice.join_at[plan.join]
    if not plan.proof:
        return _reveal(board, join)
    points = points_of(clues, plan.proof)
    technique, key = next(
        (technique, point)
        for technique, rules in _NAMED_AFTER.items()
        for point in points
        if point.rule in rules
    )
    where = _where(board.puzzle, key.line or key.cells)
    tiers = (
        where,
        _which(board, technique, key, points, where.highlight),
        _why(board, points, join),
    )
    return Hint(technique, join, tiers, facts_of(lattice, *plan.proved(lattice.inner)))


def _reveal(board: Board, join: Join) -> Hint:
    where = _where(board.puzzle, join)
    answer = Tier(wording.revealed(*_outwards(board, join)), Highlight(join=join))
    return Hint(
        Technique.REVEAL, join, (where, Tier(wording.NO_TECHNIQUE, where.highlight), answer)
    )


def _where(puzzle: Puzzle, place: Line | Sequence[Cell]) -> Tier:
    if isinstance(place, Line):
        return Tier(wording.look_at_line(place), Highlight(lines=frozenset([place])))
    cols = _span([cell.col for cell in place], puzzle.width, place[0].row)
    rows = _span([cell.row for cell in place], puzzle.height, place[0].col)
    cells = frozenset(Cell(col, row) for col in cols for row in rows)
    return Tier(wording.look_at_area(min(cells), max(cells)), Highlight(cells=cells))


def _span(inside: list[int], size: int, salt: int) -> range:
    """A few lines that hold `inside`. It is not always in the middle: that would give it away."""
    length = 3 if size > 4 else 2
    starts = range(max(max(inside) - length + 1, 0), min(min(inside), size - length) + 1)
    start = starts[salt % len(starts)]
    return range(start, start + length)


def _which(
    board: Board, technique: Technique, key: Point, points: list[Point], where: Highlight
) -> Tier:
    groundwork = takewhile(lambda point: point.trial is None, points)
    lines = [point.line for point in groundwork if point.line][:MOST_LINES]
    if technique is Technique.TRY_IT:
        cell = _outwards(board, Join(*key.cells))[0]
        trials = sum(point.rule is Rule.SUPPOSE for point in points)
        text, where = (
            wording.use_try_it(key, cell, lines, trials),
            Highlight(cells=frozenset([cell])),
        )
    elif technique is Technique.COUNTING:
        text = wording.use_counting(key, lines[1:])
    elif technique is Technique.NO_LOOPS:
        text = wording.use_no_loops(key, lines)
    else:
        text = wording.use_only_way(key)
    return Tier(text, replace(where, lines=frozenset(lines)))


def _why(board: Board, points: list[Point], join: Join) -> Tier:
    start, end = _outwards(board, join)
    if points[-1].rule is Rule.ONLY_WAY and points[-1].cells[0] == end:
        start, end = end, start
    for shown, terse in _ever_shorter(points):
        text = wording.argument(shown, start, end, terse=terse)
        if len(text) <= MAX_TEXT:
            break
    broken = [point for point in shown if point.rule in BREAKS and point.trial]
    return Tier(
        text,
        Highlight(
            lines=frozenset(point.line for point in shown if point.line and not broken),
            steps=tuple(_steps(shown)),
            broken_lines=frozenset(point.line for point in broken if point.line),
            broken_cells=frozenset(cell for point in broken for cell in point.cells),
            join=join,
        ),
    )


def _ever_shorter(points: list[Point]) -> Iterator[tuple[list[Point], bool]]:
    """The argument in full; then tersely; with Try its summed up; with its opening summed up."""
    yield points, False
    yield points, True
    for trial in [point.trial for point in points if point.rule is Rule.SUPPOSE]:
        inner = sum(point.trial == trial and point.assumed for point in points)
        points = [
            replace(point, skipped=inner) if point.trial == trial else point
            for point in points
            if not (point.trial == trial and point.assumed)
        ]
        yield points, True
    for cut in range(2, len(points)):
        gives = reduce(or_, (point.gives for point in points[:cut]))
        yield [Point(points[0].rule, gives, skipped=cut), *points[cut:]], True


def _steps(points: list[Point]) -> Iterator[Step]:
    """Each number goes on a cell that its step is about, and a free one if there is one."""
    taken: set[Cell] = set()
    for number, point in enumerate(points, 1):
        about = _cells_about(point)
        cell = next((cell for cell in about if cell not in taken), about[0])
        taken.add(cell)
        yield Step(number, cell, point.gives, point.assumed)


def _cells_about(point: Point) -> list[Cell]:
    gives: Facts = point.gives
    in_line = point.because if point.line and point.rule in BREAKS else ()
    beside = (cell for join in sorted(gives.joined | gives.closed) for cell in join)
    return [*point.cells, *sorted(gives.track | gives.empty), *in_line, *beside]


def _outwards(board: Board, join: Join) -> tuple[Cell, Cell]:
    """The join's cells as a player would draw it: from track that is already there."""
    first, second = join
    return (second, first) if second in board.ends and first not in board.ends else (first, second)
