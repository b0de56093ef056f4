"""A Rail Tracks game as one of its players has it, and all they can do. Pure: nothing is stored.

Each action returns the next state, or raises an error whose message is fit for the player.
The board and its hints are shared; the cursor, pen, pencil and undo are each player's own.

A worker process imports this module, so it must not import the store or a front end.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from railtracks_engine.board import Board
from railtracks_engine.errors import IllegalMoveError
from railtracks_engine.game import Game
from railtracks_engine.grid import Cell, Side
from railtracks_engine.hints import Coaching, Press
from railtracks_engine.history import WALLS, Mark, Marks, Sign, board_of, marks_of
from railtracks_engine.messages import ENGLISH, Language, Text, joined, tr
from railtracks_engine.moves import Action, Edit, Move, check_on_grid, cross_finished_lines
from railtracks_engine.notation import read_path, read_steps
from railtracks_engine.notation.reading import Reading
from railtracks_engine.pad import Pad, next_stop, press_arrow, toggle_wall
from railtracks_engine.record import Record
from railtracks_engine.solver import Solution

from .sharing import Sharing, Touch, cells_of, taken

MISTAKE = "mistake"


@dataclass(frozen=True)
class TracksState:
    game: Game
    solution: Solution = field(repr=False)
    pad: Pad
    coaching: Coaching = field(default_factory=Coaching)
    asked: Coaching | None = None
    """The coaching before the hint on show, which stays until its asker changes the board."""
    asker: int = 0
    asked_on: Marks | None = None
    """The board of the hint on show, once a partner has changed it."""
    steps: Mapping[int, int] = field(default_factory=dict)
    """The step of the hint on show that each player is reading, where it is not the first."""
    press: Press | None = None
    """The hint on show, if the last action worked it out. Not stored."""
    sharing: Sharing | None = None
    """None unless a channel shares the board."""
    record: Record = field(default_factory=Record)
    """When each move was made. A shared board keeps none."""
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

    @property
    def step(self) -> int:
        return self.steps.get(self.player, 1)

    @property
    def lost(self) -> dict[Mark, int]:
        """This player's marks that partners have erased, each with that partner's number."""
        return self.sharing.lost_by(self.player, self.game.marks) if self.sharing else {}

    def hint_on_show(self) -> Press | None:
        """Takes a while on a large grid unless `press` has it, so keep it off the event loop."""
        if self.asked is None or self.press:
            return self.press
        if self.asked_on is None:
            return self.asked.press(self.board, self.solution)
        press = self.asked.press(board_of(self.game.puzzle, self.asked_on), self.solution)
        join = press.highlight.join
        still_helps = join not in self.board.track if join else self._shown_wrong(press)
        return press if still_helps or (press.technique and not join) else None

    def hint(self) -> TracksState:
        """Takes a while. A hint that names a join puts the cursor on it, and then steps on."""
        if self.game.in_pencil and self.game.pencilled != Board(self.game.puzzle):
            # A trial is often wrong on purpose, and the hint would charge for saying so.
            raise IllegalMoveError(tr("Keep or drop your pencil marks before you ask for a hint."))
        press = self.coaching.press(self.board, self.solution)
        hints, cursor, join = dict(self.hints), self.pad.cursor, press.highlight.join
        if press.fresh:
            name = str(press.pattern or press.technique or MISTAKE)
            hints[name] = hints.get(name, 0) + 1
        if join and cursor not in join:
            cursor = next_stop(self.board, cursor, press.highlight)
        state = replace(
            self,
            pad=self.pad.at(cursor),
            coaching=press.coaching,
            asked=self.coaching,
            asker=self.player,
            asked_on=None,
            press=press,
            hints=hints,
        )
        if self.asked and self.asked_on is None and press.steps and not press.fresh:
            return state.at_step(press.step_after(self.step))
        return replace(state, steps={})

    def at_step(self, step: int) -> TracksState:
        return replace(self, steps={**self.steps, self.player: step}) if self.asked else self

    def go_back(self) -> TracksState:
        """Returns to just before the mistake on show. It takes as long as `hint_on_show`."""
        press = self.hint_on_show()
        if not (press and (wrong := self._shown_wrong(press))):
            raise IllegalMoveError(tr("No hint is showing a mistake."))
        if self.sharing:  # Partners have moved since, and their work must stay.
            game, said = self.game.exchange(wrong), tr("Took the mistake out.")
        else:
            game = self.game.back_to_before(wrong)
            said = tr("Went back to just before the mistake. Undo brings it all back.")
        ends = {cell for mark in wrong for cell in mark.cells}.intersection(game.board.loose_ends)
        return self._with(game, self.pad.at(min(ends, default=game.board.route[-1])), said)

    def play(self, move: Move, cursor: Cell | None = None, said: Text = "") -> TracksState:
        return self._played(self.game.play(move), move, cursor or self.pad.cursor, said)

    def type_steps(self, text: str, language: Language = ENGLISH) -> TracksState:
        cursor = self.pad.cursor
        return self._typed(read_steps(text, self.board, cursor, wasd=self.wasd, language=language))

    def type_path(self, text: str, language: Language = ENGLISH) -> TracksState:
        return self._typed(read_path(text, self.board, wasd=self.wasd, language=language))

    def arrow(self, side: Side) -> TracksState:
        return self._with(*press_arrow(self.game, self.pad, side))

    def flip_pen(self) -> TracksState:
        return replace(self, pad=Pad(self.pad.cursor, not self.pad.pen_down))

    def go_to(self, cell: Cell) -> TracksState:
        check_on_grid(self.game.puzzle, cell)
        return replace(self, pad=self.pad.at(cell))

    def next_loose_end(self) -> TracksState:
        """Jumps to where track stops short. It takes as long as `hint_on_show`."""
        hint = self.hint_on_show()
        cell = next_stop(self.board, self.pad.cursor, hint.highlight if hint else None)
        return replace(self, pad=self.pad.at(cell), press=hint)

    def mark(self, action: Action) -> TracksState:
        """×, ● or clear, at the cursor. The same mark again takes it away, and leaves the walls."""
        cell, board = self.pad.cursor, self.board
        if cell in self.game.auto_crossed and action is not Action.DOT:
            raise IllegalMoveError(_stays_crossed(cell))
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
        return replace(self._without_hint(), gave_up=True)

    def put_back(self) -> TracksState:
        """Restores what partners erased, in place of the × and walls that they put there.

        Where two of the lost marks clash, the one that was erased last comes back.
        """
        if not (lost := self.lost):
            raise IllegalMoveError(tr("There is nothing of yours to put back."))
        in_the_way = frozenset(
            mark
            for mark in self.game.marks
            if any(mark.player == by and _replaces(mark, own) for own, by in lost.items())
        )
        state = self._with(self.game.exchange(in_the_way, reversed(lost)), self._pad_here)
        said = tr("Put back.")
        if left := state.lost:
            said = tr("What you had at {cells} no longer fits.", cells=cells_of(left))
        return replace(state.leave_lost(), said=said)

    def leave_lost(self) -> TracksState:
        return replace(self, sharing=self.sharing and self.sharing.let_go(self.player))

    def take_back_moves_of(self, player: int) -> TracksState:
        """Removes that player's marks, and restores those that they erased."""
        theirs = frozenset(mark for mark in self.game.marks if mark.player == player)
        erased = self.sharing.taken_by(player) if self.sharing else []
        game = self.game.exchange(theirs, erased)
        if game is self.game:
            raise IllegalMoveError(tr("That player has no move to take back."))
        return self._with(game, self._pad_here, tr("Took back that player's moves."))

    def recorded_after(self, before: TracksState, seconds: int) -> TracksState:
        hinted = self.hints != before.hints
        return replace(
            self, record=self.record.after(before.game, self.game, seconds, hinted=hinted)
        )

    def shared_after(self, before: TracksState, version: int, seen: int | None) -> TracksState:
        """Holds the action that led here from `before` to the rules of a shared board.

        `seen` is None for an action that means the same whatever is on the board.
        """
        old, new = before.game.marks, self.game.marks
        if self.sharing is None or old == new:
            return self
        if seen is not None:
            self.sharing.check_seen(old, new, self.player, seen)
        said = self.said
        if theirs := taken(old, new, self.player):
            told = tr(
                "That erased a partner's work at {cells}. They can put it back.",
                cells=cells_of(theirs),
            )
            said = joined(" ", said, told)
        sharing = self.sharing.after(old, new, Touch(self.player, version))
        return replace(self, sharing=sharing, said=said)

    def _shown_wrong(self, press: Press) -> Marks:
        """The marks still on the board that the hint calls a mistake."""
        shown = press.highlight
        cells = shown.wrong_cells
        wrong = Board(self.game.puzzle, shown.wrong_joins, cells, cells, shown.wrong_walls)
        spots = {mark[:2] for mark in marks_of(wrong)}
        return frozenset(mark for mark in self.game.marks if mark[:2] in spots)

    def _typed(self, reading: Reading) -> TracksState:
        move, said = reading.move, reading.message
        game = self.game.play(move, sparing=self.sharing is not None)
        if self.sharing and game.marks != self.game.play(move).marks:
            said = joined(" ", said, tr("Your partners' track and marks stay."))
        return self._played(game, move, reading.cursor, said)

    def _played(self, game: Game, move: Move, cursor: Cell, said: Text) -> TracksState:
        """Owns up if the move clears a cell that keeps its automatic cross."""
        state = self._with(game, self.pad.at(cursor), said)
        cleared = {cell for edit in move if edit.action is Action.CLEAR for cell in edit.cells}
        if not (crossed := cleared & state.game.auto_crossed):
            return state
        if game is self.game:
            raise IllegalMoveError(_stays_crossed(min(crossed)))
        return replace(state, said=joined(" ", said, _stays_crossed(min(crossed))))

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
        state = replace(self, game=game, pad=pad, other_pads=others, said=said)
        if self.asked is None or game.board == self.board:
            return state
        if self.player == self.asker:
            return state._without_hint()
        asked_on = marks_of(self.board) if self.asked_on is None else self.asked_on
        return replace(state, asked_on=asked_on, press=None)

    def _without_hint(self) -> TracksState:
        return replace(self, asked=None, asker=0, asked_on=None, steps={}, press=None)

    def _check_in_pencil(self) -> None:
        if not self.game.in_pencil:
            raise IllegalMoveError(tr("You are not in pencil."))


def _stays_crossed(cell: Cell) -> Text:
    return tr("{cell} is crossed out because its row or column is finished.", cell=cell)


def _replaces(mark: Mark, erased: Mark) -> bool:
    if mark.sign in WALLS:
        return mark.cells == erased.cells
    return mark.sign is Sign.CROSS and erased.sign not in WALLS and mark.cell in erased.cells
