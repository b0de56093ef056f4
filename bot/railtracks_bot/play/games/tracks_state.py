"""A Rail Tracks game in progress, and everything a player can do to it. Pure: nothing is stored.

Each method returns the next sitting, or raises an error whose message is fit for the player.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError
from railtracks_engine.game import Game
from railtracks_engine.grid import Cell, Side
from railtracks_engine.hints import Coaching, Press
from railtracks_engine.moves import Action, Edit, Move, cross_finished_lines, read_move, write_move
from railtracks_engine.notation import read_path, read_steps
from railtracks_engine.pad import Pad, press_arrow
from railtracks_engine.puzzle import Puzzle
from railtracks_engine.solver import Solution

MISTAKE = "mistake"


@dataclass(frozen=True)
class TracksState:
    game: Game
    solution: Solution = field(repr=False)
    pad: Pad
    coaching: Coaching = field(default_factory=Coaching)
    asked: Coaching | None = None
    """The coaching before the hint on show, which stays until the board changes."""
    hints: Mapping[str, int] = field(default_factory=dict)
    """Presses that said something new, by technique."""
    gave_up: bool = False
    said: str = ""
    """How the last action was understood. Not stored."""
    wasd: bool = False
    """The player's setting for typed moves. Not stored here."""

    @classmethod
    def from_state(
        cls, puzzle: Puzzle, solution: Solution, state: Mapping[str, Any]
    ) -> TracksState:
        """`state` is what `to_state` gave, or empty for a new game."""
        if not state:
            return cls(Game(puzzle), solution, Pad(puzzle.a.cell))
        stroke = tuple(map(Cell.named, state["stroke"]))
        return cls(
            Game(puzzle, tuple(map(read_move, state["moves"])), state["position"]),
            solution,
            Pad(Cell.named(state["cursor"]), state["pen_down"], stroke, state["stroke_is_move"]),
            Coaching.from_json(state["coaching"]),
            None if state["asked"] is None else Coaching.from_json(state["asked"]),
            state["hints"],
            state["gave_up"],
        )

    def to_state(self) -> dict[str, Any]:
        return {
            "moves": list(map(write_move, self.game.moves)),
            "position": self.game.position,
            "cursor": str(self.pad.cursor),
            "pen_down": self.pad.pen_down,
            "stroke": list(map(str, self.pad.stroke)),
            "stroke_is_move": self.pad.stroke_is_move,
            "coaching": self.coaching.to_json(),
            "asked": None if self.asked is None else self.asked.to_json(),
            "hints": dict(self.hints),
            "gave_up": self.gave_up,
        }

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def over(self) -> bool:
        return self.gave_up or self.board.solved

    def hint_on_show(self) -> Press | None:
        """Can take a while on a large grid, so keep it off the event loop."""
        return None if self.asked is None else self.asked.press(self.board, self.solution)

    def hint(self) -> TracksState:
        """Can take a while, like `hint_on_show`."""
        press = self.coaching.press(self.board, self.solution)
        hints = dict(self.hints)
        if press.fresh:
            name = str(press.technique or MISTAKE)
            hints[name] = hints.get(name, 0) + 1
        pad = self.pad.at(self.pad.cursor)
        return replace(self, pad=pad, coaching=press.coaching, asked=self.coaching, hints=hints)

    def play(self, move: Move, cursor: Cell | None = None, said: str = "") -> TracksState:
        return self._with(self.game.play(move), self.pad.at(cursor or self.pad.cursor), said)

    def type_steps(self, text: str) -> TracksState:
        reading = read_steps(text, self.board, self.pad.cursor, wasd=self.wasd)
        return self.play(reading.move, reading.cursor, reading.said)

    def type_path(self, text: str) -> TracksState:
        reading = read_path(text, self.board, wasd=self.wasd)
        return self.play(reading.move, reading.cursor, reading.said)

    def arrow(self, side: Side) -> TracksState:
        return self._with(*press_arrow(self.game, self.pad, side))

    def flip_pen(self) -> TracksState:
        return replace(self, pad=Pad(self.pad.cursor, not self.pad.pen_down))

    def go_to(self, cell: Cell) -> TracksState:
        if cell not in self.game.puzzle:
            raise IllegalMoveError(f"{cell} is not on this grid.")
        return replace(self, pad=self.pad.at(cell))

    def mark(self, action: Action) -> TracksState:
        """×, ● or clear, at the cursor. The same mark again takes it away."""
        cell = self.pad.cursor
        marked = {Action.CROSS: self.board.empty, Action.DOT: self.board.dots}.get(action, ())
        return self.play((Edit(Action.CLEAR if cell in marked else action, (cell,)),))

    def cross_finished(self) -> TracksState:
        move = cross_finished_lines(self.board)
        if not move[0].cells:
            raise IllegalMoveError("No finished line has a blank cell to cross out.")
        return self.play(move, said="Crossed out the rest of the finished lines.")

    def undo(self) -> TracksState:
        game = self.game.undo()
        return self._with(game, self._pad_along(game.moves[game.position], 0), "Undone.")

    def redo(self) -> TracksState:
        game = self.game.redo()
        return self._with(game, self._pad_along(game.moves[game.position - 1], -1), "Redone.")

    def restart(self) -> TracksState:
        game = self.game.play((Edit(Action.RESTART),))
        return self._with(game, Pad(game.puzzle.a.cell), "Cleared. Undo brings it all back.")

    def give_up(self) -> TracksState:
        return replace(self, gave_up=True, asked=None)

    def _with(self, game: Game, pad: Pad, said: str = "") -> TracksState:
        asked = self.asked if self.asked is not None and game.board == self.board else None
        return replace(self, game=game, pad=pad, asked=asked, said=said)

    def _pad_along(self, move: Move, end: int) -> Pad:
        """The cursor goes to that end of the move's strokes, ready to draw again."""
        cells = [c for edit in move if edit.action in (Action.LAY, Action.LIFT) for c in edit.cells]
        return self.pad.at(cells[end] if cells else self.pad.cursor)
