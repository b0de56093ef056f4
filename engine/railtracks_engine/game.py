"""A game: the board as it stands, and each player's way back through their own moves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from .board import Board
from .errors import IllegalMoveError
from .grid import Cell, Join
from .history import (
    JOINS,
    WALLS,
    Change,
    History,
    Mark,
    Marks,
    Sign,
    board_of,
    read_stack,
    within_budget,
)
from .messages import Text, all_of, tr
from .moves import Action, Move, apply, apply_sparing
from .puzzle import Puzzle


@dataclass(frozen=True)
class Game:
    puzzle: Puzzle
    marks: Marks = frozenset()
    histories: tuple[History, ...] = ()
    """By player number."""
    player: int = 0
    """Who plays, undoes and redoes."""
    auto_crossed: frozenset[Cell] = frozenset()
    """The × of finished lines. They follow the board, so they are nobody's and in no history."""

    @cached_property
    def board(self) -> Board:
        board = self.drawn
        return replace(board, empty=board.empty | self.auto_crossed) if self.auto_crossed else board

    @cached_property
    def drawn(self) -> Board:
        """The board without its automatic crosses."""
        return board_of(self.puzzle, self.marks)

    @property
    def history(self) -> History:
        return self.histories[self.player] if self.player < len(self.histories) else History()

    @property
    def can_undo(self) -> bool:
        history = self.history
        return bool(history.done) and (history.pencil_moves > 0 or not history.pencil)

    @property
    def can_redo(self) -> bool:
        return bool(self.history.undone)

    @property
    def recent(self) -> frozenset[Cell]:
        """The cells where this player's last move put something or, failing that, erased."""
        if not (self.history.done and self.marks):
            return frozenset()
        change = self.history.last_done
        return frozenset(cell for mark in change.added or change.removed for cell in mark.cells)

    @property
    def own_joins(self) -> frozenset[Join]:
        return board_of(self.puzzle, (m for m in self.marks if m.player == self.player)).joins

    @property
    def contributors(self) -> frozenset[int]:
        """The players who laid a join that is on the board now."""
        return frozenset(mark.player for mark in self.marks if mark.sign in JOINS)

    def play(self, move: Move, *, sparing: bool = False) -> Game:
        """The game after `move`. One that changes nothing is not recorded.

        With `sparing`, whole lines and ranges leave other players' marks alone.
        """
        if sparing:
            theirs = (mark for mark in self.marks if mark.player != self.player)
            board = apply_sparing(self.drawn, move, board_of(self.puzzle, theirs))
        else:
            board = apply(self.drawn, move)
        if board == self.drawn:
            return self
        change = Change.between(self.drawn, board, self.marks, self.player)
        strokes = [c for action, cells in move if action in _STROKES for c in cells]
        change = change._replace(ends=(*strokes[:1], *strokes[-1:]))
        return self._after(change, self.history.after(change))

    def undo(self) -> Game:
        if not self.can_undo:
            raise IllegalMoveError(self._why_no_undo())
        change = self.history.last_done.inverse
        if cells := self._in_the_way(change):
            raise IllegalMoveError(
                tr("Your move cannot be undone: another player has changed {cells}.", cells=cells)
            )
        return self._after(change, self.history.after_undo())

    def redo(self) -> Game:
        if not self.can_redo:
            raise IllegalMoveError(tr("There is nothing to redo."))
        change = self.history.last_undone
        if cells := self._in_the_way(change):
            raise IllegalMoveError(
                tr("Your move cannot be redone: another player has changed {cells}.", cells=cells)
            )
        return self._after(change, self.history.after_redo())

    def take_back(self) -> Game:
        """An undo that leaves nothing to redo."""
        game = self.undo()
        return game._after(Change(), replace(game.history, undone=""))

    def exchange(self, removed: Marks, restored: Iterable[Mark] = ()) -> Game:
        """One move that takes `removed` away, then puts back each of `restored` that fits."""
        return self._change_to(self._refilled(self.marks - removed, restored))

    def back_to_before(self, wrong: Marks) -> Game:
        """One move that returns to the board as it was just before the first of `wrong` was made.

        A stroke that went astray part of the way keeps its beginning.
        """
        marks = self.marks
        for change in reversed(read_stack(self.history.done)):
            before = change.inverse.made_on(marks)
            if wrong.isdisjoint(before):
                kept = _joined_to(self.puzzle, change.ends[:1], marks - wrong)
                marks = self._refilled(marks - (change.added - kept), sorted(change.removed))
                break
            marks = before
        else:  # It is older than the history.
            marks = self.marks - wrong
        return self._change_to(marks)

    def with_finished_lines_crossed(self) -> Game:
        return replace(self, auto_crossed=self.drawn.blank_in_finished_lines)

    @property
    def in_pencil(self) -> bool:
        return bool(self.history.pencil)

    @property
    def pencilled(self) -> Board:
        """The part of the board that is in anyone's pencil."""
        pencils = (Change.read(history.pencil) for history in self.histories if history.pencil)
        return board_of(self.puzzle, (m for pencil in pencils for m in pencil.added & self.marks))

    def start_pencil(self) -> Game:
        if self.in_pencil:
            return self
        return self._after(Change(), replace(self.history, pencil=Change().write()))

    def keep_pencil(self) -> Game:
        return self._after(Change(), History(self.history.done, self.history.undone))

    def all_in_ink(self) -> Game:
        """Keeps every player's pencil marks."""
        return replace(self, histories=tuple(History(h.done, h.undone) for h in self.histories))

    def drop_pencil(self) -> Game:
        """One move takes the pencil's marks away, and puts back what they replaced if it fits."""
        pencil = Change.read(self.history.pencil or Change().write())
        marks = self._refilled(self.marks - pencil.added, sorted(pencil.removed))
        return self.keep_pencil()._change_to(marks, self.history.pencil_moves)

    def _why_no_undo(self) -> Text:
        if self.history.done:
            return tr("There is nothing to undo in pencil. Keep or drop it to go further back.")
        if any(mark.player == self.player for mark in self.marks):
            return tr("Undo remembers no earlier move. You can still erase, or restart.")
        return tr("There is nothing to undo.")

    def _change_to(self, marks: Marks, dropped: int = 0) -> Game:
        if marks == self.marks:
            return self
        change = Change(self.marks - marks, marks - self.marks, dropped=dropped)
        return self._after(change, self.history.after(change))

    def _refilled(self, marks: Marks, wanted: Iterable[Mark]) -> Marks:
        """Adds to `marks`, in turn, those of `wanted` that still fit."""
        for mark in wanted:
            if not _clashes(self.puzzle, marks, [mark]):
                marks |= {mark}
        return marks

    def _after(self, change: Change, history: History) -> Game:
        histories = [*self.histories, *[History()] * (self.player + 1 - len(self.histories))]
        histories[self.player] = history
        game = Game(self.puzzle, change.made_on(self.marks), within_budget(histories), self.player)
        if not self.auto_crossed:
            return game
        return replace(game, auto_crossed=self.auto_crossed & game.drawn.blank_in_finished_lines)

    def _in_the_way(self, change: Change) -> Text | None:
        """The cells where the board no longer allows `change`, if any."""
        missing = change.removed - self.marks
        clashing = _clashes(self.puzzle, self.marks - change.removed, change.added)
        cells = {cell for mark in (*missing, *clashing) for cell in mark.cells}
        return all_of(sorted(cells), most=4) if cells else None


_STROKES = (Action.LAY, Action.LIFT)


def _clashes(puzzle: Puzzle, marks: Marks, added: Iterable[Mark]) -> list[Mark]:
    """Those of `added` that no move could have left on one board with `marks`."""
    before, after = board_of(puzzle, marks), board_of(puzzle, marks.union(added))
    joined = {cell for join in before.joins for cell in join}

    def clashes(mark: Mark) -> bool:
        if mark.sign in JOINS or mark.sign in WALLS:
            if mark.cells in before.joins or mark.cells in before.walls:
                return True
            return mark.sign in JOINS and any(
                cell in before.empty or len(after.ends[cell]) > 2 for cell in mark.cells
            )
        taken = mark.cell in before.empty or mark.cell in before.dots
        return taken or (mark.sign is Sign.CROSS and mark.cell in joined)

    return list(filter(clashes, added))


def _joined_to(puzzle: Puzzle, start: Iterable[Cell], marks: Marks) -> Marks:
    """The joins among `marks` that unbroken track links to `start`."""
    cells, track = set(start), board_of(puzzle, marks).track
    while beyond := {cell for join in track if cells.intersection(join) for cell in join} - cells:
        cells |= beyond
    return frozenset(mark for mark in marks if mark.sign in JOINS and mark.cell in cells)
