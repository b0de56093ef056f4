"""A Rail Tracks game as one of its players has it, and all they can do. Pure: nothing is stored.

Each action returns the next state, or raises an error whose message is fit for the player.
The board and its hints are shared; the cursor, pen, pencil and undo are each player's own.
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
from railtracks_engine.messages import ENGLISH, Language, Text, tr
from railtracks_engine.moves import Action, Edit, Move, check_on_grid, cross_finished_lines
from railtracks_engine.notation import read_path, read_steps
from railtracks_engine.pad import Pad, next_stop, press_arrow, toggle_wall
from railtracks_engine.puzzle import Puzzle
from railtracks_engine.solver import Solution

from .hinting import press_now
from .tracks_saves import export_board, read_board, upgraded, write_board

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
    """Presses that said something new, by pattern or else technique."""
    gave_up: bool = False
    other_pads: Mapping[int, Pad] = field(default_factory=dict)
    said: Text = ""
    """How the last action was understood. Not stored."""
    wasd: bool = False
    """The player's setting for typed moves. Not stored here."""
    auto_cross: bool = False
    """The player's setting that crosses out finished lines after each move. Not stored here."""

    @classmethod
    def from_state(
        cls, puzzle: Puzzle, solution: Solution, state: Mapping[str, Any], player: int = 0
    ) -> TracksState:
        """`state` is what `to_state` gave, or empty for a new game. Players count up from 0."""
        if not state:
            return cls(Game(puzzle, player=player), solution, Pad(puzzle.a.cell))
        state = upgraded(puzzle, state)
        game, pads = read_board(puzzle, state, player)
        return cls(
            game,
            solution,
            pads.pop(player, Pad(puzzle.a.cell)),
            Coaching.from_json(state["coaching"]),
            None if state["asked"] is None else Coaching.from_json(state["asked"]),
            state["hints"],
            state["gave_up"],
            pads,
        )

    def to_state(self) -> dict[str, Any]:
        board = write_board(self.game, {**self.other_pads, self.player: self.pad})
        return board | self._progress() | self._hints_told()

    def exported(self) -> dict[str, Any]:
        """This player's part. What hints have proved is left out while it could still help."""
        told = self._hints_told() if self.over else {}
        return export_board(self.game, self.pad) | self._progress() | told

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def over(self) -> bool:
        return self.gave_up or self.board.solved

    @property
    def player(self) -> int:
        return self.game.player

    @property
    def cursors(self) -> dict[int, Cell]:
        """Where the other players are."""
        return {number: pad.cursor for number, pad in self.other_pads.items()}

    @property
    def contributors(self) -> frozenset[int]:
        return self.game.contributors

    def hint_on_show(self) -> Press | None:
        """Can take a while on a large grid, so keep it off the event loop."""
        return None if self.asked is None else press_now(self.asked, self.board, self.solution)

    def check_can_hint(self) -> None:
        if self.game.in_pencil and self.game.pencilled != Board(self.game.puzzle):
            # A trial is often wrong on purpose, and the hint would charge for saying so.
            raise IllegalMoveError(tr("Keep or drop your pencil marks before you ask for a hint."))

    def hint(self) -> TracksState:
        """Can take a while, like `hint_on_show`. A hint that names a join puts the cursor on it."""
        self.check_can_hint()
        press = press_now(self.coaching, self.board, self.solution)
        hints, cursor, join = dict(self.hints), self.pad.cursor, press.highlight.join
        if press.fresh:
            name = str(press.pattern or press.technique or MISTAKE)
            hints[name] = hints.get(name, 0) + 1
        if join and cursor not in join:
            cursor = next_stop(self.board, cursor, press.highlight)
        return replace(
            self, pad=self.pad.at(cursor), coaching=press.coaching, asked=self.coaching, hints=hints
        )

    def play(self, move: Move, cursor: Cell | None = None, said: Text = "") -> TracksState:
        return self._with(self.game.play(move), self.pad.at(cursor or self.pad.cursor), said)

    def type_steps(self, text: str, language: Language = ENGLISH) -> TracksState:
        reading = read_steps(text, self.board, self.pad.cursor, wasd=self.wasd, language=language)
        return self.play(reading.move, reading.cursor, reading.message)

    def type_path(self, text: str, language: Language = ENGLISH) -> TracksState:
        reading = read_path(text, self.board, wasd=self.wasd, language=language)
        return self.play(reading.move, reading.cursor, reading.message)

    def arrow(self, side: Side) -> TracksState:
        return self._with(*press_arrow(self.game, self.pad, side))

    def flip_pen(self) -> TracksState:
        return replace(self, pad=Pad(self.pad.cursor, not self.pad.pen_down))

    def go_to(self, cell: Cell) -> TracksState:
        check_on_grid(self.game.puzzle, cell)
        return replace(self, pad=self.pad.at(cell))

    def next_loose_end(self) -> TracksState:
        """Jumps to where track stops short. With a hint on show, as slow as `hint_on_show`."""
        hint = self.hint_on_show()
        cell = next_stop(self.board, self.pad.cursor, hint.highlight if hint else None)
        return replace(self, pad=self.pad.at(cell))

    def mark(self, action: Action) -> TracksState:
        """×, ● or clear, at the cursor. The same mark again takes it away, and leaves the walls."""
        cell, board = self.pad.cursor, self.board
        if cell in self.game.auto_crossed and action is not Action.DOT:
            raise IllegalMoveError(
                tr("{cell} is crossed out because its row or column is finished.", cell=cell)
            )
        if cell not in {Action.CROSS: board.empty, Action.DOT: board.dots}.get(action, ()):
            return self.play((Edit(action, (cell,)),))
        walls = tuple(end for wall in board.walls if cell in wall for end in wall)
        return self.play((Edit(Action.CLEAR, (cell,)), Edit(Action.WALL, walls)))

    def wall(self, side: Side) -> TracksState:
        """Closes that side of the cursor's cell, or opens it again."""
        return self._with(toggle_wall(self.game, self.pad.cursor, side), self._pad_here)

    def aim_wall(self) -> TracksState:
        """Makes the next arrow a `wall`, after which the pen is as it was. Again cancels it."""
        walling = not self.pad.walling
        said = tr("Press an arrow to wall that side of {cell}.", cell=self.pad.cursor)
        return self._with(
            self.game, replace(self._pad_here, walling=walling), said if walling else ""
        )

    def cross_finished(self) -> TracksState:
        move = cross_finished_lines(self.board)
        if not move[0].cells:
            raise IllegalMoveError(tr("No finished line has a blank cell to cross out."))
        return self.play(move, said=tr("Crossed out the rest of the finished lines."))

    def start_pencil(self) -> TracksState:
        said = tr("You are in pencil. Try a line, then keep it or drop it.")
        return self._with(self.game.start_pencil(), self._pad_here, said)

    def keep_pencil(self) -> TracksState:
        self._check_in_pencil()
        return self._with(self.game.keep_pencil(), self._pad_here, tr("Kept your pencil marks."))

    def drop_pencil(self) -> TracksState:
        self._check_in_pencil()
        game = self.game.drop_pencil()
        said = tr("Dropped your pencil marks. Undo brings them back.")
        return self._with(game, self._pad_here, "" if game.marks == self.game.marks else said)

    def undo(self) -> TracksState:
        game = self.game.undo()
        start, *_ = game.history.last_undone.ends or (self.pad.cursor,)
        return self._with(game, self.pad.at(start), tr("Undone."))

    def redo(self) -> TracksState:
        game = self.game.redo()
        *_, end = game.history.last_done.ends or (self.pad.cursor,)
        return self._with(game, self.pad.at(end), tr("Redone."))

    def restart(self) -> TracksState:
        game = self.game.keep_pencil().play((Edit(Action.RESTART),))
        return self._with(game, Pad(game.puzzle.a.cell), tr("Cleared. Undo brings it all back."))

    def give_up(self) -> TracksState:
        return replace(self, gave_up=True, asked=None)

    @property
    def _pad_here(self) -> Pad:
        return self.pad.at(self.pad.cursor)

    def _with(self, game: Game, pad: Pad, said: Text = "") -> TracksState:
        changed = {cell for mark in game.marks ^ self.game.marks for cell in mark.cells}
        if changed and self.auto_cross:
            game = game.with_finished_lines_crossed()
        if changed and game.board.solved:
            game = game.all_in_ink()
        # An arrow draws its whole stroke again, which must not undo what was done here since.
        others = {
            number: other if changed.isdisjoint(other.stroke) else other.at(other.cursor)
            for number, other in self.other_pads.items()
        }
        asked = self.asked if self.asked is not None and game.board == self.board else None
        return replace(self, game=game, pad=pad, other_pads=others, asked=asked, said=said)

    def _check_in_pencil(self) -> None:
        if not self.game.in_pencil:
            raise IllegalMoveError(tr("You are not in pencil."))

    def _progress(self) -> dict[str, Any]:
        return {"hints": dict(self.hints), "gave_up": self.gave_up}

    def _hints_told(self) -> dict[str, Any]:
        asked = None if self.asked is None else self.asked.to_json()
        return {"coaching": self.coaching.to_json(), "asked": asked}
