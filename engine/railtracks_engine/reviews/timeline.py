"""The part of a game whose moves were timed, and what was right and wrong on each board."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..board import Board
from ..grid import Join, joins_along
from ..record import Moment, Record
from ..solver import Solution


class Frame(NamedTuple):
    """One moment of a replay, as its difference from the one before."""

    seconds: int
    added: Board
    removed: Board
    hinted: bool
    in_pencil: bool


@dataclass(frozen=True)
class Timeline:
    solution: Solution
    moments: tuple[Moment, ...]
    """The first is the board as timing began. An unsolved game's last is when it was ended."""
    from_the_start: bool
    to_the_end: bool

    @classmethod
    def of(cls, board: Board, solution: Solution, record: Record, seconds: int) -> Timeline:
        """`board` and `seconds` are the game's last board and its time."""
        moments = [Moment(0, Board(board.puzzle)), *record.moments(board.puzzle)]
        first = max((at for at, moment in enumerate(moments) if moment.untimed), default=0)
        last = moments[-1]
        to_the_end = not record.is_cut_short and last.board == board
        if record.text and to_the_end and not board.solved and seconds > last.seconds:
            moments.append(last._replace(seconds=seconds, hinted=False))
        return cls(solution, tuple(moments[first:]), first == 0, to_the_end)

    @property
    def is_empty(self) -> bool:
        return len(self.moments) == 1

    @property
    def is_one_move(self) -> bool:
        """Whether the line was worked out elsewhere, so that its times tell nothing."""
        return self.from_the_start and len(self.moments) == 2 and self.moments[1].board.solved

    @cached_property
    def line(self) -> frozenset[Join]:
        return frozenset(joins_along(self.solution))

    def frames(self) -> tuple[Frame, ...]:
        """One for each moment. The first adds to the empty board."""
        boards = [Board(self.moments[0].board.puzzle), *(each.board for each in self.moments)]
        return tuple(
            Frame(m.seconds, without(m.board, old), without(old, m.board), m.hinted, m.in_pencil)
            for old, m in zip(boards, self.moments, strict=False)
        )

    def wrong_part(self, board: Board) -> Board:
        return replace(
            board,
            joins=board.joins - self.line,
            empty=board.empty.intersection(self.solution),
            dots=board.dots.difference(self.solution),
            walls=board.walls & self.line,
        )


def without(board: Board, other: Board) -> Board:
    """The marks that `board` has and `other` has not."""
    return Board(
        board.puzzle,
        board.joins - other.joins,
        board.empty - other.empty,
        board.dots - other.dots,
        board.walls - other.walls,
    )


def is_blank(board: Board) -> bool:
    return not (board.joins or board.empty or board.dots or board.walls)
