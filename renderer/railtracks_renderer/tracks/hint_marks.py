"""How a hint is drawn. Each meaning has a shape of its own, so none depends on colour.

where to look       a solid outline         a proved step       solid marks, and a number
where it breaks     stripes and a warning   an assumed step     dashed marks
the join to make    a disc with a plus      a mistake           a disc with a cross, or a ring
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from railtracks_engine.board import Board
from railtracks_engine.grid import Cell, Join, Line, Side
from railtracks_engine.hints.types import Facts, Highlight, Step
from railtracks_engine.puzzle import Puzzle
from railtracks_renderer.canvas import signs
from railtracks_renderer.canvas.stencils import CENTRE, Point, towards
from railtracks_renderer.canvas.themes import Colours
from railtracks_renderer.canvas.tiles import Layer

Placed = tuple[Cell, Sequence[Layer]]

_NO_FACTS = Facts()
_TOP_LEFT, _BOTTOM_RIGHT = (-0.27, -0.27), (0.27, 0.27)


def sides_of(joins: Iterable[Join]) -> Iterator[tuple[Cell, Side]]:
    """Each join as a side of both its cells, sorted so that a scene always gives the same bytes."""
    for first, second in sorted(joins):
        side = Side.RIGHT if first.row == second.row else Side.DOWN
        yield first, side
        yield second, side.opposite


def facts_of(steps: Iterable[Step], assumed: bool | None = None) -> Facts:
    """Gathers the facts of a hint's steps: all of them, or only the assumed or the proved."""
    facts = _NO_FACTS
    for step in steps:
        if assumed in (None, step.assumed):
            facts |= step.facts
    return facts


def worth_closing(board: Board, facts: Facts) -> frozenset[Join]:
    """The closed sides to draw. Those of an empty cell or a whole piece need no mark."""
    if not facts.closed:
        return facts.closed
    whole = (cell for cell, ends in board.ends.items() if len(ends) == 2)
    plain = board.empty.union(facts.empty, whole)
    return frozenset(join for join in facts.closed if plain.isdisjoint(join))


def looked_at(puzzle: Puzzle, highlight: Highlight) -> frozenset[Cell]:
    return _area(puzzle, highlight.lines, highlight.cells)


def _area(puzzle: Puzzle, lines: Iterable[Line], cells: frozenset[Cell]) -> frozenset[Cell]:
    return cells.union(*(puzzle.cells_in(line) for line in lines))


def areas(puzzle: Puzzle, highlight: Highlight, colours: Colours) -> Iterator[Placed]:
    """Draws what lies beneath the track: where to look, and where an assumption breaks."""
    broken = _area(puzzle, highlight.broken_lines, highlight.broken_cells)
    for cell in broken.difference(puzzle.pieces):
        yield cell, [(colours.bad_cell, signs.hatching())]
    for area, colour in ((looked_at(puzzle, highlight), colours.hint), (broken, colours.bad)):
        for cell in area:
            outer = frozenset(side for side in Side if cell.step(side) not in area)
            yield cell, [(colour, signs.border(outer, 0.055))]


def conclusions(board: Board, highlight: Highlight, colours: Colours) -> Iterator[Placed]:
    """What the steps find, other than joins. Proved marks are bold, and assumed ones dashed."""
    if not highlight.steps:
        return
    proved, assumed = (facts_of(highlight.steps, assumed) for assumed in (False, True))
    joins = proved.joined | assumed.joined | {highlight.join}
    with_track = board.counted.union(*(join for join in joins if join))
    for cell in proved.track - with_track:
        yield cell, [(colours.hint, signs.disc(CENTRE, 0.13))]
    for cell in proved.empty - board.empty:
        yield cell, [(colours.hint, signs.cross(CENTRE, 0.18, 0.11))]
    for cell, side in sides_of(worth_closing(board, proved)):
        yield cell, [(colours.hint, signs.barrier(side, 0.25, 0.13))]
    for cell in assumed.track - with_track - proved.track:
        yield cell, [(colours.ghost, signs.dashed_ring())]
    for cell in assumed.empty - board.empty - proved.empty:
        yield cell, [(colours.ghost, signs.dashed_cross())]
    for cell, side in sides_of(worth_closing(board, assumed) - proved.closed):
        yield cell, [(colours.ghost, signs.dotted_barrier(side))]


def badges(highlight: Highlight, colours: Colours) -> Iterator[Placed]:
    """Draws the badges, which lie on top of everything else."""
    for cell in highlight.wrong_cells:
        yield cell, [(colours.bad, signs.ring(0.37, 0.075))]
    for cell, side in sides_of(highlight.wrong_joins | highlight.wrong_walls):
        at = towards(side, 0.5)
        yield (
            cell,
            [*_disc(at, 0.2, colours.bad, colours), (colours.cell, signs.cross(at, 0.075, 0.06))],
        )
    for cell, side in sides_of([highlight.join] if highlight.join else []):
        at = towards(side, 0.5)
        yield (
            cell,
            [*_disc(at, 0.2, colours.good, colours), (colours.cell, signs.plus(at, 0.125, 0.07))],
        )
    for step in highlight.steps:
        if step.number:
            yield step.cell, _number(step.number, _TOP_LEFT, colours)
    for cell in sorted(highlight.broken_cells)[:1]:
        yield cell, _warning(_BOTTOM_RIGHT, colours)


def _disc(at: Point, radius: float, colour: str, colours: Colours) -> list[Layer]:
    return [(colours.cell, signs.disc(at, radius + 0.025)), (colour, signs.disc(at, radius))]


def _number(number: int, at: Point, colours: Colours) -> list[Layer]:
    radius = 0.215
    numeral = signs.label(str(number), at, radius * (1.75 if number < 10 else 1.35), True)
    return [*_disc(at, radius, colours.hint, colours), (colours.cell, numeral)]


def _warning(at: Point, colours: Colours) -> list[Layer]:
    x, y = at[0] - 0.02, at[1] + 0.04
    return [
        (colours.cell, signs.triangle((x, y), 0.29)),
        (colours.bad, signs.triangle((x, y), 0.23)),
        (colours.cell, signs.label("!", (x, y - 0.02), 0.32, True)),
    ]
