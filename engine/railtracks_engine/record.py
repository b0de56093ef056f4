"""When each move of a game was made, from which its board can be rebuilt at any moment.

A record is text, with one entry for each move: the game's clock in seconds, any flags, and the
marks that came or went. Marks are written as in `history`, and naming one again takes it away.

    4|A1 9-A2xB1 31? 40~oC3 44oC3

Here track went down from A1 after 4 s, and right from A2 after 9 s, with a × in B1. A hint was
taken at 31 s. A ● was pencilled in C3 at 40 s, and was gone at 44 s.

Undo's history cannot serve instead: it has no times, and forgets whatever was taken back.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .board import Board
from .game import Game
from .grid import Cell
from .history import JOINS, WALLS, Mark, Sign, board_of
from .puzzle import Puzzle

RECORD_BYTES = 8_000
"""A record stops here, after about a thousand moves."""

_HINTED, _IN_PENCIL, _UNTIMED, _CUT_SHORT = "?", "~", "=", "!"
_MARK = re.compile(rf"[{re.escape(''.join(Sign))}][A-Z]\d+")
_SECONDS = re.compile(r"\d+")


class Moment(NamedTuple):
    """One entry of a record."""

    seconds: int
    board: Board
    """As the player saw it afterwards, with any automatic ×."""
    hinted: bool = False
    """A hint said something new."""
    in_pencil: bool = False
    """The player was trying something out, so a wrong mark is no mistake."""
    untimed: bool = False
    """The board came to be so at unknown times, as in a game begun before records were kept."""


@dataclass(frozen=True)
class Record:
    text: str = ""
    """The stored form."""

    @property
    def is_cut_short(self) -> bool:
        """Whether it filled up, so that later moves are missing."""
        return self.text.endswith(_CUT_SHORT)

    def after(self, before: Game, after: Game, seconds: int, *, hinted: bool = False) -> Record:
        """With one more action, if that changed the board, ended a pencil trial or took a hint."""
        ended_trial = before.in_pencil and not after.in_pencil
        if self.is_cut_short or not (hinted or ended_trial or before.board != after.board):
            return self
        recorded = {mark for mark, times in Counter(_MARK.findall(self.text)).items() if times % 2}
        old, new = _written(before.board), _written(after.board)
        entries = [self.text] if self.text else []
        if missed := recorded ^ old:
            entries.append(_entry(seconds, _UNTIMED + _IN_PENCIL * before.in_pencil, missed))
        flags = _HINTED * hinted + _IN_PENCIL * after.in_pencil
        text = " ".join([*entries, _entry(seconds, flags, old ^ new)])
        return Record(text if len(text) < RECORD_BYTES else self.text + _CUT_SHORT)

    def moments(self, puzzle: Puzzle) -> Iterator[Moment]:
        """In order, without the empty board. Their times never go back, even if the clock did."""
        marks: set[Mark] = set()
        latest = 0
        for entry in self.text.removesuffix(_CUT_SHORT).split():
            marks ^= {Mark(Sign(m[0]), Cell.named(m[1:]), 0) for m in _MARK.findall(entry)}
            latest = max(latest, int(_SECONDS.findall(entry)[0]))
            flags = (flag in entry for flag in (_HINTED, _IN_PENCIL, _UNTIMED))
            yield Moment(latest, board_of(puzzle, marks), *flags)


def _entry(seconds: int, flags: str, marks: set[str]) -> str:
    return f"{seconds}{flags}{''.join(sorted(marks))}"


def _written(board: Board) -> set[str]:
    return {
        *(f"{JOINS[one.col == other.col]}{one}" for one, other in board.joins),
        *(f"{WALLS[one.col == other.col]}{one}" for one, other in board.walls),
        *(f"{Sign.CROSS}{cell}" for cell in board.empty),
        *(f"{Sign.DOT}{cell}" for cell in board.dots),
    }
