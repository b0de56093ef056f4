"""What one picture of a board shows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from railtracks_engine.board import Board
from railtracks_engine.grid import Cell
from railtracks_engine.hints.types import Facts, Highlight


@dataclass(frozen=True)
class Scene:
    board: Board
    cursor: Cell | None = None
    pen_down: bool = True
    recent: frozenset[Cell] = frozenset()
    """The cells of the last move."""
    highlight: Highlight | None = None
    known: Facts = field(default_factory=Facts)
    """What earlier hints have proved; drawn faintly."""
    pencil: Board | None = None
    """The part of the board that is in pencil."""
    others: Mapping[int, Cell] = field(default_factory=dict, hash=False)
    """The other players' cursors, by player number."""
    gave_up: bool = False
    """The board shows the solution, which the player did not find."""
