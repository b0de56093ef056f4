"""Marks as the page names them, and whether an action still does what its player saw it do.

`A1-B1` is track, `wA1-B1` a wall, `xC3` a cross and `oC3` a dot. An action names marks, and not
a version, so that a change elsewhere on the board, or another player's cursor, does not spoil it.
"""

from collections.abc import Iterable
from functools import lru_cache, partial

from railtracks_bot.play.costs import HINTING
from railtracks_bot.play.games.interface import GameAction, Json
from railtracks_bot.play.games.tracks_state import TracksState
from railtracks_engine.board import Board
from railtracks_engine.grid import Cell, Join
from railtracks_engine.history import JOINS, WALLS, Change, History, Mark, Sign, split_stack

from .requests import ActionRequest

_SIGNS = {**dict.fromkeys(JOINS, ""), **dict.fromkeys(WALLS, "w"), Sign.CROSS: "x", Sign.DOT: "o"}


def cell_names(cells: Iterable[object]) -> list[str]:
    return sorted(map(str, cells))


def join_names(joins: Iterable[Join]) -> list[str]:
    return sorted(f"{first}-{second}" for first, second in joins)


def marks_on(board: Board) -> list[str]:
    return [
        *join_names(board.joins),
        *(f"w{name}" for name in join_names(board.walls)),
        *(f"x{name}" for name in cell_names(board.empty)),
        *(f"o{name}" for name in cell_names(board.dots)),
    ]


def written_history(history: History) -> Json:
    """All of it, so that Undo, Redo and Drop go as far without a connection as with one."""
    return {
        "done": list(map(_written, split_stack(history.done))),
        "undone": list(map(_written, split_stack(history.undone))),
        "pencil": _written(history.pencil) if history.pencil else None,
        "pencilMoves": history.pencil_moves,
    }


def action_of(asked: ActionRequest) -> GameAction:
    """The action, with a check that it still does what its player saw it do."""
    has_condition = asked.change is not None or asked.board is not None
    return GameAction(
        asked.do,
        tuple(map(Cell.named, asked.cells)),
        turn=asked.turn,
        clock_ms=asked.clock,
        fits=partial(_fits, asked) if has_condition else None,
    )


def _fits(asked: ActionRequest, old: object, new: object) -> bool:
    if not (isinstance(old, TracksState) and isinstance(new, TracksState)):
        return True
    before, after = (frozenset(map(_name, state.game.marks)) for state in (old, new))
    if asked.change is None or asked.do in HINTING:
        return asked.board == before
    adds, removes = after - before, before - after
    if asked.cells:  # A partner may have done part of it already.
        return adds <= asked.change.adds and removes <= asked.change.removes
    return (adds, removes) == (asked.change.adds, asked.change.removes)


@lru_cache(maxsize=2048)  # Each answer repeats the history, of which only the last change is new.
def _written(text: str) -> Json:
    change = Change.read(text)
    marks = {
        "adds": sorted(map(_name, change.added)),
        "removes": sorted(map(_name, change.removed)),
    }
    return marks | {"dropped": change.dropped} if change.dropped else marks


@lru_cache(maxsize=8192)
def _name(mark: Mark) -> str:
    return _SIGNS[mark.sign] + "-".join(map(str, mark.cells))
