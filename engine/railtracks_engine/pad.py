"""The arrow pad: a cursor with a pen. Consecutive arrows are one stroke, and so one move."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from .board import Board
from .errors import IllegalMoveError
from .game import Game
from .grid import Cell, Join, Piece, Side, joins_along
from .hints.types import Highlight
from .history import Sign
from .messages import tr
from .moves import Action, Edit, Move, apply, check_step, in_the_way, stroke
from .puzzle import Puzzle

Walk = tuple[Cell, ...]


@dataclass(frozen=True)
class Pad:
    cursor: Cell
    pen_down: bool = True
    stroke: Walk = ()
    """The stroke that the next arrow continues."""
    stroke_is_move: bool = False
    """Whether that stroke has changed the board, and so is the player's last move."""
    walling: bool = False
    """Whether the next arrow sets a wall, in place of moving."""

    def at(self, cell: Cell) -> Pad:
        """The pad at `cell`, its stroke ended."""
        return Pad(cell, self.pen_down)


def press_arrow(game: Game, pad: Pad, side: Side) -> tuple[Game, Pad]:
    puzzle = game.puzzle
    if pad.walling:
        return toggle_wall(game, pad.cursor, side), pad.at(pad.cursor)
    check_step(puzzle, pad.cursor, side)
    if not pad.pen_down:
        return game, pad.at(pad.cursor.step(side))
    circling = len(pad.stroke) > len(puzzle.cells)
    if circling or (pad.stroke_is_move and not game.can_undo):
        pad = pad.at(pad.cursor)
    if pad.stroke_is_move:
        game = game.take_back()
    walk = _walk_after(game, pad.stroke or (pad.cursor,), side)
    played = game.play(_move(game, walk))
    for mark in sorted(game.marks - played.marks):
        if mark.player != game.player and mark.sign is not Sign.DOT:
            raise in_the_way(mark.cell)
    return played, Pad(walk[-1], True, walk, played is not game)


def toggle_wall(game: Game, cell: Cell, side: Side) -> Game:
    cells = (cell, cell.step(side))
    standing = Join.between(*cells) in game.board.walls
    return game.play((Edit(Action.LIFT if standing else Action.WALL, cells),))


def next_stop(board: Board, cursor: Cell, hint: Highlight | None) -> Cell:
    """The loose end after `cursor` in reading order, or the cell that a hint points at.

    Only what the hint already shows is used, so the jump gives nothing away.
    """
    ends = board.loose_ends
    if hint and hint.join:
        # The join can be drawn from either of its cells, loose end or not.
        if cursor not in hint.join:
            return min(hint.join, key=lambda cell: cell not in ends)
    elif hint:
        area = hint.cells.union(*map(board.puzzle.cells_in, hint.lines))
        ends = [cell for cell in ends if cell in area and cell != cursor] or ends
    if not ends:
        raise IllegalMoveError(tr("The track has no loose end."))
    return next((cell for cell in ends if cell[::-1] > cursor[::-1]), ends[0])


def _walk_after(game: Game, walk: Walk, side: Side) -> Walk:
    """The stroke after one more arrow. `game` is as it was before the stroke began."""
    puzzle, board, onto = game.puzzle, game.board, walk[-1].step(side)
    stepped = stroke((*walk, onto))
    laid = [n for n, join in enumerate(joins_along(walk)) if join not in board.track]
    if laid and len(stepped) < len(walk) and _has_laid_track(board, walk[laid[-1] + 1]):
        # Takes back the last join, and with it the run along the track that it met.
        return walk[: laid[-1] + 1]
    if Join.between(walk[-1], onto) in board.track or not _has_laid_track(board, onto):
        return _glide(puzzle, puzzle.pieces, stepped, side)
    run = _glide(puzzle, apply(board, _move(game, stepped)).ends, stepped, side)
    closes_a_loop = len(set(run)) < len(run)
    return stepped if closes_a_loop else run


def _has_laid_track(board: Board, cell: Cell) -> bool:
    return any(cell in join for join in board.joins)


def _glide(puzzle: Puzzle, pieces: Mapping[Cell, Piece], walk: Walk, heading: Side) -> Walk:
    """A whole piece leaves no choice, so the pen runs on through `pieces`, forwards or back."""
    for _ in pieces:
        onward = pieces.get(walk[-1], frozenset()) - {heading.opposite}
        if len(walk) == 1 or len(onward) != 1:
            break
        (heading,) = onward
        if walk[-1].step(heading) not in puzzle:
            break
        walk = stroke((*walk, walk[-1].step(heading)))
    return walk


def _move(game: Game, walk: Walk) -> Move:
    """A stroke that starts along the player's own track erases it, and lays once it turns off.

    It only runs along another player's track, which may have come since the board was last seen.
    """
    own, fixed, joins = game.own_joins, game.puzzle.fixed_joins, joins_along(walk)
    off = next((n for n, join in enumerate(joins) if join not in own and join not in fixed), None)
    if own.isdisjoint(joins[:off]):
        return (Edit(Action.LAY, walk),)
    if off is None:
        return (Edit(Action.LIFT, walk),)
    return Edit(Action.LIFT, walk[: off + 1]), Edit(Action.LAY, walk[off:])
