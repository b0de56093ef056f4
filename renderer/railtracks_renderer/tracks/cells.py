"""What each cell of a scene shows, as a background colour and a stack of layers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from railtracks_engine.board import Board
from railtracks_engine.grid import Cell, Join, Piece
from railtracks_engine.hints.types import Facts, Highlight
from railtracks_renderer.canvas import signs, track
from railtracks_renderer.canvas.scenery import trees
from railtracks_renderer.canvas.stencils import CENTRE
from railtracks_renderer.canvas.themes import Colours
from railtracks_renderer.canvas.tiles import Layer

from . import hint_marks
from .hint_marks import Placed, sides_of
from .scene import Scene

_NO_ENDS: Piece = frozenset()
_CROSS = signs.cross(CENTRE, 0.14, 0.07)
_DOT = signs.disc(CENTRE, 0.14)
_CORNER = (0.27, -0.27)


def backgrounds(scene: Scene, highlight: Highlight, colours: Colours) -> dict[Cell, str]:
    """The colour of each cell that is not plain. Where several apply, the last one wins."""
    board = scene.board
    if board.solved:
        found = dict.fromkeys(board.puzzle.cells, colours.good_cell)
    else:
        found = dict.fromkeys(scene.recent, colours.recent_cell)
    if scene.highlight:
        found |= dict.fromkeys(hint_marks.looked_at(board.puzzle, highlight), colours.hint_cell)
        found |= dict.fromkeys(highlight.wrong_cells, colours.bad_cell)
    return found


def stacks(scene: Scene, highlight: Highlight, colours: Colours) -> dict[Cell, list[Layer]]:
    """The layers of each cell that shows anything, from the bottom up."""
    board, hinted = scene.board, scene.highlight is not None
    found: dict[Cell, list[Layer]] = defaultdict(list)
    for cell, layers in (
        *_plates(scene, colours),
        *(hint_marks.areas(board.puzzle, highlight, colours) if hinted else ()),
        *_known(scene, highlight, colours),
        *_track(scene, highlight, colours),
        *_cursor(scene, colours),
        *(_scenery(scene, colours) if board.solved else _marks(scene, highlight, colours)),
        *hint_marks.conclusions(board, highlight, colours),
        *_others(scene, colours),
        *(hint_marks.badges(highlight, colours) if hinted else ()),
    ):
        found[cell] += layers
    return found


def _plates(scene: Scene, colours: Colours) -> Iterator[Placed]:
    """Draws the grey plate under each fixed piece."""
    plate = (colours.fixed_cell, signs.square(CENTRE, 0.486, 0.07))
    for cell in scene.board.puzzle.pieces:
        yield cell, [plate, (colours.fixed_sleeper, signs.bolts())]


def _known(scene: Scene, highlight: Highlight, colours: Colours) -> Iterator[Placed]:
    """Draws what earlier hints proved, unless the board or the current hint shows it."""
    board, known = scene.board, scene.known
    if board.solved or not (known.track or known.empty or known.closed):
        return
    shown = hint_marks.facts_of(highlight.steps)
    taken = board.counted | board.empty | shown.track | shown.empty
    for cell in known.track - taken:
        yield cell, [(colours.faint, signs.ring(0.13, 0.05))]
    for cell in known.empty - taken:
        yield cell, [(colours.faint, signs.cross(CENTRE, 0.09, 0.045))]
    closed = hint_marks.worth_closing(board, Facts(empty=known.empty, closed=known.closed))
    for cell, side in sides_of(closed - shown.closed - board.walls):
        yield cell, [(colours.faint, signs.barrier(side, 0.22, 0.085))]


def _track(scene: Scene, highlight: Highlight, colours: Colours) -> Iterator[Placed]:
    """Draws the board's track and a hint's together, so that their halves meet in a curve."""
    board = scene.board
    if not (scene.highlight or scene.known.joined):
        yield from _laid(scene, board.ends, highlight, colours)
        return
    planned = (
        (scene.known.joined, colours.faint, track.rails),
        (
            hint_marks.facts_of(highlight.steps, assumed=True).joined,
            colours.ghost,
            track.dashed_rails,
        ),
        (hint_marks.facts_of(highlight.steps, assumed=False).joined, colours.hint, track.rails),
        ([highlight.join] if highlight.join else [], colours.good, track.rails),
    )
    # Where a join is planned twice over, the later and firmer plan is the one drawn.
    plans = {join: at for at, (joins, _, _) in enumerate(planned) for join in joins}
    pieces = dict(board.ends)
    new = [join for join in plans if join not in board.track]
    for cell, ends in _ends_of(new).items():
        pieces[cell] = pieces.get(cell, _NO_ENDS) | ends
    yield from _laid(scene, pieces, highlight, colours)
    for at, (_, colour, shape) in enumerate(planned):
        for cell, ends in _ends_of(join for join in new if plans[join] == at).items():
            yield cell, [(colour, shape(pieces[cell], ends))]


def _laid(
    scene: Scene, pieces: Mapping[Cell, Piece], highlight: Highlight, colours: Colours
) -> Iterator[Placed]:
    fixed = scene.board.puzzle.pieces
    tried = _ends_of(scene.pencil.joins) if scene.pencil else {}
    for cell, ends in scene.board.ends.items():
        if cell in fixed:
            yield cell, track.laid(ends, ends, colours.fixed_sleeper, colours.fixed_rail)
            continue
        # A planned third end must not undo the shape of a whole piece.
        piece = ends if len(ends) == 2 else pieces[cell]
        if cell in tried:
            yield cell, track.pencilled(piece, tried[cell], colours)
            ends -= tried[cell]
        if ends:
            yield cell, track.own(piece, ends, colours)
    for cell, ends in _ends_of(highlight.wrong_joins & scene.board.joins).items():
        yield cell, track.laid(scene.board.ends[cell], ends, colours.bad, colours.bad)


def _ends_of(joins: Iterable[Join]) -> dict[Cell, Piece]:
    found: dict[Cell, Piece] = {}
    for cell, side in sides_of(joins):
        found[cell] = found.get(cell, _NO_ENDS) | {side}
    return found


def _marks(scene: Scene, highlight: Highlight, colours: Colours) -> Iterator[Placed]:
    """Draws crosses, dots and walls. Those in pencil are dashed, as in a hint's trial."""
    board, wrong = scene.board, highlight.wrong_cells
    pencil = scene.pencil or Board(board.puzzle)
    for cell in board.empty:
        if cell in pencil.empty:
            yield cell, [(colours.ghost, signs.dashed_cross())]
        else:
            yield cell, [(colours.bad if cell in wrong else colours.quiet, _CROSS)]
    for cell in board.dots:
        if len(board.ends.get(cell, _NO_ENDS)) == 2:
            continue
        if cell in pencil.dots:
            yield cell, [(colours.ghost, signs.dashed_ring())]
        else:
            yield cell, [(colours.bad if cell in wrong else colours.rail, _DOT)]
    for cell, side in sides_of(board.walls - pencil.walls):
        yield cell, [(colours.ink, signs.barrier(side, 0.36, 0.13))]
    for cell, side in sides_of(pencil.walls):
        yield cell, [(colours.ghost, signs.dotted_barrier(side))]


def _scenery(scene: Scene, colours: Colours) -> Iterator[Placed]:
    """Draws the trees that replace the marks beside a finished line."""
    board = scene.board
    for cell in board.puzzle.cells:
        if cell not in board.ends:
            yield cell, trees(cell, colours)


def _others(scene: Scene, colours: Colours) -> Iterator[Placed]:
    """Marks partners' cursors with a figure in the corner, where it covers no track."""
    if scene.board.solved:
        return
    for cell in set(scene.others.values()):
        badge = (
            (colours.cell, signs.disc(_CORNER, 0.215)),
            (colours.cursor, signs.disc(_CORNER, 0.19)),
        )
        yield cell, [*badge, (colours.cell, signs.person(_CORNER, 0.16))]


def _cursor(scene: Scene, colours: Colours) -> Iterator[Placed]:
    """Draws the cursor: a whole frame with the pen down, and its corners with the pen up."""
    if scene.cursor is None:
        return
    gap = 0 if scene.pen_down else 0.2
    if scene.cursor in scene.board.puzzle.pieces:  # a gap between the cursor and the plate
        yield scene.cursor, [(colours.cell, signs.outline(0.5, 0.125, gap))]
    yield scene.cursor, [(colours.cursor, signs.outline(0.5, 0.09, gap))]
