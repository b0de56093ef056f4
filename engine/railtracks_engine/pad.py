"""The arrow pad: a cursor with a pen. Consecutive arrows are one stroke, and so one move."""

from __future__ import annotations

from dataclasses import dataclass

from .board import Board
from .errors import IllegalMoveError
from .game import Game
from .grid import Cell, Side, joins_along
from .moves import Action, Edit, Move, drag, stroke
from .puzzle import Puzzle


@dataclass(frozen=True)
class Pad:
    cursor: Cell
    pen_down: bool = True
    stroke: tuple[Cell, ...] = ()
    """The stroke that the next arrow continues."""
    stroke_is_move: bool = False
    """Whether that stroke has changed the board, and so is the game's last move."""

    def at(self, cell: Cell) -> Pad:
        """The pad at `cell`, its stroke ended."""
        return Pad(cell, self.pen_down)


def press_arrow(game: Game, pad: Pad, side: Side) -> tuple[Game, Pad]:
    puzzle, onto = game.puzzle, pad.cursor.step(side)
    if onto not in puzzle:
        raise IllegalMoveError(f"{pad.cursor} {side} leaves the grid.")
    if not pad.pen_down:
        return game, pad.at(onto)
    if len(pad.stroke) > len(puzzle.cells):  # only by going round and round a loop
        pad = pad.at(pad.cursor)
    if pad.stroke_is_move:
        game = Game(puzzle, game.moves[: game.position - 1], game.position - 1)
    walk = _glide(puzzle, stroke((*(pad.stroke or (pad.cursor,)), onto)), side)
    played = game.play(_move(game.board, walk))
    return played, Pad(walk[-1], True, walk, played is not game)


def _glide(puzzle: Puzzle, walk: tuple[Cell, ...], heading: Side) -> tuple[Cell, ...]:
    """A fixed piece leaves no choice, so the pen runs on through it, forwards or back."""
    for _ in puzzle.pieces:
        onward = puzzle.pieces.get(walk[-1], frozenset()) - {heading.opposite}
        if len(walk) == 1 or len(onward) != 1:
            break
        (heading,) = onward
        if walk[-1].step(heading) not in puzzle:
            break
        walk = stroke((*walk, walk[-1].step(heading)))
    return walk


def _move(board: Board, walk: tuple[Cell, ...]) -> Move:
    """An erasing stroke lays track once it turns off the old line: back up, then go another way."""
    (edit,) = drag(board, walk)
    off = next((n for n, join in enumerate(joins_along(walk)) if join not in board.track), None)
    if edit.action is Action.LAY or off is None:
        return (edit,)
    return Edit(Action.LIFT, walk[: off + 1]), Edit(Action.LAY, walk[off:])
