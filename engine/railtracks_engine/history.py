"""What players have put on a board, and the reversible changes that undo and redo are made of.

Both are stored as text. A mark is a sign, a cell and, for any player but 0, a number:

    -B3  track from B3 to the right      ]B3  a wall on the right of B3      xB3  ×
    |B3  track from B3 downwards         _B3  a wall below B3                oB3  ●
    -B3@2  the same track, laid by player 2

A change is `ends/removed/added`, such as `B3 D3/xC3/-B3 -C3`. One that drops the pencil ends with
the number of moves dropped, as in `/-B3//1`. A history keeps its changes as one text and reads only
the one it needs, so a long game loads as fast as a short one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from .board import Board
from .grid import Cell, Join, Side
from .puzzle import Puzzle

UNDO_DEPTH = 200
"""The most moves that one player can undo."""
HISTORY_BYTES = 16_000
"""The most text that all of a game's histories hold together. An ordinary move takes about 25."""


class Sign(StrEnum):
    JOIN_RIGHT = "-"
    JOIN_DOWN = "|"
    WALL_RIGHT = "]"
    WALL_BELOW = "_"
    CROSS = "x"
    DOT = "o"


JOINS = (Sign.JOIN_RIGHT, Sign.JOIN_DOWN)
WALLS = (Sign.WALL_RIGHT, Sign.WALL_BELOW)


class Mark(NamedTuple):
    """One join, wall, × or ●, and who put it there."""

    sign: Sign
    cell: Cell
    player: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return _side_of(self) if self.sign in JOINS or self.sign in WALLS else (self.cell,)


Marks = frozenset[Mark]


def board_of(puzzle: Puzzle, marks: Iterable[Mark]) -> Board:
    by_sign: dict[Sign, list[Mark]] = {sign: [] for sign in Sign}
    for mark in marks:
        by_sign[mark.sign].append(mark)
    return Board(
        puzzle,
        joins=frozenset(_side_of(mark) for sign in JOINS for mark in by_sign[sign]),
        empty=frozenset(mark.cell for mark in by_sign[Sign.CROSS]),
        dots=frozenset(mark.cell for mark in by_sign[Sign.DOT]),
        walls=frozenset(_side_of(mark) for sign in WALLS for mark in by_sign[sign]),
    )


def marks_of(board: Board, player: int = 0) -> Marks:
    """The inverse of `board_of`."""
    return frozenset(Mark(*mark, player) for mark in _only_on(board, Board(board.puzzle)))


def write_marks(marks: Iterable[Mark]) -> str:
    return " ".join(sorted(map(_write_mark, marks)))


def read_marks(text: str) -> Marks:
    return frozenset(map(_read_mark, text.split()))


class Change(NamedTuple):
    removed: Marks = frozenset()
    added: Marks = frozenset()
    ends: tuple[Cell, ...] = ()
    """Where its track was drawn from and to, if it drew any: the cursor goes back there."""
    dropped: int = 0
    """How many pencil moves it dropped. Undoing it picks the pencil up again."""

    @classmethod
    def between(cls, before: Board, after: Board, marks: Marks, player: int) -> Change:
        """`marks` are those of `before`, and tell whose marks were removed."""
        gone = set(_only_on(before, after))
        removed = frozenset(mark for mark in marks if mark[:2] in gone) if gone else frozenset()
        return cls(removed, frozenset(Mark(*new, player) for new in _only_on(after, before)))

    @classmethod
    def read(cls, text: str) -> Change:
        ends, removed, added, *dropped = text.split("/")
        cells = tuple(map(Cell.named, ends.split()))
        return cls(read_marks(removed), read_marks(added), cells, *map(int, dropped))

    def write(self) -> str:
        ends = " ".join(map(str, self.ends))
        dropped = f"/{self.dropped}" if self.dropped else ""
        return f"{ends}/{write_marks(self.removed)}/{write_marks(self.added)}{dropped}"

    @property
    def inverse(self) -> Change:
        return Change(self.added, self.removed, self.ends[::-1])

    def then(self, later: Change) -> Change:
        """The two as one."""
        return Change(
            (self.removed - later.added) | (later.removed - self.added),
            (self.added - later.removed) | (later.added - self.removed),
        )

    def made_on(self, marks: Marks) -> Marks:
        return (marks - self.removed) | self.added


@dataclass(frozen=True)
class History:
    """One player's changes. Each stack is changes that end in `;`, with its top last."""

    done: str = ""
    undone: str = ""
    pencil: str = ""
    """All that has changed since the pencil was picked up, as one change. Empty in ink."""
    pencil_moves: int = 0
    """How many of `done` were made in pencil."""

    @property
    def size(self) -> int:
        return len(self.done) + len(self.undone)

    @property
    def last_done(self) -> Change:
        return Change.read(_pop(self.done)[1])

    @property
    def last_undone(self) -> Change:
        return Change.read(_pop(self.undone)[1])

    def after(self, change: Change) -> History:
        done = f"{self.done}{change.write()};"
        if done.count(";") > UNDO_DEPTH:
            done = done.partition(";")[2]
        return self._with(done, "", change, 1)

    def after_undo(self) -> History:
        done, top = _pop(self.done)
        change, undone = Change.read(top), f"{self.undone}{top};"
        if change.dropped:
            return History(done, undone, change.inverse.write(), change.dropped)
        return self._with(done, undone, change.inverse, -1)

    def after_redo(self) -> History:
        undone, top = _pop(self.undone)
        return self._with(f"{self.done}{top};", undone, Change.read(top), 1)

    def shortened(self) -> History:
        """Without its oldest change or, once those are gone, the last that could be redone."""
        if self.done:
            return replace(self, done=self.done.partition(";")[2])
        return replace(self, undone=self.undone.partition(";")[2])

    def _with(self, done: str, undone: str, change: Change, moves: int) -> History:
        if change.dropped or not self.pencil:
            return History(done, undone)
        pencil = Change.read(self.pencil).then(change)
        return History(done, undone, pencil.write(), self.pencil_moves + moves)


def within_budget(histories: Iterable[History]) -> tuple[History, ...]:
    """The longest history gives way first, so nobody can push out another's few moves."""
    kept = list(histories)
    while sum(sizes := [history.size for history in kept]) > HISTORY_BYTES:
        longest = sizes.index(max(sizes))
        kept[longest] = kept[longest].shortened()
    return tuple(kept)


def read_stack(stack: str) -> list[Change]:
    return list(map(Change.read, split_stack(stack)))


def split_stack(stack: str) -> list[str]:
    return stack.split(";")[:-1]


def _pop(stack: str) -> tuple[str, str]:
    start = stack.rfind(";", 0, -1) + 1
    return stack[:start], stack[start:-1]


def _only_on(board: Board, other: Board) -> Iterator[tuple[Sign, Cell]]:
    for signs, sides in ((JOINS, board.joins - other.joins), (WALLS, board.walls - other.walls)):
        for first, second in sides:
            yield signs[first.col == second.col], first
    yield from ((Sign.CROSS, cell) for cell in board.empty - other.empty)
    yield from ((Sign.DOT, cell) for cell in board.dots - other.dots)


@lru_cache(maxsize=8192)
def _side_of(mark: Mark) -> Join:
    across = mark.sign in (Sign.JOIN_RIGHT, Sign.WALL_RIGHT)
    return Join(mark.cell, mark.cell.step(Side.RIGHT if across else Side.DOWN))


@lru_cache(maxsize=8192)
def _write_mark(mark: Mark) -> str:
    return f"{mark.sign}{mark.cell}" + (f"@{mark.player}" if mark.player else "")


@lru_cache(maxsize=8192)
def _read_mark(text: str) -> Mark:
    cell, _, player = text[1:].partition("@")
    return Mark(Sign(text[0]), Cell.named(cell), int(player or 0))
